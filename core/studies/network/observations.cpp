#include "studies/network/observations.hpp"

#include <algorithm>
#include <cmath>

#include "bayes/learning/cut_points.hpp"
#include "error.hpp"
#include "expression/evaluation.hpp"
#include "findings/reading.hpp"
#include "findings/written_number.hpp"
#include "option_error.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::network_study {
namespace {

using cohort::Cohort;
using text::concat;
using text::in_quotes;
using text::Json;

std::size_t column_for(const ModelNode& node, const cohort::Table& table) {
  const auto& names = table.names();
  auto found = std::ranges::find(names, node.name);
  if (found == names.end())
    found = std::ranges::find_if(names, [&](const auto& name) {
      return text::same_words(name, node.name) || text::same_words(name, node.title());
    });
  if (found == names.end())
    throw Error("unknown_column",
                concat({"No column is named after the node ", in_quotes(node.title()),
                        ". Rename one of them, or remove the node."}));
  return found - names.begin();
}

std::vector<bayes::State> states_by_name(const ModelNode& node, const cohort::Groups& groups,
                                         const stats::Rows& rows, bool strict,
                                         const OutcomeStates* outcome_states = nullptr) {
  const bool is_outcome = outcome_states != nullptr;
  const auto state_of =
      states_of_groups(node, groups, is_outcome ? *outcome_states : OutcomeStates());
  std::vector<bayes::State> states(groups.codes.size(), bayes::missing);
  for (const auto row : rows) {
    const auto group = groups.codes[row];
    if (group == cohort::Groups::none) continue;
    states[row] = state_of[group];
    if (strict && states[row] == bayes::missing)
      refuse_as_state(groups.names[group], node, is_outcome);
  }
  return states;
}

/// A cell of `-` is a gap, unless the node has that state, as one with `+` and `-` does.
void restore_states_like_gaps(std::vector<bayes::State>& states, const ModelNode& node,
                              const Cohort& cohort, std::size_t column) {
  if (std::ranges::none_of(node.states, findings::means_missing) &&
      std::ranges::none_of(node.states, findings::says_not_recorded))
    return;
  for (std::size_t row = 0; row < states.size(); ++row) {
    if (const auto state = node.find_state(cohort.cell(row, column).text))
      states[row] = bayes::State(*state);
  }
}

/// `<10` lies under a cut point of 10, as it does for a finding and in the saved calculator.
std::vector<double> with_limits_sided(cohort::Readings readings, const Cohort& cohort,
                                      std::size_t column) {
  for (std::size_t row = 0; row < readings.values.size(); ++row) {
    if (readings.states[row] != cohort::State::censored) continue;
    readings.values[row] =
        findings::past_its_limit(readings.values[row], cohort.cell(row, column).text);
  }
  return std::move(readings.values);
}

std::vector<bayes::State> states_by_option(const ModelNode& node, const findings::Finding& finding,
                                           const std::vector<double>& values) {
  std::vector<bayes::State> states(values.size(), bayes::missing);
  for (const auto& option : finding.options) {
    const auto state = node.find_state(option.id);
    if (!state)
      throw Error("invalid_cases", concat({"The states of ", in_quotes(node.title()),
                                           " must be its finding’s options."}));
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (values[row] == option.value) states[row] = bayes::State(*state);
    }
  }
  return states;
}

/// Where one node was read from.
struct Provenance {
  std::vector<std::string> columns;
  std::size_t unreadable = 0;
  std::size_t censored = 0;
  std::string fault;

  void add(std::string column, const cohort::Readings& readings, const stats::Rows& rows) {
    columns.push_back(std::move(column));
    if (fault.empty()) fault = readings.fault;
    for (const auto row : rows) {
      if (row >= readings.states.size()) break;
      unreadable += readings.states[row] == cohort::State::unreadable ? 1 : 0;
      censored += readings.states[row] == cohort::State::censored ? 1 : 0;
    }
  }
};

std::size_t trace_finding(const ModelNode& node, const Cohort& cohort,
                          const SharedCatalogue& catalogue, const stats::Rows& rows,
                          Provenance& from) {
  const auto finding = catalogue->find(node.finding);
  if (!finding)
    throw Error("unknown_finding", concat({in_quotes(node.finding), " is not a finding."}));
  for (const auto& source : cohort.recorded(catalogue).sources) {
    if (!catalogue->rules(*finding).sources.contains(source.finding)) continue;
    from.add(source.column ? cohort.table().names()[*source.column] : source.set, source.readings,
             rows);
    if (source.readings.needs_coding)
      throw Error("needs_coding",
                  concat({"Say what the codes in ", in_quotes(from.columns.back()), " mean."}));
  }
  if (from.columns.empty())
    throw Error("unknown_column", concat({"No column stands for ", node.title(), " (", node.finding,
                                          "). Match one to it, or remove the node."}));
  return *finding;
}

stats::Rows rows_without_gaps(const stats::Rows& rows,
                              const std::vector<std::vector<bayes::State>>& columns) {
  auto complete = rows;
  std::erase_if(complete, [&](auto row) {
    return std::ranges::any_of(columns,
                               [&](auto& states) { return states[row] == bayes::missing; });
  });
  return complete;
}

}  // namespace

