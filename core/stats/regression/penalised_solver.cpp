#include "stats/regression/penalised_solver.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "error.hpp"
#include "stats/distributions.hpp"

// Coordinate descent on the loss's quadratic approximation, over the predictors that the strong
// rule lets through (Friedman 2010; Tibshirani 2012), with Anderson's extrapolation (Bertrand and
// Massias 2021). Standardised columns are held in single precision, which doubles the speed; the
// objective is flat at its minimum, so their rounding costs it about 1e-14.

namespace gynrisk::stats {
namespace {

using Eigen::Index;
using Floats = Eigen::VectorXf;
using Doubles = Eigen::VectorXd;

constexpr int remembered = 4;
constexpr int most_rounds = 200;
constexpr int most_newton_steps = 100;
constexpr double loosest_tolerance = 1e-6;

// Eigen's loops take one or two SIMD registers at a time, and WebAssembly then spends as long on
// counting and waiting as on arithmetic. This takes four. A term may write only to its own row.
float sum_over(Index rows, auto term) {
  float sum = 0;
#pragma clang loop vectorize(assume_safety) interleave_count(4)
  for (Index row = 0; row < rows; ++row) sum += term(row);
  return sum;
}

float dot(const float* column, const Floats& vector) {
  return sum_over(vector.size(),
                  [=, other = vector.data()](Index i) { return column[i] * other[i]; });
}

}  // namespace

class PenalisedSolver::Descent {
 public:
  Descent(const LassoProblem& problem, const Rows& rows, double tolerance, Penalty penalty)
      : ridge_(penalty == Penalty::ridge),
        rows_(double(rows.size())),
        x_(rows.size(), problem.predictors.size() + 1),
        sign_(rows.size()),
        coordinates_(x_.cols()) {
    const auto outcomes = picked(problem.outcomes, rows);
    const double rate = double(std::ranges::count(outcomes, 1)) / rows_;
    if (!(rate > 0 && rate < 1)) {
      throw Error("one_outcome", "a fit needs patients with the event and patients without it");
    }
    Doubles residual(rows.size());
    for (Index i = 0; i < residual.size(); ++i) {
      sign_[i] = outcomes[i] == 1 ? 1 : -1;
      residual[i] = outcomes[i] - rate;
    }
    x_.col(0).setOnes();
    for (Index j = 1; j < x_.cols(); ++j) standardise(j, problem.predictors[j - 1], rows, residual);
    coordinates_[0].beta = coordinates_[0].earlier = logit(rate);
    last_lambda_ = ridge_ ? 1e6 : emptying_lambda;
    working_ = {0};
    beta_ = Doubles::Constant(1, logit(rate));
    approximate();
    checked_residual_ = residual_;
    tolerance_ = tolerance * loss_;
  }

  LassoStep solve(double lambda) {
    if (ridge_ || lambda < emptying_lambda * (1 - 1e-9)) {
      lambda_ = lambda;
      predict();
      do minimise();
      while (admit_violators());
      for (auto& coordinate : coordinates_) coordinate.earlier = coordinate.beta;
      for (Index k = 0; k < beta_.size(); ++k) coordinates_[working_[k]].beta = beta_[k];
      last_stride_ = std::log(last_lambda_ / lambda);
      last_lambda_ = lambda;
    }
    LassoStep step{lambda, std::vector<double>(coordinates_.size()), 2 * loss_};
    for (const Index j : working_) {
      step.coefficients[j] = coordinates_[j].beta / coordinates_[j].scale;
      step.coefficients[0] -= step.coefficients[j] * coordinates_[j].mean;
    }
    return step;
  }

  double emptying_lambda = 0;

 private:
  struct Coordinate {
    double mean = 0;
    double scale = 1;
    /// The coefficient at the last two penalties.
    double beta = 0;
    double earlier = 0;
    /// The size of the loss's gradient when last worked out, and the most that it can be by now.
    double pull = 0;
    double bound = 0;
    bool working = false;
  };

  /// A change of one coefficient.
  struct Move {
    const float* column = nullptr;
    float centre = 0;
    float by = 0;
  };

  void standardise(Index j, Values predictor, const Rows& rows, const Doubles& residual) {
    Doubles column(rows.size());
    std::ranges::transform(rows, column.data(), [&](auto row) { return predictor[row]; });
    const bool constant = is_constant(column.minCoeff(), column.maxCoeff());
    auto& own = coordinates_[j];
    own.mean = column.mean();
    column.array() -= own.mean;
    const double scale = std::sqrt(column.squaredNorm() / rows_);
    require(std::isfinite(scale), "a predictor's spread", scale, "a finite number");
    if (constant || scale == 0) {
      x_.col(j).setZero();
      return;
    }
    own.scale = scale;
    x_.col(j) = (column * (1 / scale)).cast<float>();
    own.pull = own.bound = std::abs(column.dot(residual)) / scale / rows_;
    emptying_lambda = std::fmax(emptying_lambda, own.pull);
  }

