#pragma once

#include <string>
#include <vector>

#include "cohort/cohort.hpp"

namespace gynrisk::cohort {

/// Values of one kind in one column, or rows that break one check.
struct Flaw {
  static constexpr std::size_t most_lines = 1000;

  /// `missing`, `censored`, `unusual`, `unreadable` or `contradictory`.
  std::string kind;
  std::vector<std::string> columns;
  /// What the check says; it holds nothing of any patient's.
  std::string check;
  /// Why the first unreadable cell could not be read, quoting the cell.
  std::string example;
  Tally tally;
  /// The first of the rows, as a spreadsheet numbers them.
  std::vector<std::size_t> lines;
};

/// Adds the flaws of a column, unless the list has them already.
void add_flaws(const Cohort& cohort, std::size_t column, const Readings& readings,
               std::vector<Flaw>& flaws);

/// Adds those of the columns behind some findings, and the contradictions among them. `tried`
/// gathers the checks, found or not, so that those which catalogues share are run once.
void add_flaws(const Cohort& cohort, const Recorded& recorded, const findings::FindingSet& used,
               std::vector<Flaw>& flaws, std::vector<Flaw>& tried);

}  // namespace gynrisk::cohort
