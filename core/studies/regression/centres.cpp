#include "studies/regression/centres.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "stats/discrimination/delong.hpp"
#include "studies/pooling/forests.hpp"
#include "studies/regression/gaps.hpp"
#include "studies/regression/pooled_fit.hpp"
#include "studies/validation/calibration.hpp"

namespace gynrisk::regression_study {
namespace {

using pooling::Figures;

constexpr std::uint32_t tables_each = 5;
constexpr std::size_t most_centres = 100;

constexpr std::array measures{std::pair("auc", &Figures::auc),
                              std::pair("observed_expected", &Figures::observed_expected),
                              std::pair("slope", &Figures::slope)};

Figures figures_in(const Sample& tested, const Variant& variant, stats::Values coefficients) {
  std::vector<validation::Risks> tables;
  for (auto risks : log_odds_by_table(tested, variant, coefficients)) {
    std::ranges::transform(risks, risks.begin(), stats::inverse_logit);
    tables.emplace_back(std::move(risks), tested.outcomes);
  }
  const auto calibration = validation::calibration_of(tables);
  Figures figures{.observed_expected = calibration.observed_expected, .slope = calibration.slope};
  if (tested.rarer() == 0) return figures;
  figures.auc = validation::pooled(
      tables, stats::Scale::logit, tested.outcomes.size(), [](const validation::Risks& risks) {
        return stats::delong_auc(stats::Roc(risks.values, risks.outcomes));
      });
  return figures;
}

}  // namespace

std::vector<std::uint32_t> centres_to_leave_out(const Sample& sample,
                                                const DevelopmentOptions& plan) {
  if (plan.method != Method::recommended) return {};
  std::set<std::uint32_t> codes(sample.centres.begin(), sample.centres.end());
  codes.erase(cohort::Groups::none);
  if (codes.size() < 2 || codes.size() > most_centres) return {};
  return {codes.begin(), codes.end()};
}

void leave_out(const Sample& sample, const DevelopmentOptions& plan, const Variant& variant,
               std::uint32_t centre, stats::Random& random, Records& records) {
  stats::Split split;
  for (const auto row : sample.every_row())
    (sample.centres[row] == centre ? split.test : split.training).push_back(row);
  const auto procedure = [&](const stats::Rows& rows, stats::Random& own) {
    const auto training = imputed_part(sample, rows, tables_each, own);
    auto fitted = fit_pooled(training, plan, variant, own);
    if (variant.shrinkage == Shrinkage::uniform) shrink(training, variant, std::nullopt, fitted);
    return stats::Prediction{fitted.log_odds, {}, fitted.equations[0].coefficients};
  };
  Figures figures;
  if (const auto found = stats::attempt(procedure, split.training, split.training.size(), random))
    figures = figures_in(imputed_part(sample, split.test, tables_each, random), variant,
                         found->coefficients);
  for (const auto& [name, measure] : measures) {
    const auto estimate = (figures.*measure).value_or(stats::Estimate{NAN});
    records.insert(records.end(), {estimate.value, estimate.standard_error.value_or(NAN)});
  }
}

text::Json centres_json(const Sample& sample, std::span<const std::uint32_t> centres,
                        std::span<const std::string> names, stats::Values& records) {
  std::vector<pooling::CentreSummary> named(centres.size());
  std::vector<pooling::AtCentre> all;
  text::Json sizes;
  for (std::size_t at = 0; at < centres.size(); ++at) {
    named[at].centre = names[centres[at]];
    auto& figures = all.emplace_back(&named[at]).figures;
    std::array<std::uint32_t, 2> patients{};
    for (const auto row : sample.every_row())
      patients[sample.outcomes[row]] += sample.centres[row] == centres[at] ? 1 : 0;
    figures.patients = {patients[0], patients[1]};
    for (const auto& [name, measure] : measures) {
      const auto value = take(records);
      const auto standard_error = take(records);
      if (value) figures.*measure = stats::Estimate{*value, standard_error};
    }
    sizes.push(text::Json()
                   .set("centre", named[at].centre)
                   .set("n", patients[0] + patients[1])
                   .set("events", patients[1]));
  }
  text::Json json;
  for (const auto& [name, measure] : measures)
    json.set(name, pooling::estimate_forest(all, measure).json);
  return json.set("patients", sizes);
}

}  // namespace gynrisk::regression_study
