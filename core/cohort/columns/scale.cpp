#include "cohort/columns/scale.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cohort/columns/columns.hpp"
#include "cohort/columns/missing_codes.hpp"
#include "findings/written_number.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using findings::Finding;
using findings::fraction_unit;
using findings::Unit;
using text::concat;
using text::in_quotes;

/// With fewer values than this, a median says little.
constexpr std::size_t enough_to_scale = 5;

/// A column's bare numbers above 0, rising, with the rows that have each.
class BareNumbers {
 public:
  explicit BareNumbers(ColumnToScale column) {
    for (std::size_t at = 0; at < column.levels.cells.size(); ++at) {
      const auto text = column.levels.cells[at].text;
      const auto number = findings::read_written_number(text);
      if (!number || coded_value(column.coding, text) || as_missing_code(text) >= 99) continue;
      // What follows the first of several diameters is no unit.
      if (number->unit.find_first_not_of("0123456789., xX*×") != std::string_view::npos) {
        others += column.levels.counts[at];
      } else if (number->value > 0) {
        sorted_.emplace_back(number->limit.nearest(number->value), column.levels.counts[at]);
        rows += column.levels.counts[at];
      } else if (number->value == 0) {
        zeros += column.levels.counts[at];
      }
    }
    std::ranges::sort(sorted_);
  }

  /// A quantile of the numbers, of which there must be at least one.
  [[nodiscard]] double quantile(double share) const {
    double below = 0;
    for (const auto& [value, count] : sorted_) {
      below += count;
      if (below >= share * double(rows)) return value;
    }
    return sorted_.back().first;
  }

  std::size_t rows = 0;
  std::size_t zeros = 0;
  /// Those with a unit or a plus.
  std::size_t others = 0;

 private:
  std::vector<std::pair<double, std::uint32_t>> sorted_;
};

const Unit* unit_named(const Finding& finding, std::string_view name) {
  const auto found =
      std::ranges::find(finding.units, name, [](const Unit& unit) { return unit.spellings[0]; });
  return found == finding.units.end() ? nullptr : &*found;
}

/// A middling value above 0, in the first unit. A solid part is compared with none at all, so its
/// reference is no guide.
double typical_of(const Finding& finding) {
  const auto* const millimetres = finding.diameters ? unit_named(finding, "mm") : nullptr;
  return std::max(finding.reference, millimetres != nullptr ? 20 * millimetres->factor : 0);
}

const Unit* likelier_share(const BareNumbers& numbers, const Finding& finding, const Unit& unit) {
  if (unit.spellings[0] == fraction_unit)
    return numbers.quantile(0.5) > 1 ? unit_named(finding, "%") : nullptr;
  // Some percentages, such as that of basophils, are small by nature.
  const bool small_by_nature = finding.reference > 0 && finding.reference <= 1;
  return numbers.quantile(0.9) <= 1 && !small_by_nature ? unit_named(finding, fraction_unit)
                                                        : nullptr;
}

/// Units within a factor of 5 of each other cannot be told apart by the values.
const Unit* likelier_measure(const BareNumbers& numbers, const Finding& finding, const Unit& unit,
                             bool beside_larger_unit) {
  const double typical = typical_of(finding);
  const double median = numbers.quantile(0.5) * unit.factor;
  const bool few = numbers.rows < enough_to_scale;
  for (const auto& other : finding.units) {
    const double ratio = other.factor / unit.factor;
    // Halfway between the two readings, on the scale of logarithms.
    const bool small = median * (few ? 5 : std::sqrt(ratio)) < typical;
    const bool fits = finding.usual.contain(numbers.quantile(1) * other.factor);
    if (ratio >= 5 && (small || (beside_larger_unit && fits))) return &other;
    const bool large = median > 5 * typical && (!few || !finding.usual.contain(median));
    if (ratio <= 0.2 && large && typical > 0) return &other;
  }
  return nullptr;
}

Question::Answer unit_answer(std::string_view unit, bool as_written) {
  std::string label = concat({"They are in ", unit});
  if (unit == "%") label = "They are percentages: 0.5 is 0.5%";
  if (unit == fraction_unit) label = "They are fractions: 0.5 is 50%";
  return {std::string(unit), label, as_written};
}

}  // namespace

