#include "assessment/conclusion.hpp"

#include <algorithm>
#include <utility>

#include "assessment/outlook.hpp"
#include "assessment/worst_mass.hpp"

namespace gynrisk::assessment {
namespace {

using findings::Examination;
using findings::Problem;
using findings::Severity;
using scoring::Result;

class Concluder {
 public:
  Concluder(const Question& question, const Pathway* of_models, std::span<const Sheet> sheets,
            std::string_view unfinished)
      : question_(question),
        of_models_(of_models),
        sheets_(sheets),
        woman_(sheets[0].examination_for(question.safeguards.model)),
        safeguards_(question, question.safeguards, woman_, {unfinished}),
        options_{unfinished} {
    if (of_models != nullptr) find_raised_test();
    for (std::size_t mass = 0; of_models != nullptr && mass < sheets.size(); ++mass)
      masses_.emplace_back(question, *of_models, examination_of(mass), options_);
  }

  Conclusion conclude() && {
    std::vector<Action> actions;
    actions.reserve(masses_.size());
    for (Outlook& outlook : masses_) actions.push_back(outlook.least());
    made_.mass = worst_mass(question_, sheets_, actions);
    action_ = std::max(safeguards_.least(), least_of(made_.mass));
    made_.alarmed = safeguards_.least() >= Action::review;
    made_.settled = true;
    add_problems(question_.safeguards, woman_);
    for (std::size_t mass = 0; mass < masses_.size(); ++mass)
      add_problems(*of_models_, examination_of(mass));
    if (action_ < Action::emergency) look_ahead();
    if (question_.lead_counts() && of_models_ == nullptr && !is_worst()) {
      made_.lacks_model = true;
      made_.settled = false;
    }
    if (!is_anything_known_ || (made_.lacks_model && action_ == Action::none))
      return std::move(made_);

    made_.action = action_;
    if (safeguards_.least() == action_) add_safeguards();
    if (!masses_.empty() && least_of(made_.mass) == action_) add_models(masses_[made_.mass]);
    if (made_.settled && action_ == Action::follow_up) find_rescan();
    return std::move(made_);
  }

 private:
  [[nodiscard]] const Examination& examination_of(std::size_t mass) const {
    return sheets_[mass].examination_for(of_models_->model);
  }

  [[nodiscard]] bool is_worst() const { return action_ >= question_.safeguards.rules[0].action; }

  Action least_of(std::size_t mass) {
    return masses_.empty() ? Action::none : masses_[mass].least();
  }

  /// Finds a blood-test safeguard that holds, or may. A model can give a milder action with a
  /// raised marker than with no marker, and a raised test must never lower the action.
  void find_raised_test() {
    const auto& model = question_.safeguards.model;
    const auto is_test = [&](std::size_t finding) {
      return std::ranges::contains(question_.blood_tests, (*model.catalogue)[finding].id);
    };
    for (const Rule& rule : question_.safeguards.rules) {
      if (options_.without_tests == Outlook::Counts::certainly ||
          std::ranges::none_of(model.program.inputs_of({&rule.when, 1}), is_test) ||
          !safeguards_.may_hold(rule.when))
        continue;
      raised_test_ = &rule;
      options_.without_tests =
          safeguards_.certainly_holds(rule) ? Outlook::Counts::certainly : Outlook::Counts::perhaps;
    }
  }

  void add_problems(const Pathway& pathway, const Examination& examination) {
    for (const auto finding : examination.entered_among(pathway.model.influences))
      is_anything_known_ = is_anything_known_ || !examination.catalogue()[finding].of_unit;
    for (auto& problem : examination.problems(pathway.model.influences)) {
      if (!std::ranges::contains(problem.findings, options_.unfinished) &&
          !std::ranges::contains(made_.problems, problem))
        made_.problems.push_back(std::move(problem));
    }
  }

  static void note(std::vector<Awaited>& list, const scoring::FindingSet& findings,
                   const Examination& examination, std::size_t mass) {
    for (const auto position : findings) {
      const auto& finding = examination.catalogue()[position];
      const Awaited awaited{&finding, finding.of_mass ? std::optional(mass) : std::nullopt};
      if (!std::ranges::contains(list, awaited)) list.push_back(awaited);
    }
  }

  void await(Outlook& outlook, Ref condition, const Examination& examination, std::size_t mass) {
    if (!outlook.may_hold(condition)) return;
    made_.settled = false;
    note(made_.awaited, outlook.awaited(condition), examination, mass);
  }

