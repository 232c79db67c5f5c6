#include "studies/validation/sample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "threshold.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Call;

struct SampleStorage {
  std::vector<std::uint32_t> rows;
  std::vector<std::uint8_t> outcomes;
  std::vector<double> scores;
  std::vector<Call> calls;
  std::optional<stats::Roc> roc;
  /// Keeps the sample's `scored` alive.
  std::shared_ptr<const void> parent;
};

Sample copied_part(const Sample& whole, std::span<const std::uint32_t> rows) {
  const auto own = std::make_shared<SampleStorage>();
  own->parent = whole.storage;
  own->rows.reserve(rows.size());
  own->outcomes.reserve(rows.size());
  own->scores.reserve(rows.size());
  std::size_t at = 0;
  for (const auto row : rows) {
    while (at < whole.rows.size() && whole.rows[at] < row) ++at;
    if (at == whole.rows.size() || whole.rows[at] != row) continue;
    own->rows.push_back(row);
    own->outcomes.push_back(whole.outcomes[at]);
    own->scores.push_back(whole.scores[at]);
    if (!whole.calls.empty()) own->calls.push_back(whole.calls[at]);
  }
  own->roc = cohort::roc_if_possible(own->scores, own->outcomes);
  return {
      own->rows,    own->outcomes,      own->scores, own->calls, own->roc ? &*own->roc : nullptr,
      whole.scored, whole.has_unstated, own};
}

/// A cut-off that was typed or published is compared after rounding; a score in the data is not.
double least_positive_score(const Sample& sample, const Rule& rule) {
  if (rule.basis == Rule::Basis::youden || rule.basis == Rule::Basis::observed)
    return *rule.cut_off;
  const double edge = round_for_threshold(*rule.cut_off);
  if (sample.roc != nullptr) {
    const auto scores = sample.roc->scores();
    const auto first = std::ranges::lower_bound(scores, edge, {}, round_for_threshold);
    return first == scores.end() ? HUGE_VAL : *first;
  }
  double least = HUGE_VAL;
  for (const double score : sample.scores) {
    if (score < least && round_for_threshold(score) >= edge) least = score;
  }
  return least;
}

}  // namespace

Sample sample_of(const cohort::Predictor& predictor) {
  return {predictor.rows,
          predictor.outcomes,
          predictor.scores,
          predictor.calls,
          predictor.roc ? &*predictor.roc : nullptr,
          predictor.scored ? &*predictor.scored : nullptr,
          predictor.without_number > 0};
}

Sample part_of(const Sample& sample, std::span<const std::uint32_t> rows) {
  return std::ranges::equal(rows, sample.rows) ? sample : copied_part(sample, rows);
}

Sample owned_part_of(cohort::Predictor predictor, std::span<const std::uint32_t> rows) {
  if (predictor.scored && predictor.without_number == 0 && predictor.scored->probabilities.empty())
    predictor.scored.reset();
  predictor.readings = {};
  const auto kept = std::make_shared<const cohort::Predictor>(std::move(predictor));
  auto whole = sample_of(*kept);
  whole.storage = kept;
  return part_of(whole, rows);
}

std::string_view name_of(Rule::Basis basis) {
  constexpr std::array names{"published", "conclusive", "chosen", "clinical",
                             "threshold", "youden",     ""};
  return names[std::to_underlying(basis)];
}

std::vector<std::uint8_t> positives(const Sample& sample, const Rule& rule) {
  std::vector<std::uint8_t> all(sample.rows.size());
  if (rule.cut_off) {
    const double least = least_positive_score(sample, rule);
    std::ranges::transform(sample.scores, all.begin(),
                           [&](double score) { return score >= least; });
  } else {
    std::ranges::transform(sample.calls, all.begin(),
                           [](Call call) { return call != Call::negative; });
  }
  return all;
}

stats::TwoByTwo two_by_two(const Sample& sample, const Rule& rule) {
  if (rule.cut_off && sample.roc != nullptr) {
    const auto& roc = *sample.roc;
    const auto first = std::ranges::lower_bound(roc.scores(), least_positive_score(sample, rule));
    const auto negative = roc.below(first - roc.scores().begin());
    return {roc.total().events - negative.events, roc.total().non_events - negative.non_events,
            negative.events, negative.non_events};
  }
  const auto positive = positives(sample, rule);
  std::array<std::uint32_t, 4> cells{};
  for (std::size_t at = 0; at < positive.size(); ++at) {
    if (rule.basis != Rule::Basis::conclusive || sample.calls[at] != Call::inconclusive)
      ++cells[2 * positive[at] + sample.outcomes[at]];
  }
  return {cells[3], cells[2], cells[1], cells[0]};
}

}  // namespace gynrisk::validation
