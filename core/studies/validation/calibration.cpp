#include "studies/validation/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "stats/calibration/calibration_curve.hpp"
#include "stats/calibration/hosmer_lemeshow.hpp"
#include "stats/calibration/observed_expected.hpp"
#include "stats/proportion.hpp"
#include "stats/summary.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::validation {
namespace {

using stats::Estimate;
using stats::Scale;
using text::Json;

std::optional<Estimate> observed_over_expected(const Risks& risks) {
  auto ratio = stats::observed_expected(risks.values, risks.outcomes);
  const auto events = double(std::ranges::count(risks.outcomes, 1));
  if (ratio && events > 0)
    ratio->standard_error = ratio->value * std::sqrt(1 / events - 1 / double(risks.values.size()));
  return ratio;
}

/// The first table settles the knots and the risks at which the curve is drawn.
Json curve_json(std::span<const Risks> tables) {
  auto curve = stats::calibration_curve(tables[0].log_odds);
  if (!curve) return {};
  if (tables.size() > 1) {
    auto fits = spline_fits(tables, curve->knots);
    if (fits.empty()) fits = spline_fits(tables, curve->knots = {});
    if (fits.empty()) return {};
    for (auto& [risk, observed] : curve->points) {
      const double x = stats::logit(std::fmin(risk, 1 - 1e-16));
      const auto log_odds = pooled(fits, Scale::natural, tables[0].values.size(), [&](auto& fit) {
        return stats::calibrated_log_odds(fit, curve->knots, x);
      });
      observed = stats::transformed(*log_odds, stats::inverse_logit);
    }
  }
  return Json::list(curve->points, [](const auto& point) {
    return Json().set("risk", point.risk).set("observed", json_of(point.observed));
  });
}

Json group_of_risk(std::span<const stats::HosmerLemeshow> tables, std::size_t at,
                   std::size_t rows) {
  const auto mean = [&](auto of_group) {
    return mean_over(tables, [&](auto& table) { return of_group(table.groups[at]); });
  };
  const auto observed = pooled(tables, Scale::logit, rows, [&](auto& table) {
    const auto& group = table.groups[at];
    if (tables.size() == 1) return *stats::proportion(group.observed, group.n);
    const double p = double(group.observed) / double(group.n);
    return Estimate{p, std::sqrt(p * (1 - p) / double(group.n))};
  });
  return Json()
      .set("n", mean([](auto& group) { return group.n; }))
      .set("events", mean([](auto& group) { return group.observed; }))
      .set("risk", mean([](auto& group) { return group.expected / double(group.n); }))
      .set("observed", json_of(observed));
}

void add_groups(std::span<const Risks> tables, bool apparent, Json& to) {
  std::vector<stats::HosmerLemeshow> grouped;
  std::vector<stats::Test> tests;
  for (const auto& risks : tables) {
    grouped.push_back(
        stats::hosmer_lemeshow(risks.values, risks.outcomes,
                               apparent ? stats::Sample::development : stats::Sample::external));
    if (grouped.back().test) tests.push_back(*grouped.back().test);
  }
  if (tests.size() == tables.size())
    to.set("hosmer_lemeshow", json_of(stats::pooled_chi_square(tests)));
  // Ties may give the tables different numbers of groups, which then cannot be matched.
  const auto count = grouped[0].groups.size();
  const bool alike =
      std::ranges::all_of(grouped, [&](auto& one) { return one.groups.size() == count; });
  Json groups;
  for (std::size_t at = 0; alike && at < count; ++at)
    groups.push(group_of_risk(grouped, at, tables[0].values.size()));
  to.set("groups", groups.or_else("[]"));
}

/// The quartiles of one outcome's risks, and their share in each of 50 equal bins.
Json spread_json(std::span<const Risks> tables, std::uint8_t outcome) {
  std::vector<double> bins(50);
  std::vector<double> quartiles(3);
  for (const auto& risks : tables) {
    std::vector<double> own;
    for (std::size_t at = 0; at < risks.values.size(); ++at) {
      if (risks.outcomes[at] == outcome) own.push_back(risks.values[at]);
    }
    if (own.empty()) return {};
    if (!std::ranges::is_sorted(own)) own = stats::sorted(own);
    const double weight = 1 / double(tables.size());
    for (const double risk : own)
      bins[std::min(bins.size() - 1, std::size_t(risk * double(bins.size())))] +=
          weight / double(own.size());
    for (std::size_t at = 0; at < 3; ++at)
      quartiles[at] += weight * stats::quantile(own, double(at + 1) / 4);
  }
  return Json().set("quartiles", quartiles).set("shares", bins);
}

/// Which side of its ideal a figure's whole interval lies on.
Json verdict(const std::optional<Estimate>& figure, const char* if_above, const char* if_below) {
  if (!figure || !figure->interval) return {};
  if (figure->interval->low > 1) return if_above;
  return figure->interval->high < 1 ? if_below : "unclear";
}

}  // namespace

