#include <array>

#include "api/workbench/circumstances.hpp"
#include "api/workbench/session.hpp"
#include "scoring/model_file.hpp"
#include "studies/regression/checks.hpp"
#include "studies/regression/development.hpp"
#include "studies/regression/nomogram.hpp"
#include "studies/regression/survey.hpp"

namespace gynrisk::workbench {
namespace {

using regression_study::Development;
using regression_study::Sample;
using text::Json;

/// Writes or reads the parts of a sample, so that their order is given once.
struct Packer {
  std::string* output;
  std::string_view input;

  template <class T>
  void one(T& value) {
    if (output != nullptr)
      append_bytes<T>(*output, {&value, 1});
    else
      value = take_bytes<T>(input, 1)[0];
  }
  void length(auto& list) {
    auto size = list.size();
    one(size);
    list.resize(size);
  }
  template <class List>
  void many(List& list) {
    length(list);
    if (output != nullptr) return append_bytes<typename List::value_type>(*output, list);
    const auto values = take_bytes<typename List::value_type>(input, list.size());
    list.assign(values.begin(), values.end());
  }
  /// Packs or unpacks the whole sample. Resampling needs the number of variables and levels but not
  /// their names, so names are not sent.
  void all(std::string& recipe, Sample& sample) {
    many(recipe);
    length(sample.variables);
    for (auto& variable : sample.variables) {
      one(variable.kind);
      one(variable.role);
      one(variable.shape);
      length(variable.levels);
      for (auto* const list : {&variable.cuts, &variable.values, &variable.second_reader})
        many(*list);
    }
    many(sample.interactions);
    many(sample.outcomes);
    many(sample.centres);
    many(sample.classes);
    length(sample.class_names);
    one(sample.non_event_classes);
  }
};

std::shared_ptr<const Development> development_for(Call& call) {
  return call.session.kept<Development>(recipe_key(call.request), [&] {
    return regression_study::develop(call.session.cohort(call.request),
                                     regression_study::read_plan(call.request["recipe"]));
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
  auto recipe = call.request["recipe"].json();
  auto sample = made->training;
  Packer{&call.output}.all(recipe, sample);
  return Json().set("units", regression_study::Checks(sample, made->plan).units());
}

Json run_development(Call& call) {
  std::string recipe;
  Sample sample;
  Packer{nullptr, call.input}.all(recipe, sample);
  const auto plan = regression_study::read_plan(text::Document(recipe, "invalid_recipe").root());
  append_bytes<double>(call.output,
                       regression_study::Checks(sample, plan)
                           .run(position(call.request["first"]), position(call.request["last"])));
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