  // Chooses the working set, and carries each coefficient on in a straight line, stopping at 0.
  void predict() {
    const double reach = std::fmin(std::log(last_lambda_ / lambda_) / last_stride_, 1);
    const double strong = std::fmax(2 * lambda_ - last_lambda_, 0);
    working_.clear();
    for (Index j = 0; auto& own : coordinates_) {
      own.working = ridge_ || j == 0 || own.beta != 0 || own.pull > strong;
      if (own.working) working_.push_back(j);
      ++j;
    }
    beta_.resize(Index(working_.size()));
    for (Index k = 0; k < beta_.size(); ++k) {
      const auto& own = coordinates_[working_[k]];
      const double ahead = own.beta + reach * (own.beta - own.earlier);
      beta_[k] = k == 0 || ahead * own.beta > 0 ? ahead : 0;
    }
    approximate();
  }

  // Works out the loss and its derivatives in each row's log odds, afresh from the coefficients.
  void approximate() {
    margin_.setZero(x_.rows());
    for (Index k = 0; k < beta_.size(); ++k) {
      if (beta_[k] != 0) margin_ += float(beta_[k]) * x_.col(working_[k]);
    }
    margin_.array() *= sign_.array();
    // The chance of the other outcome. The limit keeps every weight above 0.
    residual_ = margin_.array().max(-30).min(30).exp();
    weight_ = residual_;
    residual_ = (1 + residual_.array()).inverse();
    weight_.array() *= residual_.array().square();
    loss_ = -double((weight_.array() / residual_.array()).log().sum()) / rows_;
    residual_.array() *= sign_.array();
  }

  [[nodiscard]] double penalty(const Doubles& beta) const {
    const auto slopes = beta.tail(beta.size() - 1);
    return lambda_ * (ridge_ ? slopes.squaredNorm() / 2 : slopes.lpNorm<1>());
  }

  // Newton's steps, each halved if it raises the objective, until one has nothing to gain.
  void minimise() {
    double tolerance = tolerance_;
    double last_gain = std::numeric_limits<double>::infinity();
    for (int step = 0; step < most_newton_steps; ++step) {
      const Doubles before = beta_;
      const double ceiling = (loss_ + penalty(beta_)) * (1 + 1e-5) + 1e-6;
      curvature_.setZero(beta_.size());
      centre_.resize(beta_.size());
      order_.clear();
      for (Index k = 0; k < beta_.size(); ++k) order_.push_back(k);
      const double gain = sweep();
      // Gains that have stopped falling are rounding error.
      if (gain > last_gain / 2) tolerance = std::fmin(4 * tolerance, loosest_tolerance);
      if (gain < tolerance) return;
      last_gain = gain;
      descend(std::fmax(tolerance, 1e-4 * gain));
      approximate();
      for (int halving = 0; halving < 50 && !(loss_ + penalty(beta_) <= ceiling); ++halving) {
        beta_ = (beta_ + before) / 2;
        approximate();
      }
    }
    throw Error("not_converged", "the penalised fit did not converge");
  }

  // Sweeps in one fixed order crawl when many columns are correlated, so the order is shuffled.
  void descend(double enough) {
    std::erase_if(order_, [&](Index k) { return k > 0 && beta_[k] == 0; });
    for (int round = 0; round < most_rounds; ++round) {
      shuffle(order_, random_);
      for (int k = 0; k < remembered; ++k) {
        remember(k);
        if (sweep() < enough) return;
      }
      remember(remembered);
      extrapolate();
    }
  }

  // Moves each working coordinate to its best value, and returns the greatest gain.
  double sweep() {
    double greatest = 0;
    Move last;
    for (const Index k : order_) {
      const float* column = x_.col(working_[k]).data();
      const double pull = pull_on(column, std::exchange(last, {}));
      const double lambda = k == 0 ? 0 : lambda_;
      auto& own = coordinates_[working_[k]];
      own.pull = std::abs(pull);
      // The slack keeps rounding from selecting a second copy of a selected column.
      if (!ridge_ && k > 0 && beta_[k] == 0 && own.pull <= lambda + 1e-7) continue;
      if (curvature_[k] == 0) measure(k, column);
      const double curvature = curvature_[k];
      const double free = pull + curvature * beta_[k];
      const double stiffness = ridge_ ? curvature + lambda : curvature;
      const double best = (ridge_ ? free : free - std::clamp(free, -lambda, lambda)) / stiffness;
      const double move = best - std::exchange(beta_[k], best);
      beta_[0] -= move * centre_[k];
      last = {column, float(centre_[k]), float(move)};
      greatest = std::max(greatest, stiffness * move * move);
    }
    pull_on(x_.data(), last);  // for the sake of the last move
    return greatest;
  }

