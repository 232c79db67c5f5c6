#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "stats/regression/columns.hpp"
#include "studies/regression/plan.hpp"

namespace gynrisk::regression_study {

enum class Kind : std::uint8_t { number, boolean, category, text };
enum class Role : std::uint8_t { predictor, marker, feature };

/// How a column stands to the built-in finding that a model reads in its place.
struct BuiltIn {
  /// The name that the column would have had in formulas.
  std::string alias;
  /// The column's unit, and the factor from it to the finding's first unit.
  std::string unit;
  double factor = 1;
  /// For a category, each of its levels as a formula writes that value of the finding.
  std::vector<std::string> literals;
  /// And that value itself.
  std::vector<double> values;
};

/// One column, read. A category's value is a position in `levels`.
struct Variable {
  std::string header;
  /// Its name in formulas.
  std::string id;
  Kind kind = Kind::number;
  Role role = Role::predictor;
  Shape shape;
  std::vector<double> cuts;
  /// A spline's knots, if they are fixed for every resample.
  std::vector<double> knots;
  std::vector<std::string> levels;
  std::vector<double> values;
  std::vector<double> second_reader;
  std::optional<BuiltIn> built_in;
  // What is true of the whole column: the unit of its cells, how many are limits such as `>500`,
  // and whether it holds nothing but 1 and 2.
  std::string unit;
  std::size_t censored = 0;
  bool only_one_and_two = false;

  /// Its values, without any that are still to be imputed.
  [[nodiscard]] std::vector<double> recorded() const;
  [[nodiscard]] std::size_t parameters() const;
};

struct Gaps;

/// The rows that have an outcome and every candidate. Where blanks are imputed, the values are
/// those of the first completed table.
struct Sample {
  std::vector<Variable> variables;
  std::vector<std::array<std::size_t, 2>> interactions;
  std::vector<std::uint8_t> outcomes;
  std::vector<std::uint32_t> centres;
  /// Each one's row in the cohort.
  stats::Rows rows;
  /// For a multinomial fit: each row's class, their names, and how many come before the events'.
  std::vector<std::uint8_t> classes;
  std::vector<std::string> class_names;
  std::size_t non_event_classes = 0;
  /// Null unless some value was imputed. A `part` has none.
  std::shared_ptr<const Gaps> gaps;

  [[nodiscard]] Sample part(const stats::Rows& chosen) const;
  [[nodiscard]] stats::Rows every_row() const;
  /// The patients with the rarer outcome.
  [[nodiscard]] std::size_t rarer() const;
  /// The number of parameters of all the candidates, without the intercepts.
  [[nodiscard]] std::size_t parameters() const;
};

struct Read;

/// From the candidates as `read_chosen` gives them. Throws Error `invalid_predictor`, `one_outcome`
/// or `no_result`, with the cause. Blanks that are to be imputed are NaN until `impute`.
Sample read_sample(const cohort::Cohort& cohort, const DevelopmentOptions& plan,
                   std::vector<Read> chosen);

}  // namespace gynrisk::regression_study
