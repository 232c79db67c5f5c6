#include <algorithm>

#include "studies/pooling/pool.hpp"
#include "text/strings.hpp"

namespace gynrisk::pooling {
namespace {

/// Things to be said of some centres, each once, with the predictors of which it is true.
class CentreCautions {
 public:
  explicit CentreCautions(const Multicentre& study) : study_(&study) {}

  void say(const char* code, std::string message) { all_.push_back({code, std::move(message)}); }

  /// The centres' names go between the two parts of the message.
  void of_centres(const char* code, std::string_view before, std::string_view after, auto holds,
                  const std::string& predictor = {}) {
    std::vector<std::string> names;
    for (const auto& centre : study_->centres) {
      if (holds(centre)) names.push_back(text::in_quotes(centre.centre));
    }
    if (names.empty()) return;
    const auto message = text::concat({before, text::listed(names, "and"), after});
    auto known = std::ranges::find(all_, message, &cohort::Caution::message);
    if (known == all_.end()) known = all_.insert(known, {code, message});
    if (!predictor.empty()) known->predictors.push_back(predictor);
  }

  void of_predictors(const char* code, std::string_view before, std::string_view after,
                     auto holds) {
    for (std::size_t at = 0; at < study_->protocol.predictors.size(); ++at) {
      const auto recorded = std::ranges::max_element(
          study_->centres, {}, [&](auto& centre) { return centre.predictors[at].cut_offs.size(); });
      of_centres(
          code, before, after, [&](auto& centre) { return holds(centre.predictors[at]); },
          recorded->predictors[at].label);
    }
  }

  std::vector<cohort::Caution> finish() && { return std::move(all_); }

 private:
  const Multicentre* study_;
  std::vector<cohort::Caution> all_;
};

auto withholds_positives(std::size_t outcome) {
  return [outcome](const PredictorSummary& one) {
    return std::ranges::any_of(one.figures.positives,
                               [&](auto& both) { return !both.at(outcome); });
  };
}

auto has_caution(std::string_view code) {
  return
      [code](const CentreSummary& centre) { return std::ranges::contains(centre.cautions, code); };
}

}  // namespace

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long sentences take two lines
std::vector<cohort::Caution> cautions_of(const Multicentre& study) {
  CentreCautions said(study);
  if (study.centres.size() < 2) {
    said.say("few_centres", "There is one centre, so nothing is pooled.");
  } else if (study.centres.size() < 5) {
    said.say(
        "few_centres",
        text::concat({"With ", cohort::whole(study.centres.size()),
                      " centres, how much they differ is poorly known. ",
                      study.centres.size() < 3 ? "A prediction interval needs three. "
                                               : "Most prediction intervals are very wide, but "
                                                 "that of net benefit is likely to be too narrow. ",
                      "The intervals of sensitivity and specificity may be too narrow."}));
  }
  said.of_centres("synthetic", "The patients of ",
                  " are synthetic. The results say nothing about any model.",
                  [](auto& centre) { return centre.synthetic; });
  said.of_centres("case_control", "The sample of ",
                  " is case-control, and so is left out of calibration and of the prevalence "
                  "behind net benefit.",
                  has_caution("case_control"));
  said.of_centres("maybe_case_control", "The rows of ",
                  " look like a case-control sample. If they are one, calibration and net benefit "
                  "mean nothing there.",
                  has_caution("maybe_case_control"));
  said.of_centres(
      "missing_with_outcome", "At ",
      ", whether a patient has a result goes with her outcome, so the results there may be biased.",
      has_caution("missing_with_outcome"));
  said.of_predictors(
      "withheld_sensitivity", "A count behind sensitivity is withheld at ",
      ". That usually means 1 to 4 missed events. Centres that missed none, or five or "
      "more, remain, so pooled sensitivity and net benefit may be biased either way. "
      "Its pooled table gives the sensitivity with those misses.",
      withholds_positives(1));
  said.of_predictors(
      "withheld_specificity", "A count behind specificity is withheld at ",
      ". That usually means 1 to 4 false alarms, so pooled specificity and net benefit "
      "may be too low.",
      withholds_positives(0));
  said.of_predictors(
      "withheld_fits", "The AUC or the calibration is withheld at ",
      ", where it would give away a small count. The pooled figure is that of the other "
      "centres, which tend to be larger.",
      [](auto& one) { return one.figures.auc_withheld || one.figures.calibration_withheld; });
  said.of_predictors("withheld_subgroups", "Subgroups are withheld at ",
                     ", where one has 1 to 4 patients of an outcome.", [](auto& one) {
                       return std::ranges::any_of(one.subgroups, &SubgroupFigures::withheld);
                     });
  said.of_predictors("no_result", "There is no result at ", ".", [](auto& one) {
    return one.figures.patients[0] == 0U && one.figures.patients[1] == 0U;
  });
  said.of_predictors(
      "one_outcome", "Only one outcome occurs at ",
      ", so there is no AUC, slope or O:E to pool. Those patients still count towards "
      "sensitivity or specificity, and the prevalence.",
      [](auto& one) { return (one.figures.patients[0] == 0U) != (one.figures.patients[1] == 0U); });
  const auto has_auc = [](double value) {
    return [value](const PredictorSummary& one) {
      return one.figures.auc && one.figures.auc->value == value;
    };
  };
  said.of_predictors("auc_of_one", "The AUC is 1 at ",
                     ". It has no variance and is left out, which lowers the pooled AUC.",
                     has_auc(1));
  said.of_predictors(
      "auc_of_zero", "The AUC is 0 at ",
      ". It has no variance and is left out, which raises the pooled AUC. The event or the "
      "direction may be reversed there.",
      has_auc(0));
  said.of_predictors("reversed", "The AUC is under 0.5 at ",
                     ". The event or the direction may be reversed there.", [](auto& one) {
                       return one.figures.auc && one.figures.auc->value > 0 &&
                              one.figures.auc->value < 0.5;
                     });
  said.of_predictors("apparent", "It was fitted to the patients of ",
                     ", so its performance there is apparent.",
                     [](auto& one) { return one.apparent; });
  return std::move(said).finish();
}
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace gynrisk::pooling
