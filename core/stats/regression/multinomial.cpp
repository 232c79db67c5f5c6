#include "stats/regression/multinomial.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>

#include "stats/fitting/cross_products.hpp"
#include "stats/fitting/newton.hpp"

namespace gynrisk::stats {
namespace {

// Turns log odds into probabilities, and returns the log of what they were divided by.
double normalise(std::span<double> values) {
  const double most = std::ranges::max(values);
  double total = 0;
  for (double& value : values) total += value = std::exp(value - most);
  for (double& value : values) value /= total;
  return most + std::log(total);
}

// Its matrices have a row for each category and a column for each patient.
class MultinomialLikelihood : public Likelihood {
 public:
  MultinomialLikelihood(const Design& design, const MultinomialProblem& problem)
      : design_(design),
        outcomes_(picked(problem.outcomes, design.rows)),
        categories_(Index(problem.categories)),
        terms_(design.x.cols()) {}

  [[nodiscard]] Values remoteness() const override { return design_.remoteness; }

  double move_to(const Vector& beta) override {
    probability_ = log_odds(beta);
    double sum = 0;
    for (Index i = 0; i < probability_.cols(); ++i) {
      const double own = probability_(outcomes_[i], i);
      sum += design_.weight[i] * (own - normalise({&probability_(0, i), std::size_t(categories_)}));
    }
    return sum;
  }

  [[nodiscard]] Vector gradient() const override {
    return across([&](Index k, Index i) { return residual(k, i); });
  }

  [[nodiscard]] Matrix information() const override { return information_of(design_.weight); }

  [[nodiscard]] Vector gains(const Vector& step) const override {
    const Matrix shift = log_odds(step);
    Vector all(shift.size());
    for (Index i = 0; i < shift.cols(); ++i) {
      for (Index k = 0; k < categories_; ++k) {
        all[i * categories_ + k] = shift(outcomes_[i], i) - shift(k, i);
      }
    }
    return all;
  }

 protected:
  // The gradient, from each patient's slope in the log odds of each category.
  [[nodiscard]] Vector across(auto slope_of) const {
    Vector all((categories_ - 1) * terms_);
    Vector slope(probability_.cols());
    for (Index k = 1; k < categories_; ++k) {
      for (Index i = 0; i < slope.size(); ++i) slope[i] = design_.weight[i] * slope_of(k, i);
      for (Index j = 0; j < terms_; ++j) all[(k - 1) * terms_ + j] = slope.dot(design_.x.col(j));
    }
    return all;
  }

  [[nodiscard]] Matrix information_of(const Vector& weight) const {
    Matrix all = Matrix::Zero((categories_ - 1) * terms_, (categories_ - 1) * terms_);
    Vector curvature(probability_.cols());
    for (Index k = 1; k < categories_; ++k) {
      for (Index l = 1; l <= k; ++l) {
        for (Index i = 0; i < curvature.size(); ++i) {
          curvature[i] =
              weight[i] * probability_(k, i) * (k == l ? others(k, i) : -probability_(l, i));
        }
        all.block((k - 1) * terms_, (l - 1) * terms_, terms_, terms_) =
            cross_products(design_.x, curvature).selfadjointView<Eigen::Lower>();
      }
    }
    return all;
  }

  [[nodiscard]] double residual(Index category, Index patient) const {
    return outcomes_[patient] == category ? others(category, patient)
                                          : -probability_(category, patient);
  }

  [[nodiscard]] Matrix log_odds(const Vector& beta) const {
    Matrix all = Matrix::Zero(categories_, design_.x.rows());
    for (Index k = 1; k < categories_; ++k) {
      all.row(k) = Vector(design_.x * Vector(beta.segment((k - 1) * terms_, terms_)));
    }
    return all;
  }

  // 1 - P(category), summed so that a probability near 1 loses no digits.
  [[nodiscard]] double others(Index category, Index patient) const {
    double sum = 0;
    for (Index k = 0; k < categories_; ++k) sum += k == category ? 0 : probability_(k, patient);
    return sum;
  }

  const Design& design_;
  std::vector<std::uint8_t> outcomes_;
  Index categories_;
  Index terms_;
  Matrix probability_;
};

// Let H be the covariance of a patient's log odds, and q(c) = (e_c - p)' H (e_c - p). The penalty's
// gradient is that of adding p(c) q(c) / 2 of her to each category c.
class PenalisedMultinomial : public MultinomialLikelihood {
 public:
  using MultinomialLikelihood::MultinomialLikelihood;

  double move_to(const Vector& beta) override {
    unpenalised_ = MultinomialLikelihood::move_to(beta);
    const Eigen::LLT<Matrix> cholesky(MultinomialLikelihood::information());
    if (cholesky.info() != Eigen::Success) return -std::numeric_limits<double>::infinity();
    covariance_.resize(beta.size(), beta.size());
    for (Index j = 0; j < beta.size(); ++j) {
      const Vector unit = Vector::Unit(beta.size(), j);
      covariance_.col(j) = Vector(cholesky.solve(unit));
    }
    add_patients();
    return unpenalised_ + cholesky.matrixLLT().diagonal().array().log().sum();
  }

