#pragma once

#include <optional>
#include <vector>

#include "stats/regression/procedure.hpp"
#include "studies/regression/fit.hpp"

// A fit over a sample's completed tables. With more than one, the plan must select nothing, so that
// every table's fit has the same terms.
namespace gynrisk::regression_study {

/// `fit` to every row of each table, pooled by Rubin's rules. Its design and log odds are the first
/// table's.
Fitted fit_pooled(const Sample& sample, const DevelopmentOptions& plan, const Variant& variant,
                  stats::Random& random, HeadStart start = {});

/// For each completed table, the log odds of its rows under a model of every candidate.
std::vector<std::vector<double>> log_odds_by_table(const Sample& sample, const Variant& variant,
                                                   stats::Values coefficients);

/// The mean over the tables.
stats::Performance apparent_performance(const Sample& sample, const Variant& variant,
                                        const Fitted& fitted);

/// Multiplies the slopes by the factor, or without one by the shortcut (LR - P) / LR, and fits the
/// intercept again. A factor above 1 counts as 1. Throws Error `too_few_events` unless it is above
/// 0. It returns the a of a + factor x (the log odds before).
double shrink(const Sample& sample, const Variant& variant, std::optional<double> factor,
              Fitted& fitted);

}  // namespace gynrisk::regression_study
