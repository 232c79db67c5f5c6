#include "studies/imputation/finding_rules.hpp"

#include <algorithm>
#include <cmath>

namespace gynrisk::imputation {
namespace {

using expression::Op;
using expression::Program;
using expression::Ref;

std::vector<Ref> copied(const Placement& placement, std::vector<Ref> roots, Program& into) {
  const auto& program = placement.catalogue->program();
  const auto copies = into.include(program, program.behind(roots), [&](std::size_t finding) {
    const auto input = std::ranges::find(placement.inputs, finding, &Placement::Input::finding);
    if (input == placement.inputs.end()) return into.constant(expression::missing);
    return input->column ? into.input(*input->column) : into.constant(input->value);
  });
  for (Ref& root : roots) root = copies[root];
  return roots;
}

std::vector<expression::Column> as_inputs(stats::Values row) {
  std::vector<expression::Column> inputs;
  inputs.reserve(row.size());
  for (const double& value : row) inputs.push_back({&value, 0});
  return inputs;
}

}  // namespace

void FindingRules::add(const Placement& placement, const Placement::Input& input, OfColumn& to) {
  const auto& catalogue = *placement.catalogue;
  const auto& program = catalogue.program();
  const auto& rules = catalogue.rules(input.finding);
  const auto roots = copied(placement, {rules.value, rules.asked}, to.settling);
  to.values.push_back(roots[0]);
  to.asked.push_back(roots[1]);
  // A finding that no form asks for, such as a derived one, may still be recorded in a table.
  if (input.always_applies || program.nodes()[rules.asked].op == Op::constant)
    to.always_applies = true;

  std::vector<Ref> checks;
  for (const auto& check : catalogue.checks()) {
    if (check.severity == findings::Severity::error &&
        std::ranges::contains(program.inputs_of({&check.statement.when, 1}), input.finding))
      checks.push_back(check.statement.when);
  }
  for (const Ref check : copied(placement, checks, to.checking)) {
    if (!std::ranges::contains(to.contradictions, check)) to.contradictions.push_back(check);
  }
  to.binds = to.binds || !checks.empty() || !to.always_applies ||
             program.nodes()[rules.value].op != Op::input;
}

FindingRules::FindingRules(std::span<const Placement> placements, std::size_t columns)
    : rules_(columns) {
  for (const auto& placement : placements) {
    for (const auto& input : placement.inputs) {
      if (input.column) add(placement, input, rules_.at(*input.column));
    }
  }
}

std::optional<double> FindingRules::settled(std::size_t column, stats::Values row) const {
  const auto& rules = rules_[column];
  const auto inputs = as_inputs(row);
  const expression::Evaluation found(rules.settling, inputs, 1);
  for (const Ref value : rules.values) {
    if (!std::isnan(found[value][0])) return found[value][0];
  }
  if (rules.always_applies ||
      std::ranges::any_of(rules.asked, [&](Ref asked) { return found[asked][0] != 0; }))
    return std::nullopt;
  return expression::missing;
}

std::vector<std::uint8_t> FindingRules::admitted(std::size_t column, stats::Values row,
                                                 stats::Values candidates) const {
  const auto& rules = rules_[column];
  // The first row of the block has no value, and shows what is contradicted already.
  std::vector<double> tried{expression::missing};
  tried.insert(tried.end(), candidates.begin(), candidates.end());
  auto inputs = as_inputs(row);
  inputs[column] = {tried.data(), 1};
  const expression::Evaluation found(rules.checking, inputs, tried.size());
  std::vector<std::uint8_t> admitted(candidates.size(), 1);
  for (const Ref check : rules.contradictions) {
    const auto holds = found[check];
    for (std::size_t at = 0; holds[0] != 1 && at < admitted.size(); ++at) {
      if (holds[at + 1] == 1) admitted[at] = 0;
    }
  }
  return admitted;
}

}  // namespace gynrisk::imputation
