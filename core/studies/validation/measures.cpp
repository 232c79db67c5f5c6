#include "studies/validation/measures.hpp"

#include <algorithm>
#include <cmath>

#include "stats/proportion.hpp"

namespace gynrisk::validation {
namespace {

using stats::Estimate;
using stats::TwoByTwo;

struct Share {
  std::uint32_t count;
  std::uint32_t others;

  [[nodiscard]] double total() const { return double(count) + others; }
  bool operator==(const Share&) const = default;
};

std::size_t rows_in(const TwoByTwo& table) {
  return table.true_positives + table.false_positives + table.false_negatives +
         table.true_negatives;
}

std::optional<Estimate> pooled_share(std::span<const TwoByTwo> tables, auto share_of) {
  const Share first = share_of(tables[0]);
  if (std::ranges::all_of(tables, [&](auto& table) { return share_of(table) == first; }))
    return stats::proportion(first.count, first.count + first.others);
  return pooled(tables, stats::Scale::logit, rows_in(tables[0]), [&](auto& table) {
    const Share share = share_of(table);
    const double p = share.count / share.total();
    return std::isnan(p) ? std::nullopt
                         : std::optional(Estimate{p, std::sqrt(p * (1 - p) / share.total())});
  });
}

/// With the variance of stats::diagnostic_accuracy.
std::optional<Estimate> likelihood_ratio(Share events, Share others) {
  if (others.count == 0 || events.total() == 0) return std::nullopt;
  if (events.count == 0) return Estimate{0, 0.0};
  const double ratio = (events.count / events.total()) / (others.count / others.total());
  return Estimate{ratio, ratio * std::sqrt(1.0 / events.count - 1 / events.total() +
                                           1.0 / others.count - 1 / others.total())};
}

stats::DiagnosticAccuracy pooled_over_tables(std::span<const TwoByTwo> tables) {
  const auto found = [](const TwoByTwo& t) { return Share{t.true_positives, t.false_negatives}; };
  const auto missed = [](const TwoByTwo& t) { return Share{t.false_negatives, t.true_positives}; };
  const auto alarmed = [](const TwoByTwo& t) { return Share{t.false_positives, t.true_negatives}; };
  const auto cleared = [](const TwoByTwo& t) { return Share{t.true_negatives, t.false_positives}; };
  const auto ratio = [&](auto of_events, auto of_others) {
    return pooled(tables, stats::Scale::log, rows_in(tables[0]),
                  [&](auto& t) { return likelihood_ratio(of_events(t), of_others(t)); });
  };
  return {.sensitivity = pooled_share(tables, found),
          .specificity = pooled_share(tables, cleared),
          .accuracy = pooled_share(tables,
                                   [](auto& t) {
                                     return Share{t.true_positives + t.true_negatives,
                                                  t.false_positives + t.false_negatives};
                                   }),
          .prevalence = pooled_share(tables,
                                     [](auto& t) {
                                       return Share{t.true_positives + t.false_negatives,
                                                    t.false_positives + t.true_negatives};
                                     }),
          .positive_predictive_value = pooled_share(
              tables, [](auto& t) { return Share{t.true_positives, t.false_positives}; }),
          .negative_predictive_value = pooled_share(
              tables, [](auto& t) { return Share{t.true_negatives, t.false_negatives}; }),
          .positive_likelihood_ratio = ratio(found, alarmed),
          .negative_likelihood_ratio = ratio(missed, cleared)};
}

}  // namespace

Measures measures_of(const ValidationOptions& plan, std::span<const TwoByTwo> tables) {
  const bool alike = std::ranges::count(tables, tables[0]) == std::ssize(tables);
  auto found = alike ? stats::diagnostic_accuracy(tables[0]) : pooled_over_tables(tables);
  auto pre_test = plan.prevalence;
  if (plan.case_control) {
    found.accuracy = found.positive_predictive_value = found.negative_predictive_value = {};
  } else if (!pre_test && found.sensitivity && found.specificity) {
    pre_test = found.prevalence->value;
  }
  const auto after = [&](const std::optional<Estimate>& ratio) {
    return pre_test && ratio ? std::optional(stats::post_test_probability(*pre_test, *ratio))
                             : std::nullopt;
  };
  const auto mean = [&](std::uint32_t TwoByTwo::* cell) {
    return mean_over(tables, [&](auto& table) { return table.*cell; });
  };
  return {{mean(&TwoByTwo::true_positives), mean(&TwoByTwo::false_positives),
           mean(&TwoByTwo::false_negatives), mean(&TwoByTwo::true_negatives)},
          {found.sensitivity, found.specificity, found.accuracy, found.positive_predictive_value,
           found.negative_predictive_value, found.positive_likelihood_ratio,
           found.negative_likelihood_ratio, after(found.positive_likelihood_ratio),
           after(found.negative_likelihood_ratio)},
          pre_test};
}

}  // namespace gynrisk::validation
