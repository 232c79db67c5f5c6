#pragma once

#include <optional>

#include "cohort/columns/choices.hpp"
#include "cohort/columns/question.hpp"
#include "cohort/table/table.hpp"
#include "findings/catalogue.hpp"

// Columns whose every value is possible, and whose scale as a whole is not likely. Only numbers
// without a unit of their own are looked at, and none that the user has coded.
namespace gynrisk::cohort {

struct ColumnToScale {
  const Levels& levels;
  const Coding& coding;
  std::string_view header;
};

/// Percentages that are at most 1, or a measurement whose median suits another of its units, as
/// diameters in centimetres do. `beside_larger_unit` says that the column names no unit, and that
/// another diameter in its table is, or may be, in a larger one.
std::optional<Question> question_of_unit(ColumnToScale column, const findings::Finding& finding,
                                         const findings::Unit& unit, bool beside_larger_unit);

/// A unit that was given for a column whose header names another, where the values cannot show
/// which is right. A recipe's unit may have been for last year's column.
std::optional<Question> question_of_header(std::string_view header,
                                           const findings::Finding& finding,
                                           const findings::Unit& given,
                                           const findings::Unit* named);

/// A count that is only ever 0 or 1, and so may be a yes or no. `explained` says that other
/// findings show such counts to be right, so that a few of them prove nothing.
std::optional<Question> question_of_count(ColumnToScale column,
                                          const findings::Catalogue& catalogue, std::size_t finding,
                                          bool explained);

/// Risks that are said to be percentages, and are all at most 1.
std::optional<Question> question_of_risks(ColumnToScale column);

}  // namespace gynrisk::cohort
