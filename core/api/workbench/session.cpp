#include "api/workbench/session.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "api/calculator/reply.hpp"
#include "api/options.hpp"
#include "api/workbench/known_answers.hpp"
#include "catalogue/files.hpp"
#include "radiomics/features/extraction.hpp"
#include "studies/validation/study.hpp"
#include "text/strings.hpp"

namespace gynrisk::workbench {
namespace {

using text::Json;
using text::JsonCursor;

/// The headers that name a radiomic feature of either set, or the second reader's value of one.
std::vector<std::string> features_among(const cohort::Table& table) {
  static const auto known = [] {
    std::set<std::string> names;
    for (const auto* const preset : {"li-2d", "ibsi-none"}) {
      for (const auto& name : radiomics::feature_names(radiomics::preset(preset)))
        names.insert({name, name + "_reader2"});
    }
    return names;
  }();
  std::vector<std::string> found;
  for (const auto& header : table.headers()) {
    if (known.contains(header)) found.push_back(header);
  }
  return found;
}

const Operation* find_operation(std::string_view name) {
  for (const auto area : {
           network_operations(),
           definition_operations(),
           sheet_operations(),
           xlsx_operations(),
           table_operations(),
           join_operations(),
           scan_operations(),
           mask_operations(),
           region_operations(),
           radiomics_operations(),
           validation_operations(),
           imputation_operations(),
           pooling_operations(),
           size_operations(),
           study_operations(),
       }) {
    const auto found = std::ranges::find(area, name, &Operation::name);
    if (found != area.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

std::size_t position(const JsonCursor& place) {
  const double value = place.number();
  if (value != std::floor(value) || value < 0 || value > 2e9)
    place.refuse("must be a whole number from 0 to 2000000000");
  return static_cast<std::size_t>(value);
}

std::string Session::respond(std::string_view operation, std::string_view request,
                             std::string_view input, std::string& output,
                             const cohort::Progress& progress) {
  output.clear();
  if (operation == "start")
    return calculator::reply_with([&] { return check_known_answers(engine_); });
  if (operation == "model.add") {
    return calculator::reply_with([&] {
      forget_results();
      const auto& id = engine_.add_model(input).id;
      const bool built_in = !engine_.library().model_source(id).empty();
      if (!built_in && !std::ranges::contains(added_, id)) added_.push_back(id);
      return Json(id);
    });
  }
  const auto* const found = find_operation(operation);
  if (found == nullptr) return engine_.respond(operation, request);
  // `reply_with` would keep only the code and the message of an option's refusal.
  Json refusal;
  auto reply = calculator::reply_with([&]() -> Json {
    try {
      const auto completed =
          api::completed_request(operation, text::Document(request, "invalid_recipe").root());
      const text::Document document(completed.text(), "invalid_recipe");
      Call call{*this, document.root(), input, output, progress};
      return found->perform(call);
    } catch (const OptionError& error) {
      refusal.set("error", Json()
                               .set("code", error.code())
                               .set("message", api::labelled_message(operation, error))
                               .set("option", error.option())
                               .set("rule", error.rule()));
      return {};
    }
  });
  return refusal.text() == "null" ? std::move(reply) : std::string(refusal.text());
}

std::shared_ptr<const cohort::Table> Session::table(const JsonCursor& request) const {
  const auto found = tables.find(position(request["table"]));
  if (found == tables.end()) throw Error("closed", "The table has been closed.");
  return found->second;
}

std::shared_ptr<const cohort::Cohort> Session::cohort(const JsonCursor& request) {
  const auto open = table(request);
  const JsonCursor recipe = request["recipe"];
  const auto key = request["table"].json() + "," + cohort::key_of_choices(recipe);
  return kept<cohort::Cohort>(key, [&] {
    auto choices = cohort::read_choices(recipe);
    choices.features = features_among(*open);
    return cohort::Cohort(open, std::move(choices), engine_.library().catalogue);
  });
}

std::string recipe_key(const JsonCursor& request) {
  return request["table"].json() + request["recipe"].json();
}

std::vector<const scoring::Model*> all_models(Session& session) {
  std::vector<const scoring::Model*> models;
  for (const auto& file : catalogue::models()) models.push_back(&session.engine().model(file.id));
  for (const auto& id : session.added_models()) models.push_back(&session.engine().model(id));
  return models;
}

void require_known_findings(Session& session, const cohort::Cohort& cohort) {
  // A recipe may match columns for a model that is added, but not chosen this time.
  for (const auto& id : session.added_models())
    cohort.recorded(session.engine().model(id).catalogue);
  cohort.require_known_findings();
}

ChosenModels chosen_models(Session& session, const JsonCursor& request) {
  const auto cohort = session.cohort(request);
  const auto predictors = validation::read_predictors(request["recipe"]);
  require_known_findings(session, *cohort);
  if (predictors.empty()) return usual_models(*cohort, all_models(session));
  ChosenModels chosen;
  for (const auto& choice : predictors) {
    if (choice.kind == cohort::PredictorChoice::Kind::model)
      chosen.models.push_back(&session.engine().model(choice.name));
  }
  return chosen;
}

}  // namespace gynrisk::workbench
