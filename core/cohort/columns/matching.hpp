#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cohort/table/table.hpp"
#include "findings/catalogue.hpp"

namespace gynrisk::cohort {

/// For each finding, the columns whose header is its id, its label or a usual name for it, with or
/// without one of its units. Whole names only: `Ca` is not CA-125, nor `Age (months)` an age. A
/// finding after the first `built_in` takes a header that is exactly its label, and then no other.
std::vector<std::vector<std::size_t>> propose_columns(const Table& table,
                                                      const findings::Catalogue& catalogue,
                                                      std::size_t built_in);

/// The finding that goes by this name, by the same rule; nothing if none does.
std::optional<std::size_t> finding_named(const findings::Catalogue& catalogue,
                                         std::string_view name);

/// The finding's unit that the header names, as in `Diameter (cm)`; empty if it names none.
std::string unit_in_header(const findings::Finding& finding, std::string_view header);

/// A header that a recipe names and the table lacks.
struct AbsentHeader {
  std::string header;
  /// The columns that the recipe does not name, the most alike first.
  std::vector<std::string> candidates;
};

std::vector<AbsentHeader> absent_headers(const Table& table, std::span<const std::string> headers);

}  // namespace gynrisk::cohort
