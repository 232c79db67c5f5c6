// A cohort's columns as findings, numbers and categories.
#include <algorithm>
#include <cmath>
#include <utility>

#include "cohort/cohort.hpp"
#include "cohort/columns/matching.hpp"
#include "cohort/columns/scale.hpp"
#include "error.hpp"
#include "findings/reading.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::cohort {
namespace {

using findings::Finding;
using text::concat;
using text::in_quotes;

Source set_for_all(const findings::Catalogue& catalogue, std::size_t finding,
                   const std::string& value) {
  const auto reading = findings::read_value(catalogue[finding], value);
  if (reading.problem && reading.problem->severity == findings::Severity::error)
    throw Error(reading.problem->code, reading.problem->message);
  return {.finding = finding,
          .set = value,
          .shared = std::make_shared<Readings>(Readings{.values = {reading.value}})};
}

const findings::Unit* unit_spelt(const Finding& finding, std::string_view name) {
  for (const auto& unit : finding.units) {
    for (const auto& spelling : unit.spellings) {
      if (text::same_words(spelling, name)) return &unit;
    }
  }
  return nullptr;
}

/// A finding's values in the unit of their column, and with `>5000` at 5000 rather than just past.
Readings in_column_unit(const Source& source, const Finding& finding) {
  Readings readings = source.readings;
  readings.unit = source.unit;
  for (std::size_t row = 0; row < readings.values.size(); ++row) {
    double& value = readings.values[row];
    if (source.factor != 1) value = round_for_threshold(value / source.factor);
    if (readings.states[row] == State::censored && finding.kind == findings::Kind::number)
      value = plain_number(text::plain(value, findings::limit_digits)).value_or(value);
  }
  return readings;
}

}  // namespace

std::vector<expression::Column> Recorded::from(std::size_t row) const {
  std::vector<expression::Column> columns(catalogue->size());
  for (const auto& source : sources) {
    const std::size_t step = source.column ? 1 : 0;
    columns[source.finding] = {source.readings.values.data() + row * step, step};
  }
  return columns;
}

Cohort::Matches Cohort::match(const findings::Catalogue& catalogue) const {
  // A column that the user gave a meaning is not also guessed at.
  std::vector<std::size_t> taken;
  if (!choices_.outcome.empty()) taken.push_back(table_->column(choices_.outcome));
  std::vector<std::size_t> taken_by_own = taken;
  for (const auto& [id, header] : choices_.columns) {
    const auto finding = catalogue.find(id);
    if (finding && !header.empty())
      (*finding < built_in_->size() ? taken : taken_by_own).push_back(table_->column(header));
  }
  auto matches = propose_columns(*table_, catalogue, built_in_->size());
  for (std::size_t finding = 0; finding < catalogue.size(); ++finding) {
    const auto& id = catalogue[finding].id;
    auto& columns = matches[finding];
    std::erase_if(columns, [&](auto column) {
      return std::ranges::contains(finding < built_in_->size() ? taken : taken_by_own, column);
    });
    const auto chosen = choices_.columns.find(id);
    if (chosen == choices_.columns.end() || catalogue.find(id) != finding) continue;
    columns.clear();
    if (!chosen->second.empty()) columns.push_back(table_->column(chosen->second));
  }
  return matches;
}

std::optional<std::size_t> Cohort::built_in_match(std::size_t column) const {
  const auto found = std::ranges::find_if(
      matches_, [&](const auto& columns) { return std::ranges::contains(columns, column); });
  return found == matches_.end() ? std::nullopt : std::optional(found - matches_.begin());
}

std::shared_ptr<const Readings> Cohort::readings_of(std::string_view id) const {
  const auto finding = built_in_->find(id);
  if (!finding || matches_[*finding].size() != 1) return nullptr;
  return read_source(*built_in_, *finding, matches_[*finding][0]).shared;
}

