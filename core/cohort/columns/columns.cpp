#include "cohort/columns/columns.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "cohort/columns/missing_codes.hpp"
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

/// The values read from a column's distinct cells.
class Distinct {
 public:
  Distinct(const Levels& levels, const Coding& coding, auto read) : levels_(&levels) {
    values_.reserve(levels.cells.size());
    states_.reserve(levels.cells.size());
    for (const Cell& cell : levels.cells) {
      const auto level = values_.size();
      const auto coded = coded_value(coding, cell.text);
      Value one = read(coded ? Cell{*coded, true} : cell, coded.has_value());
      values_.push_back(one.value);
      states_.push_back(one.state);
      if (one.state == State::unreadable) {
        made_.remarks.impossible_numbers += plain_number(cell.text) ? 1 : 0;
        if (faults_.size() < Remarks::most_words) faults_[level] = std::move(one.fault);
        if (coded || faults_.contains(level)) kinds_[level] = Word::Kind::unreadable;
      } else if (coded) {
        kinds_[level] = Word::Kind::coded;
      } else if (one.state == State::missing && !means_missing(cell.text)) {
        kinds_[level] = Word::Kind::not_recorded;
      }
    }
  }

  /// `stays(value, state)` says that even a code that stands apart could be a true value.
  void drop_missing_codes(double factor, auto stays) {
    for (const auto [level, certain] : find_missing_codes(*levels_, values_, factor)) {
      const auto known = kinds_.find(level);
      if (known != kinds_.end() && known->second == Word::Kind::coded) continue;
      const bool is_value = !std::isnan(values_[level]);
      const bool kept = is_value && (!certain || stays(values_[level], states_[level]));
      kinds_[level] = kept ? Word::Kind::possible_code : Word::Kind::missing_code;
      if (kept) continue;
      faults_.erase(level);
      values_[level] = missing;
      states_[level] = State::missing;
    }
  }

  Readings by_row() && {
    const auto& [cells, codes, counts] = *levels_;
    if (!faults_.empty()) made_.fault = faults_.begin()->second;
    for (const auto& [level, kind] : kinds_)
      made_.remarks.words.push_back({std::string(cells[level].text), counts[level], kind});
    for (std::size_t level = 0; level < cells.size(); ++level) {
      if (states_[level] == State::missing) continue;
      (states_[level] == State::unreadable ? made_.remarks.unreadable : made_.remarks.readable) +=
          counts[level];
      made_.remarks.distinct_values += states_[level] == State::unreadable ? 0 : 1;
    }
    made_.values.resize(codes.size());
    made_.states.resize(codes.size());
    for (std::size_t row = 0; row < codes.size(); ++row) {
      made_.values[row] = values_[codes[row]];
      made_.states[row] = states_[codes[row]];
    }
    return std::move(made_);
  }

 private:
  const Levels* levels_;
  std::vector<double> values_;
  std::vector<State> states_;
  std::map<std::size_t, Word::Kind> kinds_;
  std::map<std::size_t, std::string> faults_;
  Readings made_;
};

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

/// `mark` is 0 where nothing says which it is.
Value by_decimal_mark(const findings::WrittenNumber& number, std::string_view text, char mark) {
  if (number.grouped && mark == 0) {
    return unreadable(
        concat({in_quotes(text), " can be read in two ways. Give the decimal mark."}));
  }
  const bool is_grouped = number.grouped && mark != number.decimal_mark;
  return {is_grouped ? *number.grouped : number.value,
          number.limit ? State::censored : State::read};
}

