#include "studies/pooling/summary_file.hpp"

#include <algorithm>
#include <cmath>

#include "error.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::pooling {
namespace {

using text::concat;
using text::in_quotes;
using text::Json;
using text::JsonCursor;

constexpr std::array outcome_keys{"non_events", "events"};

double to_digits(double value, int digits) {
  const double scale = std::pow(10, digits - 1 - std::floor(std::log10(std::abs(value))));
  return std::isfinite(scale) ? round_for_threshold(std::round(value * scale) / scale) : 0;
}

Json by_outcome_json(const auto& both, auto convert) {
  return Json()
      .set(outcome_keys[1], convert(both[1]))
      .set(outcome_keys[0], convert(both[0]))
      .or_else("{}");
}

Json rounded_json(const std::optional<stats::Estimate>& estimate) {
  if (!estimate) return {};
  const auto six = [](double value) { return to_digits(value, 6); };
  return Json()
      .set("value", six(estimate->value))
      .set("se", estimate->standard_error.transform(six));
}

Json fit_json(const std::optional<stats::LogisticModel>& fit) {
  if (!fit) return {};
  const auto eight = [](double value) { return Json(to_digits(value, 8)); };
  return Json()
      .set("coefficients", Json::list(fit->coefficients, eight))
      .set("covariance", Json::list(fit->covariance, eight));
}

Json figures_json(const Figures& figures) {
  const auto positives_json = [](const std::optional<Positives>& one) {
    if (!one) return Json();
    return Json()
        .set("count", one->count)
        .set("inflation", one->inflation > 1 ? Json(one->inflation) : Json());
  };
  return Json()
      .set("patients", by_outcome_json(figures.patients, [](auto count) { return Json(count); }))
      .set("positives",
           Json::list(figures.positives,
                      [&](auto& both) { return by_outcome_json(both, positives_json); })
               .or_else("[]"))
      .set("auc", rounded_json(figures.auc))
      .set("auc_withheld", Json::flag(figures.auc_withheld))
      .set("expected", figures.expected.transform([](double sum) { return to_digits(sum, 6); }))
      .set("observed_expected", rounded_json(figures.observed_expected))
      .set("in_the_large", rounded_json(figures.in_the_large))
      .set("slope", rounded_json(figures.slope))
      .set("calibration_withheld", Json::flag(figures.calibration_withheld));
}

Json predictor_json(const PredictorSummary& one) {
  const auto subgroup_json = [](const SubgroupFigures& subgroup) {
    return Json()
        .set("withheld", Json::flag(subgroup.withheld))
        .set("levels",
             Json::list(subgroup.levels, [](auto& level) {
               return Json().set("level", level.first).set("figures", figures_json(level.second));
             }).or_else("[]"));
  };
  return Json()
      .set("label", one.label)
      .set("is_risk", one.is_risk)
      .set("apparent", Json::flag(one.apparent))
      .set("trimmed", Json::flag(one.trimmed))
      .set("cut_offs", Json::list(one.cut_offs, json_of_cut_off).or_else("[]"))
      .set("figures", figures_json(one.figures))
      .set("line", fit_json(one.line))
      .set("curve", fit_json(one.curve))
      .set("range", one.range ? Json(std::vector{one.range->low, one.range->high}) : Json())
      .set("outcomes_in_risk", one.outcomes_in_risk)
      .set("subgroups", Json::list(one.subgroups, subgroup_json).or_else("[]"));
}

double number_within(const JsonCursor& place, double lowest, double highest) {
  if (place.number() < lowest || place.number() > highest)
    place.refuse(concat({"must be from ", text::plain(lowest), " to ", text::plain(highest)}));
  return place.number();
}

std::uint32_t read_count(const JsonCursor& place, double most = 1e7) {
  if (place.number() != std::floor(place.number())) place.refuse("must be a whole number");
  return std::uint32_t(number_within(place, 0, most));
}

std::vector<JsonCursor> items_of(const JsonCursor& list, std::size_t count) {
  auto items = list.items();
  if (items.size() != count) list.refuse(concat({"must have ", cohort::whole(count), " entries"}));
  return items;
}

std::optional<stats::Estimate> read_estimate(const JsonCursor& place, double lowest,
                                             double highest) {
  if (!place) return std::nullopt;
  place.allow({"value", "se"});
  return stats::Estimate{
      number_within(place["value"], lowest, highest),
      place["se"] ? std::optional(number_within(place["se"], 0, 1e12)) : std::nullopt};
}

std::optional<stats::LogisticModel> read_fit(const JsonCursor& place, std::size_t terms) {
  if (!place) return std::nullopt;
  place.allow({"coefficients", "covariance"});
  stats::LogisticModel fit{};
  for (const auto& one : items_of(place["coefficients"], terms))
    fit.coefficients.push_back(number_within(one, -1e12, 1e12));
  for (const auto& one : items_of(place["covariance"], terms * terms))
    fit.covariance.push_back(number_within(one, -1e24, 1e24));
  for (std::size_t at = 0; at < terms; ++at) {
    if (fit.covariance[at * terms + at] <= 0)
      place["covariance"].refuse("must have variances above 0");
  }
  return fit;
}

Figures read_figures(const JsonCursor& place, std::size_t cut_offs) {
  place.allow({"patients", "positives", "auc", "auc_withheld", "expected", "observed_expected",
               "in_the_large", "slope", "calibration_withheld"});
  place["patients"].allow({"events", "non_events"});
  Figures figures{.patients = {},
                  .auc = read_estimate(place["auc"], 0, 1),
                  .observed_expected = read_estimate(place["observed_expected"], 0, 1e12),
                  .in_the_large = read_estimate(place["in_the_large"], -1e12, 1e12),
                  .slope = read_estimate(place["slope"], -1e12, 1e12),
                  .auc_withheld = place["auc_withheld"].flag(),
                  .calibration_withheld = place["calibration_withheld"].flag()};
  if (figures.observed_expected) figures.expected = number_within(place["expected"], 0, 1e7);
  const auto positives = items_of(place["positives"], cut_offs);
  figures.positives.resize(cut_offs);
  for (std::size_t outcome = 0; outcome < 2; ++outcome) {
    const JsonCursor patients = place["patients"][outcome_keys.at(outcome)];
    if (patients) figures.patients.at(outcome) = read_count(patients);
    for (std::size_t at = 0; at < cut_offs; ++at) {
      positives[at].allow({"events", "non_events"});
      const JsonCursor given = positives[at][outcome_keys.at(outcome)];
      if (!given) continue;
      given.allow({"count", "inflation"});
      figures.positives[at].at(outcome) = {
          read_count(given["count"], patients.number()),
          given["inflation"] ? number_within(given["inflation"], 1, 1e7) : 1};
    }
  }
  return figures;
}

CutOff read_cut_off(const JsonCursor& place) {
  using Basis = validation::Rule::Basis;
  place.allow({"basis", "value", "bands", "thresholds"});
  for (const auto& threshold : place["thresholds"].items()) number_within(threshold, 0, 0.999999);
  return {std::array{Basis::published, Basis::chosen, Basis::threshold}.at(
              place["basis"].one_of({"published", "chosen", "threshold"})),
          place["value"] ? std::optional(place["value"].number()) : std::nullopt,
          place["bands"].texts(), place["thresholds"].numbers()};
}

PredictorSummary read_predictor_summary(const JsonCursor& place, const Protocol& protocol) {
  place.allow({"label", "is_risk", "apparent", "trimmed", "cut_offs", "figures", "line", "curve",
               "range", "outcomes_in_risk", "subgroups"});
  PredictorSummary one{.label = place["label"].text(),
                       .is_risk = place["is_risk"].flag(),
                       .apparent = place["apparent"].flag(),
                       .trimmed = place["trimmed"].flag(),
                       .line = read_fit(place["line"], 2),
                       .curve = read_fit(place["curve"], protocol.knots.size())};
  for (const auto& cut_off : place["cut_offs"].items())
    one.cut_offs.push_back(read_cut_off(cut_off));
  one.figures = read_figures(place["figures"], one.cut_offs.size());
  if (place["range"]) {
    const auto ends = items_of(place["range"], 2);
    one.range = {number_within(ends[0], 0, 1), number_within(ends[1], 0, 1)};
  }
  if (place["outcomes_in_risk"]) one.outcomes_in_risk = read_count(place["outcomes_in_risk"]);
  for (const auto& subgroup : items_of(place["subgroups"], protocol.subgroups.size())) {
    subgroup.allow({"withheld", "levels"});
    auto& levels = one.subgroups.emplace_back(subgroup["withheld"].flag()).levels;
    for (const auto& level : subgroup["levels"].items()) {
      level.allow({"level", "figures"});
      levels.emplace_back(level["level"].text(),
                          read_figures(level["figures"], one.cut_offs.empty() ? 0 : 1));
    }
  }
  return one;
}

std::optional<ByOutcome<std::uint32_t>> read_totals(const JsonCursor& place) {
  if (!place) return std::nullopt;
  place.allow({"events", "non_events"});
  return ByOutcome<std::uint32_t>{read_count(place["non_events"]), read_count(place["events"])};
}

/// Two centres can share a small count by chance, but not an AUC and its error as well.
bool has_same_figures(const CentreSummary& first, const CentreSummary& second) {
  return std::ranges::equal(first.predictors, second.predictors,
                            [](auto& one, auto& other) {
                              return figures_json(one.figures).text() ==
                                     figures_json(other.figures).text();
                            }) &&
         std::ranges::any_of(first.predictors, [](auto& one) {
           return one.figures.expected || (one.figures.auc && one.figures.auc->standard_error > 0);
         });
}

bool has_same_cut_offs(const PredictorSummary& one, const PredictorSummary& other) {
  return one.cut_offs.empty() || other.cut_offs.empty() ||
         Json::list(one.cut_offs, json_of_cut_off).text() ==
             Json::list(other.cut_offs, json_of_cut_off).text();
}

}  // namespace

