#include "studies/regression/development.hpp"

#include <algorithm>

#include "error.hpp"
#include "stats/distributions.hpp"
#include "studies/regression/account.hpp"
#include "studies/regression/checks.hpp"
#include "studies/regression/effect_curves.hpp"
#include "studies/regression/final_model.hpp"
#include "studies/regression/gaps.hpp"
#include "studies/regression/model_file.hpp"
#include "studies/regression/outliers.hpp"
#include "studies/regression/own_models.hpp"
#include "studies/regression/pooled_fit.hpp"
#include "studies/regression/sample_size.hpp"
#include "studies/regression/survey.hpp"
#include "studies/regression/variables.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

using stats::picked;
using stats::Rows;
using text::concat;
using text::Json;

void fit_variants(Development& made) {
  const Checks checks(made.training, made.plan);
  for (const auto& variant : checks.variants()) {
    // The checks and the imputations use the seeds around this one.
    stats::Random random(made.plan.seed + 4);
    made.fits.push_back(fit_pooled(made.training, made.plan, variant, random,
                                   {made.fits.empty() ? nullptr : made.fits.data()}));
  }
}

/// From the model itself, so that two models never share an id unless the user says so.
std::string default_id(const Development& made) {
  std::uint32_t hash = 2166136261U;
  for (const auto& fitted : made.fits) {
    const Json digits(fitted.equations[0].coefficients);
    for (const char c : digits.text()) hash = (hash ^ std::uint8_t(c)) * 16777619U;
  }
  return "local-" + cohort::whole(hash % 1'000'000);
}

std::vector<double> risks_of(const Fitted& fitted) {
  std::vector<double> risks(fitted.log_odds.size());
  std::ranges::transform(fitted.log_odds, risks.begin(), stats::inverse_logit);
  return risks;
}

/// The points score, if every term is yes or no, or a level. Its model joins the others.
Json points_of(const Origin& origin, OwnModels& own) {
  const auto& fitted = origin.fitted;
  const auto columns = picked(fitted.design.columns, fitted.columns);
  const auto& coefficients = fitted.equations[0].coefficients;
  if (!origin.sample.classes.empty() || origin.sample.gaps ||
      !std::ranges::all_of(columns, &Regressor::discrete) ||
      std::all_of(coefficients.begin() + 1, coefficients.end(), [](double b) { return b == 0; }))
    return {};
  const auto found = stats::points_score(
      coefficients, picked(fitted.design.values(), fitted.columns), origin.sample.outcomes);
  const double cut_off = stats::youden(stats::Roc(found.totals, origin.sample.outcomes)).cut_off;
  Json items;
  for (std::size_t at = 0; at < columns.size(); ++at)
    items.push(Json().set("name", columns[at].name).set("points", found.points[at]));
  const auto row_of = [&](const stats::OperatingPoint& point) {
    const auto risk = [&](auto& model) {
      return stats::inverse_logit(model.log_odds({&point.cut_off, 1}).value);
    };
    return Json()
        .set("cut_off", point.cut_off)
        .set("sensitivity", point.sensitivity)
        .set("specificity", point.specificity)
        .set("risk", found.risk.transform(risk));
  };
  return Json()
      .set("items", items)
      .set("cut_offs", Json::list(found.cut_offs, row_of))
      .set("cut_off", cut_off)
      .set("auc", found.auc)
      .set("model_auc", found.model_auc)
      .set("auc_lost", found.auc_lost())
      .set("file", own.add(points_file(origin, found, cut_off), found.totals));
}

Variable radscore_of(const Development& made, const Signature& signature) {
  const auto& [features, scalings, found] = signature;
  std::vector<std::vector<double>> scores;
  scores.reserve(found.columns.size());
  for (const auto at : found.columns)
    scores.push_back(scalings[at].z_scores(made.whole.variables[features.variables[at][0]].values));
  return {.header = "Radscore",
          .values = stats::linear_predictor(
              found.coefficients, std::vector<stats::Values>(scores.begin(), scores.end()),
              made.whole.rows.size())};
}