  [[nodiscard]] Vector gradient() const override {
    return across([&](Index k, Index i) {
      return residual(k, i) + added_(k, i) - probability_(k, i) * added_.col(i).sum();
    });
  }

  // The information of the table with those additions: an approximation that gives steady steps.
  [[nodiscard]] Matrix information() const override {
    return information_of(design_.weight.array() *
                          (1 + added_.colwise().sum().transpose().array()));
  }

  [[nodiscard]] bool always_peaks() const override { return true; }

  /// The maximum, with the unpenalised likelihood and the inverse of its information.
  Summit estimate(const Vector& start, double last_step) {
    Summit summit{.status = FitStatus::not_converged, .beta = start};
    // The steps shrink by a constant factor, so they may need more than one round.
    for (int round = 0; round < 10 && summit.status != FitStatus::converged; ++round)
      summit = maximise(*this, {summit.beta}, last_step);
    return {summit.status, summit.beta, unpenalised_, covariance_};
  }

 private:
  void add_patients() {
    const Index patients = probability_.cols();
    // Column c is H p at c, and H at (c, c). The reference's log odds are 0, and do not vary.
    Matrix pull = Matrix::Zero(patients, categories_);
    Matrix own = Matrix::Zero(patients, categories_);
    Vector h(patients);
    for (Index k = 1; k < categories_; ++k) {
      for (Index l = 1; l <= k; ++l) {
        h.setZero();
        for (Index j = 0; j < terms_; ++j) {
          const Vector part =
              covariance_.col((k - 1) * terms_ + j).segment((l - 1) * terms_, terms_);
          h += design_.x.col(j).cwiseProduct(Vector(design_.x * part));
        }
        pull.col(k) += h.cwiseProduct(probability_.row(l).transpose());
        if (l == k)
          own.col(k) = h;
        else
          pull.col(l) += h.cwiseProduct(probability_.row(k).transpose());
      }
    }
    added_.resize(categories_, patients);
    for (Index i = 0; i < patients; ++i) {
      const double centre = pull.row(i).dot(probability_.col(i));
      for (Index c = 0; c < categories_; ++c)
        added_(c, i) = probability_(c, i) * (own(i, c) - 2 * pull(i, c) + centre) / 2;
    }
  }

  double unpenalised_ = 0;
  Matrix covariance_;
  Matrix added_;
};

MultinomialModel model_at(const Design& design, const Summit& summit) {
  MultinomialModel model{.covariance = design.covariance(summit.covariance)};
  const Index terms = design.x.cols();
  for (Index first = 0; first < summit.beta.size(); first += terms) {
    model.equations.push_back(
        {design.coefficients(summit.beta.segment(first, terms)),
         design.covariance(summit.covariance.block(first, first, terms, terms)),
         summit.log_likelihood});
  }
  return model;
}

MultinomialFit fit_by(const MultinomialProblem& problem, auto estimate) {
  const auto& [outcomes, categories, predictors, weights, last_step] = problem;
  require(categories >= 2 && categories <= 20, "the number of categories", double(categories),
          "from 2 to 20");
  for (const auto outcome : outcomes) {
    require(outcome < categories, "an outcome", outcome, "under the number of categories");
  }
  const Design design(outcomes.size(), predictors, weights);
  std::vector<double> totals(categories);
  for (Index i = 0; const auto row : design.rows) totals[outcomes[row]] += design.weight[i++];
  if (std::ranges::min(totals) == 0) return {{.status = FitStatus::one_outcome}};

  Vector start = Vector::Zero(Index(categories - 1) * design.x.cols());
  for (std::size_t k = 1; k < categories; ++k) {
    start[Index(k - 1) * design.x.cols()] = std::log(totals[k] / totals[0]);
  }
  const Summit summit = estimate(design, start);
  MultinomialFit fit{diagnosis_of(design, summit)};
  if (summit.status == FitStatus::converged) fit.model = model_at(design, summit);
  return fit;
}

}  // namespace

MultinomialFit fit_multinomial(const MultinomialProblem& problem) {
  return fit_by(problem, [&](const Design& design, const Vector& start) {
    MultinomialLikelihood likelihood(design, problem);
    return maximise(likelihood, {start}, problem.last_step);
  });
}

MultinomialFit fit_multinomial_firth(const MultinomialProblem& problem) {
  auto fit = fit_by(problem, [&](const Design& design, const Vector& start) {
    return PenalisedMultinomial(design, problem).estimate(start, problem.last_step);
  });
  fit.goodness.reset();
  return fit;
}

std::vector<double> MultinomialModel::probabilities(Values predictors) const {
  std::vector<double> values{0};
  for (const auto& equation : equations) values.push_back(equation.log_odds(predictors).value);
  normalise(values);
  return values;
}

}  // namespace gynrisk::stats
