#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cohort/columns/choices.hpp"
#include "cohort/columns/question.hpp"
#include "cohort/table/table.hpp"
#include "findings/finding.hpp"

// A column's cells as numbers, findings or groups.
namespace gynrisk::cohort {

enum class State : std::uint8_t { read, missing, censored, unusual, unreadable };

/// A cell that is not simply a value or a blank, and that the user may want to code.
struct Word {
  enum class Kind : std::uint8_t { unreadable, not_recorded, missing_code, possible_code, coded };

  std::string text;
  std::uint32_t rows;
  Kind kind;
};

/// What was noticed while a column was read: unusual words, counts and doubts about its scale.
struct Remarks {
  static constexpr std::size_t most_words = 60;

  std::vector<Word> words;
  /// Rows with a value, and rows with something that cannot be one.
  std::size_t readable = 0;
  std::size_t unreadable = 0;
  /// How many different cells are among the former, and different numbers among the latter.
  std::size_t distinct_values = 0;
  std::size_t impossible_numbers = 0;
  /// Present where the scale is unlikely, whether or not the user has confirmed it.
  std::optional<Question> doubt;

  /// Whether the column holds categories or text. Measurements may be mostly "none".
  [[nodiscard]] bool of_words() const {
    return unreadable > readable && (distinct_values <= 5 || words.size() > 10);
  }
};

/// One value a row, which is missing where the state is `missing` or `unreadable`.
struct Readings {
  std::vector<double> values;
  std::vector<State> states;
  /// Why the first unreadable cell could not be read.
  std::string fault;
  /// Its numbers are codes that only the user can explain, such as 1 and 2 for no and yes.
  bool needs_coding = false;
  /// The unit of the values, where the cells or the finding give one.
  std::string unit;
  Remarks remarks;
};

/// What settles `1,250` where the column's own cells do not.
struct DecimalMarks {
  /// The decimal mark that the user chose, which overrides what the column suggests.
  char given = 0;
  char file = 0;
  /// In a comma-separated file, a point is a decimal point.
  bool comma_separated = false;
};

/// The one decimal mark that the first rows show beyond doubt; 0 if they show neither or both.
char decimal_mark_of(const Table& table);

/// What a cell is coded as. A word's coding also serves for it in another case.
std::optional<std::string_view> coded_value(const Coding& coding, std::string_view cell);

/// The number, if the text is nothing more.
std::optional<double> plain_number(std::string_view text);
std::optional<bool> yes_or_no(std::string_view text);
/// In small letters, with one space for each run of ASCII that is neither letter nor digit.
std::string plain_words(std::string_view text);

// Each reader applies the coding first. A code such as 999 that stands apart from the other values
// is missing, as are "not done" and the like.

/// In the finding's first unit. `unit` is that of bare numbers; null if the finding has none. A
/// code that is a usual value of the finding stays.
Readings read_findings(const Levels& levels, const findings::Finding& finding,
                       const findings::Unit* unit, const Coding& coding, DecimalMarks marks);

/// Numbers of any kind, with yes and no as 1 and 0. `>5000` is 5000. A unit in the cells is passed
/// over if the header names it or every number has it. Among percentages, a bare number
/// could be a fraction, and is unreadable.
Readings read_numbers(const Levels& levels, std::string_view header, const Coding& coding,
                      DecimalMarks marks, bool may_have_codes);

/// Probabilities, written as fractions or with `%`; with `percent`, bare numbers are percentages.
/// A value outside 0 to 1 is left for the caller to refuse.
Readings read_risks(const Levels& levels, const Coding& coding, bool percent);

/// Cells that differ only in case, or in how one number is written, are one group.
struct Groups {
  static constexpr std::uint32_t none = ~std::uint32_t{};

  /// Numbers rising, then words in the order of the alphabet.
  std::vector<std::string> names;
  std::vector<std::uint32_t> counts;
  /// For each row, a position in `names`, or `none` where the cell is missing.
  std::vector<std::uint32_t> codes;

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
};

Groups read_groups(const Levels& levels);

}  // namespace gynrisk::cohort