  // A column moves about its weighted mean, which leaves the intercept at its best.
  void measure(Index k, const float* column) {
    centre_[k] = k == 0 ? 0 : dot(column, weight_) / (curvature_[0] * rows_);
    const auto term = [=, centre = float(centre_[k]), weight = weight_.data()](Index i) {
      return (column[i] - centre) * (column[i] - centre) * weight[i];
    };
    curvature_[k] = sum_over(x_.rows(), term) / rows_;
  }

  // Carries a move into the residuals, and returns the next column's gradient. In one pass, the
  // arithmetic of the first hides the wait for the second's memory.
  double pull_on(const float* column, Move move) {
    if (move.by == 0) return dot(column, residual_) / rows_;
    const auto term = [=, residual = residual_.data(), weight = weight_.data()](Index i) {
      residual[i] -= move.by * weight[i] * (move.column[i] - move.centre);
      return column[i] * residual[i];
    };
    return sum_over(x_.rows(), term) / rows_;
  }

  void remember(int k) {
    betas_[k] = beta_;
    residuals_[k] = residual_;
  }

  // Takes the mixture of the last sweeps whose moves most nearly cancel, if it is any better.
  void extrapolate() {
    using Square = Eigen::Matrix<double, remembered, remembered>;
    using Mixture = Eigen::Matrix<double, remembered, 1>;
    Square products;
    for (int k = 0; k < remembered; ++k) {
      for (int l = 0; l <= k; ++l) {
        products(k, l) = products(l, k) =
            (betas_[k + 1] - betas_[k]).dot(betas_[l + 1] - betas_[l]);
      }
    }
    products.diagonal() *= 1 + 1e-8;
    Mixture mixture = products.llt().solve(Mixture::Ones());
    mixture /= mixture.sum();
    Doubles move = Doubles::Zero(beta_.size());
    Floats change = Floats::Zero(residual_.size());
    for (int k = 0; k + 1 < remembered; ++k) {
      move += mixture[k] * (betas_[k + 1] - beta_);
      change += float(mixture[k]) * (residuals_[k + 1] - residual_);
    }
    // But for a constant, the approximation is the sum of residual^2 / weight, over 2 n.
    const double rise =
        (change.array() * (2 * residual_.array() + change.array()) / weight_.array()).sum();
    if (rise / (2 * rows_) + penalty(beta_ + move) < penalty(beta_)) {
      beta_ += move;
      residual_ += change;
    }
  }

  // By Cauchy and Schwarz a gradient has moved no further than the residuals have, so most
  // predictors are cleared without being read.
  bool admit_violators() {
    const double drift = (residual_ - checked_residual_).norm() / std::sqrt(rows_);
    checked_residual_ = residual_;
    for (Index j = 0; j < x_.cols(); ++j) {
      auto& own = coordinates_[j];
      own.bound = own.working ? std::numeric_limits<double>::infinity() : own.bound + drift;
      if (own.working || own.bound <= lambda_) continue;
      own.pull = own.bound = std::abs(dot(x_.col(j).data(), residual_)) / rows_;
      own.working = own.pull > lambda_;
      if (own.working) working_.push_back(j);
    }
    if (std::ssize(working_) == beta_.size()) return false;
    beta_.conservativeResizeLike(Doubles::Zero(Index(working_.size())));
    return true;
  }

  bool ridge_;
  double rows_;
  Eigen::MatrixXf x_;  // Column 0 is the intercept.
  Floats sign_;        // 1 for an event, -1 otherwise
  std::vector<Coordinate> coordinates_;
  double tolerance_;
  double lambda_ = 0;
  double last_lambda_;
  double last_stride_ = 1;
  Random random_{0};

  std::vector<Index> working_;
  Doubles beta_;  // This and the next two follow the order of the working set.
  Doubles curvature_;
  Doubles centre_;
  std::vector<Index> order_;
  double loss_ = 0;
  Floats margin_;
  Floats weight_;
  Floats residual_;
  Floats checked_residual_;
  std::array<Doubles, remembered + 1> betas_;
  std::array<Floats, remembered + 1> residuals_;
};

PenalisedSolver::PenalisedSolver(const LassoProblem& problem, const Rows& rows, double tolerance,
                                 Penalty penalty)
    : descent_(std::make_unique<Descent>(problem, rows, tolerance, penalty)) {}

PenalisedSolver::~PenalisedSolver() = default;

double PenalisedSolver::emptying_lambda() const { return descent_->emptying_lambda; }

LassoStep PenalisedSolver::solve(double lambda) { return descent_->solve(lambda); }

}  // namespace gynrisk::stats
