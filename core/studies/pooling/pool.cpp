#include "studies/pooling/pool.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "studies/pooling/forests.hpp"
#include "studies/pooling/summary_file.hpp"
#include "studies/validation/calibration.hpp"
#include "studies/validation/figures.hpp"
#include "text/strings.hpp"

namespace gynrisk::pooling {
namespace {

/// A predictor's measures over the centres, overall or in one subgroup.
struct PooledFigures {
  text::Json json;
  std::optional<stats::Estimate> auc;
  std::optional<stats::Estimate> observed_expected;
  std::optional<stats::Estimate> slope;
  std::optional<stats::Estimate> sensitivity;
  std::optional<stats::Estimate> specificity;
};

enum class WithBenefit : std::uint8_t { no, yes };

PooledFigures pooled_figures(std::span<const AtCentre> centres, bool is_risk,
                             std::span<const CutOff> cut_offs, WithBenefit with_benefit) {
  PooledFigures made;
  text::Json forests;
  const auto add = [&](const char* key, std::optional<stats::Estimate> Figures::* measure) {
    const auto forest = estimate_forest(centres, measure);
    forests.set(key, forest.json);
    return forest.pooled;
  };
  made.auc = add("auc", &Figures::auc);
  if (is_risk) {
    made.observed_expected = add("observed_expected", &Figures::observed_expected);
    made.slope = add("slope", &Figures::slope);
    add("in_the_large", &Figures::in_the_large);
  }
  text::Json at_cut_offs;
  text::Json benefits;
  for (std::size_t at = 0; at < cut_offs.size(); ++at) {
    const auto [sensitivity, specificity] = accuracy_forests(centres, at);
    if (at == 0)
      std::tie(made.sensitivity, made.specificity) =
          std::pair(sensitivity.pooled, specificity.pooled);
    at_cut_offs.push(json_of_cut_off(cut_offs[at])
                         .set("sensitivity", sensitivity.json)
                         .set("specificity", specificity.json));
    for (const double threshold : cut_offs[at].thresholds) {
      if (with_benefit == WithBenefit::yes) benefits.push(benefit_forest(centres, at, threshold));
    }
  }
  ByOutcome<double> sums{};
  text::Json patients;
  for (const auto& [centre, figures] : centres) {
    for (std::size_t outcome = 0; outcome < 2; ++outcome)
      sums.at(outcome) += figures.patients.at(outcome).value_or(0);
    patients.push(text::Json()
                      .set("events", figures.patients[1])
                      .set("non_events", figures.patients[0])
                      .or_else("{}"));
  }
  made.json.set("n", sums[0] + sums[1])
      .set("events", sums[1])
      .set("patients", patients)
      .set("forests", forests)
      .set("cut_offs", at_cut_offs.or_else("[]"))
      .set("net_benefit", benefits);
  return made;
}

/// A level's figures at one centre: withheld, or of no patients, if its summary lacks the level.
Figures figures_in_level(const SubgroupFigures& subgroup, const std::string& name) {
  for (const auto& [level, figures] : subgroup.levels) {
    if (text::same_words(level, name)) return figures;
  }
  return subgroup.withheld ? Figures{.patients = {}, .positives = {{}}} : Figures{};
}

text::Json pooled_subgroup(const Multicentre& study, std::size_t predictor, std::size_t subgroup,
                           const PredictorSummary& described) {
  std::vector<std::string> names;
  for (const auto& centre : study.centres) {
    for (const auto& level : centre.predictors[predictor].subgroups[subgroup].levels) {
      if (std::ranges::none_of(names,
                               [&](auto& name) { return text::same_words(name, level.first); }))
        names.push_back(level.first);
    }
  }
  std::vector<PooledFigures> levels;
  text::Json list;
  for (const auto& name : names) {
    std::vector<AtCentre> centres;
    centres.reserve(study.centres.size());
    for (const auto& centre : study.centres)
      centres.push_back(
          {&centre, figures_in_level(centre.predictors[predictor].subgroups[subgroup], name)});
    levels.push_back(pooled_figures(
        centres, described.is_risk,
        std::span(described.cut_offs).first(described.cut_offs.empty() ? 0 : 1), WithBenefit::no));
    list.push(levels.back().json.set("level", name));
  }
  const auto p_of_equal = [&](std::optional<stats::Estimate> PooledFigures::* measure,
                              stats::Scale scale) {
    std::vector<std::optional<stats::Estimate>> estimates(levels.size());
    std::ranges::transform(levels, estimates.begin(), measure);
    return stats::homogeneity_test(estimates, scale).transform([](auto test) { return test.p; });
  };
  return text::Json()
      .set("levels", list.or_else("[]"))
      .set("p",
           text::Json()
               .set("auc", p_of_equal(&PooledFigures::auc, stats::Scale::logit))
               .set("observed_expected",
                    p_of_equal(&PooledFigures::observed_expected, stats::Scale::log))
               .set("slope", p_of_equal(&PooledFigures::slope, stats::Scale::natural))
               .set("sensitivity", p_of_equal(&PooledFigures::sensitivity, stats::Scale::logit))
               .set("specificity", p_of_equal(&PooledFigures::specificity, stats::Scale::logit))
               .or_else("{}"));
}

text::Json pooled_predictor(const Multicentre& study, std::size_t predictor) {
  const auto& choice = study.protocol.predictors[predictor];
  const PredictorSummary* described = &study.centres[0].predictors[predictor];
  std::vector<AtCentre> centres;
  for (const auto& centre : study.centres) {
    const auto& one = centre.predictors[predictor];
    centres.push_back({&centre, one.figures});
    if (described->cut_offs.empty() && (one.is_risk || !one.cut_offs.empty())) described = &one;
  }
  auto [json, auc, ratio, slope, sensitivity, specificity] =
      pooled_figures(centres, described->is_risk, described->cut_offs, WithBenefit::yes);
  const auto value = [](const stats::Estimate& estimate) { return estimate.value; };
  constexpr std::array kinds{"model", "risk", "marker"};
  json.set("name", choice.name)
      .set("label", described->label)
      .set("kind", kinds.at(std::to_underlying(choice.kind)))
      .set("version", choice.version)
      .set("is_risk", described->is_risk)
      .set("low", text::Json::flag(choice.low))
      .set("auc", auc.transform(value))
      .set("calibration_slope", slope.transform(value))
      .set("risks_are", validation::verdict_on_level(ratio))
      .set("spread_is", validation::verdict_on_slope(slope));
  if (described->is_risk) {
    json.set("ratio_with_every_centre", ratio_with_every_centre(centres))
        .set("curves", calibration_curves(study, predictor));
  }
  text::Json subgroups;
  for (std::size_t at = 0; at < study.protocol.subgroups.size(); ++at)
    subgroups.push(pooled_subgroup(study, predictor, at, *described));
  return json.set("subgroups", subgroups.or_else("[]"));
}

}  // namespace

text::Json pool(const Multicentre& study, const findings::Catalogue& built_in) {
  const auto totals = [](const auto& counts) {
    return counts ? text::Json().set("events", (*counts)[1]).set("non_events", (*counts)[0])
                  : text::Json();
  };
  text::Json predictors;
  for (std::size_t at = 0; at < study.protocol.predictors.size(); ++at)
    predictors.push(pooled_predictor(study, at));
  return text::Json()
      .set("predictors", predictors)
      .set("centres", text::Json::list(study.centres,
                                       [&](const CentreSummary& one) {
                                         return text::Json()
                                             .set("centre", one.centre)
                                             .set("date", one.date)
                                             .set("synthetic", text::Json::flag(one.synthetic))
                                             .set("patients", totals(one.patients))
                                             .set("incomplete", totals(one.incomplete));
                                       }))
      .set("warnings", validation::json_of(cautions_of(study)))
      .set("protocol", study.protocol.json())
      .set("code", study.protocol.code())
      .set("subgroups", text::Json::list(study.protocol.subgroups, [&](const std::string& name) {
                          const auto finding = built_in.find(name);
                          return text::Json(finding ? built_in[*finding].label : name);
                        }).or_else("[]"));
}

}  // namespace gynrisk::pooling