/// A coding belongs to the column, under whichever of its names it was given.
Coding Cohort::coding_of(std::size_t column, const std::string& finding) const {
  const auto known = built_in_match(column);
  Coding coding;
  for (const auto& name :
       {finding, known ? (*built_in_)[*known].id : finding, table_->names()[column]}) {
    if (const auto given = choices_.codings.find(name); given != choices_.codings.end())
      coding.insert(given->second.begin(), given->second.end());
  }
  return coding;
}

/// The unit that the user gave for this finding, or for the built-in one in its column; failing
/// both, the unit in the header.
const findings::Unit* Cohort::stated_unit(const Finding& finding, std::size_t column) const {
  if (const auto given = choices_.units.find(finding.id);
      given != choices_.units.end() && !given->second.empty()) {
    if (const auto* const unit = unit_spelt(finding, given->second)) return unit;
    const auto trial = findings::read_value(finding, 1.0, {given->second});
    if (trial.problem && trial.problem->code == "unknown_unit")
      throw Error(trial.problem->code, trial.problem->message);
  }
  if (const auto known = built_in_match(column)) {
    const auto given = choices_.units.find((*built_in_)[*known].id);
    if (given != choices_.units.end()) {
      if (const auto* const unit = unit_spelt(finding, given->second)) return unit;
    }
  }
  return unit_spelt(finding, unit_in_header(finding, table_->headers()[column]));
}

/// Whether an earlier diameter is in centimetres, or is asked about.
bool Cohort::has_larger_diameter_unit(std::size_t finding) const {
  for (std::size_t other = 0; other < finding; ++other) {
    if (!(*built_in_)[other].diameters || matches_[other].size() != 1) continue;
    const auto source = read_source(*built_in_, other, matches_[other][0]);
    const bool asked = source.readings.remarks.doubt &&
                       !std::ranges::contains(choices_.as_written, (*built_in_)[other].id);
    if ((source.factor > 1) != asked) return true;
  }
  return false;
}

Source Cohort::read_source(const findings::Catalogue& catalogue, std::size_t finding,
                           std::size_t column) const {
  const bool is_built_in = finding < built_in_->size();
  if (const auto known = sources_.find({finding, column}); is_built_in && known != sources_.end())
    return known->second;
  // What is read is shared, so it must not depend on one model's `uses`.
  const auto& declared = is_built_in ? (*built_in_)[finding] : catalogue[finding];
  const auto* const stated = stated_unit(declared, column);
  const auto* const unit =
      stated != nullptr || declared.units.empty() ? stated : declared.units.data();
  const auto cells = levels(column);
  const auto coding = coding_of(column, declared.id);
  auto readings = read_findings(cells, declared, unit, coding, marks_);

  const ColumnToScale scaled{cells, coding, table_->names()[column]};
  if (unit != nullptr) {
    readings.remarks.doubt =
        question_of_unit(scaled, declared, *unit,
                         is_built_in && declared.diameters && stated == nullptr &&
                             has_larger_diameter_unit(finding));
    if (!readings.remarks.doubt) {
      readings.remarks.doubt = question_of_header(
          scaled.header, declared, *unit,
          unit_spelt(declared, unit_in_header(declared, table_->headers()[column])));
    }
  } else if (is_built_in) {
    // No papillation, or one, is common; no locule is not, unless the lesion's type says so.
    const auto type = built_in_->find("lesion_type");
    const bool explained = !declared.options.empty() || (type && !matches_[*type].empty());
    readings.remarks.doubt = question_of_count(scaled, *built_in_, finding, explained);
  }
  Source source{.finding = finding,
                .column = column,
                .unit = unit != nullptr ? unit->spellings[0] : "",
                .factor = unit != nullptr ? unit->factor : 1,
                .shared = std::make_shared<const Readings>(std::move(readings))};
  if (is_built_in) sources_.emplace(std::pair(finding, column), source);
  return source;
}