std::optional<Question> question_of_unit(ColumnToScale column, const Finding& finding,
                                         const Unit& unit, bool beside_larger_unit) {
  if (finding.units.size() < 2) return std::nullopt;
  const BareNumbers numbers(column);
  if (numbers.rows == 0) return std::nullopt;
  const bool is_share = unit_named(finding, fraction_unit) != nullptr;
  const auto* const other = is_share ? likelier_share(numbers, finding, unit)
                                     : likelier_measure(numbers, finding, unit, beside_larger_unit);
  if (other == nullptr) return std::nullopt;
  const auto plural = [](const Unit& one) -> std::string_view {
    if (one.spellings[0] == "%") return "percentages";
    return one.spellings[0] == fraction_unit ? "fractions" : std::string_view(one.spellings[0]);
  };
  return Question{
      .kind = Question::Kind::unit,
      .column = std::string(column.header),
      .finding = finding.id,
      .message = concat({in_quotes(column.header), " is read as ", plural(unit),
                         ", but its values look like ", plural(*other), ": their median is ",
                         text::plain(numbers.quantile(0.5), 4), ". Which are they?"}),
      .answers = {unit_answer(other->spellings[0], false), unit_answer(unit.spellings[0], true)}};
}

std::optional<Question> question_of_header(std::string_view header, const Finding& finding,
                                           const Unit& given, const Unit* named) {
  const double ratio = named == nullptr ? 1 : named->factor / given.factor;
  if (ratio == 1 || ratio >= 5 || ratio <= 0.2) return std::nullopt;
  return Question{
      .kind = Question::Kind::unit,
      .column = std::string(header),
      .finding = finding.id,
      .message = concat({in_quotes(header), " is read as ", given.spellings[0],
                         ", but its header says ", named->spellings[0], ". Which is it?"}),
      .answers = {unit_answer(named->spellings[0], false), unit_answer(given.spellings[0], true)}};
}

std::optional<Question> question_of_count(ColumnToScale column,
                                          const findings::Catalogue& catalogue, std::size_t finding,
                                          bool explained) {
  const Finding& count = catalogue[finding];
  const bool is_scale = !count.options.empty() && count.options.back().value != count.cap;
  if (count.kind != findings::Kind::integer || !count.units.empty() || is_scale) return {};
  const BareNumbers numbers(column);
  if (numbers.rows == 0 || numbers.others > 0 || numbers.quantile(1) > 1) return {};
  const bool many = numbers.rows >= enough_to_scale || numbers.rows + numbers.zeros >= 10;
  if (!many && (explained || numbers.zeros == 0)) return {};

  Question question{
      .kind = Question::Kind::count,
      .column = std::string(column.header),
      .finding = count.id,
      .message = concat({in_quotes(column.header), " is read as a count (", count.label,
                         "), but it is only ever 0 or 1. Is it a yes or no?"})};
  for (auto other = finding + 1; other < catalogue.size(); ++other) {
    const auto& sources = catalogue.rules(other).sources;
    if (catalogue[other].kind == findings::Kind::boolean && sources.contains(finding) &&
        std::ranges::size(sources) == 2)
      question.answers.push_back(
          {catalogue[other].id,
           concat({"It is a yes or no for ", in_quotes(catalogue[other].label)})});
  }
  question.answers.push_back({"", "It is something else: leave it out"});
  question.answers.push_back({count.id, "It is a count", true});
  return question;
}

std::optional<Question> question_of_risks(ColumnToScale column) {
  const BareNumbers numbers(column);
  if (numbers.rows == 0 || numbers.quantile(1) > 1) return std::nullopt;
  return Question{.kind = Question::Kind::risk,
                  .column = std::string(column.header),
                  .message = concat({in_quotes(column.header),
                                     " is read as percentages, but none is over 1. Are they "
                                     "fractions?"}),
                  .answers = {unit_answer(fraction_unit, false), unit_answer("%", true)}};
}

}  // namespace gynrisk::cohort