std::vector<bayes::State> states_of_groups(const ModelNode& node, const cohort::Groups& groups,
                                           const OutcomeStates& given) {
  std::vector<bayes::State> states(groups.names.size(), bayes::missing);
  for (std::size_t state = 0; state < node.states.size(); ++state) {
    if (const auto group = groups.find(node.states[state])) states[*group] = bayes::State(state);
  }
  for (const auto& [value, name] : given) {
    const auto state = node.find_state(name);
    if (!state)
      throw OptionError("network.outcome_states",
                        concat({"must each be ", text::listed(node.states, "or"), ", and not ",
                                in_quotes(name)}));
    if (const auto group = groups.find(value)) states[*group] = bayes::State(*state);
  }
  return states;
}

void refuse_as_state(std::string_view value, const ModelNode& node, bool is_outcome) {
  throw Error("unknown_value",
              concat({in_quotes(value), " is not a state of ", in_quotes(node.title()),
                      ", which has ", text::listed(node.states, "and"), ". ",
                      is_outcome ? "Say which state each of the outcome’s values stands for."
                                 : "Give the node’s states the names that the table has."}));
}

stats::Rows rows_with_outcome(const Cohort& cohort) {
  if (cohort.choices().events.size() != 1)
    throw Error("invalid_recipe",
                "Choose the outcome’s column, and one of its values as the event.");
  cohort::require_outcome(cohort);
  cohort::Gate(cohort, cohort::Purpose::analysis).require_answers();
  stats::Rows rows;
  for (std::uint32_t row = 0; row < cohort.rows(); ++row) {
    if (cohort.outcomes()[row] != cohort::Outcome::unknown) rows.push_back(row);
  }
  return rows;
}

std::vector<double> values_of(const Cohort& cohort, const SharedCatalogue& catalogue,
                              std::size_t finding) {
  const auto& recorded = cohort.recorded(catalogue);
  const auto& rules = catalogue->rules(finding);
  std::vector<expression::Ref> contradictions;
  for (const auto& check : catalogue->checks()) {
    if (check.severity == findings::Severity::error && rules.influences.meets(check.findings))
      contradictions.push_back(check.statement.when);
  }
  std::vector<double> values;
  for (std::size_t first = 0; first < cohort.rows(); first += expression::block_rows) {
    const auto inputs = recorded.from(first);
    const expression::Evaluation block(catalogue->program(), inputs,
                                       std::min(expression::block_rows, cohort.rows() - first));
    for (std::size_t row = 0; row < block.rows(); ++row) {
      const bool contradicted =
          std::ranges::any_of(contradictions, [&](auto check) { return block[check][row] == 1; });
      const double value = contradicted ? expression::missing : block[rules.value][row];
      values.push_back((*catalogue)[finding].derived ? round_for_threshold(value) : value);
    }
  }
  return values;
}

Observations observe(const NetworkModel& model, const Cohort& cohort, const stats::Rows& rows,
                     const SharedCatalogue& catalogue, bool strict,
                     const OutcomeStates& outcome_states) {
  auto variables = bayes::variables_of(model.network());
  bayes::check_variables(variables);
  std::vector<std::vector<bayes::State>> columns;
  std::vector<std::vector<double>> measurements;
  Json sources;
  cohort::Gate gate(cohort, cohort::Purpose::analysis);
  for (const auto& node : model.nodes) {
    Provenance from;
    std::vector<bayes::State> states;
    auto& values = measurements.emplace_back();
    if (columns.size() == model.target) {
      from.columns = {cohort.choices().outcome};
      states = states_by_name(node, cohort.outcome_groups(), rows, true, &outcome_states);
    } else if (!node.finding.empty()) {
      const auto finding = trace_finding(node, cohort, catalogue, rows, from);
      gate.read(cohort.recorded(catalogue), catalogue->rules(finding).influences);
      values = values_of(cohort, catalogue, finding);
      if (node.cuts.empty())
        states = states_by_option(node, (*catalogue)[finding], std::exchange(values, {}));
    } else if (const auto column = column_for(node, cohort.table()); node.cuts.empty()) {
      from.columns = {cohort.table().names()[column]};
      const auto [groups, remarks] = cohort.categories(column, cohort.numbers(column));
      gate.read(column, remarks);
      states = states_by_name(node, groups, rows, strict);
      restore_states_like_gaps(states, node, cohort, column);
    } else {
      auto readings = cohort.numbers(column);
      gate.read(column, readings.remarks);
      from.add(cohort.table().names()[column], readings, rows);
      values = with_limits_sided(std::move(readings), cohort, column);
    }
    if (!values.empty()) states = bayes::discretise(values, node.cuts);
    const auto gaps = std::ranges::count(stats::picked(states, rows), bayes::missing);
    if (gaps == std::ssize(rows))
      throw Error("invalid_cases", concat({in_quotes(node.title()),
                                           " has no values that can be read. ", from.fault}));
    sources.push(Json()
                     .set("columns", from.columns)
                     .set("missing", gaps)
                     .set("unreadable", from.unreadable)
                     .set("censored", from.censored)
                     .set("fault", from.fault));
    columns.push_back(std::move(states));
  }
  gate.require_answers();
  cohort.require_known_findings();
  auto cautions = gate.note_complete(rows_without_gaps(rows, columns)).cautions();
  return {{std::move(variables), std::move(columns)}, std::move(measurements), sources, cautions};
}

}  // namespace gynrisk::network_study
