#include "studies/network/predictors.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "bayes/learning/cut_points.hpp"
#include "cohort/columns/identifiers.hpp"
#include "error.hpp"
#include "option_error.hpp"
#include "studies/network/safeguards.hpp"
#include "text/strings.hpp"

namespace gynrisk::network_study {
namespace {

using cohort::Cohort;
using text::concat;
using text::in_quotes;
using text::JsonCursor;

/// A column of numbers with no more values than this is taken as categories, such as a grade.
constexpr std::size_t most_numbered_states = 6;
constexpr std::size_t most_named_states = 30;

std::vector<std::string> states_among(const cohort::Groups& groups, const stats::Rows& rows) {
  std::vector<bool> seen(groups.names.size());
  for (const auto row : rows) {
    if (groups.codes[row] != cohort::Groups::none) seen[groups.codes[row]] = true;
  }
  std::vector<std::string> states;
  for (std::size_t group = 0; group < seen.size(); ++group) {
    if (seen[group]) states.push_back(groups.names[group]);
  }
  return states;
}

std::size_t count_known(const std::vector<double>& values) {
  return std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
}

/// More than a few different numbers. Stages such as 1, 2, 3A and 3B are not, however many.
bool is_measurement(const std::vector<double>& numbers) {
  std::set<double> different;
  for (const double number : numbers) {
    if (!std::isnan(number)) different.insert(number);
    if (different.size() > most_numbered_states) return true;
  }
  return false;
}

bool suits_a_node(const std::vector<std::string>& states) {
  return !states.empty() && states.size() <= most_named_states;
}

void cut(ModelNode& node, const std::vector<double>& values, const JsonCursor& options) {
  const JsonCursor given =
      options["cuts"][node.name] ? options["cuts"][node.name] : options["cuts"][node.label];
  if (count_known(values) == 0)
    throw Error("invalid_cases", concat({in_quotes(node.title()), " has no values."}));
  const auto bins = static_cast<std::size_t>(options["bins"].number());
  node.cuts = given ? given.numbers() : bayes::quantile_cut_points(values, bins);
  if (node.cuts.empty())
    throw Error("invalid_cases",
                concat({in_quotes(node.title()), " has one value only. Leave it out."}));
  node.cuts_basis.assign(node.cuts.size(), given ? "assumed" : "learned");
  node.states = bayes::bin_names(node.cuts);
}

/// Where each finding comes from. A column such as CA125 with "raised" and "normal" has a
/// measurement's name but none of its values, and is left to stand for itself.
std::vector<const cohort::Source*> usable_sources(const Cohort& cohort,
                                                  const SharedCatalogue& catalogue) {
  std::vector<const cohort::Source*> sources;
  for (const auto& source : cohort.recorded(catalogue).sources) {
    if (!source.column || source.readings.needs_coding || count_known(source.readings.values) > 0)
      sources.push_back(&source);
  }
  return sources;
}

ModelNode node_for(const std::string& name, const Cohort& cohort, const SharedCatalogue& catalogue,
                   const JsonCursor& options, const stats::Rows& rows) {
  const auto& table = cohort.table();
  const bool is_header = std::ranges::contains(table.names(), name);
  auto finding = is_header ? std::nullopt : catalogue->find(name);
  for (const auto* source : usable_sources(cohort, catalogue)) {
    if (is_header && source->column == table.column(name)) finding = source->finding;
  }
  ModelNode node;
  node.name = name;
  if (finding) {
    const auto& known = (*catalogue)[*finding];
    node.name = node.finding = known.id;
    node.label = known.label;
    node.states = known.option_ids;
    if (node.states.empty())
      cut(node, stats::picked(values_of(cohort, catalogue, *finding), rows), options);
    return node;
  }
  const auto column = table.column(name);
  const auto readings = cohort.numbers(column);
  node.states = states_among(cohort.categories(column, readings).groups, rows);
  const auto numbers = stats::picked(readings.values, rows);
  if (options["cuts"][name] || is_measurement(numbers)) {
    cut(node, numbers, options);
  } else if (!suits_a_node(node.states)) {
    throw Error("invalid_cases",
                concat({in_quotes(name), " has ", cohort::whole(node.states.size()),
                        " different values, and a node takes from 1 to 30. Leave it out."}));
  }
  return node;
}

struct Candidate {
  /// A finding's id, or else a header.
  std::string name;
  std::string label;
  /// The header, unless it is derived.
  std::string column;
  std::string unit;
  bool measured;
  bool usual;
};

bool is_outcome(const Cohort& cohort, std::size_t column) {
  const auto& outcome = cohort.choices().outcome;
  return !outcome.empty() && cohort.table().column(outcome) == column;
}

std::vector<Candidate> recorded_findings(const Cohort& cohort, const SharedCatalogue& catalogue) {
  const auto sources = usable_sources(cohort, catalogue);
  std::vector<Candidate> all;
  const auto offer = [&](const findings::Finding& finding, std::string column) {
    all.push_back({finding.id, finding.label, std::move(column), std::string(unit_of(finding)),
                   finding.options.empty(), !is_hindsight(finding.id)});
  };
  for (const auto* source : sources) {
    const auto& finding = (*catalogue)[source->finding];
    if (source->column && finding.kind != findings::Kind::time &&
        !is_outcome(cohort, *source->column))
      offer(finding, cohort.table().names()[*source->column]);
  }
  // What follows from them, such as the hCG ratio from its two samples.
  for (std::size_t finding = 0; finding < catalogue->size(); ++finding) {
    if ((*catalogue)[finding].derived && (*catalogue)[finding].kind == findings::Kind::number &&
        !std::ranges::contains(sources, finding, &cohort::Source::finding) &&
        count_known(values_of(cohort, catalogue, finding)) > 0)
      offer((*catalogue)[finding], "");
  }
  return all;
}

std::vector<Candidate> other_columns(const Cohort& cohort, const SharedCatalogue& catalogue,
                                     const stats::Rows& rows) {
  const auto& headers = cohort.table().names();
  const auto sources = usable_sources(cohort, catalogue);
  std::vector<Candidate> all;
  for (std::size_t column = 0; column < headers.size(); ++column) {
    if (is_outcome(cohort, column) ||
        std::ranges::contains(sources, std::optional(column), &cohort::Source::column))
      continue;
    const auto& header = headers[column];
    const auto readings = cohort.numbers(column);
    const auto numbers = stats::picked(readings.values, rows);
    const bool measured = is_measurement(numbers);
    if (!measured && !suits_a_node(states_among(cohort.categories(column, readings).groups, rows)))
      continue;
    const bool usual =
        !cohort.table().headers()[column].empty() && !cohort::identifies_rows(header, numbers);
    all.push_back({header, header, header, "", measured, usual});
  }
  return all;
}

std::vector<std::string> usual_predictors(const Cohort& cohort, const SharedCatalogue& catalogue,
                                          const stats::Rows& rows) {
  auto candidates = recorded_findings(cohort, catalogue);
  if (std::ranges::none_of(candidates, &Candidate::usual))
    candidates = other_columns(cohort, catalogue, rows);
  std::vector<std::string> names;
  for (const auto& one : candidates) {
    if (one.usual) names.push_back(one.column.empty() ? one.name : one.column);
  }
  return names;
}

}  // namespace

text::Json candidates_json(const Cohort& cohort, const SharedCatalogue& catalogue) {
  stats::Rows rows(cohort.rows());
  std::ranges::generate(rows, [next = std::uint32_t{0}]() mutable { return next++; });
  auto all = recorded_findings(cohort, catalogue);
  const bool has_findings = std::ranges::any_of(all, &Candidate::usual);
  for (auto& other : other_columns(cohort, catalogue, rows)) {
    other.usual = other.usual && !has_findings;
    all.push_back(std::move(other));
  }
  return text::Json::list(all,
                          [](const Candidate& one) {
                            return text::Json()
                                .set("name", one.name)
                                .set("label", one.label)
                                .set("column", one.column)
                                .set("unit", one.unit)
                                .set("measured", one.measured)
                                .set("usual", one.usual);
                          })
      .or_else("[]");
}

NetworkModel nodes_for(const Cohort& cohort, const SharedCatalogue& catalogue,
                       const JsonCursor& options, const stats::Rows& rows) {
  NetworkModel model;
  model.nodes.push_back(
      {{{cohort.choices().outcome, states_among(cohort.outcome_groups(), rows)}}});
  for (const auto& name : options["predictors"] ? options["predictors"].texts()
                                                : usual_predictors(cohort, catalogue, rows)) {
    if (name == cohort.choices().outcome)
      throw Error("invalid_recipe",
                  concat({in_quotes(name), " is the outcome, and cannot also be a predictor."}));
    model.nodes.push_back(node_for(name, cohort, catalogue, options, rows));
  }
  for (const auto& cuts : options["cuts"].members()) {
    if (model.nodes[model.find(cuts.key())].cuts != cuts.numbers())
      throw OptionError("network.cuts", concat({"can be given only for a measurement, which ",
                                                in_quotes(cuts.key()), " is not"}));
  }
  for (auto& node : model.nodes)
    node.table.assign(node.states.size(), 1 / double(node.states.size()));
  return model;
}

}  // namespace gynrisk::network_study
