#pragma once

#include <optional>
#include <string>
#include <vector>

#include "findings/examination.hpp"
#include "scoring/model.hpp"
#include "stats/regression/nomogram.hpp"

// One scale of a nomogram: which values it marks, and what each adds to the model's sum.
namespace gynrisk::regression_study {

using Refs = std::vector<expression::Ref>;

/// The addends of the sum that share findings.
struct Strand {
  Refs addends;
  findings::FindingSet inputs;
};

struct Scale {
  std::string label;
  stats::Effect effect;
  std::vector<std::string> marks;
  /// The case's value in words, and what it adds to the sum.
  std::string entered;
  std::optional<double> adds;
};

/// The model's program at the case, with the references in place of what it lacks.
class Probe {
 public:
  Probe(const scoring::Model& model, const findings::Examination& examination)
      : model_(&model), values_(model.references) {
    for (std::size_t at = 0; at < values_.size(); ++at) {
      if (!expression::is_missing(examination.value(at))) values_[at] = examination.value(at);
    }
  }

  [[nodiscard]] double value(std::size_t finding) const { return values_[finding]; }
  [[nodiscard]] Probe with(std::size_t finding, double value) const {
    Probe other = *this;
    other.values_[finding] = value;
    return other;
  }
  [[nodiscard]] double sum(const Refs& nodes) const {
    std::vector<expression::Column> columns;
    columns.reserve(values_.size());
    for (const double& value : values_) columns.push_back({&value, 0});
    const expression::Evaluation all(model_->program, columns, 1);
    double total = 0;
    for (const auto node : nodes) total += all[node][0];
    return total;
  }

 private:
  const scoring::Model* model_;
  std::vector<double> values_;
};

/// The strand against one of its findings, with any others held where the case has them.
Scale finding_scale(const scoring::Model& model, const findings::Examination& examination,
                    const Probe& probe, const Strand& strand);

/// A coefficient times an earlier sum, such as a Radscore. It reaches as far as the root of the
/// squares of what each finding can add, since they are never all extreme together.
Scale inner_scale(const scoring::Model& model, Probe probe, const Strand& strand, std::string label,
                  bool complete);

[[noreturn]] void no_nomogram(const scoring::Model& model);

/// A number as it is printed at a mark of a scale.
std::string brief(double value);

}  // namespace gynrisk::regression_study
