#include "studies/pooling/protocol_in_table.hpp"

#include <algorithm>

#include "error.hpp"
#include "studies/validation/groups.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::pooling {

using cohort::Cohort;
using cohort::PredictorChoice;

ProtocolInTable::Place ProtocolInTable::place_of(const Cohort& cohort,
                                                 const std::string& name) const {
  if (const auto given = headers.find(name); given != headers.end())
    return given->second.empty() ? Place{} : Place{cohort.table().column(given->second)};
  if (const auto finding = cohort.built_in().find(name)) {
    const auto& sources = cohort.recorded(cohort.shared_built_in()).sources;
    const auto source = std::ranges::find(sources, *finding, &cohort::Source::finding);
    return source == sources.end() ? Place{.finding = finding}
                                   : Place{source->column, finding, source->factor};
  }
  const auto is_it = [&](const std::string& header) { return text::same_words(header, name); };
  const auto& names = cohort.table().names();
  if (std::ranges::count_if(names, is_it) == 1)
    return {std::ranges::find_if(names, is_it) - names.begin()};
  throw Error("unknown_column", text::concat({"The protocol needs ", text::in_quotes(name),
                                              ". Say which column has it, or that none does."}));
}

bool ProtocolInTable::has(const Cohort& cohort, const PredictorChoice& choice) const {
  return choice.kind == PredictorChoice::Kind::model || place_of(cohort, choice.name).column;
}

cohort::Groups ProtocolInTable::subgroups(const Cohort& cohort, const std::string& name) const {
  const auto [column, finding, factor] = place_of(cohort, name);
  if (!finding)
    return column ? validation::few_groups(cohort, cohort.table().names()[*column])
                  : cohort::Groups{};
  std::vector<double> values;
  cohort::for_each_block(cohort, cohort.recorded(cohort.shared_built_in()),
                         [&](std::size_t /*first*/, const findings::Resolved& resolved) {
                           for (std::size_t at = 0; at < resolved.evaluation.rows(); ++at)
                             values.push_back(resolved.values[*finding][at]);
                           return true;
                         });
  auto groups = validation::groups_of_finding(cohort.built_in()[*finding], values);
  const bool is_blank =
      std::ranges::count(groups.codes, cohort::Groups::none) == std::ssize(groups.codes);
  return is_blank ? cohort::Groups{} : groups;
}

std::vector<cohort::Caution> ProtocolInTable::apply(const Cohort& cohort,
                                                    validation::ValidationOptions& plan) const {
  std::vector<std::string> lacking;
  const auto lack = [&](const std::string& name) {
    const auto finding = place_of(cohort, name).finding;
    lacking.push_back(finding ? cohort.built_in()[*finding].label : text::in_quotes(name));
  };
  plan.predictors.clear();
  for (auto choice : protocol.predictors) {
    if (!has(cohort, choice)) {
      lack(choice.name);
      continue;
    }
    if (choice.kind != PredictorChoice::Kind::model) {
      const auto place = place_of(cohort, choice.name);
      choice.name = cohort.table().names()[*place.column];
      for (double& cut_off : choice.cut_offs) cut_off = round_for_threshold(cut_off / place.factor);
    }
    plan.predictors.push_back(std::move(choice));
  }
  for (const auto& name : protocol.subgroups) {
    if (subgroups(cohort, name).names.empty()) lack(name);
    const auto column = place_of(cohort, name).column;
    if (column && plan.by.empty()) plan.by = cohort.table().names()[*column];
  }
  plan.thresholds = protocol.thresholds;
  plan.imputations = protocol.imputations;
  if (lacking.empty()) return {};
  return {
      {"lacks_for_protocol", text::concat({"The protocol asks for ", text::listed(lacking, "and"),
                                           ", which no column has been matched to."})}};
}

ProtocolInTable implied_protocol(const validation::PreparedValidation& study,
                                 std::vector<double> knots, const scoring::Library& library) {
  const auto& cohort = *study.cohort;
  const auto& plan = study.plan;
  const auto models = study.models();
  const ModelShelf shelf{&library, [&](const std::string& id) -> const scoring::Model& {
                           return **std::ranges::find(models, id, &scoring::Model::id);
                         }};
  Protocol draft{
      .thresholds = plan.thresholds, .knots = std::move(knots), .imputations = plan.imputations};
  // For each marker, risk and subgroup, its header; or nothing if it is named by its finding.
  std::vector<std::string> by_hand;
  for (const auto& predictor : study.predictors) {
    auto& choice = draft.predictors.emplace_back(predictor.choice);
    choice.percent = false;
    const auto held = predictor.column && !predictor.is_risk ? cohort.finding_in(*predictor.column)
                                                             : std::nullopt;
    by_hand.push_back(predictor.column && !held ? predictor.label : "");
    if (predictor.column) choice.name = predictor.label;
    if (!held) continue;
    choice.name = cohort.built_in()[held->finding].id;
    for (double& cut_off : choice.cut_offs) cut_off = round_for_threshold(cut_off * held->factor);
  }
  if (!plan.by.empty()) {
    const auto held = cohort.finding_in(cohort.table().column(plan.by));
    const bool by_finding = held && !cohort.built_in()[held->finding].options.empty();
    // A measurement's header must not be taken for the finding itself.
    draft.subgroups = {by_finding ? cohort.built_in()[held->finding].id
                                  : plan.by + (held ? " groups" : "")};
    by_hand.push_back(by_finding ? "" : plan.by);
  }
  ProtocolInTable made{settled(std::move(draft), shelf)};
  const auto& predictors = made.protocol.predictors;
  for (std::size_t at = 0; at < by_hand.size(); ++at) {
    if (!by_hand[at].empty())
      made.headers[at < predictors.size() ? predictors[at].name : made.protocol.subgroups[0]] =
          by_hand[at];
  }
  return made;
}

}  // namespace gynrisk::pooling
