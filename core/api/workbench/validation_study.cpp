#include "api/workbench/validation_study.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "api/workbench/offers.hpp"
#include "option_error.hpp"
#include "scoring/model_file.hpp"
#include "scoring/model_writer.hpp"
#include "studies/pooling/summarising.hpp"
#include "text/strings.hpp"

namespace gynrisk::workbench {
namespace {

using cohort::PredictorChoice;

ChosenModels follow_protocol(Call& call, const cohort::Cohort& cohort,
                             const pooling::ProtocolInTable& protocol,
                             validation::ValidationOptions& plan) {
  require_known_findings(call.session, cohort);
  ChosenModels chosen{.cautions = protocol.apply(cohort, plan)};
  for (const auto& choice : plan.predictors) {
    if (choice.kind == PredictorChoice::Kind::model)
      chosen.models.push_back(&call.session.engine().model(choice.name));
  }
  return chosen;
}

/// With no predictor named, the usual models and their markers.
ChosenModels follow_recipe(Call& call, const cohort::Cohort& cohort,
                           validation::ValidationOptions& plan) {
  auto chosen = chosen_models(call.session, call.request);
  if (chosen.models.empty() && !chosen.cautions.empty()) refuse_for_want_of_models(chosen);
  if (!plan.predictors.empty()) return chosen;
  for (const auto* const model : chosen.models)
    plan.predictors.push_back({PredictorChoice::Kind::model, model->id});
  for (const auto* const model : chosen.models) {
    for (const auto& marker : markers_of(cohort, *model)) {
      if (!std::ranges::contains(plan.predictors, marker.name, &PredictorChoice::name))
        plan.predictors.push_back(marker);
    }
  }
  return chosen;
}

/// Whether an outcome is absent, and not because the event was mistyped: the column has one value,
/// or the user has listed those that are no event.
bool plainly_has_one_outcome(const cohort::Cohort& cohort) {
  const auto all = cohort.tally();
  if ((all.events == 0) == (all.non_events == 0)) return false;
  return all.events > 0 || cohort.choices().no_event ||
         std::ranges::count(cohort.outcome_meanings(), cohort::Outcome::non_event) == 1;
}

}  // namespace

std::shared_ptr<const Study> study_for(Call& call, bool one_outcome_will_do) {
  const auto cohort = call.session.cohort(call.request);
  const bool lenient = one_outcome_will_do && plainly_has_one_outcome(*cohort);
  return call.session.kept<Study>(recipe_key(call.request) + (lenient ? "lenient" : ""), [&] {
    auto plan = validation::read_plan(call.request["recipe"]);
    const auto options = call.request["recipe"]["validate"];
    std::optional<pooling::ProtocolInTable> protocol;
    if (options["protocol"]) {
      protocol = {opened_protocol(call.session, options["protocol"])};
      for (const auto& member : options["protocol_columns"].members())
        protocol->headers.emplace(member.key(), member.text());
    }
    const auto chosen = protocol ? follow_protocol(call, *cohort, *protocol, plan)
                                 : follow_recipe(call, *cohort, plan);
    auto prepared = (lenient ? validation::prepare_predictors : validation::prepare)(
        cohort, std::move(plan), chosen.models, call.progress);
    prepared.cautions.insert(prepared.cautions.end(), chosen.cautions.begin(),
                             chosen.cautions.end());
    return Study{std::move(prepared), std::move(protocol)};
  });
}

std::shared_ptr<const EvaluatedStudy> evaluated_study(Call& call,
                                                      const std::shared_ptr<const Study>& study,
                                                      std::vector<double> draws,
                                                      const cohort::Progress& progress) {
  return call.session.kept<EvaluatedStudy>(recipe_key(call.request), [&] {
    return EvaluatedStudy{study, validation::evaluate(study->prepared, std::move(draws), progress)};
  });
}

pooling::Protocol opened_protocol(Session& session, const text::JsonCursor& completed) {
  std::deque<scoring::Model> carried;
  const auto& library = session.engine().library();
  auto draft = pooling::read_protocol(completed);
  for (const auto& file : draft.model_files) carried.push_back(scoring::read_model(file, library));
  return pooling::settled(std::move(draft),
                          {&library, [&](const std::string& id) -> const scoring::Model& {
                             const auto own = std::ranges::find(carried, id, &scoring::Model::id);
                             return own == carried.end() ? session.engine().model(id) : *own;
                           }});
}

text::Json with_model(Session& session, const pooling::Protocol& protocol, const std::string& id,
                      const std::function<text::Json(const scoring::Model&)>& use) {
  for (const auto& file : protocol.model_files) {
    if (text::Document(file, "invalid_model").root()["id"].text() == id)
      return use(scoring::read_model(file, session.engine().library()));
  }
  return use(session.engine().model(id));
}

pooling::ProtocolInTable protocol_for(Call& call, const Study& study) {
  if (study.protocol) return *study.protocol;
  const auto knots = call.request["recipe"]["validate"]["knots"].numbers();
  if (knots.size() < 3) throw OptionError("validate.knots", "must be from 3 to 5 risks");
  return pooling::implied_protocol(study.prepared, knots, call.session.engine().library());
}

std::shared_ptr<const pooling::Multicentre> centres_for(Call& call,
                                                        const cohort::Progress& progress) {
  return call.session.kept<pooling::Multicentre>(recipe_key(call.request), [&] {
    const auto study = study_for(call);
    if (study->prepared.plan.centre.empty())
      throw OptionError("validate.centre", "must name the column of centres");
    return pooling::centres_in_table(study->prepared, protocol_for(call, *study), progress);
  });
}

validation::Recalibration recalibration_asked(Call& call, const std::string& parent) {
  const auto& request = call.request;
  validation::Recalibration asked{
      static_cast<validation::Refit>(request["method"].one_of({"intercept", "slope"})),
      request["id"].text_or(""), std::string(text::trimmed(request["name"].text_or(""))),
      request["synthetic"].flag(), request["date"].text_or("")};
  if (!asked.id.empty()) return asked;
  const auto place = scoring::slug_of(request["centre"].text_or(""));
  auto stem = scoring::slug_of(asked.name);
  if (stem.empty()) stem = text::concat({parent, "-", place.empty() ? "local" : place});
  const auto is_taken = [&](const std::string& id) {
    return id == parent || std::ranges::contains(call.session.added_models(), id) ||
           !call.session.engine().library().model_source(id).empty();
  };
  asked.id = stem;
  for (std::size_t number = 2; is_taken(asked.id); ++number)
    asked.id = text::concat({stem, "-", cohort::whole(number)});
  return asked;
}

}  // namespace gynrisk::workbench
