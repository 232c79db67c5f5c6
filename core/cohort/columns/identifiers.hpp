#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cohort/table/table.hpp"

namespace gynrisk::cohort {

/// Whether a column identifies patients, by its header or by numbering the rows. In a table that is
/// sorted by outcome, it would predict well.
bool identifies_rows(std::string_view header, std::span<const double> numbers);

/// Which rows are of one patient. A row without an id is a patient of its own.
struct Patients {
  std::size_t column;
  /// For each of the rows, the position among them of that patient's first.
  std::vector<std::uint32_t> first_rows;
  std::size_t count = 0;
  std::size_t without_id = 0;

  [[nodiscard]] bool repeat() const { return count < first_rows.size(); }
};

/// Ids match as text, whatever their case: 007 is not 7.
Patients patients_by(const Table& table, std::size_t column, std::span<const std::uint32_t> rows);

/// Groups rows by the first column that has a patient id's header, and in which some id repeats. A
/// column that could as well hold centres or names must also differ in most rows, and counts only
/// if there is no better one.
std::optional<Patients> find_repeated_patients(const Table& table,
                                               std::span<const std::uint32_t> rows);

}  // namespace gynrisk::cohort
