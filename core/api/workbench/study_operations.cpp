#include <array>

#include "api/workbench/circumstances.hpp"
#include "api/workbench/resampling_job.hpp"
#include "api/workbench/session.hpp"
#include "scoring/model_file.hpp"
#include "studies/regression/checks.hpp"
#include "studies/regression/development.hpp"
#include "studies/regression/nomogram.hpp"
#include "studies/regression/survey.hpp"

namespace gynrisk::workbench {
namespace {

using regression_study::Development;
using text::Json;

std::shared_ptr<const Development> development_for(Call& call) {
  return call.session.kept<Development>(recipe_key(call.request), [&] {
    return regression_study::develop(call.session.cohort(call.request),
                                     regression_study::read_plan(call.request["recipe"]),
                                     call.progress);
  });
}

regression_study::Comparison comparison_for(Call& call) {
  regression_study::Comparison made{validation::read_plan(call.request["recipe"])};
  for (const auto& choice : made.plan.predictors) {
    if (choice.kind == cohort::PredictorChoice::Kind::model)
      made.models.push_back(&call.session.engine().model(choice.name));
  }
  return made;
}

Json survey_table(Call& call) {
  return regression_study::survey(*call.session.cohort(call.request),
                                  regression_study::read_plan(call.request["recipe"]),
                                  comparison_for(call).models);
}

Json plan_development(Call& call) {
  const auto cohort = call.session.cohort(call.request);
  require_known_findings(call.session, *cohort);
  cohort::Gate(*cohort, cohort::Purpose::scoring)
      .read(comparison_for(call).models)
      .require_answers();
  const auto made = development_for(call);
  pack_resampling(
      {call.request["recipe"].json(), made->training, made->fits[0].equations[0].coefficients},
      call.output);
  return Json().set("units", regression_study::Checks(made->training, made->plan).units());
}

Json run_development(Call& call) {
  const auto [recipe, sample, start] =
      unpack_resampling(call.input, call.session.engine().library());
  const auto plan = regression_study::read_plan(text::Document(recipe, "invalid_recipe").root());
  append_bytes<double>(call.output, regression_study::Checks(sample, plan)
                                        .run(position(call.request["first"]),
                                             position(call.request["last"]), start));
  return {};
}

Json merge_development(Call& call) {
  const auto records = take_bytes<double>(call.input, call.input.size() / sizeof(double));
  const auto made = development_for(call);
  return regression_study::conclude(*made, records, comparison_for(call),
                                    call.session.engine().library(), call.progress,
                                    circumstances_of(call.request, *made));
}

/// Cross-validates a lasso on numbers in the input: the outcomes, then each column.
Json given_lasso(Call& call) {
  const auto rows = position(call.request["rows"]);
  const auto outcomes = take_bytes<std::uint8_t>(call.input, rows);
  std::vector<std::vector<double>> columns(position(call.request["columns"]));
  for (auto& column : columns) column = take_bytes<double>(call.input, rows);
  stats::Random random(static_cast<std::uint64_t>(call.request["seed"].number()));
  const auto folds =
      stats::stratified_folds({outcomes}, std::uint32_t(position(call.request["folds"])), random);
  const auto found = stats::cross_validate_lasso(
      {outcomes, std::vector<stats::Values>(columns.begin(), columns.end()),
       call.request["lambdas"].numbers()},
      folds);
  for (const auto& step : found.path) append_bytes<double>(call.output, step.coefficients);
  return Json()
      .set("lambdas", Json::list(found.path, [](auto& step) { return step.lambda; }))
      .set("deviance", found.deviance)
      .set("standard_error", found.standard_error)
      .set("minimum", found.minimum)
      .set("one_se", found.one_standard_error);
}

Json draw_nomogram(Call& call) {
  const auto& model = call.session.engine().model(call.request["model"].text());
  return regression_study::nomogram_of(
      model,
      findings::Examination(*model.catalogue,
                            scoring::read_entries(call.request["findings"], call.request["units"])),
      call.request["outcome"].text_or(""));
}

}  // namespace

std::span<const Operation> study_operations() {
  static constexpr auto all = std::to_array<Operation>({{"develop.survey", survey_table},
                                                        {"develop.plan", plan_development},
                                                        {"develop.run", run_development},
                                                        {"develop.merge", merge_development},
                                                        {"lasso", given_lasso},
                                                        {"nomogram", draw_nomogram}});
  return all;
}

}  // namespace gynrisk::workbench
