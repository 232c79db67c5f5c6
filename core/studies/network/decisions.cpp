#include "studies/network/decisions.hpp"

#include <algorithm>
#include <utility>

namespace gynrisk::network_study {
namespace {

bool has_performance(const Decision& decision) {
  return decision.performance.text() != text::Json().text();
}

/// Removes and returns the latest of the target's earlier decisions that is `wanted`.
std::optional<EarlierDecision> take_back(NetworkModel& model, auto wanted) {
  auto& earlier = model.nodes[model.target].earlier_decisions;
  const auto found = std::find_if(earlier.rbegin(), earlier.rend(), wanted);
  if (found == earlier.rend()) return std::nullopt;
  EarlierDecision decision = std::move(*found);
  earlier.erase(std::next(found).base());
  return decision;
}

void set_aside(NetworkModel& model) {
  model.nodes[model.target].earlier_decisions.push_back({model.decision, model.event});
}

}  // namespace

void choose_event(NetworkModel& model, std::size_t target, std::optional<std::size_t> state) {
  if (target == model.target && state.value_or(model.event) == model.event) return;
  const auto& left = model.decision;
  const bool has_others = !model.nodes[model.target].earlier_decisions.empty();
  if (has_others || left.threshold || has_performance(left) || !left.event_text.empty())
    set_aside(model);
  model.target = target;
  const auto earlier =
      take_back(model, [&](const auto& one) { return one.state == state.value_or(one.state); });
  model.event = earlier ? earlier->state : state.value_or(0);
  model.decision = earlier ? static_cast<const Decision&>(*earlier) : Decision();
}

void choose_threshold(NetworkModel& model, std::optional<double> threshold) {
  if (has_performance(model.decision)) set_aside(model);
  const auto earlier = take_back(model, [&](const auto& one) {
    return one.state == model.event && one.threshold == threshold;
  });
  model.decision.threshold = threshold;
  model.decision.performance = earlier ? earlier->performance : text::Json();
}

void follow_states(NetworkModel& model, std::size_t node,
                   std::span<const std::optional<std::size_t>> origins) {
  const auto new_position = [&](std::size_t state) -> std::size_t {
    return std::ranges::find(origins, std::optional(state)) - origins.begin();
  };
  auto& earlier = model.nodes[node].earlier_decisions;
  for (auto& one : earlier) one.state = new_position(one.state);
  std::erase_if(earlier, [&](const auto& one) { return one.state == origins.size(); });
  if (node != model.target) return;
  model.event = new_position(model.event);
  if (model.event < origins.size()) return;
  model.event = 0;
  model.decision = {};
}

}  // namespace gynrisk::network_study
