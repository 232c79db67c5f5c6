#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cohort/table/header.hpp"
#include "cohort/table/sheet.hpp"

// Telling a sheet's patients from whatever else is on it.
namespace gynrisk::cohort {

/// The user's answers about a file, where there are any.
struct LayoutChoices {
  std::optional<bool> with_hidden_rows;
  /// Whether each row starts with a name that has no header, as R's write.table has it.
  std::optional<bool> row_names;
  HeaderWords words;
  /// The layout notes of the table that this one was made from.
  std::vector<std::string> earlier_notes;
};

/// Why a file can be read in two ways, and the reading option that settles it.
struct LayoutQuestion {
  struct Answer {
    std::string value;
    std::string preview;
  };

  std::string option;
  std::string message;
  std::vector<Answer> answers;
};

struct Layout {
  std::vector<std::string> headers;
  std::size_t header_line = 0;
  /// What was done to the sheet, in words.
  std::vector<std::string> notes;
  /// If there is a question, the other members are not valid.
  std::optional<LayoutQuestion> question;
};

/// Finds the header, unless its line is given, and leaves only patients in the sheet's rows.
/// A workbook has no separator, and its rows end at their last values. Throws Error `invalid_table`
/// or `table_too_large`.
Layout lay_out(Sheet& sheet, std::optional<std::size_t> header_line, char separator,
               const LayoutChoices& choices);

}  // namespace gynrisk::cohort