/// Whether a scale is numbered from elsewhere, as 1 and 2 for no and yes or 0 to 3 for 1 to 4. Its
/// other numbers would be read without complaint, and wrongly. A stray slip is not that.
bool is_shifted(const Levels& levels, const findings::Finding& finding, const Coding& coding) {
  if (finding.options.empty() || finding.kind == findings::Kind::choice) return false;
  const auto times = [&](double value) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < levels.cells.size(); ++at) {
      const auto number = read_written_number(levels.cells[at].text);
      if (number && number->value == value && !coded_value(coding, levels.cells[at].text))
        count += levels.counts[at];
    }
    return count;
  };
  // If 2 is coded as yes, 1 cannot mean yes as well.
  if (const auto two = coded_value(coding, "2"); two && finding.kind == findings::Kind::boolean &&
                                                 yes_or_no(*two) == true && times(0) == 0 &&
                                                 times(1) > 0)
    return true;
  const auto [lowest, highest] = std::ranges::minmax(finding.options, {}, &findings::Option::value);
  const auto shifted = [&](double beyond, double far_end) {
    const auto count = beyond > finding.cap ? 0 : times(beyond);
    return count > 0 && (times(far_end) == 0 || (count > 1 && 20 * count > levels.codes.size()));
  };
  return shifted(highest.value + 1, lowest.value) || shifted(lowest.value - 1, highest.value);
}

/// The unit that every number has, 0 aside; or a per-cent sign that most have.
std::optional<std::string_view> unit_of_numbers(const Levels& levels, const Coding& coding) {
  std::optional<std::string_view> shared;
  const bool has_percent =
      std::ranges::any_of(levels.cells, [](Cell cell) { return cell.text.ends_with('%'); });
  std::ptrdiff_t lead_of_percent = 0;
  bool has_zero = false;
  for (std::size_t at = 0; at < levels.cells.size(); ++at) {
    const auto cell = levels.cells[at].text;
    const auto number = read_written_number(cell);
    if (!number || coded_value(coding, cell)) continue;
    if (number->unit.empty() && (number->value == 0 || as_missing_code(cell) < -1)) {
      has_zero = true;
      continue;
    }
    shared = shared.value_or(number->unit) == number->unit ? number->unit : "";
    if (shared->empty() && !has_percent) break;
    lead_of_percent += (number->unit == "%" ? 1 : -1) * std::ptrdiff_t(levels.counts[at]);
  }
  if (lead_of_percent > 0) return "%";
  return has_zero ? shared.value_or("") : shared;
}

