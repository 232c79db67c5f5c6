#include "studies/network/safeguards.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "bayes/reasoning/d_separation.hpp"
#include "text/strings.hpp"

namespace gynrisk::network_study {
namespace {

using text::Json;

/// `is_mistimed` as a model file's formula.
constexpr std::string_view mistimed = "hours_between < 48 or hours_between > 56";

bool observes_any(const NetworkModel& model, std::initializer_list<std::string_view> findings) {
  return std::ranges::any_of(
      model.nodes, [&](const auto& node) { return std::ranges::contains(findings, node.finding); });
}

/// A condition that is "no" for every value of the finding, and is missing while that is.
std::string contradiction_in(const findings::Catalogue& catalogue, std::size_t finding) {
  const std::string& id = catalogue[finding].id;
  expression::Program scratch;
  const auto term = catalogue.input(finding, scratch);
  if (term.type != expression::Type::choice) return text::concat({id, " != ", id});
  // A formula can only compare a choice with an option, and cannot spell one with an apostrophe.
  for (const auto& option : term.options) {
    if (!option.contains('\''))
      return text::concat({id, " == '", option, "' and ", id, " != '", option, "'"});
  }
  return text::concat({"not recorded(", id, ") and missing"});
}

/// A condition that is "no" once any finding that bears on the target is known, and is missing
/// until then. Empty if no finding does.
std::string nothing_known(const NetworkModel& model, const findings::Catalogue& catalogue) {
  const std::vector<std::optional<std::size_t>> no_evidence(model.nodes.size());
  const auto separated = bayes::d_separated(model.network(), model.target, no_evidence);
  std::string formula;
  for (std::size_t at = 0; at < model.nodes.size(); ++at) {
    const auto finding = catalogue.find(model.nodes[at].finding);
    if (at == model.target || !finding || std::ranges::binary_search(separated, at)) continue;
    formula +=
        text::concat({formula.empty() ? "" : " and ", contradiction_in(catalogue, *finding)});
  }
  return formula;
}

}  // namespace

bool observes_second_sample(const NetworkModel& model) {
  return observes_any(model, {"hcg_ratio", "hcg_48h", "progesterone_48h"});
}

bool is_mistimed(double hours_between) { return hours_between < 48 || hours_between > 56; }

bool is_hindsight(std::string_view finding) {
  constexpr auto later =
      std::to_array<std::string_view>({"later_sample", "hcg_previous", "hcg_peak", "hcg_later",
                                       "episode_outcome", "negative_test"});
  return std::ranges::contains(later, finding);
}

Json with_safeguards(const text::JsonCursor& exclusions, const NetworkModel& model,
                     const findings::Catalogue& catalogue) {
  Json all = Json::list(exclusions.items(), text::copy_of);
  if (observes_second_sample(model)) {
    all.push(Json()
                 .set("when", mistimed)
                 .set("asked", true)
                 .set("title", "The samples are mistimed")
                 .set("level", "intermediate")
                 .set("text",
                      "The samples are not 48 to 56 hours apart, so the network does not apply and "
                      "nothing is extrapolated. No result excludes an ectopic pregnancy."));
  }
  if (const auto formula = nothing_known(model, catalogue); !formula.empty()) {
    all.push(Json()
                 .set("when", formula)
                 .set("required", true)
                 .set("text", "There is no result until a finding that bears on it is known."));
  }
  return all;
}

Json without_safeguards(const text::JsonCursor& exclusions, const NetworkModel& model,
                        const findings::Catalogue& catalogue) {
  const auto formula = nothing_known(model, catalogue);
  Json own;
  for (const auto& exclusion : exclusions.items()) {
    const auto when = exclusion["when"].text_or("");
    const bool is_timing =
        when == mistimed && !exclusion["required"].flag() && observes_second_sample(model);
    if (!is_timing && when != formula) own.push(text::copy_of(exclusion));
  }
  return own;
}

std::vector<std::string> safety_notes(const NetworkModel& model) {
  const bool in_early_pregnancy =
      model.question == "pul" || observes_second_sample(model) ||
      observes_any(model, {"hcg_0h", "progesterone_0h", "gestation_days", "red_flags"});
  if (!in_early_pregnancy) return {};
  std::vector<std::string> notes{"No result excludes an ectopic pregnancy.",
                                 "Symptoms outrank every number."};
  if (observes_second_sample(model))
    notes.emplace_back("Unless their times are given, the samples are taken to be 48 hours apart.");
  return notes;
}

}  // namespace gynrisk::network_study
