// Which rows are kept, and their outcomes. cohort_columns.cpp reads the other columns.
#include "cohort/cohort.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {

using text::concat;
using text::in_quotes;

std::string quoted_list(std::span<const std::string> values, std::string_view last) {
  std::vector<std::string> shown;
  for (const auto& value : values.first(std::min<std::size_t>(values.size(), 12)))
    shown.push_back(in_quotes(value));
  if (shown.size() < values.size()) shown.push_back(whole(values.size() - shown.size()) + " more");
  return text::listed(shown, last);
}

Cohort::Cohort(std::shared_ptr<const Table> table, Choices choices,
               std::shared_ptr<const findings::Catalogue> built_in)
    : table_(std::move(table)),
      choices_(std::move(choices)),
      built_in_(std::move(built_in)),
      marks_{choices_.decimal_mark, decimal_mark_of(*table_), table_->separator() == ','},
      kept_(table_->rows()) {
  std::iota(kept_.begin(), kept_.end(), 0U);  // NOLINT(modernize-use-ranges): not in libc++ yet
  matches_ = match(*built_in_);
  for (const auto& filter : choices_.keep) keep(filter);
  read_outcomes();

  if (!choices_.id_column) {
    repeated_ = find_repeated_patients(*table_, kept_);
  } else if (!choices_.id_column->empty()) {
    auto patients = patients_by(*table_, table_->column(*choices_.id_column), kept_);
    if (patients.repeat()) repeated_ = std::move(patients);
  }
  if (repeated_ && choices_.repeated_ids.value_or(RepeatedIds::all) != RepeatedIds::all)
    keep_one_row_each();
}

void Cohort::narrow(std::span<const std::uint32_t> rows) {
  const auto pick = [&](auto& list) {
    if (list.empty()) return;
    std::remove_cvref_t<decltype(list)> picked(rows.size());
    std::ranges::transform(rows, picked.begin(), [&](auto row) { return list[row]; });
    list = std::move(picked);
  };
  pick(kept_);
  pick(outcomes_);
  pick(outcome_groups_.codes);
  std::ranges::fill(outcome_groups_.counts, 0);
  for (const auto code : outcome_groups_.codes) {
    if (code != Groups::none) ++outcome_groups_.counts[code];
  }
  sources_.clear();
  recorded_.clear();
}

void Cohort::keep(const Choices::Filter& filter) {
  const auto column = table_->column(filter.column);
  std::vector<std::uint32_t> kept;
  if (filter.values.empty()) {
    if (std::isinf(filter.limits.lowest) && std::isinf(filter.limits.highest)) return;
    const auto values = numbers(column).values;
    for (std::uint32_t row = 0; row < rows(); ++row) {
      if (filter.limits.contain(values[row])) kept.push_back(row);
    }
  } else {
    const auto found = groups(column);
    std::vector<bool> wanted(found.names.size());
    for (const auto& value : filter.values) {
      if (const auto group = found.find(value)) {
        wanted[*group] = true;
      } else {
        absent_.push_back({filter.column, value});
      }
    }
    for (std::uint32_t row = 0; row < rows(); ++row) {
      if (found.codes[row] != Groups::none && wanted[found.codes[row]]) kept.push_back(row);
    }
    if (kept.empty()) refuse_absent(filter.values, filter.column, found);
  }
  if (kept.empty()) throw Error("no_rows", "No row is left in the subset.");
  narrow(kept);
}

/// The worst mass is one with the event; among equals, that with the larger solid part, then the
/// larger lesion, then the first.
void Cohort::keep_one_row_each() {
  const bool worst = choices_.repeated_ids == RepeatedIds::worst;
  const auto solid = worst ? readings_of("solid_diameter") : nullptr;
  const auto lesion = worst ? readings_of("lesion_diameter") : nullptr;
  const auto severity = [&](std::uint32_t row) {
    const auto size = [&](const auto& readings) {
      return readings && !std::isnan(readings->values[row]) ? readings->values[row] : -1;
    };
    return std::tuple(outcomes_[row] == Outcome::event, outcomes_[row] != Outcome::unknown,
                      size(solid), size(lesion));
  };
  const auto& first_rows = repeated_->first_rows;
  auto chosen = first_rows;
  for (std::uint32_t row = 0; worst && row < rows(); ++row) {
    auto& best = chosen[first_rows[row]];
    if (severity(row) > severity(best)) best = row;
  }
  std::vector<std::uint32_t> kept;
  for (std::uint32_t row = 0; row < rows(); ++row) {
    if (chosen[first_rows[row]] == row) kept.push_back(row);
  }
  narrow(kept);
}

void Cohort::read_outcomes() {
  outcomes_.assign(rows(), Outcome::unknown);
  if (choices_.outcome.empty()) return;
  outcome_groups_ = groups(table_->column(choices_.outcome));
  outcome_meanings_ = meanings_of(outcome_groups_, choices_);
  for (const auto& value : choices_.events) {
    if (!outcome_groups_.find(value)) absent_.push_back({choices_.outcome, value});
  }
  for (std::size_t row = 0; row < rows(); ++row) {
    const auto group = outcome_groups_.codes[row];
    if (group != Groups::none) outcomes_[row] = outcome_meanings_[group].value_or(Outcome::unknown);
  }
}

Tally Cohort::tally() const {
  Tally all;
  for (const auto outcome : outcomes_) all.add(outcome);
  return all;
}

Cohort Cohort::matched(const std::map<std::string, std::string>& columns) const {
  Cohort made(*this);
  for (const auto& [id, header] : columns) made.choices_.columns[id] = header;
  made.recorded_.clear();
  return made;
}

Cohort Cohort::part(std::span<const std::uint32_t> rows) const {
  Cohort made(*this);
  made.is_part_ = true;
  made.narrow(rows);
  return made;
}

Cohort Cohort::with_readings(
    const std::map<std::pair<std::size_t, std::string>, std::shared_ptr<const Readings>>&
        by_column_and_finding) const {
  Cohort made(*this);
  for (auto& [catalogue, recorded] : made.recorded_) {
    std::vector<Source> sources;
    for (const auto& [finding, column, unit, factor, set, shared, readings] : recorded.sources) {
      const auto other = column ? by_column_and_finding.find({*column, (*catalogue)[finding].id})
                                : by_column_and_finding.end();
      sources.push_back({finding, column, unit, factor, set,
                         other == by_column_and_finding.end() ? shared : other->second});
    }
    recorded.sources = std::move(sources);
  }
  return made;
}

void refuse_absent(std::span<const std::string> values, std::string_view column,
                   const Groups& present) {
  throw Error(
      "unknown_value",
      concat({"No row has ", quoted_list(values, "or"), " in ", in_quotes(column), ". It has ",
              present.names.empty() ? "no values" : quoted_list(present.names, "and"), "."}));
}

}  // namespace gynrisk::cohort
