#include "studies/regression/model_file.hpp"

#include <algorithm>
#include <set>

#include "cohort/fingerprint.hpp"
#include "stats/distributions.hpp"
#include "studies/regression/model_findings.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

using cohort::whole;
using scoring::Level;
using scoring::ModelParts;
using text::concat;
using text::Json;

/// A sum over some columns of a design. Each equation has its intercept first.
scoring::WrittenLinear sum_of_columns(const Design& design, const stats::Indices& columns,
                                      const std::vector<std::vector<double>>& equations) {
  const auto coefficients = [&](std::size_t at) {
    std::vector<double> all(equations.size());
    std::ranges::transform(equations, all.begin(), [&](const auto& one) { return one[at]; });
    return all;
  };
  scoring::WrittenLinear linear{.intercepts = coefficients(0)};
  std::set<std::string> taken;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    const auto& column = design.columns[columns[at]];
    auto id = column.name;
    for (std::size_t copy = 2; !taken.insert(id).second; ++copy)
      id = concat({column.name, " ", whole(copy)});
    linear.terms.push_back({id, column.formula, coefficients(at + 1)});
  }
  return linear;
}

/// A note for each feature of the Radscore that lies beyond its fences.
Json outlier_notes(const Origin& origin) {
  Json notes;
  if (!origin.fitted.signature || origin.plan.outliers == stats::Outliers::keep) return notes;
  const auto& [features, scalings, found] = *origin.fitted.signature;
  for (const auto at : found.columns) {
    const auto& fences = scalings[at].fences;
    if (!fences) continue;
    const auto& one = origin.sample.variables[features.variables[at][0]];
    notes.push(
        Json()
            .set("when", concat({one.id, " < ", exactly(fences->low), " or ", one.id, " > ",
                                 exactly(fences->high)}))
            .set("finding", one.id)
            .set("text", concat({one.header,
                                 " lies beyond Tukey’s fences of the training patients, and was ",
                                 origin.plan.outliers == stats::Outliers::clip
                                     ? "clipped to them."
                                     : "replaced by their median."})));
  }
  return notes;
}

Json bands_of(const Origin& origin) {
  auto edges = origin.plan.bands;
  if (edges.empty() && origin.plan.method == Method::li) {
    const stats::Roc roc(origin.fitted.log_odds, origin.sample.outcomes);
    const double cut = stats::youden(roc).cut_off;
    const auto rank = std::size_t(std::ranges::find(roc.scores(), cut) - roc.scores().begin());
    // Midway to the next patient down, so that no last digit can move one across it.
    if (rank > 0) edges = {stats::inverse_logit((cut + roc.scores()[rank - 1]) / 2)};
  }
  if (edges.empty()) return {};
  std::vector<scoring::WrittenBand> bands{{"low", "Low risk", Level::low}};
  for (std::size_t at = 0; at + 1 < edges.size(); ++at) {
    const auto number = edges.size() > 2 ? whole(at + 1) : "";
    bands.push_back({"medium" + number, std::string(text::trimmed("Medium risk " + number)),
                     Level::intermediate, edges[at]});
  }
  bands.push_back({"high", "High risk", Level::high, edges.back()});
  return write_bands(bands);
}

void declare_variables(const Origin& origin, ModelParts& file) {
  for (const auto at : variables_read(origin.fitted)) {
    const auto& one = origin.sample.variables[at];
    if (one.built_in) {
      file.uses.push(use_of_built_in(origin.cohort, one));
      if (const auto exclusion = unseen_values(origin.cohort, one))
        file.exclusions.push(*exclusion);
      continue;
    }
    const bool is_feature = std::ranges::contains(origin.circumstances.features, one.header);
    file.findings.push(
        own_finding(origin.cohort, one).set("feature", is_feature ? one.header : ""));
    if (is_feature) file.radiomics = origin.circumstances.radiomics;
  }
}

ModelParts common_part(const Origin& origin, std::string_view kind) {
  const auto& plan = origin.plan;
  const auto& outcomes = origin.sample.outcomes;
  const auto& choices = origin.cohort.choices();
  const auto patients =
      concat({whole(outcomes.size()), plan.synthetic ? " synthetic" : " local", " patients, ",
              whole(std::ranges::count(outcomes, 1)), " with the event"});
  const auto subset = cohort::subset_sentence(origin.cohort);
  const auto event = concat({choices.outcome, " ", text::listed(choices.events, "or")});
  ModelParts file{
      .id = origin.id,
      .name = origin.name,
      .summary = concat({kind, ", fitted to ", patients, ".", subset}),
      .illustrative = plan.synthetic,
      .event = plan.event.empty() ? concat({"the outcome “", event, "”"}) : plan.event,
      .citation =
          concat({"Built with gynrisk, seed ", text::plain(double(plan.seed)), ". Not published."}),
      .checked = concat({"Fitted to ", patients, ". It has not been validated elsewhere."}),
      .description = concat({"Women like the ", patients, ".", subset}),
      .caveats = plan.limits};
  declare_variables(origin, file);
  return file;
}

