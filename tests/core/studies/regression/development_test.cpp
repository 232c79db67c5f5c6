#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numeric>

#include "scoring/model_file.hpp"
#include "scoring/scores.hpp"
#include "stats/distributions.hpp"
#include "studies/regression/clinic.hpp"
#include "studies/regression/nomogram.hpp"

namespace gynrisk::regression_study {
namespace {

using stats::inverse_logit;

Built on_clinic(const std::string& options) {
  return {clinic_table(), options + R"(, "predictors": )" + std::string(clinic_predictors)};
}

Numbers estimates_of(const JsonCursor& model) {
  Numbers all;
  for (const auto* const key : {"value", "se"}) {
    for (const auto& effect : model["effects"].items())
      all.push_back(effect["coefficient"][key].number());
  }
  return all;
}

Numbers tests_of(const JsonCursor& list) {
  Numbers all;
  for (const auto& item : list.items()) {
    for (const auto* const key : {"statistic", "p", "df"})
      all.push_back(item["test"][key].number());
  }
  return all;
}

/// The mean of (outcome - risk) x over the training rows, which is 0 at a maximum.
double pull_of(const Built& built, const Fitted& fitted, stats::Values x) {
  double sum = 0;
  for (std::size_t row = 0; row < x.size(); ++row)
    sum += (built.made.training.outcomes[row] - inverse_logit(fitted.log_odds[row])) * x[row];
  return sum / double(x.size());
}

void check_maximum(const Built& built) {
  for (const auto& fitted : built.made.fits) {
    REQUIRE_FALSE(fitted.columns.empty());
    for (const auto at : fitted.columns)
      check_near({pull_of(built, fitted, fitted.design.columns[at].values)}, {0}, 1e-8);
  }
}

/// A training patient's cells, as the calculator would be given them.
std::vector<findings::Entry> entries_of(const Built& built, std::size_t row) {
  const auto& cohort = *built.made.cohort;
  std::vector<findings::Entry> entries;
  const JsonCursor file = built.model()["file"];
  std::vector<std::string> ids;
  for (const auto& use : file["uses"].items()) ids.push_back(use["finding"].text());
  for (const auto& finding : file["findings"].items()) ids.push_back(finding["id"].text());
  for (const auto& id : ids) {
    const auto column = cohort.table().column(built["columns"][id].text());
    entries.push_back({id, std::string(cohort.cell(built.made.training.rows[row], column).text)});
  }
  return entries;
}

void check_file(const Built& built) {
  const auto model = scoring::read_model(built.model()["file"].json(), library());
  const auto risks = built["training"]["risks"].numbers();
  for (std::size_t row = 0; row < std::min<std::size_t>(risks.size(), 12); ++row) {
    const findings::Examination patient(*model.catalogue, entries_of(built, row));
    check_near({scoring::Scores(model, patient.resolved()).value(model.risk, 0).value()},
               {risks[row]}, 1e-10);
  }
}

/// The sum at the case's points, read off the outcome's scale between two of its marks.
double read_off(const Built& built, std::size_t row, std::string_view outcome, auto to_sum) {
  const auto model = scoring::read_model(built.model()["file"].json(), library());
  const findings::Examination patient(*model.catalogue, entries_of(built, row));
  const text::Document drawn(nomogram_of(model, patient, outcome).text(), "invalid_reply");
  double total = 0;
  for (const auto& axis : drawn.root()["axes"].items()) total += axis["entered"]["points"].number();
  const auto marks = drawn.root()["outcome"]["marks"].items();
  const auto sum = [&](const JsonCursor& mark) { return to_sum(std::stod(mark["label"].text())); };
  const double from = marks.front()["points"].number();
  return std::lerp(sum(marks.front()), sum(marks.back()),
                   (total - from) / (marks.back()["points"].number() - from));
}

void check_correction(const Built& built, const char* by) {
  const JsonCursor checks = built.model()["checks"];
  CHECK(checks["corrected"]["by"].text() == by);
  CHECK(checks[by]["failed"].number() == 0);
  CHECK(checks["corrected"]["auc"].number() > 0.7);
}

TEST_CASE("logistic: the fit and its tests are glm's, and its file and nomogram give its risks") {
  const stats::Table clinic("clinic");
  const auto built = on_clinic(R"("bootstrap": 4)");
  clinic.check("logistic", estimates_of(built.model()));
  clinic.check("adjusted", tests_of(built.model()["tests"]));
  clinic.check("univariable", tests_of(built["univariable"]));
  CHECK(built["references"]["grade"].text() == "1");
  check_correction(built, "bootstrap");
  check_file(built);
  check_near({read_off(built, 0, "", [](double percent) { return stats::logit(percent / 100); })},
             {built.made.fits[0].log_odds[0]}, 1e-9);
}

TEST_CASE("selection by AIC is step's") {
  for (const std::string way : {"forward", "backward", "both"}) {
    const auto built = on_clinic(
        R"("bootstrap": 0, "evaluate": false, "criterion": "aic", "selection": ")" + way + '"');
    Numbers actual(built.made.fits[0].terms.begin(), built.made.fits[0].terms.end());
    actual.push_back(built.model()["aic"].number());
    stats::Table("clinic").check(way, actual);
  }
}

TEST_CASE(
    "multinomial: the fit is nnet's, it can be cross-validated, and each outcome has a nomogram") {
  const stats::Table clinic("clinic");
  const Built built(clinic_table(),
                    R"("method": "multinomial", "bootstrap": 0, "folds": 2, "predictors": )" +
                        std::string(clinic_predictors),
                    R"({"column": "kind", "event": ["1", "2"]})");
  auto expected = clinic["multinomial"];
  expected.pop_back();
  check_near(estimates_of(built.model()), expected, 1e-5);
  check_correction(built, "cross_validation");
  check_file(built);
  const auto first = clinic["probabilities"];
  for (const std::size_t kind : {1, 2})
    check_near(
        {read_off(built, 0, std::to_string(kind), [](double odds) { return std::log(odds); })},
        {std::log(first[kind] / first[0])}, 1e-5);
}

TEST_CASE("lasso: the coefficients meet the conditions of a minimum") {
  const auto built = on_clinic(R"("method": "lasso", "lambda": "one_se", "folds": 0)");
  const auto& fitted = built.made.fits[0];
  const double lambda = fitted.penalised->lasso.path[fitted.penalised->chosen].lambda;
  REQUIRE(fitted.columns.size() < fitted.design.columns.size());
  for (std::size_t at = 0; const auto& column : fitted.design.columns) {
    const auto& x = column.values;
    const double mean = std::accumulate(x.begin(), x.end(), 0.0) / 160;
    const double spread =
        std::sqrt(std::inner_product(x.begin(), x.end(), x.begin(), 0.0) / 160 - mean * mean);
    const double pull = std::abs(pull_of(built, fitted, x)) / spread;
    if (std::ranges::contains(fitted.columns, at++))
      check_near({pull}, {lambda}, 1e-4);
    else
      CHECK(pull < lambda);
  }
  check_file(built);
}

TEST_CASE("timmerman: both models are fitted to the training part, and judged on the rest") {
  const auto built = on_clinic(R"("method": "timmerman", "reduced": 1, "bootstrap": 2)");
  const auto& [cohort, plan, whole, split, training, fits, gate] = built.made;
  CHECK(training.rows.size() == 112);
  CHECK(fits[1].terms == stats::Indices{fits[0].steps[0].term});
  check_maximum(built);
  check_file(built);

  const auto& x = whole.variables[fits[1].terms[0]].values;
  double pairs = 0;
  double right = 0;
  for (const auto a : split.test) {
    for (const auto b : split.test) {
      if (whole.outcomes[a] <= whole.outcomes[b]) continue;
      ++pairs;
      right += x[a] == x[b] ? 0.5 : double(x[a] > x[b]);
    }
  }
  check_near({built["test"]["predictors"].items().at(1)["auc"].number()}, {right / pairs});
}

TEST_CASE("wilailak: each marker is kept in a model of its own") {
  const Built built(clinic_table(), R"("method": "wilailak", "bootstrap": 2,
      "predictors": ["age", "size"], "markers": ["noise", "proxy"])");
  CHECK(built.model(0)["terms"].texts() == std::vector<std::string>{"age", "size", "noise"});
  CHECK(built.model(1)["terms"].texts().back() == "proxy");
  check_maximum(built);
  check_correction(built, "bootstrap");
}

TEST_CASE("giannella: the cut point is the best of all, and there is a points score") {
  const Built built(clinic_table(),
                    R"("method": "giannella", "bootstrap": 2, "predictors": ["age", "size"])");
  const stats::Table clinic("clinic");
  const auto events = double(std::ranges::count(clinic.outcomes, 1));
  const auto youden = [&](auto is_positive) {
    double index = 0;
    for (std::size_t row = 0; row < 160; ++row) {
      if (is_positive(row)) index += clinic.outcomes[row] == 1 ? 1 / events : -1 / (160 - events);
    }
    return index;
  };
  double best = 0;
  for (const double cut : clinic.columns[0])
    best = std::fmax(best, youden([&](auto row) { return clinic.columns[0][row] >= cut; }));
  const auto& chosen = built.made.fits[0].design.columns[0].values;
  check_near({youden([&](auto row) { return chosen[row] == 1; })}, {best});
  CHECK(built.model()["points"]["items"].items().size() == 2);
  check_maximum(built);
  check_file(built);
}

TEST_CASE("li: two models share one Radscore, which the file works out again") {
  const Built built(clinic_table(), R"("method": "li", "folds": 0, "predictors": ["age"],
      "features": ["size", "proxy", "noise"])");
  CHECK(built.model(0)["file"]["steps"].items()[0].json() ==
        built.model(1)["file"]["steps"].items()[0].json());
  check_maximum(built);
  check_file(built);
  check_near({read_off(built, 1, "", [](double percent) { return stats::logit(percent / 100); })},
             {built.made.fits[0].log_odds[1]}, 1e-9);
}

TEST_CASE("the fit and its file read awkward cells alike") {
  const auto [column, cells] = GENERATE(table<std::string, std::string>({
      {R"({"column": "x", "cuts": [500]})", "20 500 >500 >500 600 700"},
      {R"({"column": "x", "as": "levels"})", "<5 5 6 8 >9 9"},
      {R"({"column": "x", "as": "cut"})",
       "-0.9 -0.8 -0.7 -0.12345678901234567 -0.12345678901234567 -0.1"},
      {R"({"column": "x", "as": "cut"})",
       "-0.9 -0.8 -0.7 -0.12345678901274567 -0.12345678901274567 -0.1"},
      {R"({"column": "x", "as": "category"})", "1 1.0 1 2 2.0 2"},
      {R"("x")", "10mm 20mm 30mm 35mm 50mm 60mm"},
      {R"("x")", "no no no no some some"},
      {R"("x")", "1 1 1 2 2 2"},
  }));
  CAPTURE(cells);
  std::string rows = "x;y\n";
  for (const std::string_view outcomes : {"010111", "000110"}) {
    for (std::size_t at = 0; const auto cell : std::views::split(cells, ' '))
      rows.append(std::string_view(cell)).append({';', outcomes[at++], '\n'});
  }
  const Built built(rows, R"("bootstrap": 0, "predictors": [)" + column + "]");
  CHECK(built["training"]["n"].number() == 12);
  check_file(built);
}

}  // namespace
}  // namespace gynrisk::regression_study
