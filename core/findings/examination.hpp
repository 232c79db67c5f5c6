#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "expression/evaluation.hpp"
#include "findings/catalogue.hpp"

namespace gynrisk::findings {

/// A block of rows, with what is derived and implied filled in. It keeps views of its arguments.
struct Resolved {
  /// `recorded` has a column for each finding of the catalogue.
  Resolved(const Catalogue& catalogue, std::span<const expression::Column> recorded,
           std::size_t rows);
  /// From an evaluation of the catalogue's program.
  Resolved(const Catalogue& catalogue, expression::Evaluation made);

  expression::Evaluation evaluation;
  /// A column for each finding.
  std::vector<expression::Column> values;
};

/// One value as the user gave it.
struct Entry {
  std::string id;
  std::variant<std::string, double> value;
  /// The unit of a number that names none.
  std::string unit;

  [[nodiscard]] bool is_blank() const {
    const auto* const typed = std::get_if<std::string>(&value);
    return typed != nullptr && typed->empty();
  }
};

/// A number given as “>5000” or “<0.6”, and so read at its limit.
struct Censored {
  std::size_t finding;
  /// Where its true value lies: 1 above the limit, and -1 below.
  double direction;
  /// Whether it cannot be the limit itself. A count is read as the next one, which it can be.
  bool strict = false;
};

/// One patient: a row whose entries have been read and checked.
class Examination {
 public:
  /// A time after `now`, in seconds since 1970, is queried, and refused if by over a day.
  Examination(const Catalogue& catalogue, std::span<const Entry> entries, double now = HUGE_VAL);
  Examination(const Examination&) = delete;
  Examination& operator=(const Examination&) = delete;

  [[nodiscard]] const Catalogue& catalogue() const { return *catalogue_; }
  [[nodiscard]] const std::vector<expression::Column>& recorded() const { return columns_; }
  [[nodiscard]] const Resolved& resolved() const { return *resolved_; }

  [[nodiscard]] double value(std::size_t finding) const { return resolved_->values[finding][0]; }
  /// Whether the user gave something for it, readable or not.
  [[nodiscard]] bool entered(std::size_t finding) const { return entered_.contains(finding); }
  [[nodiscard]] FindingSet entered_among(const FindingSet& findings) const;
  [[nodiscard]] const std::vector<Censored>& censored() const { return censored_; }
  /// The entries that are refused, or that may be the wrong one in a contradiction.
  [[nodiscard]] const FindingSet& faulty() const { return faulty_; }
  /// Whether a time was entered with its offset from UTC.
  [[nodiscard]] bool has_offset(std::size_t finding) const;
  [[nodiscard]] bool asked(std::size_t finding) const;
  /// Its value in words; empty if it has none.
  [[nodiscard]] std::string describe(std::size_t finding) const;
  /// Why it has a value that nobody entered; empty unless it is implied.
  [[nodiscard]] std::string implication(std::size_t finding) const;

  /// The problems that concern any of these findings, and those of entries that are no finding.
  [[nodiscard]] std::vector<Problem> problems(const FindingSet& findings) const;

 private:
  struct Concern {
    Problem problem;
    FindingSet findings;
  };

  void read(const Entry& entry, double now);

  const Catalogue* catalogue_;
  std::vector<double> recorded_;
  std::vector<expression::Column> columns_;
  /// The entry itself, where the number alone would not say as much.
  std::vector<std::string> verbatim_;
  FindingSet entered_;
  FindingSet faulty_;
  std::vector<Censored> censored_;
  std::optional<Resolved> resolved_;
  std::vector<Concern> concerns_;
};

}  // namespace gynrisk::findings
