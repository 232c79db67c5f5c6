#include <algorithm>
#include <cmath>
#include <utility>

#include "cohort/fingerprint.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::validation {
namespace {

using cohort::whole;
using text::concat;
using text::Json;

/// The usual least number of each outcome for an external validation.
constexpr std::uint32_t enough = 100;

/// Things to be said, each once, with the predictors of which it is true.
struct Warnings {
  std::vector<cohort::Caution> all;

  void add(cohort::Caution caution, const Predictor& about) {
    auto known = std::ranges::find(all, caution.message, &cohort::Caution::message);
    if (known == all.end()) known = all.insert(known, std::move(caution));
    known->predictors.push_back(about.label);
  }
};

std::string why_apparent(double share_fitted) {
  if (share_fitted == 0 || share_fitted > 0.9) {
    return "It was fitted to these rows, so its performance is apparent: expect it to be worse in "
           "new patients.";
  }
  return concat({"It was fitted to about ", text::plain(10 * std::round(10 * share_fitted)),
                 "% of these rows, so its performance is partly apparent: expect it to be worse in "
                 "new patients."});
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long sentences take two lines
void of_predictor(const Evaluated& one, const cohort::Tally& all, Warnings& said) {
  const auto& predictor = *one.predictor;
  const auto say = [&](const char* code, std::initializer_list<std::string_view> parts) {
    said.add({code, concat(parts)}, predictor);
  };
  if (!one.has_curve()) {
    say("no_result", {"There is no result in rows of both outcomes, so nothing can be judged."});
    return;
  }
  const auto used = one.outcomes();
  if (std::min(used.events, used.non_events) < enough) {
    say("few_events",
        {"Only ", whole(used.events), " rows with the event and ", whole(used.non_events),
         " without were used. A validation needs about 100 of each: read the intervals, not the "
         "estimates."});
  }
  if (auto uneven = cohort::uneven_loss(all, {.non_events = used.non_events, .events = used.events},
                                        "no result"))
    said.add(std::move(*uneven), predictor);
  if (const auto faulty = predictor.faulty; faulty > 0) {
    say("faulty_values",
        {"Unreadable or contradictory values leave ", whole(faulty), faulty == 1 ? " row" : " rows",
         " without a result. The data-quality table gives the columns."});
  }
  if (one.samples[0].roc->auc() < 0.5)
    say("reversed",
        {"The AUC is under 0.5. The event or the direction may be reversed; neither was changed."});
  if (predictor.without_number > 0) {
    say("without_number",
        {whole(predictor.without_number), predictor.without_number == 1 ? " row is" : " rows are",
         " called low risk without a number. Such rows rank lowest and are never treated in the "
         "decision curve; calibration and the Brier score are of the other rows."});
  }
  if (predictor.choice.apparent) say("apparent", {why_apparent(predictor.share_fitted)});
  if (!predictor.scored) return;
  const auto& model = *predictor.scored->model;
  if (!predictor.choice.apparent &&
      cohort::rests_on_summaries(
          text::Document(model.source, "invalid_model").root()["provenance"])) {
    say("maybe_apparent",
        {"It was recalibrated on centres’ summaries, which do not say who their patients were. If "
         "these rows include any of them, its calibration is partly apparent: validate it on later "
         "patients alone, or mark it as fitted to these rows."});
  }
  const auto unbanded = std::ranges::count_if(predictor.rows, [&](auto row) {
    return predictor.scored->bands[row] == cohort::Scored::no_band;
  });
  if (!predictor.calls.empty() && unbanded > 0) {
    say("no_category", {whole(unbanded),
                        " results have a number but no category, for want of a finding such as the "
                        "assay. They are counted as inconclusive; if it is the same for all, set "
                        "it for every row."});
  }
  if (model.illustrative)
    say("illustrative", {"This model is an illustration, and was not fitted to patients."});
  if (model.risk && !predictor.is_risk)
    say("post_test_only", {"Its risk is only a post-test probability, so its score is judged and "
                           "it is not calibrated."});
}

void of_imputation(const Evaluation& evaluation, std::vector<cohort::Caution>& said) {
  if (!evaluation.imputed) {
    said.push_back({"nothing_to_impute",
                    "No blank cell could be imputed, so none was. A column "
                    "needs five values to impute from."});
    return;
  }
  const auto all = evaluation.study->cohort->tally();
  const auto lost = evaluation.imputed->incomplete_rows();
  const auto asked = evaluation.study->plan.imputations;
  if (const auto least = least_imputations(lost, all); asked < least) {
    said.push_back({"few_imputations", concat({"With only ", whole(asked),
                                               " imputations the result depends on the "
                                               "seed. Use at least ",
                                               whole(least), "."})});
  }
  if (cohort::uneven_loss(all, {all.non_events - lost.non_events, all.events - lost.events}, "")) {
    said.push_back(
        {"imputed_with_outcome",
         concat({"Values were imputed in ", whole(lost.events), " of ", whole(all.events),
                 " rows with the event, against ", whole(lost.non_events), " of ",
                 whole(all.non_events),
                 " without. Imputation takes them to be like the recorded values of similar "
                 "patients. Read the not-at-random analysis for what follows if they are not."})});
  }
}
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace

Json warnings(const Evaluation& evaluation) {
  const auto& study = *evaluation.study;
  Warnings said{study.cautions};
  if (study.plan.imputations > 0) of_imputation(evaluation, said.all);
  if (study.plan.case_control) {
    std::erase_if(said.all, [](const auto& one) { return one.code == "maybe_case_control"; });
    said.all.push_back(
        {"case_control",
         "This is a case-control sample: the share of events was set by the study's design, so "
         "calibration, decision curves, accuracy and predictive values mean nothing and are left "
         "out. The AUC, sensitivity, specificity and likelihood ratios stand."});
  }
  const auto all = study.cohort->tally();
  for (const auto& one : evaluation.predictors) of_predictor(one, all, said);
  return json_of(said.all);
}

}  // namespace gynrisk::validation