std::optional<Source> Cohort::finding_in(std::size_t column) const {
  const auto finding = built_in_match(column);
  if (!finding || (*built_in_)[*finding].kind == findings::Kind::time) return std::nullopt;
  auto source = read_source(*built_in_, *finding, column);
  const auto& remarks = source.readings.remarks;
  const bool other_scale =
      remarks.impossible_numbers > 5 && 4 * remarks.unreadable > remarks.readable;
  // Weeks of gestation need not be whole days.
  const bool in_parts =
      source.factor != 1 && (*built_in_)[*finding].kind == findings::Kind::integer;
  if (source.readings.needs_coding || in_parts ||
      ((other_scale || remarks.of_words()) && !remarks.doubt))
    return std::nullopt;
  return source;
}

Readings Cohort::numbers(std::size_t column) const {
  const auto source = finding_in(column);
  if (source && (*built_in_)[source->finding].kind != findings::Kind::choice)
    return in_column_unit(*source, (*built_in_)[source->finding]);
  const auto& header = table_->headers()[column];
  return read_numbers(levels(column), header, coding_of(column), marks_,
                      !std::ranges::contains(choices_.features, header));
}

Categories Cohort::categories(std::size_t column, const Readings& numbers) const {
  // "No, little, much" is three categories, and not a yes or no with two slips.
  const auto source = finding_in(column);
  const bool limited = source && (*built_in_)[source->finding].kind != findings::Kind::boolean;
  const auto coding = coding_of(column);
  auto cells = levels(column);
  for (auto& cell : cells.cells) cell.text = coded_value(coding, cell.text).value_or(cell.text);
  for (std::size_t row = 0; row < rows(); ++row) {
    if (limited ? std::isnan(source->readings.values[row]) : numbers.states[row] == State::missing)
      cells.cells[cells.codes[row]] = {};
  }
  if (limited) return {read_groups(cells), source->readings.remarks};
  Remarks remarks{numbers.remarks.words};
  std::erase_if(remarks.words,
                [](const Word& word) { return word.kind == Word::Kind::unreadable; });
  return {read_groups(cells), std::move(remarks)};
}

Readings Cohort::risks(std::size_t column, bool percent) const {
  const auto cells = levels(column);
  const auto coding = coding_of(column);
  auto readings = read_risks(cells, coding, percent);
  if (percent) readings.remarks.doubt = question_of_risks({cells, coding, table_->names()[column]});
  return readings;
}

const Recorded& Cohort::recorded(
    const std::shared_ptr<const findings::Catalogue>& catalogue) const {
  if (const auto known = recorded_.find(catalogue.get()); known != recorded_.end())
    return known->second;
  Recorded made{catalogue};
  const auto matches = match(*catalogue);
  for (std::size_t finding = 0; finding < catalogue->size(); ++finding) {
    const auto& id = (*catalogue)[finding].id;
    if (catalogue->find(id) != finding) continue;
    const auto& columns = matches[finding];
    if (const auto value = choices_.set.find(id); value != choices_.set.end()) {
      if (choices_.columns.contains(id) && !columns.empty())
        throw Error("invalid_recipe",
                    concat({id, " is given both a column and one value for all."}));
      made.sources.push_back(set_for_all(*catalogue, finding, value->second));
    } else if (columns.size() == 1) {
      made.sources.push_back(read_source(*catalogue, finding, columns[0]));
    } else if (columns.size() > 1) {
      made.undecided[finding] = columns;
    }
  }
  return recorded_[catalogue.get()] = std::move(made);
}

void Cohort::require_known_findings() const {
  const auto check = [&](const auto& by_finding, bool or_header) {
    for (const auto& [id, choice] : by_finding) {
      if (built_in_->find(id) || (or_header && std::ranges::contains(table_->names(), id)) ||
          std::ranges::any_of(recorded_,
                              [&](const auto& read) { return read.first->find(id).has_value(); }))
        continue;
      throw Error("unknown_finding",
                  concat({in_quotes(id), " is not a finding", or_header ? " or a column." : "."}));
    }
  };
  check(choices_.columns, false);
  check(choices_.units, false);
  check(choices_.set, false);
  check(choices_.codings, true);
}

}  // namespace gynrisk::cohort
