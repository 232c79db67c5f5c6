#pragma once

#include <algorithm>
#include <memory>
#include <string>

#include "api/calculator/engine.hpp"
#include "api/options.hpp"
#include "stats/regression/table.hpp"
#include "studies/regression/checks.hpp"
#include "studies/regression/development.hpp"

namespace gynrisk::regression_study {

using stats::check_near;
using stats::Numbers;
using text::Json;
using text::JsonCursor;

inline const scoring::Library& library() {
  static calculator::Engine engine;
  return engine.library();
}

/// The cohort of tests/reference/regression.R, as lines of cells parted by semicolons.
inline std::string clinic_table() {
  const stats::Table clinic("clinic");
  const auto kinds = clinic["kind"];
  const auto& x = clinic.columns;
  std::string table = "y;kind;age;size;grade;proxy;noise\n";
  for (std::size_t row = 0; row < kinds.size(); ++row) {
    for (const double value : {double(clinic.outcomes[row]), kinds[row], x[0][row], x[1][row],
                               1 + x[2][row] + 2 * x[3][row], x[4][row], x[5][row]})
      table.append(Json(value).text()).push_back(';');
    table.back() = '\n';
  }
  return table;
}

inline constexpr std::string_view clinic_predictors =
    R"(["age", "size", {"column": "grade", "as": "category"}, "proxy", "noise"])";

/// A whole development, with its checks run in two ranges as two workers would.
class Built {
 public:
  /// `options` are the members of the recipe's `develop`.
  Built(std::string cells, const std::string& options,
        const std::string& outcome = R"({"column": "y", "event": "1"})") {
    std::ranges::replace(cells, ';', cohort::cell_end);
    std::ranges::replace(cells, '\n', cohort::row_end);
    const auto table = std::make_shared<cohort::Table>();
    table->append(cells);
    table->finish(std::nullopt, ';', {});
    const text::Document given(R"({"outcome": )" + outcome + R"(, "develop": {)" + options + "}}",
                               "invalid_recipe");
    const std::vector<std::string> sections{"develop", "validate"};
    const text::Document recipe(api::completed_recipe(given.root(), sections).text(),
                                "invalid_recipe");
    made = develop(std::make_shared<const cohort::Cohort>(
                       table, cohort::read_choices(recipe.root()), library().catalogue),
                   read_plan(recipe.root()), [](double) {});
    const Checks checks(made.training, made.plan);
    auto records = checks.run(0, checks.units() / 2);
    for (const double value : checks.run(checks.units() / 2, checks.units()))
      records.push_back(value);
    result_.emplace(
        conclude(made, records, {validation::read_plan(recipe.root())}, library(), [](double) {})
            .text(),
        "invalid_reply");
  }

  JsonCursor operator[](std::string_view key) const { return result_->root()[key]; }
  [[nodiscard]] JsonCursor model(std::size_t at = 0) const {
    return (*this)["models"].items().at(at);
  }

  Development made;

 private:
  std::optional<text::Document> result_;
};

}  // namespace gynrisk::regression_study
