#include "studies/pooling/summarising.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "studies/pooling/disclosure.hpp"
#include "studies/validation/groups.hpp"
#include "studies/validation/performance.hpp"
#include "studies/validation/recalibration.hpp"

namespace gynrisk::pooling {
namespace {

using validation::Evaluated;
using validation::Rule;
using validation::Sample;

/// The same in every centre, since they follow from the protocol alone. The first is the main one.
struct CutOffs {
  std::vector<CutOff> described;
  std::vector<Rule> rules;
};

CutOffs cut_offs_of(const cohort::Predictor& predictor, const cohort::PredictorChoice& choice,
                    double factor, std::span<const double> thresholds) {
  CutOffs all;
  const auto add = [&](CutOff described, std::optional<double> cut_off) {
    all.rules.push_back({described.basis, cut_off});
    all.described.push_back(std::move(described));
  };
  for (const double value : choice.cut_offs)
    add({Rule::Basis::chosen, value}, predictor.oriented(value / factor));
  if (!predictor.positive_bands.empty())
    add({Rule::Basis::published, predictor.positive_from, predictor.positive_bands}, std::nullopt);
  for (const double threshold : thresholds) {
    if (predictor.is_risk && !std::ranges::contains(all.described, threshold, &CutOff::value))
      add({Rule::Basis::threshold, threshold}, threshold);
    const auto deciding = predictor.is_risk
                              ? std::ranges::find(all.described, threshold, &CutOff::value)
                              : all.described.begin();
    if (deciding != all.described.end()) deciding->thresholds.push_back(threshold);
  }
  return all;
}

/// The inflation is Rubin's total variance of the count over the binomial one.
Positives positives_among(std::span<const double> counts, double patients) {
  const double mean = validation::mean_over(counts, std::identity{});
  const auto m = double(counts.size());
  const double within =
      validation::mean_over(counts, [&](double k) { return k * (patients - k) / patients; });
  const double squares =
      validation::mean_over(counts, [&](double k) { return (k - mean) * (k - mean); });
  const double inflation = m > 1 && within > 0 ? 1 + (m + 1) / (m - 1) * squares / within : 1;
  return {std::uint32_t(std::round(mean)), std::round(100 * inflation) / 100};
}

/// Without its interval, which the pool works out in the same way for every centre.
std::optional<stats::Estimate> bare(const std::optional<stats::Estimate>& estimate) {
  return estimate.transform(
      [](auto one) { return stats::Estimate{one.value, one.standard_error}; });
}

/// The outermost round risks with five patients at or beyond them.
std::optional<stats::Interval> range_of(const validation::Risks& risks) {
  std::optional<double> low;
  std::optional<double> high;
  for (const double round :
       {0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99}) {
    const auto at_most =
        std::ranges::count_if(risks.values, [&](double risk) { return risk <= round; });
    if (!low && at_most >= std::ptrdiff_t{least_count}) low = round;
    if (std::ssize(risks.values) - at_most >= std::ptrdiff_t{least_count}) high = round;
  }
  return low && high && *low < *high ? std::optional(stats::Interval{*low, *high}) : std::nullopt;
}

class Summariser {
 public:
  Summariser(const validation::Evaluation& evaluation, const ProtocolInTable& protocol,
             Audience audience)
      : study_(evaluation.study), protocol_(&protocol), leaves_(audience == Audience::coordinator) {
    for (const auto& name : protocol.protocol.subgroups)
      groups_.push_back(protocol.subgroups(*study_->cohort, name));
    predictors_ = evaluation.predictors;
    if (!leaves_) return;
    const auto rows = rows_without_small_differences(evaluation, groups_);
    for (std::size_t at = 0; at < rows.size(); ++at) predictors_[at] = predictors_[at].on(rows[at]);
  }

  [[nodiscard]] const std::vector<Evaluated>& predictors() const { return predictors_; }