Json json_of_cut_off(const CutOff& cut_off) {
  return Json()
      .set("basis", name_of(cut_off.basis))
      .set("value", cut_off.value)
      .set("bands", cut_off.bands)
      .set("thresholds", cut_off.thresholds);
}

Json write_summary(const CentreSummary& summary, const Protocol& protocol) {
  const auto totals = [](const auto& counts) {
    return counts ? by_outcome_json(*counts, [](auto count) { return Json(count); }) : Json();
  };
  return Json()
      .set("gynrisk", "summary")
      .set("format", summary_format)
      .set("centre", summary.centre)
      .set("date", summary.date)
      .set("synthetic", Json::flag(summary.synthetic))
      .set("cautions", summary.cautions)
      .set("patients", totals(summary.patients))
      .set("incomplete", totals(summary.incomplete))
      .set("predictors", Json::list(summary.predictors, predictor_json))
      .set("protocol", protocol.json());
}

void require_summary_format(const JsonCursor& file) {
  if (!file["gynrisk"].is_text() || file["gynrisk"].text() != "summary")
    throw Error("invalid_summary", "This is not a centre’s summary.");
  if (file["format"].number() > summary_format) {
    throw Error("newer_format",
                concat({"The summary has format ", text::plain(file["format"].number()),
                        ", and this release reads up to ", cohort::whole(summary_format),
                        ". Update gynrisk."}));
  }
  number_within(file["format"], summary_format, summary_format);
}