/// The sort key of a group: numbers first, by value; then words, whatever their case.
std::pair<double, std::string> group_key(std::string_view name) {
  if (const auto number = plain_number(name)) return {*number, {}};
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

std::optional<std::string_view> coded_value(const Coding& coding, std::string_view cell) {
  if (coding.empty()) return std::nullopt;
  auto found = coding.find(cell);
  if (found == coding.end() && !cell.empty() && text::is_letter(cell[0])) {
    found = std::ranges::find_if(
        coding, [&](const auto& code) { return text::same_words(code.first, cell); });
  }
  return found == coding.end() ? std::nullopt : std::optional<std::string_view>(found->second);
}

std::optional<double> plain_number(std::string_view text) {
  const auto number = read_written_number(text);
  if (number && number->unit.empty() && !number->limit) return number->value;
  return std::nullopt;
}

std::optional<bool> yes_or_no(std::string_view text) {
  static const findings::Finding answer{.kind = findings::Kind::boolean,
                                        .options = {{"no", "No", 0}, {"yes", "Yes", 1}}};
  const double value = findings::read_value(answer, text).value;
  return std::isnan(value) ? std::nullopt : std::optional(value == 1);
}

std::string plain_words(std::string_view text) {
  std::string words;
  for (const char c : text) {
    if (text::is_letter(c) || text::is_digit(c) || (c & 0x80) != 0) {
      words += text::is_letter(c) ? static_cast<char>(c | ' ') : c;
    } else if (!words.empty() && !words.ends_with(' ')) {
      words += ' ';
    }
  }
  if (words.ends_with(' ')) words.pop_back();
  return words;
}

Readings read_findings(const Levels& levels, const findings::Finding& finding,
                       const findings::Unit* unit, const Coding& coding, DecimalMarks marks) {
  const auto mark = mark_reader(levels, marks);
  const bool shifted = is_shifted(levels, finding, coding);
  const auto unit_name = unit != nullptr ? std::string_view(unit->spellings[0]) : "";
  Distinct distinct(levels, coding, [&](Cell cell, bool coded) -> Value {
    if (shifted && !coded && read_written_number(cell.text)) {
      return unreadable(
          concat({finding.label, ": the column's numbers are not ",
                  finding.kind == findings::Kind::boolean ? "0 and 1"
                                                          : text::listed(finding.option_ids, "and"),
                  ". Say what each one means."}));
    }
    const auto [value, problem, side] =
        findings::read_value(finding, cell.text, {unit_name, mark(cell)});
    if (!problem) return {value, std::isnan(value) ? State::missing : State::read};
    if (problem->severity == findings::Severity::error) return unreadable(problem->message);
    return {value, side != 0 ? State::censored : State::unusual};
  });
  // A finding without limits, such as one made for a network's node, gives no reason to take a
  // missing-value code for a true value.
  const bool has_limits = !finding.usual.contain(findings::Limits().highest) ||
                          !finding.possible.contain(findings::Limits().highest);
  if (finding.kind != findings::Kind::choice && finding.feature.empty()) {
    distinct.drop_missing_codes(unit != nullptr ? unit->factor : 1, [&](double value, State state) {
      return state == State::read && value < finding.cap &&
             (has_limits || !finding.options.empty());
    });
  }
  auto readings = std::move(distinct).by_row();
  readings.needs_coding = shifted;
  if (unit != nullptr) readings.unit = finding.units[0].spellings[0];
  return readings;
}

Readings read_numbers(const Levels& levels, std::string_view header, const Coding& coding,
                      DecimalMarks marks, bool may_have_codes) {
  const auto mark = mark_reader(levels, marks);
  const auto shared_unit = unit_of_numbers(levels, coding);
  const auto is_unit = [&](std::string_view unit) {
    return std::ranges::none_of(unit, text::is_digit) &&
           (unit == shared_unit || header.contains(concat({"(", unit, ")"})));
  };
  const bool needs_sign = shared_unit == "%" && !header.contains("(%)");
  Distinct distinct(levels, coding, [&](Cell cell, bool coded) -> Value {
    const auto number = read_written_number(cell.text);
    if (!number) {
      if (means_missing(cell.text) || (!coded && findings::says_not_recorded(cell.text))) return {};
      if (const auto answer = shared_unit && !coded ? std::nullopt : yes_or_no(cell.text))
        return {double(*answer), State::read};
    }
    if (!number || (!number->unit.empty() && !is_unit(number->unit)))
      return unreadable(concat({in_quotes(cell.text), " is not a number."}));
    if (needs_sign && number->unit.empty() && number->value != 0 && !coded)
      return unreadable(concat({in_quotes(cell.text), " has no per-cent sign, as the others do."}));
    return by_decimal_mark(*number, cell.text, mark(cell));
  });
  if (may_have_codes)
    distinct.drop_missing_codes(1, [](double /*value*/, State /*state*/) { return false; });
  auto readings = std::move(distinct).by_row();
  if (shared_unit && is_unit(*shared_unit)) readings.unit = *shared_unit;
  return readings;
}

Readings read_risks(const Levels& levels, const Coding& coding, bool percent) {
  Distinct distinct(levels, coding, [&](Cell cell, bool /*coded*/) -> Value {
    const auto number = read_written_number(cell.text);
    if (!number && (means_missing(cell.text) || findings::says_not_recorded(cell.text))) return {};
    if (!number || (!number->unit.empty() && number->unit != "%"))
      return unreadable(concat({in_quotes(cell.text), " is not a risk."}));
    const bool of_100 = percent || !number->unit.empty();
    return {of_100 ? round_for_threshold(number->value / 100) : number->value,
            number->limit ? State::censored : State::read};
  });
  distinct.drop_missing_codes(percent ? 0.01 : 1,
                              [](double risk, State /*state*/) { return risk >= 0 && risk <= 1; });
  return std::move(distinct).by_row();
}

std::optional<std::uint32_t> Groups::find(std::string_view name) const {
  const auto key = group_key(text::trimmed(name));
  const auto found = std::ranges::lower_bound(names, key, {}, group_key);
  if (found == names.end() || group_key(*found) != key) return std::nullopt;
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