/// The balance of the two parts, and the Radscore by outcome in each.
void add_groups(const Development& made, Json& to) {
  const auto& [training, test] = made.split;
  const auto& outcomes = made.whole.outcomes;
  Json balance;
  if (!test.empty()) {
    balance.push(in_two_groups(
        {.header = "Event", .kind = Kind::boolean, .values = {outcomes.begin(), outcomes.end()}},
        training, test));
    for (const auto& one : made.whole.variables) {
      if (one.role != Role::feature) balance.push(in_two_groups(one, training, test));
    }
  }
  if (const auto& signature = made.fits[0].signature) {
    auto radscore = radscore_of(made, *signature);
    if (!test.empty()) balance.push(in_two_groups(radscore, training, test));
    Json by_outcome;
    for (const auto& [name, rows] : {std::pair("Training", training), {"Test", test}}) {
      std::array<Rows, 2> groups;
      for (const auto row : rows) groups[outcomes[row]].push_back(row);
      radscore.header = name;
      if (!rows.empty()) by_outcome.push(in_two_groups(radscore, groups[0], groups[1]));
    }
    to.set("radscore", by_outcome);
  }
  to.set("balance", balance);
}

/// The columns of the new models, and of the others: a column that is matched by the user's word
/// is no longer proposed for anything else.
std::map<std::string, std::string> columns_for(const Development& made,
                                               const Comparison& comparison) {
  std::map<std::string, std::string> columns;
  for (const auto* const model : comparison.models) {
    for (const auto& source : made.cohort->recorded(model->catalogue).sources) {
      if (source.column)
        columns[(*model->catalogue)[source.finding].id] =
            made.cohort->table().names()[*source.column];
    }
  }
  for (const auto& fitted : made.fits) {
    for (const auto at : variables_read(fitted))
      columns[made.whole.variables[at].id] = made.whole.variables[at].header;
  }
  return columns;
}

Json evaluation_of(cohort::Cohort part, const std::deque<scoring::Model>& own, bool apparent,
                   Comparison comparison, const cohort::Progress& progress) {
  auto& [plan, models] = comparison;
  for (std::ptrdiff_t at = 0; const auto& model : own) {
    plan.predictors.insert(
        plan.predictors.begin() + at,
        {.kind = cohort::PredictorChoice::Kind::model, .name = model.id, .apparent = apparent});
    models.insert(models.begin() + at++, &model);
  }
  const auto study = validation::prepare(std::make_shared<const cohort::Cohort>(std::move(part)),
                                         std::move(plan), models, progress);
  return validation::summary(validation::evaluate(study, {}, progress), {}, progress);
}

/// The Gate's cautions, for the candidates and for the models that they are compared with.
Json warnings_of(const Development& made, const Comparison& comparison) {
  auto gate = made.gate.value();
  gate.read(comparison.models).require_answers();
  auto cautions = gate.cautions();
  for (auto& one : outlier_cautions(*made.cohort, made.training))
    cautions.push_back(std::move(one));
  return validation::json_of(cautions);
}

Json imputation_json(const Sample& sample) {
  if (!sample.gaps) return {};
  cohort::Tally incomplete;
  for (std::size_t row = 0; const bool has_gap : incomplete_rows(sample)) {
    const bool is_event = sample.outcomes[row++] == 1;
    if (has_gap) incomplete.add(is_event ? cohort::Outcome::event : cohort::Outcome::non_event);
  }
  return Json()
      .set("imputations", sample.gaps->tables)
      .set("incomplete", validation::json_of(incomplete))
      .set("columns", Json::list(sample.gaps->links, [&](const Gaps::Link& link) {
             return sample.variables[link.variable].header;
           }));
}

/// The performance figures that a model file carries. An apparent AUC is always labelled as such.
Json performance_of(const Json& checks, std::size_t patients) {
  const text::Document document(checks.text(), "invalid_request");
  const auto root = document.root();
  const auto item = [&](const char* source, const text::JsonCursor& auc) {
    return Json()
        .set("source", source)
        .set("n", patients)
        .set("auc", std::round(auc.number() * 1000) / 1000);
  };
  Json list;
  if (const auto corrected = root["corrected"])
    list.push(item(
        corrected["by"].text() == "bootstrap" ? "Corrected by the bootstrap" : "Cross-validated",
        corrected["auc"]));
  return list.push(item("Apparent, on the patients that it was fitted to", root["apparent"]["c"]));
}

}  // namespace

