#include "assessment/worst_mass.hpp"

#include <algorithm>
#include <utility>

namespace gynrisk::assessment {
namespace {

using scoring::Result;

/// The upper end of a result's number. One that is still unknown may be anything.
double upper_end(const Result& result) {
  if (result.range && result.range->measure) return result.range->measure->second;
  if (result.status == scoring::Status::incomplete) return HUGE_VAL;
  return result.risk.value_or(result.score.value_or(0));
}

/// Sort keys for masses with the same action. The keys after the lead model's number only make the
/// choice independent of the order in which the masses were entered.
std::vector<double> tie_breakers(const Question& question, const Sheet& sheet) {
  std::vector<double> keys;
  if (const Result* graded = sheet.result_of(question.grading)) {
    const auto* const first = graded->model->bands.data();
    std::vector possible{first, &graded->model->bands.back()};
    if (graded->band != nullptr) possible = {graded->band};
    if (graded->range) possible = graded->range->bands;
    keys = {static_cast<double>(possible.back() - first), static_cast<double>(possible[0] - first)};
  }
  if (sheet.lead) keys.push_back(upper_end(sheet.answers[*sheet.lead].result));
  for (const Answer& answer : sheet.answers) keys.push_back(upper_end(answer.result));
  for (const auto& column : sheet.examinations[0]->recorded())
    keys.push_back(expression::is_missing(column[0]) ? HUGE_VAL : column[0]);
  return keys;
}

}  // namespace

std::size_t worst_mass(const Question& question, std::span<const Sheet> sheets,
                       std::span<const Action> actions) {
  if (sheets.size() == 1) return 0;
  std::vector<std::pair<Action, std::vector<double>>> ranks;
  ranks.reserve(sheets.size());
  for (std::size_t mass = 0; mass < sheets.size(); ++mass) {
    ranks.emplace_back(actions.empty() ? Action::none : actions[mass],
                       tie_breakers(question, sheets[mass]));
  }
  return std::ranges::max_element(ranks) - ranks.begin();
}

}  // namespace gynrisk::assessment
