#include "scoring/possibilities.hpp"

#include <algorithm>

namespace gynrisk::scoring {
namespace {

using expression::Op;
using findings::Finding;

Bounds possible_values(const Finding& finding) {
  if (!finding.options.empty()) {
    const auto [least, most] =
        std::ranges::minmax_element(finding.options, {}, &findings::Option::value);
    return {least->value, most->value};
  }
  const auto& [lowest, highest, lowest_excluded] = finding.possible;
  const double high = std::min(highest, finding.cap);
  if (finding.kind == findings::Kind::integer)
    return {lowest_excluded ? std::floor(lowest) + 1 : std::ceil(lowest), std::floor(high)};
  return {lowest_excluded ? std::nextafter(lowest, high) : lowest, high};
}

JoinedProgram join(const Model& model) {
  const auto& catalogue = *model.catalogue;
  JoinedProgram joined{.of_finding = std::vector<Ref>(catalogue.size())};
  auto& program = joined.program;
  std::vector<Ref> copies(catalogue.program().nodes().size());
  std::size_t finding = 0;
  for (const Ref ref : model.decisive_in_catalogue) {
    copies[ref] = program.copy(catalogue.program(), ref, copies);
    // The findings' values lie in the order of the findings, each after its `asked`.
    while (finding + 1 < catalogue.size() && catalogue.rules(finding).value < ref) ++finding;
    if (catalogue.rules(finding).value != ref) continue;
    if (model.influences.contains(finding)) {
      const Ref asked =
          program.apply(Op::coalesce, copies[catalogue.rules(finding).asked], program.constant(1));
      const Ref answer = program.apply(Op::choose, asked, program.input(catalogue.size() + finding),
                                       program.constant(expression::missing));
      copies[ref] = program.apply(Op::coalesce, copies[ref], answer);
    }
    joined.of_finding[finding] = copies[ref];
  }
  for (const auto& check : catalogue.checks()) {
    if (!check.blamed && std::ranges::contains(model.contradictions, check.statement.when))
      joined.contradictions.push_back(copies[check.statement.when]);
  }
  joined.of_model = program.include(model.program, model.program.all(),
                                    [&](auto at) { return joined.of_finding[at]; });
  return joined;
}

const JoinedProgram* joined_program(const Model& model) {
  if (!model.joined) model.joined = join(model);
  return &*model.joined;
}

}  // namespace

Knowledge::Knowledge(const findings::Catalogue& catalogue,
                     std::span<const expression::Column> recorded,
                     std::span<const findings::Censored> censored)
    : catalogue_(&catalogue), inputs_(2 * catalogue.size()) {
  for (std::size_t at = 0; at < inputs_.size(); ++at) {
    const auto kind = catalogue[at % catalogue.size()].kind;
    inputs_[at].whole = kind != findings::Kind::number && kind != findings::Kind::time;
    if (at < catalogue.size()) record(at, recorded[at][0]);
  }
  for (const auto [finding, direction, strict] : censored) {
    const Bounds possible = possible_values(catalogue[finding]);
    Bounds& bounds = inputs_[finding].bounds;
    if (direction > 0) {
      bounds.high = std::max(bounds.high, possible.high);
    } else {
      bounds.low = std::min(bounds.low, possible.low);
    }
  }
}

void Knowledge::record(std::size_t finding, double value) {
  inputs_[finding].bounds = Bounds::exactly(value);
}

void Knowledge::leave_open(std::size_t finding) {
  inputs_[catalogue_->size() + finding].bounds = possible_values((*catalogue_)[finding]);
}

void Knowledge::rule_out(std::size_t finding) {
  inputs_[finding].bounds = inputs_[catalogue_->size() + finding].bounds =
      Bounds::exactly(expression::missing);
}

Possibilities::Possibilities(const Model& model, const Knowledge& knowledge)
    : joined_(joined_program(model)),
      search_(joined_->program, knowledge.inputs_, joined_->contradictions) {}

FindingSet Possibilities::awaited(Ref node) const {
  FindingSet findings;
  for (const auto input : search_.awaited_inputs(joined_->of_model[node]))
    findings.add(input % joined_->of_finding.size());
  return findings;
}

}  // namespace gynrisk::scoring
