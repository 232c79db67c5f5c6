#pragma once

#include <string>
#include <vector>

#include "stats/regression/terms.hpp"
#include "studies/regression/sample.hpp"

namespace gynrisk::regression_study {

/// A column of a fit, for every row, beside the formula that gives it in a model file.
struct Regressor {
  std::string name;
  std::string formula;
  std::vector<double> values;
  /// It is yes or no, or a level, and so can be given whole points.
  bool discrete = false;
  /// It is one of a spline's columns, whose coefficients mean nothing one at a time.
  bool curved = false;
};

struct Design {
  std::vector<Regressor> columns;
  std::vector<stats::Term> terms;
  /// For each term: its name, and the sample's variables that it reads.
  std::vector<std::string> names;
  std::vector<stats::Indices> variables;

  void add(std::string name, std::vector<Regressor> regressors, stats::Indices reads,
           stats::Term term);
  [[nodiscard]] std::vector<stats::Values> values() const;
};

/// A term for each of these variables, then their interactions. Knots and cut points are learned
/// from the training rows alone.
Design design_of(const Sample& sample, const stats::Indices& variables,
                 const stats::Rows& training);

/// Measurements after a shape's cap and logarithm.
std::vector<double> on_its_scale(const Shape& shape, std::vector<double> values);

/// A number in a formula, to its last digit.
std::string exactly(double value);

/// The option that stands for a category's level in a model file.
std::string option_of(const Variable& variable, std::size_t level);

/// A category's levels as numbers, so that `1` and `1.0` are one; empty unless all are whole.
std::vector<double> codes_of(const Variable& variable);

}  // namespace gynrisk::regression_study
