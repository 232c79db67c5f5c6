#include "assessment/conclusion_wording.hpp"

#include <algorithm>
#include <utility>

#include "assessment/placeholders.hpp"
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

void add(std::vector<LayText>& lines, LayText line) {
  if (!line.text.empty()) lines.push_back(std::move(line));
}

bool is_unchecked(const Ground& ground) {
  return ground.result != nullptr && ground.result->model->unchecked;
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
    made_.names_worrying_models = action_ < Action::urgent;
    if (made_.names_worrying_models) name_worrying_models();
    if (std::ranges::any_of(conclusion_.grounds, is_unchecked))
      add(made_.cautions, "Check: the model agrees with no worked example, and may be mistyped.");
    unopposed_ = conclusion_.settled && made_.cautions.empty();

    if (conclusion_.settled || action_ >= Action::review) {
      write_action();
    } else {
      made_.title = conclusion_.action ? "Not yet settled" : "No conclusion yet";
      if (action_ > Action::none) add(made_.advice, concat({"At least: ", usual_.title, "."}));
    }
    write_waiting();
    if (conclusion_.grounds.empty() || !conclusion_.grounds[0].rule->located) {
      add(made_.cautions, question_.note);
      add(made_.help, question_.unlocated);
    }
    for (const auto& line : question_.help) add(made_.help, line);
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
    const auto& name = result.model->name;
    auto source = verdict.starts_with(name) ? "" : name;
    if (sheets_.size() > 1) source = concat({source, source.empty() ? "" : ", ", mass_name(mass)});
    return concat({number,
                   number.empty() || result.side == scoring::Side::exact ? "" : " at the limit",
                   result.interval ? concat({", ", scoring::interval_text(result)}) : "",
                   number.empty() || verdict.empty() ? "" : ", ", verdict,
                   number.empty() && verdict.empty() ? "Whatever the missing findings" : "",
                   source.empty() ? "" : " (", source, source.empty() ? "" : ")"});
  }

  /// Whether a result's interval leaves room for more than the conclusion's action. One that is not
  /// yet worked out counts only in the lead.
  [[nodiscard]] bool leaves_doubt(const Result& result, const Sheet& sheet) const {
    const bool leads = sheet.lead && &result == &sheet.answers[*sheet.lead].result;
    if (!result.interval) return leads && result.uncertain;
    return result.uncertain ||
           (leads && question_.lead_counts() && action_ < Action::review && !result.model->action &&
            result.interval->spans(least_risk_for_review));
  }

  void name_worrying_models() {
    std::string named;
    const auto name = [&](const Result& result, std::size_t mass) {
      if ((result.level() >= Level::intermediate || leaves_doubt(result, sheets_[mass])) &&
          !result.model->illustrative)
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
    write_for_patient();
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
        add(made_.advice, rule->text);
      }
      give_reason(filled_in(rule->because, woman_));
      add(made_.bases, rule->basis);
    }
    if (const auto& rescan = conclusion_.rescan; rescan && rescan->mass != conclusion_.mass) {
      add(made_.advice,
          concat({"Sooner for ", mass_name(rescan->mass), ": ", rescan->advice->text}));
    }
    if (!has_rule && made_.advice.empty()) add(made_.advice, usual_.text);
    if (conclusion_.without_tests) {
      give_reason(
          "Without her blood test the lead calls for this, and a raised one never lowers the "
          "action.");
    }
    for (const auto* const setting : conclusion_.assumed)
      give_reason(concat({setting->label, " is not set, so the more cautious answer is taken."}));
    if (!conclusion_.settled) made_.title += ", at least";

    const Sheet& sheet = sheets_[conclusion_.mass];
    made_.number_for_patient = unopposed_ && sheet.lead && fits(sheet.answers[*sheet.lead].result);
  }

  void give_reason(const std::string& reason) {
    add(made_.reasons, reason);
    add(made_.other_reasons, reason);
  }

  void write_for_patient() {
    const auto& grounds = conclusion_.grounds;
    const Rule* rule = grounds.empty() || grounds[0].result != nullptr ? nullptr : grounds[0].rule;
    const auto own_or_usual = [&](LayText Rule::* own, const LayText& usual) {
      return rule != nullptr && !(rule->*own).text.empty() ? rule->*own : usual;
    };
    const bool is_queried = conclusion_.settled && !unopposed_ && action_ < Action::urgent;
    if (conclusion_.due && conclusion_.due->has_passed && !rule->overdue.text.empty()) {
      add(made_.next, rule->overdue);
    } else if (action_ > Action::none || unopposed_) {
      add(made_.next, own_or_usual(&Rule::patient, usual_.patient));
      if (conclusion_.due) add(made_.next, rule->dated);
      if (conclusion_.rescan) add(made_.next, {"", conclusion_.rescan->advice->patient});
    }
    if (is_queried) add(made_.next, question_.queried);

    if (const auto* const band = band_for_patient()) {
      add(made_.meaning, {"", band->patient});
    } else if (!is_queried || action_ == Action::review) {
      add(made_.meaning, own_or_usual(&Rule::meaning, usual_.meaning));
    }
  }

  /// The most worrying band among the models that call for the action, which gives her a figure.
  /// There is none beside an alarm, a doubt or a limit, any of which could make it too low.
  [[nodiscard]] const scoring::Band* band_for_patient() const {
    if (!unopposed_ || conclusion_.alarmed || conclusion_.without_tests) return nullptr;
    const scoring::Band* worst = nullptr;
    for (const auto& [rule, result] : conclusion_.grounds) {
      if (result == nullptr || result->band == nullptr) continue;
      if (result->side != scoring::Side::exact) return nullptr;
      // The grading model is the last of the grounds, and wins a tie.
      if (worst == nullptr || result->band->level >= worst->level) worst = result->band;
    }
    if (worst == nullptr || worst->patient.empty()) return nullptr;
    // A figure that the lead contradicts would mislead her.
    const Sheet& sheet = sheets_[conclusion_.mass];
    const bool is_disputed = worst->level >= Level::intermediate && sheet.lead &&
                             sheet.answers[*sheet.lead].result.level() == Level::low;
    return is_disputed ? nullptr : worst;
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
    // At the highest level, each model's advice is the same referral.
    const bool repeats = result.level() == Level::high && !made_.advice.empty() && manages;
    if (result.advice != nullptr && (is_worrying || may_reassure || manages) && !repeats &&
        result.advice->action.value_or(action_) == action_)
      add(made_.advice, result.advice->text);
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
    if (conclusion_.lacks_model)
      add(made_.cautions, "An illustrative model gives no advice, so only the safeguards apply.");
    if (!conclusion_.awaited.empty())
      add(made_.waiting, concat({"It waits for: ", listed(conclusion_.awaited), "."}));
    add(made_.next, question_.unsettled);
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

std::vector<std::string> ConclusionWording::patient() const {
  std::vector<std::string> paragraphs;
  for (const auto* const lines : {&next, &meaning, &help}) {
    std::string all;
    for (const auto& line : *lines) all += concat({all.empty() ? "" : " ", line.text});
    add(paragraphs, all);
  }
  return paragraphs;
}

ConclusionWording wording_of(const Question& question, const Assessment& assessment) {
  return Writer(question, assessment).write();
}

}  // namespace gynrisk::assessment
