#include "stats/regression/fitter.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <map>
#include <memory>
#include <optional>

#include "error.hpp"
#include "stats/fitting/binary_likelihood.hpp"

namespace gynrisk::stats {
namespace {

constexpr int most_quick_steps = 10;

Goodness goodness_of(const FitDiagnosis& fit) {
  if (fit.goodness) return *fit.goodness;
  if (fit.status == FitStatus::one_outcome) {
    throw Error("one_outcome", "a model needs patients with each of the outcomes");
  }
  throw Error("not_converged", "the fit broke down on numbers that are too large");
}

Indices sorted_columns(Indices columns) {
  std::ranges::sort(columns);
  return columns;
}

// Selection needs only each model's maximum log likelihood. So the columns are standardised once,
// and a few of Newton's steps from a neighbouring model find it. Irregular cases go to
// fit_logistic.
class Subsets : BinaryLikelihood {
 public:
  explicit Subsets(const LogisticProblem& problem)
      : BinaryLikelihood(problem),
        problem_(problem),
        regular_(has_both_outcomes() && design_.collinear.empty()),
        all_(design_.x),
        parameters_(problem.predictors.size()) {
    for (Index j = 1; const auto& column : design_.columns) parameters_[column.predictor] = j++;
    if (regular_) near_ = starts({}).front();
  }

  Goodness goodness(const Indices& columns) {
    auto known = fitted_.find(columns);
    if (known == fitted_.end()) known = fitted_.emplace(columns, fit(columns)).first;
    const auto& [found, parameters, beta] = known->second;
    if (beta.size() > 0) {
      near_.setZero();
      near_(parameters) = beta;
    }
    return found;
  }

 private:
  struct Peak {
    Goodness goodness;
    std::vector<Index> parameters;
    Vector beta;
  };

  Peak fit(const Indices& columns) {
    if (auto found = regular_ ? climb(columns) : std::nullopt) return std::move(*found);
    const auto predictors = picked(problem_.predictors, columns);
    return {goodness_of(
        fit_logistic({problem_.outcomes, predictors, problem_.offset, problem_.weights}))};
  }

  std::optional<Peak> climb(const Indices& columns) {
    std::vector<Index> parameters{0};
    for (const Index j : picked(parameters_, columns)) {
      if (j > 0) parameters.push_back(j);
    }
    design_.x.resize(all_.rows(), std::ssize(parameters));
    for (Index at = 0; const Index j : parameters) design_.x.col(at++) = all_.col(j);

    Vector beta = near_(parameters);
    double height = move_to(beta);
    for (int iteration = 0; iteration < most_quick_steps; ++iteration) {
      const Eigen::LLT<Matrix> cholesky(information());
      if (cholesky.info() != Eigen::Success) break;
      const Vector slope = gradient();
      const Vector step = cholesky.solve(slope);
      beta += step;
      // The quadratic's gain is wrong by less than itself times the greatest shift in log odds.
      const double gain = slope.dot(step) / 2;
      if (gain < 1e-4 && gain * gains(step).cwiseAbs().maxCoeff() < 1e-8)
        return Peak{{height + gain, parameters.size()}, parameters, beta};
      const double reached = move_to(beta);
      if (!(reached > height)) break;
      height = reached;
    }
    return std::nullopt;
  }

  LogisticProblem problem_;
  bool regular_;
  Matrix all_;
  /// For each predictor, its column of `all_`; 0 if it is constant.
  std::vector<Index> parameters_;
  Vector near_;
  std::map<Indices, Peak> fitted_;
};

}  // namespace

Fitter fitter_of(const LogisticProblem& problem) {
  return [subsets = std::make_shared<Subsets>(problem)](const Indices& columns) {
    return subsets->goodness(sorted_columns(columns));
  };
}

Fitter fitter_of(const MultinomialProblem& problem) {
  return [problem, fitted = std::map<Indices, Goodness>()](const Indices& columns) mutable {
    const auto key = sorted_columns(columns);
    if (!fitted.contains(key)) {
      const auto predictors = picked(problem.predictors, key);
      fitted[key] = goodness_of(
          fit_multinomial({problem.outcomes, problem.categories, predictors, problem.weights}));
    }
    return fitted[key];
  };
}

}  // namespace gynrisk::stats
