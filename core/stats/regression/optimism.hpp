#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "stats/regression/procedure.hpp"

namespace gynrisk::stats {

struct OptimismReplicate {
  std::uint32_t number;
  /// The replicate's model on its own sample and on the whole table. Empty if none was fitted.
  std::optional<Performance> training;
  std::optional<Performance> test;
  Indices selected;
  std::vector<double> coefficients;
};

/// One row of rms::validate.
struct Corrected {
  double apparent;
  /// Means over the replicates that have both.
  double training;
  double test;
  std::size_t replicates;

  [[nodiscard]] double optimism() const { return training - test; }
  [[nodiscard]] double corrected() const { return apparent - optimism(); }
};

struct Optimism {
  /// Each is empty if no replicate gave it.
  std::optional<Corrected> c;
  std::optional<Corrected> somers_d;
  std::optional<Corrected> slope;
  /// The replicates that gave no model. A report must give this count.
  std::size_t failed = 0;
  /// How many replicates selected each index, up to the highest that any did.
  std::vector<std::size_t> times_selected;
  /// Those of each replicate that gave a model.
  std::vector<std::vector<double>> coefficients;
};

/// Efron's optimism bootstrap (Harrell 1996). Plan it, `run` ranges of replicates anywhere, and
/// `merge` them in any order: the result depends on the seed alone.
///
/// The whole table holds 63% of a replicate's own patients, so a procedure that can memorise them
/// is corrected too little. With about as many candidates as patients, use `CrossValidation`.
struct OptimismBootstrap {
  Outcomes outcomes;
  std::uint32_t replicates;
  std::uint64_t seed;

  /// From `first` up to but not including `last`.
  [[nodiscard]] std::vector<OptimismReplicate> run(const Procedure& procedure, std::uint32_t first,
                                                   std::uint32_t last) const;

  /// `apparent` is of the model that the procedure made from the whole table.
  [[nodiscard]] Optimism merge(const Performance& apparent,
                               std::vector<OptimismReplicate> all) const;
};

}  // namespace gynrisk::stats