CentreSummary read_summary(const JsonCursor& file, const Protocol& protocol) {
  file.allow({"gynrisk", "format", "centre", "date", "synthetic", "cautions", "patients",
              "incomplete", "predictors", "protocol"});
  CentreSummary summary{.centre = std::string(text::trimmed(file["centre"].text())),
                        .date = file["date"].text_or(""),
                        .synthetic = file["synthetic"].flag(),
                        .cautions = file["cautions"].texts(),
                        .patients = read_totals(file["patients"]),
                        .incomplete = read_totals(file["incomplete"])};
  if (summary.centre.empty()) file["centre"].refuse("must name the centre");
  for (const auto& one : items_of(file["predictors"], protocol.predictors.size()))
    summary.predictors.push_back(read_predictor_summary(one, protocol));
  return summary;
}

void add_centre(Multicentre& to, CentreSummary summary, const Protocol& protocol) {
  if (to.centres.empty()) to.protocol = protocol;
  for (const auto& known : to.centres) {
    const auto both = concat({in_quotes(known.centre), " and ", in_quotes(summary.centre)});
    auto difference = difference_between(to.protocol, protocol);
    if (difference.empty() &&
        !std::ranges::equal(known.predictors, summary.predictors, has_same_cut_offs))
      difference = "their cut-offs";
    if (!difference.empty()) {
      throw Error(
          "different_protocol",
          concat({both, " followed different protocols, which differ in ", difference, "."}));
    }
    if (text::same_words(known.centre, summary.centre))
      throw Error("repeated_centre",
                  concat({"There is a summary from ", in_quotes(known.centre), " already."}));
    if (has_same_figures(known, summary))
      throw Error("repeated_centre",
                  concat({both, " have the same figures, and so are the same patients."}));
  }
  to.centres.push_back(std::move(summary));
}

}  // namespace gynrisk::pooling
