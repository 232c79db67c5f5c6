#include "cohort/fingerprint.hpp"
#include "error.hpp"
#include "stats/pooling/random_effects.hpp"
#include "studies/pooling/pool.hpp"
#include "text/strings.hpp"

namespace gynrisk::pooling {
namespace {

using Estimates = std::vector<std::optional<stats::Estimate>>;

/// The log odds of a risk at which the centres' intercepts are, on average, independent of their
/// slopes, so that each can be pooled on its own.
double pivot_of(const Multicentre& study, std::size_t predictor) {
  double sum = 0;
  double weight = 0;
  for (const auto& centre : study.centres) {
    const auto& line = centre.predictors[predictor].line;
    if (!line) continue;
    const double slope_variance = line->covariance[3];
    sum -= line->covariance[1] / slope_variance / slope_variance;
    weight += 1 / slope_variance;
  }
  return weight > 0 ? sum / weight : 0;
}

std::optional<std::size_t> position_of_centre(const Multicentre& study, const std::string& name) {
  if (name.empty()) return std::nullopt;
  std::vector<std::string> names;
  for (const auto& centre : study.centres) {
    if (text::same_words(centre.centre, name)) return names.size();
    names.push_back(centre.centre);
  }
  throw Error("unknown_value",
              text::concat({text::in_quotes(name), " is not one of the centres, which are ",
                            cohort::quoted_list(names, "and"), "."}));
}

/// Every centre with a fit counts, since one centre's model is drawn towards the others.
text::Json provenance_of_summaries(const Multicentre& study, std::size_t predictor) {
  text::Json cohorts;
  for (const auto& centre : study.centres) {
    const auto& figures = centre.predictors[predictor].figures;
    if (!figures.in_the_large) continue;
    const auto [non_events, events] = centre.patients.value_or(
        ByOutcome<std::uint32_t>{figures.patients[0].value_or(0), figures.patients[1].value_or(0)});
    cohorts.push(cohort::record_of_summary(non_events, events));
  }
  return text::Json().set("cohorts", cohorts);
}

}  // namespace

text::Json recalibrate(const Multicentre& study, std::size_t predictor, const scoring::Model& model,
                       const std::string& centre, validation::Recalibration asked,
                       std::optional<text::Json> provenance) {
  validation::require_one_formula(model);
  const auto own = position_of_centre(study, centre);
  const bool with_slope = asked.refit == validation::Refit::slope;
  const double pivot = with_slope ? pivot_of(study, predictor) : 0;
  Estimates heights;
  Estimates slopes;
  validation::Refitted fit{};
  std::size_t fitted = 0;
  for (const auto& summary : study.centres) {
    const auto& one = summary.predictors[predictor];
    heights.push_back(
        with_slope ? one.line.transform([&](auto& line) { return line.log_odds({&pivot, 1}); })
                   : one.figures.in_the_large);
    slopes.push_back(one.line.transform([](auto& line) { return line.coefficient(1); }));
    asked.synthetic = asked.synthetic || summary.synthetic;
    if (one.outcomes_in_risk) fit.outcomes_in_risk = one.outcomes_in_risk;
    if (heights.back()) ++fitted;
    if (!heights.back() || own.value_or(heights.size() - 1) != heights.size() - 1) continue;
    fit.events += one.figures.patients[1].value_or(0);
    fit.rows += one.figures.patients[0].value_or(0) + one.figures.patients[1].value_or(0);
  }
  const auto pooled = [&](const Estimates& estimates) {
    const auto pool = stats::random_effects(estimates, stats::Scale::natural);
    if (!pool)
      validation::refuse_recalibration(model.name, "fewer than two centres have a fit of it");
    if (!own) return pool->mean;
    if (!pool->shrunken[*own]) {
      validation::refuse_recalibration(
          model.name, text::concat({text::in_quotes(centre),
                                    " has no fit of it. Use the model for all centres"}));
    }
    return stats::Estimate{*pool->shrunken[*own]};
  };
  fit.line = {pooled(heights), with_slope ? pooled(slopes) : stats::Estimate{1}};
  if (with_slope) fit.line.intercept = {fit.line.intercept.value - pivot * fit.line.slope.value};

  const auto centres = text::concat({cohort::whole(fitted), " centres"});
  const auto place = own ? study.centres[*own].centre : centres;
  fit.where = text::concat({" at ", place});
  fit.remark = own ? text::concat({" The fit is shrunken towards the average of ", centres, "."})
                   : " The fit is that of the average centre, by random effects.";
  fit.provenance = provenance ? std::move(*provenance) : provenance_of_summaries(study, predictor);
  if (asked.name.empty()) asked.name = text::concat({model.name, ", recalibrated for ", place});
  return validation::recalibrated_model(model, asked, std::move(fit));
}

}  // namespace gynrisk::pooling
