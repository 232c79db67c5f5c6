#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "stats/regression/scaling.hpp"
#include "stats/regression/stepwise.hpp"
#include "text/document.hpp"

namespace gynrisk::regression_study {

enum class Method : std::uint8_t {
  logistic,
  multinomial,
  lasso,
  timmerman,
  wilailak,
  giannella,
  li,
  recommended
};

enum class Shrinkage : std::uint8_t { automatic, none, uniform, ridge };

/// How a column enters a model. `cut` is at the given points, or else at Youden's.
enum class Form : std::uint8_t {
  automatic,
  number,
  category,
  levels,
  log,
  spline,
  cut,
  log_spline
};

struct Shape {
  Form form = Form::automatic;
  std::optional<double> cap;
  std::size_t knots = 0;
  bool forced = false;
  /// What is added to a value before its logarithm is taken.
  double shift = 0;

  [[nodiscard]] bool is_logged() const { return form == Form::log || form == Form::log_spline; }
  [[nodiscard]] bool is_spline() const { return form == Form::spline || form == Form::log_spline; }
};

struct Candidate {
  std::string column;
  Shape shape;
  std::vector<double> cuts;
  /// A category's values, the reference first.
  std::vector<std::string> order;
};

/// The `develop` part of a recipe. api/schemas/options/develop.json has its meaning and defaults.
struct DevelopmentOptions {
  Method method{};
  std::optional<std::vector<Candidate>> predictors;
  std::vector<Candidate> markers;
  std::vector<std::array<std::string, 2>> interactions;
  std::optional<std::vector<std::string>> features;
  /// What follows a feature's header in the second reader's column.
  std::string second_reader;
  std::string centre;

  std::optional<double> screen;
  std::optional<stats::StepwiseRule> stepwise;
  std::size_t reduced = 0;
  std::size_t mrmr = 0;
  bool one_standard_error = false;
  stats::Outliers outliers{};

  // These three belong to the recommended method.
  std::optional<std::uint32_t> imputations;
  Shrinkage shrinkage{};
  std::optional<double> expected_auc;

  double training = 0;
  std::optional<std::uint32_t> bootstrap;
  std::optional<std::uint32_t> folds;
  std::uint32_t repeats = 0;
  bool halves = false;
  bool evaluate = false;
  std::uint64_t seed = 0;

  std::vector<double> bands;
  std::string id;
  std::string name;
  std::string event;
  /// What else a reader of the model file must know, such as a scanner's settings.
  std::vector<std::string> limits;
  bool synthetic = false;

  [[nodiscard]] bool penalised() const { return method == Method::lasso || method == Method::li; }
  [[nodiscard]] bool selects() const { return penalised() || screen || stepwise; }
  [[nodiscard]] bool imputes() const { return method == Method::recommended && imputations != 0U; }
};

/// The recipe must have been checked and completed, as by api::completed_recipe.
DevelopmentOptions read_plan(const text::JsonCursor& recipe);

}  // namespace gynrisk::regression_study
