#include "stats/regression/instability.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"

namespace gynrisk::stats {
namespace {

/// A row for each model.
Eigen::MatrixXd as_matrix(std::span<const std::vector<double>> models) {
  require(models.size() >= 2, "the number of models", double(models.size()), "at least 2");
  Eigen::MatrixXd all(models.size(), models[0].size());
  for (Eigen::Index at = 0; const auto& model : models) {
    require_column("a coefficient", model, models[0].size());
    all.row(at++) = Eigen::RowVectorXd::Map(model.data(), all.cols());
  }
  return all;
}

/// As `quantile`, but without sorting all. The values are left in another order.
double quantile_in_place(std::span<double> values, double p) {
  const double position = p * double(values.size() - 1);
  const auto below = values.begin() + std::ptrdiff_t(position);
  std::ranges::nth_element(values, below);
  return std::lerp(*below, *std::min_element(below + 1, values.end()),
                   position - std::floor(position));
}

}  // namespace

std::vector<Instability> instability(Columns predictors, std::size_t rows, Values model,
                                     std::span<const std::vector<double>> resampled,
                                     Values thresholds) {
  const auto models = as_matrix(resampled);
  require_length("coefficients", resampled[0].size(), model.size());
  std::vector<Instability> all;
  Eigen::VectorXd values = Eigen::VectorXd::Ones(models.cols());
  Eigen::ArrayXd risks;
  for (std::size_t row = 0; const double log_odds : linear_predictor(model, predictors, rows)) {
    for (Eigen::Index j = 1; const auto column : predictors) values[j++] = column[row];
    ++row;
    risks = (1 + (-(models * values).array()).min(700).exp()).inverse();
    auto& own = all.emplace_back(inverse_logit(log_odds));
    own.index = (risks - own.risk).abs().mean();
    for (const double threshold : thresholds) {
      const double positive = double((risks >= threshold).count()) / double(risks.size());
      own.crossings.push_back(own.risk >= threshold ? 1 - positive : positive);
    }
    const std::span each(risks.data(), resampled.size());
    own.bounds = {quantile_in_place(each, interval_tail),
                  quantile_in_place(each, 1 - interval_tail)};
  }
  return all;
}

std::vector<double> covariance_among(std::span<const std::vector<double>> models) {
  Eigen::MatrixXd all = as_matrix(models);
  all.rowwise() -= all.colwise().mean().eval();
  std::vector<double> covariance;
  for (Eigen::Index i = 0; i < all.cols(); ++i) {
    for (Eigen::Index j = 0; j < all.cols(); ++j)
      covariance.push_back(all.col(i).dot(all.col(j)) / double(all.rows() - 1));
  }
  return covariance;
}

}  // namespace gynrisk::stats