/// Each outcome keeps its name, and formulas refer to it by its position.
Json multinomial_result(const Sample& sample) {
  Json shares;
  std::string risk;
  for (std::size_t at = 0; at < sample.class_names.size(); ++at) {
    const auto share = "fitted.outcome." + whole(at + 1);
    shares.push(Json()
                    .set("outcome", sample.class_names[at])
                    .set("label", sample.class_names[at])
                    .set("value", share));
    if (at >= sample.non_event_classes) risk += concat({risk.empty() ? "" : " + ", share});
  }
  return Json().set("risk", risk).set("probabilities", shares);
}

std::string_view kind_of(const Fitted& fitted) {
  if (fitted.penalised) return "A LASSO logistic regression";
  if (fitted.ridge_penalty) return "A ridge logistic regression";
  if (fitted.shrinkage_factor) return "A logistic regression with uniform shrinkage";
  if (fitted.firth())
    return fitted.equations.size() > 1
               ? "A multinomial regression by Firth’s method, because of separation"
               : "A logistic regression by Firth’s method, because of separation";
  if (fitted.signature) return "A logistic regression on a Radscore";
  return fitted.equations.size() > 1 ? "A multinomial logistic regression"
                                     : "A logistic regression";
}

}  // namespace

stats::Indices variables_read(const Fitted& fitted) {
  std::set<std::size_t> all;
  for (const auto& reads : stats::picked(fitted.design.variables, fitted.terms))
    all.insert(reads.begin(), reads.end());
  if (fitted.signature) {
    for (const auto at : fitted.signature->fit.columns)
      all.insert(fitted.signature->features.variables[at][0]);
  }
  return {all.begin(), all.end()};
}

ModelParts model_file(const Origin& origin) {
  const auto& fitted = origin.fitted;
  ModelParts file = common_part(origin, kind_of(fitted));
  if (fitted.signature) {
    const auto& found = fitted.signature->fit;
    file.steps.push(
        write_linear_step("radscore", sum_of_columns(fitted.signature->features, found.columns,
                                                     {found.coefficients}))
            .set("about", "Radscore"));
  }
  std::vector<std::vector<double>> equations(fitted.equations.size());
  std::ranges::transform(fitted.equations, equations.begin(), &stats::LogisticModel::coefficients);
  auto linear = sum_of_columns(fitted.design, fitted.columns, equations);
  linear.outcomes = origin.sample.class_names;
  linear.logit = linear.outcomes.empty();
  // The same patients chose the terms, the cut points or the Radscore. A covariance that takes
  // those as given is too small, and each patient's interval would reassure falsely.
  const auto is_searched = [](const Variable& one) {
    return one.shape.form == Form::cut && one.cuts.empty();
  };
  if (!fitted.signature && !origin.plan.screen && !origin.plan.stepwise &&
      std::ranges::none_of(origin.sample.variables, is_searched))
    linear.covariance = fitted.covariance;
  file.steps.push(write_linear_step("fitted", linear));
  file.result = linear.logit ? Json().set("risk", "fitted") : multinomial_result(origin.sample);
  file.bands = bands_of(origin);
  file.notes = outlier_notes(origin);
  file.performance = origin.performance;
  return file;
}

ModelParts points_file(const Origin& origin, const stats::PointsScore& points, double cut_off) {
  const auto& fitted = origin.fitted;
  ModelParts file = common_part(origin, "Whole points from a logistic regression");
  file.id += "-points";
  file.name += ", points";
  std::vector<double> equation{0};
  equation.insert(equation.end(), points.points.begin(), points.points.end());
  file.steps.push(
      write_linear_step("fitted", sum_of_columns(fitted.design, fitted.columns, {equation})));
  file.result.set("score", "fitted").set("decimals", 0);
  if (points.risk) {
    file.result
        .set("risk", concat({"logistic(", exactly(points.risk->coefficients[0]), " + ",
                             exactly(points.risk->coefficients[1]), " * fitted)"}))
        .set("group", "with this score");
  }
  const auto edge = text::plain(cut_off);
  file.bands = write_bands(std::vector<scoring::WrittenBand>{
      {"low", "Under " + edge, Level::low}, {"high", edge + " or more", Level::high, cut_off}});
  return file;
}

}  // namespace gynrisk::regression_study