  /// Finds what could still give a more serious action.
  void look_ahead() {
    const auto next = std::to_underlying(action_) + 1;
    await(safeguards_, question_.safeguards.reaches[next], woman_, 0);
    // Do not ask for a mass's findings that would matter only after a safeguard had fired.
    std::vector<std::string> alarms;
    for (const auto& [finding, mass] : made_.awaited) {
      if (finding->kind == findings::Kind::boolean) alarms.push_back(finding->id);
    }
    auto without_alarms = options_;
    without_alarms.absent = alarms;
    for (std::size_t mass = 0; mass < masses_.size(); ++mass) {
      std::optional<Outlook> quiet;
      if (!alarms.empty())
        quiet.emplace(question_, *of_models_, examination_of(mass), without_alarms);
      await(quiet ? *quiet : masses_[mass], of_models_->reaches[next], examination_of(mass), mass);
    }
    if (!made_.settled && raised_test_ != nullptr)
      note(made_.awaited, safeguards_.awaited(raised_test_->when), woman_, 0);

    // A refused entry may have been meant for any finding.
    if (!is_worst() && std::ranges::contains(made_.problems, Severity::error, &Problem::severity))
      made_.settled = false;
  }

  /// The first safeguard that holds gives the words, and those that say the same add their reasons.
  void add_safeguards() {
    for (const Rule& rule : question_.safeguards.rules) {
      const Rule* first = made_.grounds.empty() ? nullptr : made_.grounds[0].rule;
      if (rule.action != action_ || (first != nullptr && rule.title != first->title)) continue;
      if (safeguards_.certainly_holds(rule)) made_.grounds.push_back({&rule});
    }
    const Rule* first = made_.grounds.empty() ? nullptr : made_.grounds[0].rule;
    for (const Rule& rule : question_.safeguards.rules) {
      if (first != nullptr && rule.title == first->title) break;
      if (rule.action == action_ && (made_.settled || made_.alarmed) &&
          safeguards_.may_hold(rule.when))
        note(made_.refinements, safeguards_.awaited(rule.when), woman_, 0);
    }
    // A mild rule's wording assumes that no more serious rule holds.
    if (!made_.alarmed && !made_.refinements.empty()) {
      made_.grounds.clear();
    } else if (first != nullptr && first->next_step) {
      const auto& due = safeguards_.deciding().possibilities[*first->next_step];
      const auto from = question_.safeguards.model.program.inputs_of({&*first->next_step, 1});
      const auto has_offset = [&](std::size_t finding) { return woman_.has_offset(finding); };
      if (due.is_known())
        made_.due = {due.low, std::ranges::any_of(from, has_offset), first->next_is_sample};
    }
  }

  /// Of two masses that are both to be followed, the other one may be due first.
  void find_rescan() {
    for (std::size_t at = 0; at < sheets_.size(); ++at) {
      const std::size_t mass = (made_.mass + at) % sheets_.size();
      const Result* graded = sheets_[mass].result_of(question_.grading);
      const auto* const advice = graded != nullptr ? graded->advice : nullptr;
      if (advice == nullptr || advice->action != Action::follow_up) continue;
      // Advice with no interval is to scan again now.
      if (!made_.rescan || advice->scan_in_months < made_.rescan->advice->scan_in_months)
        made_.rescan = {advice, mass};
    }
  }

  void add_models(Outlook& outlook) {
    for (const Rule& rule : of_models_->rules) {
      const Result* result = sheets_[made_.mass].result_of(rule.model->id);
      if (rule.action == action_ &&
          !std::ranges::contains(made_.grounds, result, &Ground::result) &&
          outlook.certainly_holds(rule))
        made_.grounds.push_back({&rule, result});
    }
    if (safeguards_.least() == action_ && made_.alarmed) return;
    const Result* graded = sheets_[made_.mass].result_of(question_.grading);
    // The grading model's advice says when to scan again, so ask for the findings that it lacks.
    if (made_.settled && action_ == Action::follow_up && graded != nullptr &&
        graded->advice == nullptr && std::ranges::contains(made_.grounds, graded, &Ground::result))
      note(made_.refinements, graded->missing, examination_of(made_.mass), made_.mass);
    made_.without_tests = outlook.deciding().without_tests;
    for (const auto setting : outlook.deciding_settings())
      made_.assumed.push_back(&examination_of(made_.mass).catalogue()[setting]);
  }

  const Question& question_;
  const Pathway* of_models_;
  std::span<const Sheet> sheets_;
  const Examination& woman_;
  Outlook safeguards_;
  Outlook::Options options_;
  /// A safeguard on a blood test that holds, or may.
  const Rule* raised_test_ = nullptr;
  std::vector<Outlook> masses_;
  Action action_ = Action::none;
  bool is_anything_known_ = false;
  Conclusion made_;
};

}  // namespace

Conclusion conclude(const Question& question, const Pathway* of_models,
                    std::span<const Sheet> sheets, std::string_view unfinished) {
  return Concluder(question, of_models, sheets, unfinished).conclude();
}

}  // namespace gynrisk::assessment
