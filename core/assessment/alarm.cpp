#include "assessment/alarm.hpp"

#include "assessment/placeholders.hpp"
#include "text/strings.hpp"

namespace gynrisk::assessment {

using text::concat;

std::optional<Alarm> alarm_in(const Pathway& safeguards, const scoring::Scores& scores,
                              std::size_t row, scoring::Possibilities* beyond) {
  std::optional<Alarm> possible;
  for (const Rule& rule : safeguards.rules) {
    if (rule.action < Action::review || (possible && rule.action < possible->rule->action)) break;
    if (beyond != nullptr ? !beyond->can_be(rule.when, scoring::not_yes)
                          : scores.holds(rule.when, row))
      return Alarm{&rule, true};
    if (!possible && beyond != nullptr && beyond->can_be(rule.when, scoring::yes))
      possible = {&rule, false};
  }
  return possible;
}

std::optional<scoring::Safeguard> safeguard_for(const Pathway& safeguards,
                                                const findings::Examination& examination) {
  auto beyond = scoring::beyond_limits(safeguards.model, examination);
  const auto alarm = alarm_in(safeguards, {safeguards.model, examination.resolved()}, 0,
                              beyond ? &*beyond : nullptr);
  if (!alarm) return std::nullopt;
  const Rule& rule = *alarm->rule;
  const auto words = alarm->certain
                         ? concat({rule.title, ". ", filled_in(rule.because, examination)})
                         : concat({"The exact values may call for more: ", rule.title, "."});
  return scoring::Safeguard{rule.action, alarm->certain, words, rule.basis};
}

void outrank(const std::optional<scoring::Safeguard>& safeguard, scoring::Result& result) {
  result.safeguard = safeguard;
  if (!safeguard || result.level() >= scoring::Level::intermediate) return;
  if (result.status != scoring::Status::ok && !result.range) return;
  if (result.advice != nullptr && result.advice->action >= safeguard->action) return;
  result.outranked = true;
  result.advice = nullptr;
  std::erase_if(result.notes, [](const scoring::Note* note) { return note->reassuring; });
}

}  // namespace gynrisk::assessment
