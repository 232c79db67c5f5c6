#include "assessment/panel.hpp"

#include <algorithm>

namespace gynrisk::assessment {

using findings::Entry;
using scoring::Model;

const Model* Panel::shown(std::string_view id) const {
  const auto found = std::ranges::find(models, id, &Model::id);
  return found == models.end() ? nullptr : *found;
}

std::vector<Question::Lead> Panel::leads() const {
  std::vector<Question::Lead> all;
  const auto add_usual = [&](bool first) {
    for (std::size_t at = 0; question != nullptr && at < question->leads.size(); ++at) {
      const auto& usual = question->leads[at];
      if (usual.first == first && shown(usual.model) != nullptr) all.push_back(usual);
    }
  };
  add_usual(true);
  if (lead != nullptr) all.push_back({lead->id});
  add_usual(false);
  const auto any = std::ranges::find(models, false, &Model::illustrative);
  if (all.empty() && any != models.end()) all.push_back({(*any)->id});
  return all;
}

void choose_grading(Panel& panel, const Case& given) {
  const auto& question = *panel.question;
  panel.grading = panel.shown(question.grading);
  const auto unshown = std::ranges::find(panel.unshown, question.grading, &Model::id);
  if (unshown == panel.unshown.end()) return;

  const auto is_only_its = [&](const Entry& entry) {
    const auto reads = [&](const Model* model) {
      const auto finding = model->catalogue->find(entry.id);
      return finding && (*model->catalogue)[*finding].of_mass &&
             model->influences.contains(*finding);
    };
    return !entry.is_blank() && reads(*unshown) && std::ranges::none_of(panel.models, reads);
  };
  const auto describes = [&](const auto& entries) {
    return std::ranges::any_of(entries, is_only_its);
  };
  if (describes(given.woman) || std::ranges::any_of(given.masses, describes))
    panel.grading = *unshown;
}

}  // namespace gynrisk::assessment
