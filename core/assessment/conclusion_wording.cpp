#include "assessment/conclusion_wording.hpp"

#include <algorithm>
#include <utility>

#include "assessment/alarm.hpp"
#include "scoring/wording.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::assessment {
namespace {

using findings::Severity;
using scoring::Level;
using scoring::Result;
using text::concat;

void add(std::vector<std::string>& lines, std::string line) {
  if (!line.empty() && !std::ranges::contains(lines, line)) lines.push_back(std::move(line));
}

class Writer {
 public:
  Writer(const Question& question, const Assessment& assessment)
      : question_(question),
        sheets_(assessment.sheets),
        conclusion_(*assessment.conclusion),
        woman_(sheets_[0].examination_for(question.safeguards.model)),
        action_(conclusion_.action.value_or(Action::none)),
        usual_(question.wordings[std::to_underlying(action_)]) {}

  ConclusionWording write() && {
    for (const auto& problem : conclusion_.problems) {
      const bool refused = problem.severity == Severity::error;
      if (problem.code != "censored")
        add(made_.cautions, concat({refused ? "Not accepted: " : "Check: ", problem.message}));
    }
    if (action_ < Action::urgent) name_worrying_models();
    unopposed_ = conclusion_.settled && made_.cautions.empty();

    if (conclusion_.settled || action_ >= Action::review) {
      write_action();
    } else {
      made_.title = conclusion_.action ? "Not yet settled" : "No conclusion yet";
      if (action_ > Action::none) add(made_.advice, concat({"At least: ", usual_.title, "."}));
    }
    write_waiting();
    add(made_.cautions, question_.note);
    add(made_.patient, question_.patient_note);
    return std::move(made_);
  }

 private:
  static std::string mass_name(std::size_t mass) {
    return concat({"mass ", text::plain(static_cast<double>(mass + 1))});
  }

  /// "23.4%, Intermediate risk (ADNEX, mass 2)"
  [[nodiscard]] std::string cited(const Result& result, std::size_t mass) const {
    const auto number = scoring::number_text(result);
    const auto verdict = scoring::verdict_text(result);
    return concat({number, number.empty() || verdict.empty() ? "" : ", ", verdict,
                   number.empty() && verdict.empty() ? "Whatever the missing findings" : "", " (",
                   result.model->name, sheets_.size() > 1 ? concat({", ", mass_name(mass)}) : "",
                   ")"});
  }

  void name_worrying_models() {
    std::string named;
    const auto name = [&](const Result& result, std::size_t mass) {
      if (result.level() >= Level::intermediate && !result.model->illustrative)
        named += concat({named.empty() ? "" : "; ", cited(result, mass)});
    };
    // Start with the conclusion's mass, so that the order of entry changes only the masses'
    // numbers.
    for (std::size_t at = 0; at < sheets_.size(); ++at) {
      const std::size_t mass = (conclusion_.mass + at) % sheets_.size();
      for (const Answer& answer : sheets_[mass].answers) name(answer.result, mass);
      for (const Result& result : sheets_[mass].unshown) name(result, mass);
    }
    if (!named.empty())
      add(made_.cautions, concat({"Not every model is reassuring: ", named, "."}));
  }

