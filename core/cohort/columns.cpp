#include "cohort/columns.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "findings/reading.hpp"
#include "findings/written_number.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::cohort {
namespace {

using expression::missing;
using findings::means_missing;
using findings::read_written_number;
using text::concat;
using text::in_quotes;

struct Value {
  double value = missing;
  State state = State::missing;
  std::string fault;
};

Value unreadable(std::string fault) { return {missing, State::unreadable, std::move(fault)}; }

Readings spread(const Levels& levels, auto read) {
  Readings readings;
  std::vector<std::pair<double, State>> distinct;
  distinct.reserve(levels.cells.size());
  for (const Cell& cell : levels.cells) {
    Value one = read(cell);
    if (readings.fault.empty()) readings.fault = std::move(one.fault);
    distinct.emplace_back(one.value, one.state);
  }
  readings.values.resize(levels.codes.size());
  readings.states.resize(levels.codes.size());
  for (std::size_t row = 0; row < levels.codes.size(); ++row)
    std::tie(readings.values[row], readings.states[row]) = distinct[levels.codes[row]];
  return readings;
}

struct MarksSeen {
  bool point = false;
  bool comma = false;

  void look_at(Cell cell, bool with_units) {
    const bool news = (!point && cell.text.contains('.')) || (!comma && cell.text.contains(','));
    if (cell.typed || !news) return;
    const auto number = read_written_number(text::trimmed(cell.text));
    if (!number || number->grouped || (!with_units && !number->unit.empty())) return;
    point = point || number->decimal_mark == '.';
    comma = comma || number->decimal_mark == ',';
  }
  [[nodiscard]] char mark() const {
    if (point == comma) return 0;
    return point ? '.' : ',';
  }
};

/// Gives the decimal mark by which each cell of a column is to be read.
auto mark_reader(const Levels& levels, DecimalMarks marks) {
  MarksSeen seen;
  for (const Cell& cell : levels.cells) seen.look_at(cell, true);
  const bool silent = !seen.point && !seen.comma;
  char mark = silent ? marks.file : seen.mark();
  if (marks.given != 0) mark = marks.given;
  const bool points_stand = mark == 0 && silent && marks.comma_separated;
  return [=](Cell cell) {
    return cell.typed || (points_stand && cell.text.contains('.')) ? '.' : mark;
  };
}

/// Whether a scale is numbered from elsewhere, as 1 and 2 for no and yes or 0 to 3 for 1 to 4. Its
/// other numbers would be read without complaint, and wrongly. A stray slip is not that.
bool is_shifted(const Levels& levels, const findings::Finding& finding, const Coding& coding) {
  if (finding.options.empty() || finding.kind == findings::Kind::choice) return false;
  const auto times = [&](double value) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < levels.cells.size(); ++at) {
      const auto number = read_written_number(levels.cells[at].text);
      if (number && number->value == value && !coding.contains(std::string(levels.cells[at].text)))
        count += levels.counts[at];
    }
    return count;
  };
  const auto [lowest, highest] = std::ranges::minmax(finding.options, {}, &findings::Option::value);
  const auto shifted = [&](double beyond, double far_end) {
    const auto count = beyond > finding.cap ? 0 : times(beyond);
    return count > 0 && (times(far_end) == 0 || (count > 1 && 20 * count > levels.codes.size()));
  };
  return shifted(highest.value + 1, lowest.value) || shifted(lowest.value - 1, highest.value);
}

/// Numbers first, by value; then words, whatever their case.
std::pair<double, std::string> group_key(std::string_view name) {
  const auto number = read_written_number(name);
  if (number && number->unit.empty() && !number->limit) return {number->value, {}};
  std::string word(name);
  for (char& c : word) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return {HUGE_VAL, word};
}

}  // namespace

char decimal_mark_of(const Table& table) {
  constexpr std::size_t cells_looked_at = 50'000;
  MarksSeen seen;
  const auto columns = table.names().size();
  for (std::size_t row = 0; row < std::min(table.rows(), cells_looked_at / columns + 1); ++row) {
    for (std::size_t column = 0; column < columns; ++column)
      seen.look_at(table.cell(row, column), false);
  }
  return seen.mark();
}