  PredictorSummary summary_of(std::size_t position, const cohort::PredictorChoice& choice) {
    const auto& one = predictors_[position];
    const auto& predictor = *one.predictor;
    const auto place = predictor.column ? protocol_->place_of(*study_->cohort, choice.name)
                                        : ProtocolInTable::Place{};
    const auto [described, rules] =
        cut_offs_of(predictor, choice, place.factor, protocol_->protocol.thresholds);
    PredictorSummary made{.label = predictor.column ? choice.name : predictor.label,
                          .is_risk = predictor.is_risk,
                          .apparent = predictor.choice.apparent,
                          .cut_offs = described};
    if (place.finding) made.label = study_->cohort->built_in()[*place.finding].label;
    if (predictor.scored && !predictor.scored->probabilities.empty())
      made.outcomes_in_risk = validation::outcomes_in_risk(predictor);
    auto whole = measured(one, rules, &made);
    const auto ranking = first_with_ranking_of(position);
    if (leaves_) withhold_small_counts(whole, released_[ranking]);
    made.figures = whole.figures;
    if (made.figures.calibration_withheld) made.line = made.curve = std::nullopt;
    if (!made.line) made.range.reset();
    for (const auto& groups : groups_)
      made.subgroups.push_back(in_subgroups(one, std::span(rules).first(rules.empty() ? 0 : 1),
                                            groups, whole, ranking != position));
    return made;
  }

 private:
  /// A model and its recalibrated copy rank the patients alike.
  [[nodiscard]] std::size_t first_with_ranking_of(std::size_t position) const {
    const auto& own = predictors_[position].samples[0];
    const auto ranks_alike = [&](const Evaluated& other) {
      const auto& theirs = other.samples[0];
      if (!std::ranges::equal(own.rows, theirs.rows)) return false;
      return own.roc == nullptr || std::ranges::equal(own.roc->ranks(), theirs.roc->ranks());
    };
    return std::size_t(std::ranges::find_if(predictors_, ranks_alike) - predictors_.begin());
  }

  /// With `fits`, the line and the curve go there.
  Measured measured(const Evaluated& one, std::span<const Rule> rules,
                    PredictorSummary* fits) const {
    const auto all = one.outcomes();
    Figures figures{.patients = {all.non_events, all.events}, .auc = bare(validation::auc_of(one))};
    for (const auto& rule : rules) {
      ByOutcome<std::vector<double>> counts;
      for (const auto& sample : one.samples) {
        const auto table = two_by_two(sample, rule);
        counts[0].push_back(table.false_positives);
        counts[1].push_back(table.true_positives);
      }
      figures.positives.push_back(
          {positives_among(counts[0], all.non_events), positives_among(counts[1], all.events)});
    }
    if (!one.predictor->is_risk || study_->plan.case_control)
      return with_disclosure_facts(figures, one);

    const auto tables = one.each(validation::stated_risks);
    const auto found = validation::calibration_of(tables);
    if (found.observed_expected) {
      figures.expected = validation::mean_over(tables, [](auto& risks) {
        return std::accumulate(risks.values.begin(), risks.values.end(), 0.0);
      });
    }
    figures.observed_expected = bare(found.observed_expected);
    figures.in_the_large = bare(found.in_the_large);
    figures.slope = bare(found.slope);
    if (fits != nullptr && found.line) {
      fits->line = found.line;
      fits->range = range_of(tables[0]);
      // A fit may have one parameter for every three patients.
      const auto knots = protocol_->protocol.knots_as_log_odds();
      const auto splines = validation::spline_fits(tables, knots);
      if (!splines.empty() && tables[0].values.size() >= 3 * knots.size())
        fits->curve = stats::rubin(splines);
    }
    return with_disclosure_facts(figures, one);
  }

