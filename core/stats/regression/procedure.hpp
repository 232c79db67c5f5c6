#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "stats/fitting/logistic.hpp"
#include "stats/random.hpp"
#include "stats/regression/columns.hpp"

namespace gynrisk::stats {

struct Prediction {
  /// For every row of the table, whether it was trained on or not.
  std::vector<double> log_odds;
  /// Optional: the terms or features that were selected, so that their stability can be counted.
  Indices selected;
  /// Optional: the model's coefficients, where every resample's have the same meaning.
  std::vector<double> coefficients;
  /// For each training row in turn, if the procedure imputed other values than the table has.
  std::vector<double> training_log_odds;
  /// It is a binary fit by maximum likelihood, so its slope on the training rows is 1.
  bool is_maximum_likelihood = false;
};

/// The whole way from data to a model: scaling, knots, cut points, screening, selection and fit. It
/// must learn from the training rows alone (`picked` or `weights_of` them), and draw from this
/// generator alone. A model without predictors is still a model; return nothing only if none can be
/// fitted, as under separation.
using Procedure = std::function<std::optional<Prediction>(const Rows& training, Random& random)>;

/// The procedure's result, checked. Errors `one_outcome`, `too_few_events` and `not_converged` are
/// the sample's bad luck, and give nothing; any other is passed on.
std::optional<Prediction> attempt(const Procedure& procedure, const Rows& training,
                                  std::size_t table_rows, Random& random);

struct Performance {
  /// The C statistic, or AUC.
  double c;
  /// The calibration slope. Empty if the log odds are constant or separate the outcomes.
  std::optional<double> slope;

  [[nodiscard]] double somers_d() const { return 2 * c - 1; }
};

/// Both are empty unless both outcomes occur.
std::optional<Performance> performance_of(Values log_odds, Outcomes outcomes);
std::optional<double> c_statistic(Values log_odds, Outcomes outcomes);
std::optional<double> calibration_slope(Values log_odds, Outcomes outcomes,
                                        double last_step = exact_fit);

/// Adds 1 at each selected index, making room as needed.
void count_selected(std::vector<std::size_t>& times, const Indices& selected);

/// Replicates in the order of their `number`s, which must be each of 0 to `planned` - 1 once.
template <class Replicate>
std::vector<Replicate> in_order(std::vector<Replicate> replicates, std::size_t planned) {
  require_length("replicates", replicates.size(), planned);
  std::ranges::sort(replicates, {}, &Replicate::number);
  for (std::size_t i = 0; i < planned; ++i) {
    require(replicates[i].number == i, "a replicate's number", replicates[i].number, "used once");
  }
  return replicates;
}

}  // namespace gynrisk::stats