Readings read_findings(const Levels& levels, const findings::Finding& finding,
                       std::string_view unit, const Coding& coding, DecimalMarks marks) {
  const auto mark = mark_reader(levels, marks);
  const bool shifted = is_shifted(levels, finding, coding);
  Readings readings = spread(levels, [&](Cell cell) -> Value {
    const auto coded = coding.empty() ? coding.end() : coding.find(std::string(cell.text));
    if (coded != coding.end()) {
      cell = {coded->second, true};
    } else if (shifted && read_written_number(cell.text)) {
      return unreadable(
          concat({finding.label, ": the column's numbers are not ",
                  finding.kind == findings::Kind::boolean ? "0 and 1"
                                                          : text::listed(finding.option_ids, "and"),
                  ". Say what each one means."}));
    }
    const auto [value, problem, side] =
        findings::read_value(finding, cell.text, {unit, mark(cell)});
    if (!problem) return {value, std::isnan(value) ? State::missing : State::read};
    if (problem->severity == findings::Severity::error) return unreadable(problem->message);
    return {value, side != 0 ? State::censored : State::unusual};
  });
  readings.needs_coding = shifted;
  return readings;
}

Readings read_numbers(const Levels& levels, std::string_view header, DecimalMarks marks) {
  const auto mark = mark_reader(levels, marks);
  std::optional<std::string_view> shared_unit;
  for (const Cell& cell : levels.cells) {
    const auto number = read_written_number(cell.text);
    if (!number) continue;
    shared_unit = shared_unit.value_or(number->unit) == number->unit ? number->unit : "";
    if (shared_unit->empty()) break;
  }
  const findings::Finding yes_or_no{.kind = findings::Kind::boolean,
                                    .options = {{"no", "No", 0}, {"yes", "Yes", 1}}};
  return spread(levels, [&](Cell cell) -> Value {
    if (means_missing(cell.text)) return {};
    const auto number = read_written_number(cell.text);
    if (!number && !shared_unit) {
      const auto answer = findings::read_value(yes_or_no, cell.text);
      if (!answer.problem) return {answer.value, State::read};
    }
    const auto is_unit = [&](std::string_view unit) {
      return std::ranges::none_of(unit, text::is_digit) &&
             (unit == shared_unit || header.contains(concat({"(", unit, ")"})));
    };
    if (!number || (!number->unit.empty() && !is_unit(number->unit)))
      return unreadable(concat({in_quotes(cell.text), " is not a number."}));
    double value = number->value;
    if (number->grouped && mark(cell) == 0)
      return unreadable(
          concat({in_quotes(cell.text), " can be read in two ways. Give the decimal mark."}));
    if (number->grouped && mark(cell) != number->decimal_mark) value = *number->grouped;
    return {value, number->limit ? State::censored : State::read};
  });
}

Readings read_risks(const Levels& levels, bool percent) {
  return spread(levels, [&](Cell cell) -> Value {
    if (means_missing(cell.text)) return {};
    const auto number = read_written_number(cell.text);
    if (!number || (!number->unit.empty() && number->unit != "%"))
      return unreadable(concat({in_quotes(cell.text), " is not a risk."}));
    const bool of_100 = percent || !number->unit.empty();
    return {of_100 ? round_for_threshold(number->value / 100) : number->value,
            number->limit ? State::censored : State::read};
  });
}

std::optional<std::uint32_t> Groups::find(std::string_view name) const {
  const auto found = std::ranges::find(names, group_key(text::trimmed(name)), group_key);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - names.begin());
}

Groups read_groups(const Levels& levels) {
  std::map<std::pair<double, std::string>, std::vector<std::size_t>> alike;
  for (std::size_t at = 0; at < levels.cells.size(); ++at) {
    if (!means_missing(levels.cells[at].text))
      alike[group_key(levels.cells[at].text)].push_back(at);
  }
  Groups groups;
  std::vector<std::uint32_t> group_of(levels.cells.size(), Groups::none);
  for (const auto& [key, members] : alike) {
    groups.counts.push_back(0);
    for (const auto at : members) {
      group_of[at] = static_cast<std::uint32_t>(groups.names.size());
      groups.counts.back() += levels.counts[at];
    }
    groups.names.emplace_back(levels.cells[members[0]].text);
  }
  groups.codes.reserve(levels.codes.size());
  for (const auto code : levels.codes) groups.codes.push_back(group_of[code]);
  return groups;
}

}  // namespace gynrisk::cohort