  void write_action() {
    const bool may_reassure = unopposed_ && !conclusion_.alarmed;
    if (may_reassure || action_ >= Action::review) made_.level = usual_.level;
    made_.title = usual_.title;
    std::string patient = usual_.patient;
    if (conclusion_.settled && !unopposed_ && action_ < Action::urgent)
      add(made_.patient,
          "Something in your results needs another look. Ask your doctor or nurse about it.");
    if (action_ == Action::none && !unopposed_) {
      made_.title = "Check before discharging her";
      return;
    }

    bool has_rule = false;
    for (const auto& [rule, result] : conclusion_.grounds) {
      if (result != nullptr) {
        write_model(*result, may_reassure);
        continue;
      }
      if (!std::exchange(has_rule, true)) {
        made_.title = rule->title;
        if (!rule->patient.empty()) patient = rule->patient;
        add(made_.advice, rule->text);
      }
      add(made_.reasons, filled_in(rule->because, woman_));
      add(made_.bases, rule->basis);
    }
    if (!has_rule && made_.advice.empty()) add(made_.advice, usual_.text);
    if (conclusion_.without_tests) {
      add(made_.reasons,
          "Without her blood test the lead calls for this, and a raised one never lowers the "
          "action.");
    }
    for (const auto* const setting : conclusion_.assumed)
      add(made_.reasons,
          concat({setting->label, " is not set, so the more cautious answer is taken."}));
    if (!conclusion_.settled) made_.title += ", at least";

    made_.patient.insert(made_.patient.begin(), patient);
    const Sheet& sheet = sheets_[conclusion_.mass];
    made_.number_for_patient = unopposed_ && sheet.lead && fits(sheet.answers[*sheet.lead].result);
  }

  /// Whether the lead model's result is complete, and no milder than the conclusion's action.
  [[nodiscard]] bool fits(const Result& lead) const {
    return lead.status == scoring::Status::ok && (lead.risk || question_.lead_counts()) &&
           !lead.outranked && lead.side == scoring::Side::exact &&
           (action_ < Action::urgent || lead.level() >= Level::intermediate);
  }

  void write_model(const Result& result, bool may_reassure) {
    const bool is_worrying = result.level() >= Level::intermediate;
    // The grading model's management says when to scan again, which must not be lost.
    const bool manages = conclusion_.settled && result.model->id == question_.grading;
    if (result.advice != nullptr && (is_worrying || may_reassure || manages) &&
        result.advice->action.value_or(action_) == action_) {
      add(made_.advice, result.advice->text);
      if (manages && action_ == Action::follow_up) add(made_.patient, result.advice->patient);
    }
    if (is_worrying || may_reassure || (action_ >= Action::urgent && !conclusion_.alarmed))
      add(made_.reasons, concat({cited(result, conclusion_.mass), "."}));
    if (!conclusion_.alarmed) add(made_.bases, question_.basis_of_models);
  }

  [[nodiscard]] std::string listed(std::span<const Awaited> awaited) const {
    std::string names;
    for (const auto& [finding, mass] : awaited) {
      names += concat({names.empty() ? "" : "; ", finding->label});
      if (mass && sheets_.size() > 1) names += concat({" (", mass_name(*mass), ")"});
    }
    return names;
  }

  void write_waiting() {
    for (const auto& problem : conclusion_.problems) {
      const bool is_awaited = std::ranges::any_of(conclusion_.awaited, [&](const Awaited& awaited) {
        return std::ranges::contains(problem.findings, awaited.finding->id);
      });
      if (problem.code == "censored" && is_awaited)
        add(made_.cautions, concat({problem.message, " The true value may call for more."}));
    }
    if (!conclusion_.refinements.empty())
      add(made_.cautions,
          concat({"What is done may still change with: ", listed(conclusion_.refinements), "."}));
    if (conclusion_.settled) return;
    if (!conclusion_.awaited.empty())
      add(made_.waiting, concat({"It waits for: ", listed(conclusion_.awaited), "."}));
    add(made_.patient,
        "This is not the whole answer: your team still needs some information, and may advise "
        "more.");
  }

  const Question& question_;
  std::span<const Sheet> sheets_;
  const Conclusion& conclusion_;
  const findings::Examination& woman_;
  Action action_;
  const Question::Wording& usual_;
  /// Whether the conclusion is settled, with no worrying model and no queried finding.
  bool unopposed_ = false;
  ConclusionWording made_;
};

}  // namespace

std::string ConclusionWording::text() const {
  std::string all = concat({title, "."});
  for (const auto* const lines : {&advice, &reasons, &waiting, &cautions, &bases}) {
    for (const auto& line : *lines) all += concat({" ", line});
  }
  return all;
}

ConclusionWording wording_of(const Question& question, const Assessment& assessment) {
  return Writer(question, assessment).write();
}

}  // namespace gynrisk::assessment
