#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <span>
#include <vector>

#include "stats/guards.hpp"

// For the fitters' own source files: nothing else should need Eigen.
namespace gynrisk::stats {

using Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

/// The rows that count and the predictors that add something, standardised so that no tolerance
/// depends on a predictor's unit. Column 0 is the intercept.
struct Design {
  /// Without weights, every row counts once.
  Design(std::size_t row_count, std::span<const Values> predictors, Values weights);

  /// One number for each row that counts.
  [[nodiscard]] Vector gathered(auto value_of) const {
    Vector values(rows.size());
    double* next = values.data();
    for (const auto row : rows) *next++ = value_of(row);
    return values;
  }

  // Both take the parameters of one or more equations, one after another, and give a coefficient
  // for each equation's intercept and every predictor, in the predictor's own unit.
  [[nodiscard]] std::vector<double> coefficients(const Vector& beta) const;
  [[nodiscard]] std::vector<double> covariance(const Matrix& of_beta) const;

  /// The predictors that any of these parameters belongs to.
  [[nodiscard]] std::vector<std::size_t> predictors_of(std::span<const Index> parameters) const;

  struct Column {
    std::size_t predictor;
    double mean;
    double scale;
  };
  std::vector<std::size_t> rows;
  Vector weight;
  /// 1 for an ordinary row. One with a value that lies far from the rest of its column, as a tumour
  /// marker's may, has the factor by which it lies further than any ordinary value. Empty if every
  /// row is ordinary.
  std::vector<double> remoteness;
  Matrix x;
  /// What columns 1, 2 and so on of x were made from.
  std::vector<Column> columns;
  std::vector<std::size_t> constant;
  std::vector<std::size_t> collinear;
};

}  // namespace gynrisk::stats