  [[nodiscard]] SubgroupFigures in_subgroups(const Evaluated& one, std::span<const Rule> rules,
                                             const cohort::Groups& groups, const Measured& whole,
                                             bool shares_ranking) const {
    SubgroupFigures made;
    if (groups.names.empty()) return made;
    std::vector<Measured> levels;
    for (const auto& rows : validation::rows_by_group(groups))
      levels.push_back(measured(one.on(rows), rules, nullptr));
    if (leaves_) withhold_in_subgroups(whole, levels, shares_ranking, made);
    for (std::size_t at = 0; !made.withheld && at < groups.names.size(); ++at) {
      const auto& figures = levels[at].figures;
      if (*figures.patients[0] + *figures.patients[1] > 0)
        made.levels.emplace_back(groups.names[at], figures);
    }
    return made;
  }

  const validation::PreparedValidation* study_;
  const ProtocolInTable* protocol_;
  bool leaves_;
  std::vector<cohort::Groups> groups_;
  std::vector<Evaluated> predictors_;
  /// By the first predictor with each ranking.
  std::map<std::size_t, Released> released_;
};

std::vector<std::string> cautions_to_pass_on(const validation::Evaluation& evaluation) {
  const auto& study = *evaluation.study;
  std::vector<std::string> codes;
  if (study.plan.case_control) {
    codes.emplace_back("case_control");
  } else if (std::ranges::contains(study.cautions, "maybe_case_control", &cohort::Caution::code)) {
    codes.emplace_back("maybe_case_control");
  }
  const auto loses_unevenly = [&](const Evaluated& one) {
    const auto used = one.outcomes();
    return cohort::uneven_loss(study.cohort->tally(), {used.non_events, used.events}, "")
        .has_value();
  };
  if (std::ranges::any_of(evaluation.predictors, loses_unevenly))
    codes.emplace_back("missing_with_outcome");
  return codes;
}

}  // namespace

Summarised summarise(const validation::Evaluation& evaluation, const ProtocolInTable& protocol,
                     Audience audience) {
  const auto& cohort = *evaluation.study->cohort;
  Summarised made;
  auto& summary = made.summary;
  summary.cautions = cautions_to_pass_on(evaluation);
  summary.patients = {cohort.tally().non_events, cohort.tally().events};
  if (evaluation.imputed) {
    const auto incomplete = evaluation.imputed->incomplete_rows();
    summary.incomplete = {incomplete.non_events, incomplete.events};
  }
  Summariser summariser(evaluation, protocol, audience);
  std::vector<ByOutcome<std::uint32_t>> used{{}};
  for (std::size_t next = 0; const auto& choice : protocol.protocol.predictors) {
    if (!protocol.has(cohort, choice)) {
      summary.predictors.push_back(
          {.label = choice.name,
           .subgroups = std::vector<SubgroupFigures>(protocol.protocol.subgroups.size())});
      made.trimmed_rows.push_back(0);
      continue;
    }
    const auto& one = summariser.predictors()[next];
    used.push_back({one.outcomes().non_events, one.outcomes().events});
    made.trimmed_rows.push_back(evaluation.predictors[next].rows().size() - one.rows().size());
    summary.predictors.push_back(summariser.summary_of(next++, choice));
    summary.predictors.back().trimmed = made.trimmed_rows.back() > 0;
  }
  if (audience == Audience::coordinator) withhold_totals(summary, used);
  return made;
}

Multicentre centres_in_table(const validation::PreparedValidation& study,
                             const ProtocolInTable& protocol, const cohort::Progress& progress) {
  const auto centres = validation::few_groups(*study.cohort, study.plan.centre);
  const auto rows = validation::rows_by_group(centres);
  auto plan = study.plan;
  plan.centre.clear();
  const auto quietly = [](double /*done*/) {};
  Multicentre made{protocol.protocol};
  for (std::size_t at = 0; at < centres.names.size(); ++at) {
    const auto own = validation::prepare_predictors(
        std::make_shared<const cohort::Cohort>(study.cohort->part(rows[at])), plan, study.models(),
        quietly);
    made.centres.push_back(
        summarise(validation::evaluate(own, {}, quietly), protocol, Audience::same_table).summary);
    made.centres.back().centre = centres.names[at];
    progress(double(at + 1) / double(centres.names.size()));
  }
  return made;
}

}  // namespace gynrisk::pooling