Development develop(std::shared_ptr<const cohort::Cohort> cohort, DevelopmentOptions plan,
                    const cohort::Progress& progress) {
  Development made{std::move(cohort), std::move(plan)};
  cohort::require_outcome(*made.cohort);
  auto chosen = read_chosen(*made.cohort, made.plan);
  made.gate.emplace(gate_of(*made.cohort, made.plan, chosen)).require_answers();
  const auto& whole = made.whole = read_sample(*made.cohort, made.plan, std::move(chosen));
  impute(*made.cohort, made.plan, made.whole, progress);
  stats::Random random(made.plan.seed);
  made.split = made.plan.training == 1
                   ? stats::Split{whole.every_row()}
                   : stats::stratified_split(
                         {whole.classes.empty() ? whole.outcomes : whole.classes, whole.centres},
                         made.plan.training, random);
  made.training = made.split.test.empty() ? whole : whole.part(made.split.training);
  try {
    fit_variants(made);
  } catch (const Error& error) {
    const auto outliers = outlier_cautions(*made.cohort, made.training);
    if (error.code() != "not_converged" || outliers.empty()) throw;
    throw Error(error.code(), concat({"The fit did not converge. ", outliers[0].message}));
  }
  return made;
}

Json conclude(const Development& made, stats::Values records, Comparison comparison,
              const scoring::Library& library, const cohort::Progress& progress,
              const Circumstances& circumstances) {
  const auto& [cohort, plan, whole, split, training, unshrunken, gate] = made;
  auto fits = unshrunken;
  const auto warnings = warnings_of(made, comparison);
  const Checks checks(training, plan);
  const auto columns = columns_for(made, comparison);
  const auto matched_cohort = cohort->matched(columns);
  OwnModels own(matched_cohort, training, library, circumstances.date);
  const auto id = plan.id.empty() ? default_id(made) : plan.id;
  const auto name = plan.name.empty() ? "Local model" : plan.name;

  const auto centre = centre_column(*cohort, plan);
  const auto checked = checks.merge(
      fits, records, centre ? cohort->groups(*centre).names : std::vector<std::string>());
  Json models;
  for (std::size_t at = 0; at < fits.size(); ++at) {
    const auto& variant = checks.variants()[at];
    Json json;
    if (plan.method == Method::recommended) {
      finish_recommended(training, variant, checked[at],
                         plan.bands.empty() ? comparison.plan.thresholds : plan.bands, fits[at],
                         json);
    }
    const Origin origin{*cohort,
                        training,
                        plan,
                        variant,
                        fits[at],
                        at == 0 ? id : concat({id, "-", cohort::whole(at + 1)}),
                        fits.size() == 1 ? name : concat({name, ", ", variant.name}),
                        performance_of(checked[at].json, training.rows.size()),
                        circumstances};
    add_account(training, plan, fits[at], json);
    if (plan.evaluate) json.set("curves", effect_curves(training, variant, fits[at]));
    json.set("variant", variant.name)
        .set("checks", checked[at].json)
        .set("file", own.add(model_file(origin), risks_of(fits[at])));
    models.push(json.set("points", at == 0 ? points_of(origin, own) : Json()));
  }
  Json matched;
  for (const auto& [finding, header] : columns) matched.set(finding, header);
  Json references;
  for (const auto& one : training.variables) {
    if (one.levels.size() > 1 && one.shape.form != Form::levels)
      references.set(one.header, one.levels[0]);
  }
  const auto line_of = [&](auto row) { return cohort->line(row); };
  Json json;
  json.set("warnings", warnings)
      .set("notes", Json(cohort->table().notes()).or_else("[]"))
      .set("models", models)
      .set("columns", matched.or_else("{}"))
      .set("references", references)
      .set("seed", plan.seed)
      .set("training", Json()
                           .set("n", training.rows.size())
                           .set("events", std::ranges::count(training.outcomes, 1))
                           .set("lines", Json::list(training.rows, line_of))
                           .set("risks", risks_of(fits[0])))
      .set("imputation", imputation_json(training))
      .set("centre", centre ? cohort->table().names()[*centre] : "")
      .set("reference", training.classes.empty() ? "" : training.class_names[0]);
  if (!plan.evaluate) return json;

  json.set("survey", survey(*cohort, plan));
  if (plan.method != Method::lasso && plan.method != Method::recommended)
    json.set("univariable", univariable(training, fits[0]));
  add_groups(made, json);
  json.set("size", size_needed(training, plan));
  comparison.plan.imputations = training.gaps ? training.gaps->tables : 0;
  json.set("apparent", evaluation_of(matched_cohort.part(training.rows), own.models, true,
                                     comparison, progress));
  if (!split.test.empty())
    json.set("test", evaluation_of(matched_cohort.part(picked(whole.rows, split.test)), own.models,
                                   false, comparison, progress));
  return json;
}

}  // namespace gynrisk::regression_study
