#pragma once

#include <array>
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
  std::vector<std::string> levels;
  std::vector<double> values;
  std::vector<double> second_reader;
  std::optional<BuiltIn> built_in;
};

/// The rows that have an outcome and every candidate.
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

  [[nodiscard]] Sample part(const stats::Rows& chosen) const;
  [[nodiscard]] stats::Rows every_row() const;
  /// The patients with the rarer outcome.
  [[nodiscard]] std::size_t rarer() const;
  /// The number of parameters of all the candidates, without the intercepts.
  [[nodiscard]] std::size_t parameters() const;
};

struct Read;

/// From the candidates as `read_chosen` gives them. Throws Error `invalid_predictor`, `one_outcome`
/// or `no_result`, with the cause.
Sample read_sample(const cohort::Cohort& cohort, const DevelopmentOptions& plan,
                   std::vector<Read> chosen);

}  // namespace gynrisk::regression_study
