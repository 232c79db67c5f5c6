#include "studies/regression/variables.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "cohort/columns/identifiers.hpp"
#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

using cohort::Cohort;
using cohort::Outcome;
using cohort::State;
using expression::is_missing;
using stats::picked;
using text::concat;
using text::in_quotes;

constexpr std::size_t most_levels = 20;

/// Each is one step above the last, so a level that no row has keeps its place.
void read_steps(const cohort::Groups& groups, const Candidate& given, std::size_t named,
                Variable& made) {
  if (named != groups.names.size())
    refuse_column(given.column, "needs all its values in order, to count as levels");
  std::vector<double> steps(named);
  for (const auto& name : given.order) {
    const auto found = groups.find(name);
    if (found) steps[*found] = double(made.levels.size());
    made.levels.push_back(found ? groups.names[*found] : name);
  }
  made.kind = Kind::category;
  std::ranges::transform(groups.codes, made.values.begin(), [&](auto code) {
    return code == cohort::Groups::none ? expression::missing : steps[code];
  });
}

void read_levels(const cohort::Groups& groups, const Candidate& given, Read& read) {
  auto& made = read.variable;
  stats::Indices order;
  for (const auto& name : given.order) {
    const auto found = groups.find(name);
    if (found && std::ranges::contains(order, *found))
      refuse_column(given.column, concat({"has ", in_quotes(name), " twice in its order"}));
    if (found) order.push_back(*found);
    if (!found) read.absent.push_back(name);
  }
  if (made.shape.form == Form::levels) return read_steps(groups, given, order.size(), made);
  for (std::size_t at = 0; at < groups.names.size(); ++at) {
    if (!std::ranges::contains(order, at)) order.push_back(at);
  }
  made.kind = Kind::category;
  made.levels = picked(groups.names, order);
  std::ranges::transform(groups.codes, made.values.begin(), [&](std::size_t code) {
    const auto found = std::ranges::find(order, code);
    return found == order.end() ? expression::missing : double(found - order.begin());
  });
}

bool is_column(const Cohort& cohort, const Variable& one, const std::string& header) {
  return !header.empty() && cohort.table().names()[cohort.table().column(header)] == one.header;
}

}  // namespace

void refuse_column(std::string_view header, std::string_view cause) {
  throw Error("invalid_predictor", concat({in_quotes(header), " ", cause, "."}));
}

std::string underscored(std::string_view header) {
  std::string name;
  for (const char c : header) {
    if (text::is_letter(c) || text::is_digit(c))
      name += c;
    else if (!name.empty() && name.back() != '_')
      name += '_';
  }
  if (name.ends_with('_')) name.pop_back();
  return name;
}

Read read_variable(const Cohort& cohort, const Candidate& given, Role role) {
  const auto column = cohort.table().column(given.column);
  auto readings = cohort.numbers(column);
  const auto count = [&](State state) {
    return std::size_t(std::ranges::count(readings.states, state));
  };
  Variable made{.header = cohort.table().names()[column],
                .role = role,
                .shape = given.shape,
                .cuts = given.cuts,
                .values = readings.values};
  const auto is_answer = [](double value) { return value == 0 || value == 1 || is_missing(value); };
  const bool answers = role != Role::feature && std::ranges::all_of(made.values, is_answer);
  // In "no, little, much", the first is a category's value and not half of a yes or no.
  const bool one_answer =
      answers && count(State::unreadable) > 0 &&
      !(std::ranges::contains(made.values, 0) && std::ranges::contains(made.values, 1));
  if (given.shape.form == Form::category || !given.order.empty() || one_answer ||
      readings.remarks.of_words()) {
    auto [groups, remarks] = cohort.categories(column, readings);
    Read read{.variable = std::move(made), .remarks = std::move(remarks)};
    if (groups.names.size() > most_levels)
      read.variable.kind = Kind::text;
    else
      read_levels(groups, given, read);
    return read;
  }
  if (answers) made.kind = Kind::boolean;
  made.unit = readings.unit;
  made.censored = count(State::censored);
  made.only_one_and_two =
      std::ranges::all_of(made.values, [](double x) { return x == 1 || x == 2 || is_missing(x); });
  Read read{std::move(made), readings.fault, std::move(readings.remarks)};
  for (std::uint32_t row = 0; row < readings.states.size(); ++row) {
    if (readings.states[row] == State::unreadable) read.unreadable.push_back(row);
  }
  return read;
}