Json verdict_on_level(const std::optional<Estimate>& observed_expected) {
  return verdict(observed_expected, "too_low", "too_high");
}

Json verdict_on_slope(const std::optional<Estimate>& slope) {
  return verdict(slope, "too_modest", "too_extreme");
}

Risks::Risks(std::vector<double> given_values, std::vector<std::uint8_t> given_outcomes)
    : values(std::move(given_values)), outcomes(std::move(given_outcomes)) {
  if (!values.empty()) log_odds = stats::log_odds_of(values, outcomes);
}

Risks stated_risks(const Sample& sample) {
  std::vector<double> values;
  std::vector<std::uint8_t> outcomes;
  if (sample.roc == nullptr || sample.has_unstated) {
    for (std::size_t at = 0; at < sample.rows.size(); ++at) {
      if (!sample.is_stated(at)) continue;
      values.push_back(sample.scores[at]);
      outcomes.push_back(sample.outcomes[at]);
    }
    return {std::move(values), std::move(outcomes)};
  }
  // By rising risk, which spares each later sort its work.
  for (std::size_t rank = 0; rank < sample.roc->scores().size(); ++rank) {
    const auto tied = sample.roc->at(rank);
    values.insert(values.end(), tied.events + tied.non_events, sample.roc->scores()[rank]);
    outcomes.insert(outcomes.end(), tied.events, 1);
    outcomes.insert(outcomes.end(), tied.non_events, 0);
  }
  return {std::move(values), std::move(outcomes)};
}

std::vector<stats::LogisticModel> spline_fits(std::span<const Risks> tables, stats::Values knots) {
  std::vector<stats::LogisticModel> fits;
  for (const auto& risks : tables) {
    const auto fit = stats::fit_calibration_spline(risks.log_odds, knots);
    if (!fit) return {};
    fits.push_back(*fit);
  }
  return fits;
}

CalibrationFigures calibration_of(std::span<const Risks> tables) {
  if (std::ranges::any_of(tables, [](auto& risks) { return risks.values.empty(); })) return {};
  const auto rows = tables[0].values.size();
  CalibrationFigures made{
      .observed_expected = pooled(tables, Scale::log, rows, observed_over_expected),
      .in_the_large = pooled(tables, Scale::natural, rows, [](const Risks& risks) {
        return stats::calibration_in_the_large(risks.log_odds);
      })};
  const auto lines = spline_fits(tables, {});
  if (lines.empty()) return made;
  made.intercept =
      pooled(lines, Scale::natural, rows, [](auto& line) { return line.coefficient(0); });
  made.slope = pooled(lines, Scale::natural, rows, [](auto& line) { return line.coefficient(1); });
  made.line = stats::rubin(lines);
  return made;
}

Json calibration_json(std::span<const Risks> tables, const CalibrationFigures& figures,
                      bool apparent) {
  Json json;
  json.set("n", mean_over(tables, [](auto& one) { return one.values.size(); }))
      .set("certain", mean_over(tables, [](auto& one) { return one.log_odds.certain; }))
      .set("certain_and_wrong",
           mean_over(tables, [](auto& one) { return one.log_odds.certain_and_wrong; }))
      .set("in_the_large", json_of(figures.in_the_large))
      .set("observed_expected", json_of(figures.observed_expected))
      .set("slope", json_of(figures.slope))
      .set("intercept", json_of(figures.intercept))
      .set("risks_are", verdict_on_level(figures.observed_expected))
      .set("spread_is", verdict_on_slope(figures.slope))
      .set("curve", curve_json(tables))
      .set("event_risks", spread_json(tables, 1))
      .set("non_event_risks", spread_json(tables, 0));
  add_groups(tables, apparent, json);
  return json;
}

}  // namespace gynrisk::validation
