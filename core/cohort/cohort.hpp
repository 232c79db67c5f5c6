#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cohort/columns/choices.hpp"
#include "cohort/columns/columns.hpp"
#include "cohort/columns/identifiers.hpp"
#include "cohort/columns/outcomes.hpp"
#include "cohort/table/table.hpp"
#include "expression/evaluation.hpp"
#include "findings/catalogue.hpp"

namespace gynrisk::cohort {

/// Where a finding comes from: a column, or one value for every row.
struct Source {
  std::size_t finding;
  std::optional<std::size_t> column;
  /// The unit of the column's bare numbers, and the factor from it to the finding's first unit.
  std::string unit;
  double factor = 1;
  std::string set;
  /// Catalogues that have the same finding share what was read.
  std::shared_ptr<const Readings> shared;
  const Readings& readings = *shared;
};

/// What a table records of a catalogue's findings.
struct Recorded {
  std::shared_ptr<const findings::Catalogue> catalogue;
  std::vector<Source> sources;
  /// The findings that several columns could be, with those columns.
  std::map<std::size_t, std::vector<std::size_t>> undecided;

  /// The values of each finding, from this row on.
  [[nodiscard]] std::vector<expression::Column> from(std::size_t row) const;
};

struct Categories {
  Groups groups;
  Remarks remarks;
};

/// A value that the choices name, and that no row has.
struct AbsentValue {
  std::string column;
  std::string value;
};

/// The kept rows of a table, read as the user chose. Every "row" here counts kept rows from 0.
/// Code that computes a result from a cohort must pass the columns that it read through a Gate.
class Cohort {
 public:
  /// Every catalogue that is read later starts with the findings of `built_in`.
  Cohort(std::shared_ptr<const Table> table, Choices choices,
         std::shared_ptr<const findings::Catalogue> built_in);

  /// The same rows, with these findings of a model's own matched to columns as well.
  [[nodiscard]] Cohort matched(const std::map<std::string, std::string>& columns) const;
  [[nodiscard]] Cohort part(std::span<const std::uint32_t> rows) const;
  /// The same rows, with other readings for some findings of the catalogues that have been read.
  [[nodiscard]] Cohort with_readings(
      const std::map<std::pair<std::size_t, std::string>, std::shared_ptr<const Readings>>&
          by_column_and_finding) const;
  /// Whether this cohort was made by `part`. The Gate's questions and cautions are about the whole
  /// cohort, and are not repeated for a part.
  [[nodiscard]] bool is_part() const { return is_part_; }

  [[nodiscard]] const Table& table() const { return *table_; }
  [[nodiscard]] const Choices& choices() const { return choices_; }
  [[nodiscard]] const findings::Catalogue& built_in() const { return *built_in_; }
  [[nodiscard]] std::shared_ptr<const findings::Catalogue> shared_built_in() const {
    return built_in_;
  }
  [[nodiscard]] std::size_t rows() const { return kept_.size(); }
  [[nodiscard]] Cell cell(std::size_t row, std::size_t column) const {
    return table_->cell(kept_[row], column);
  }
  [[nodiscard]] std::size_t line(std::size_t row) const { return table_->line(kept_[row]); }

  /// A column as it is written.
  [[nodiscard]] Levels levels(std::size_t column) const { return table_->levels(column, kept_); }
  [[nodiscard]] Groups groups(std::size_t column) const { return read_groups(levels(column)); }

  /// A column as numbers, after its coding. One that holds a built-in finding is read as that
  /// finding is, within its limits, and stays in the column's own unit.
  [[nodiscard]] Readings numbers(std::size_t column) const;
  /// A column as categories, given its `numbers`. A row without a number is in no group.
  [[nodiscard]] Categories categories(std::size_t column, const Readings& numbers) const;
  [[nodiscard]] Readings risks(std::size_t column, bool percent) const;
  /// The built-in finding that a column holds. It holds none if it only has a finding's name, as
  /// with "raised" and "normal" under CA125, or a score from 0 to 10 under Pain.
  [[nodiscard]] std::optional<Source> finding_in(std::size_t column) const;

  /// What the table records of a catalogue's findings. It is read when first asked for.
  const Recorded& recorded(const std::shared_ptr<const findings::Catalogue>& catalogue) const;
  /// Throws Error `unknown_finding` if the choices name one that is in none of the catalogues read.
  void require_known_findings() const;

  /// Each row's outcome; all `unknown` if no outcome was chosen.
  [[nodiscard]] const std::vector<Outcome>& outcomes() const { return outcomes_; }
  /// The outcome column's values, and what each counts as; see meanings_of.
  [[nodiscard]] const Groups& outcome_groups() const { return outcome_groups_; }
  [[nodiscard]] const std::vector<std::optional<Outcome>>& outcome_meanings() const {
    return outcome_meanings_;
  }
  [[nodiscard]] Tally tally() const;

  /// Present if some id is in several rows of the subset, whichever of those were then kept.
  [[nodiscard]] const std::optional<Patients>& repeated() const { return repeated_; }
  [[nodiscard]] const std::vector<AbsentValue>& absent_values() const { return absent_; }

 private:
  using Matches = std::vector<std::vector<std::size_t>>;

  void keep(const Choices::Filter& filter);
  void keep_one_row_each();
  /// Keeps only these rows.
  void narrow(std::span<const std::uint32_t> rows);
  void read_outcomes();
  /// By finding, the columns that it could be.
  [[nodiscard]] Matches match(const findings::Catalogue& catalogue) const;
  [[nodiscard]] std::optional<std::size_t> built_in_match(std::size_t column) const;
  /// The readings of a built-in finding; null unless it has one column.
  [[nodiscard]] std::shared_ptr<const Readings> readings_of(std::string_view id) const;
  [[nodiscard]] Coding coding_of(std::size_t column, const std::string& finding = {}) const;
  [[nodiscard]] const findings::Unit* stated_unit(const findings::Finding& finding,
                                                  std::size_t column) const;
  [[nodiscard]] bool has_larger_diameter_unit(std::size_t finding) const;
  [[nodiscard]] Source read_source(const findings::Catalogue& catalogue, std::size_t finding,
                                   std::size_t column) const;

  std::shared_ptr<const Table> table_;
  Choices choices_;
  std::shared_ptr<const findings::Catalogue> built_in_;
  Matches matches_;
  DecimalMarks marks_;
  std::vector<std::uint32_t> kept_;
  std::vector<Outcome> outcomes_;
  Groups outcome_groups_;
  std::vector<std::optional<Outcome>> outcome_meanings_;
  std::optional<Patients> repeated_;
  std::vector<AbsentValue> absent_;
  bool is_part_ = false;
  /// A cache of the sources of built-in findings, by finding and column.
  mutable std::map<std::pair<std::size_t, std::size_t>, Source> sources_;
  mutable std::map<const findings::Catalogue*, Recorded> recorded_;
};

/// "“a”, “b” and “c”", cut short after a dozen.
std::string quoted_list(std::span<const std::string> values, std::string_view last);

/// Throws Error `unknown_value`, for when none of the values is in the column.
[[noreturn]] void refuse_absent(std::span<const std::string> values, std::string_view column,
                                const Groups& present);

}  // namespace gynrisk::cohort
