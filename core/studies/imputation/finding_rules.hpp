#pragma once

#include <memory>
#include <string>
#include <vector>

#include "expression/evaluation.hpp"
#include "findings/catalogue.hpp"
#include "stats/imputation/chained_equations.hpp"

namespace gynrisk::imputation {

/// Where the findings of one catalogue lie among the columns that are imputed.
struct Placement {
  struct Input {
    std::size_t finding;
    /// Absent for a finding that has one value in every row.
    std::optional<std::size_t> column;
    double value = 0;
    /// It is wanted in every row, even where a form would not ask for it.
    bool always_applies = false;
  };

  std::shared_ptr<const findings::Catalogue> catalogue;
  /// The file of a model that has this catalogue, from which another worker can make it again.
  /// Empty for the built-in one.
  std::string model_source;
  std::vector<Input> inputs;
};

/// The catalogues' rules for a row: a finding that is implied, derived or not asked for is not
/// drawn, and a draw may raise no contradiction that the row does not have already.
class FindingRules : public stats::ImputationRules {
 public:
  FindingRules(std::span<const Placement> placements, std::size_t columns);

  [[nodiscard]] bool bind(std::size_t column) const override { return rules_[column].binds; }
  [[nodiscard]] std::optional<double> settled(std::size_t column, stats::Values row) const override;
  [[nodiscard]] std::vector<std::uint8_t> admitted(std::size_t column, stats::Values row,
                                                   stats::Values candidates) const override;

 private:
  /// Only the nodes that concern one column, in programs whose inputs are the columns.
  struct OfColumn {
    expression::Program settling;
    std::vector<expression::Ref> values;
    /// One for each catalogue that has it, unless it applies to every row.
    std::vector<expression::Ref> asked;
    bool always_applies = false;

    expression::Program checking;
    std::vector<expression::Ref> contradictions;
    bool binds = false;
  };

  static void add(const Placement& placement, const Placement::Input& input, OfColumn& to);

  std::vector<OfColumn> rules_;
};

}  // namespace gynrisk::imputation
