#include "assessment/answers.hpp"

#include <algorithm>
#include <utility>

#include "assessment/alarm.hpp"
#include "assessment/unit_threshold.hpp"

namespace gynrisk::assessment {
namespace {

using findings::Entry;
using findings::Examination;
using findings::Problem;
using scoring::Level;
using scoring::Model;
using scoring::Ranges;
using scoring::Result;
using scoring::Status;

/// Each model reads the entries that its catalogue knows, and those that no catalogue does.
const Examination& examine(Examinations& made, const Model& model, Models models,
                           const std::vector<Entry>& given, double now) {
  for (const auto& examination : made) {
    if (&examination->catalogue() == model.catalogue.get()) return *examination;
  }
  auto entries = given;
  std::erase_if(entries, [&](const Entry& entry) {
    const auto knows = [&](const Model* other) {
      return other->catalogue->find_entry(entry.id).has_value();
    };
    return !knows(&model) && std::ranges::any_of(models, knows);
  });
  return *made.emplace_back(std::make_unique<Examination>(*model.catalogue, entries, now));
}

/// Hides the verdict while a number is being typed: "15" on the way to "1500" must not flash a
/// verdict or an error. An emergency still shows.
void withhold_verdict(Answer& answer, const std::string& unfinished) {
  Result& full = answer.result;
  if (full.level() == Level::urgent) return;
  const auto names_it = [&](const Problem& problem) {
    return std::ranges::contains(problem.findings, unfinished);
  };
  const auto stands_anyway = [&](const Problem& problem) {
    return problem.severity != findings::Severity::warning && !names_it(problem);
  };
  const bool any_names_it = std::erase_if(full.problems, names_it) > 0;
  if (!any_names_it && std::ranges::any_of(full.problems, stands_anyway)) return;
  answer.unfinished = true;
  full = {.model = full.model,
          .status = Status::incomplete,
          .risk = full.risk,
          .score = full.score,
          .shares = std::move(full.shares),
          .thresholds = std::move(full.thresholds),
          .missing = std::move(full.missing)};
}

/// The worrying result, if any, that is the same with and without the number being typed. It stays
/// visible during typing.
std::optional<Result> standing_warning(const Answer& answer, const Examination& without_it) {
  if (answer.result.status != Status::incomplete) return std::nullopt;
  const Model& model = *answer.result.model;
  Result before = scoring::calculate(model, without_it, Ranges::worrying);
  if (before.level() < Level::intermediate ||
      before != scoring::calculate(model, *answer.examination, Ranges::worrying))
    return std::nullopt;
  return before;
}

}  // namespace

void add_answers(Sheet& sheet, const Panel& panel, const std::vector<Entry>& entries,
                 const Case& given) {
  const auto& unfinished = given.unfinished;
  auto finished = entries;
  std::erase_if(finished, [&](const Entry& entry) { return entry.id == unfinished; });
  Examinations others;
  const auto with_it = [&](const Model& model) -> const Examination& {
    return examine(sheet.examinations, model, panel.models, entries, given.now);
  };
  const auto without_it = [&](const Model& model) -> const Examination& {
    if (finished.size() == entries.size()) return with_it(model);
    return examine(others, model, panel.models, finished, given.now);
  };

  std::optional<scoring::Safeguard> safeguard;
  if (panel.question != nullptr) {
    const Pathway& safeguards = panel.question->safeguards;
    with_it(safeguards.model);
    safeguard = safeguard_for(safeguards, without_it(safeguards.model));
  }
  for (const Model* model : panel.unshown)
    sheet.unshown.push_back(scoring::calculate(*model, without_it(*model), Ranges::worrying));

  sheet.answers.reserve(panel.models.size());
  for (const Model* model : panel.models) {
    const Examination& examination = with_it(*model);
    const auto typing = model->catalogue->find(unfinished);
    const bool waits = typing && model->influences.contains(*typing);
    Answer& answer = sheet.answers.emplace_back(
        scoring::calculate(*model, examination, waits ? Ranges::none : Ranges::all), &examination);
    if (waits) {
      if (auto warning = standing_warning(answer, without_it(*model))) {
        answer.result = std::move(*warning);
      } else {
        withhold_verdict(answer, unfinished);
      }
    }
    if (panel.question != nullptr && unfinished != panel.question->unit_threshold)
      mark_unit_threshold(*panel.question, examination, answer.result);
    outrank(safeguard, answer.result);
  }
}

}  // namespace gynrisk::assessment
