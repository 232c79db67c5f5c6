#pragma once

#include <memory>
#include <vector>

#include "studies/imputation/finding_rules.hpp"

namespace gynrisk::imputation {

/// All that the chained equations need, and nothing of the table, so any worker can be given it.
struct ImputationProblem {
  std::vector<stats::ImputedColumn> columns;
  std::vector<Placement> placements;
  std::uint64_t seed = 0;
};

/// Draws any of a problem's imputations. Each depends on the seed and its own number alone.
class Imputer {
 public:
  explicit Imputer(const ImputationProblem& problem)
      : rules_(std::make_shared<const FindingRules>(problem.placements, problem.columns.size())),
        chain_(problem.columns, rules_.get()),
        seed_(problem.seed) {}

  [[nodiscard]] const stats::ChainedEquations& chain() const { return chain_; }
  /// See ChainedEquations::draw.
  [[nodiscard]] std::vector<double> draw(std::size_t imputation) const {
    return chain_.draw(stats::Random::for_replicate(seed_, imputation));
  }

 private:
  std::shared_ptr<const FindingRules> rules_;
  stats::ChainedEquations chain_;
  std::uint64_t seed_;
};

}  // namespace gynrisk::imputation