std::string_view why_passed_over(const Cohort& cohort, const DevelopmentOptions& plan,
                                 const Variable& one) {
  const auto is = [&](const std::string& header) { return is_column(cohort, one, header); };
  if (is(cohort.choices().outcome)) return "outcome";
  if (centre_column(cohort, plan) == cohort.table().column(one.header)) return "centre";
  if (!plan.second_reader.empty() && one.header.ends_with(plan.second_reader))
    return "second reader";
  if (is(cohort.choices().id_column.value_or("")) ||
      cohort::identifies_rows(one.header, one.values))
    return "identifier";
  if (one.kind == Kind::text) return "free text";
  const auto gaps = std::size_t(std::ranges::count_if(one.values, is_missing));
  if (gaps == cohort.rows()) return "empty";
  if (2 * gaps > cohort.rows()) return "mostly empty";
  return cohort.table().headers()[cohort.table().column(one.header)].empty() ? "no header" : "";
}

std::vector<Read> read_chosen(const Cohort& cohort, const DevelopmentOptions& plan) {
  std::vector<Read> all;
  std::set<std::string> taken;
  const auto add = [&](const Candidate& given, Role role) {
    all.push_back(read_variable(cohort, given, role));
    const auto& one = all.back().variable;
    if (!taken.insert(one.header).second) refuse_column(one.header, "is chosen twice");
    if (is_column(cohort, one, cohort.choices().outcome))
      refuse_column(one.header, "is the outcome");
    if (one.kind == Kind::text)
      refuse_column(one.header, "has more than 20 different values, too many for a category");
    if (role == Role::feature && one.kind != Kind::number)
      refuse_column(one.header, "is not a column of numbers");
  };
  for (const auto& given : plan.predictors.value_or(std::vector<Candidate>()))
    add(given, Role::predictor);
  for (const auto& given : plan.markers) add(given, Role::marker);
  for (const auto& header : plan.features.value_or(std::vector<std::string>()))
    add({header}, Role::feature);

  const bool features = plan.method == Method::li;
  if (features ? plan.features.has_value() : plan.predictors.has_value()) return all;
  for (const auto& header : cohort.table().names()) {
    if (taken.contains(header)) continue;
    auto read = read_variable(cohort, {header}, features ? Role::feature : Role::predictor);
    if (why_passed_over(cohort, plan, read.variable).empty() &&
        (!features || read.variable.kind == Kind::number))
      all.push_back(std::move(read));
  }
  return all;
}

std::optional<std::size_t> centre_column(const Cohort& cohort, const DevelopmentOptions& plan) {
  if (!plan.centre.empty()) return cohort.table().column(plan.centre);
  if (plan.method != Method::recommended) return std::nullopt;
  const auto& names = cohort.table().names();
  const auto found = std::ranges::find_if(names, [](const std::string& name) {
    return text::same_words(name, "centre") || text::same_words(name, "center") ||
           text::same_words(name, "hospital");
  });
  if (found == names.end() ||
      (plan.predictors && std::ranges::contains(*plan.predictors, *found, &Candidate::column)))
    return std::nullopt;
  return found - names.begin();
}

cohort::Gate gate_of(const Cohort& cohort, const DevelopmentOptions& plan,
                     const std::vector<Read>& chosen) {
  cohort::Gate gate(cohort, cohort::Purpose::analysis);
  for (const auto& one : chosen) {
    gate.read(cohort.table().column(one.variable.header), one.remarks);
    for (const auto& value : one.absent) gate.note({one.variable.header, value});
  }
  return gate.note_complete(usable_rows(cohort, plan, chosen));
}

bool costs_row(const DevelopmentOptions& plan, const Read& read, std::size_t row) {
  return is_missing(read.variable.values[row]) &&
         (!plan.imputes() || std::ranges::binary_search(read.unreadable, row));
}

std::vector<std::size_t> losses_of(const Cohort& cohort, const DevelopmentOptions& plan,
                                   const std::vector<Read>& chosen) {
  std::vector<std::size_t> losses(cohort.rows());
  for (const auto& one : chosen) {
    for (std::size_t row = 0; row < losses.size(); ++row)
      losses[row] += costs_row(plan, one, row) ? 1 : 0;
  }
  return losses;
}

stats::Rows usable_rows(const Cohort& cohort, const DevelopmentOptions& plan,
                        const std::vector<Read>& chosen) {
  const auto losses = losses_of(cohort, plan, chosen);
  stats::Rows rows;
  for (std::uint32_t row = 0; row < losses.size(); ++row) {
    if (losses[row] == 0 && cohort.outcomes()[row] != Outcome::unknown) rows.push_back(row);
  }
  return rows;
}

}  // namespace gynrisk::regression_study
