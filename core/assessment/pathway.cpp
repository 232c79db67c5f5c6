#include "assessment/pathway.hpp"

#include <algorithm>
#include <utility>

#include "assessment/panel.hpp"
#include "error.hpp"
#include "scoring/computation.hpp"
#include "scoring/model_file.hpp"
#include "text/strings.hpp"

namespace gynrisk::assessment {
namespace {

using expression::Op;
using expression::Program;
using scoring::Level;
using scoring::Model;

void finish(Pathway& pathway) {
  auto& program = pathway.model.program;
  pathway.reaches.fill(program.constant(0));
  for (const Rule& rule : pathway.rules) {
    for (Ref& reaches : std::span(pathway.reaches).first(std::to_underlying(rule.action) + 1))
      reaches = program.apply(Op::either, reaches, rule.when);
  }
  scoring::link(pathway.model);
}

Ref constant_of(Program& program, Action action) {
  return program.constant(std::to_underlying(action));
}

/// Builds the rules of the models that count, in one program.
class ModelRules {
 public:
  /// The host's findings include the built-in ones, in the same positions.
  explicit ModelRules(const Model& host) { made_.model.catalogue = host.catalogue; }

  /// Adds a model that leads unless an earlier lead applies. Its actions below `least` are left to
  /// the grading model.
  void add_lead(const Model& model, std::span<const std::string> categories, Action least) {
    Ref applies = categories.empty() ? copy(model, model.eligible) : program_.constant(0);
    for (std::size_t at = 0; at < model.bands.size(); ++at) {
      if (std::ranges::contains(categories, model.bands[at].id))
        applies = program_.apply(Op::either, applies, in_band(model, at));
    }
    applies = both(copy(model, model.eligible), applies);
    add_actions(model, both(leaderless_, applies), least);
    leaderless_ = both(leaderless_, program_.apply(Op::negate, applies));
  }

  void add_actions(const Model& model, Ref counts, Action least) {
    const Ref action = model.action ? copy(model, *model.action) : action_by_band(model);
    // Test "at least this action": bounds on the action can decide that where they cannot decide
    // equality.
    for (auto each = std::to_underlying(least); each <= std::to_underlying(Action::urgent);
         ++each) {
      const Ref reached = program_.apply(Op::less_equal, program_.constant(each), action);
      made_.rules.push_back({both(counts, reached), Action{each}, &model});
    }
  }

  void add_grading(const Model& model) { add_actions(model, program_.constant(1), Action::none); }

  /// Completes the pathway. Where no lead applies, the exclusions of `last` give the action.
  Pathway finished(const Model& last) && {
    for (const auto& exclusion : last.exclusions) {
      const Ref holds =
          program_.apply(Op::coalesce, copy(last, exclusion.statement.when), program_.constant(0));
      made_.rules.push_back({both(leaderless_, holds), exclusion.action, &last});
    }
    finish(made_);
    return std::move(made_);
  }

 private:
  Ref both(Ref first, Ref second) { return program_.apply(Op::both, first, second); }

  Ref copy(const Model& model, Ref node) {
    const auto input = [&](std::size_t at) { return model.catalogue->input(at, program_).ref; };
    return program_.include(model.program, model.program.behind({&node, 1}), input)[node];
  }

  Ref in_band(const Model& model, std::size_t at) {
    return program_.apply(Op::equal, copy(model, *model.band),
                          program_.constant(static_cast<double>(at)));
  }

  /// Derives the action from the band, for a model whose advice names no actions. A band without a
  /// level is not treated as reassuring.
  Ref action_by_band(const Model& model) {
    const Ref review = constant_of(program_, Action::review);
    Ref if_low = constant_of(program_, Action::follow_up);
    if (model.risk) {
      const Ref is_small = program_.apply(Op::less, copy(model, *model.risk),
                                          program_.constant(least_risk_for_review));
      if_low = program_.apply(Op::choose, is_small, if_low, review);
    }
    Ref action = review;
    for (std::size_t at = 0; at < model.bands.size(); ++at) {
      const Level level = model.bands[at].level;
      if (level == Level::none) continue;
      const Ref own = level == Level::low ? if_low : constant_of(program_, Action::urgent);
      action = program_.apply(Op::choose, in_band(model, at), own, action);
    }
    return action;
  }

  Pathway made_;
  Program& program_ = made_.model.program;
  /// Whether none of the leads so far applies.
  Ref leaderless_ = program_.constant(1);
};

/// A finding that the model needs and that `host` hides behind one of its own; null if none is.
const findings::Finding* hidden_from(const Model& model, const Model& host) {
  for (const auto position : model.behind(model.decisive, &findings::Rules::influences)) {
    const auto& finding = (*model.catalogue)[position];
    if (model.catalogue != host.catalogue && host.catalogue->find(finding.id) != position)
      return &finding;
  }
  return nullptr;
}

}  // namespace

LayText read_lay_text(const text::JsonCursor& conclusion, std::string_view id) {
  return {std::string(id), id.empty() ? "" : conclusion["lay"][id].text()};
}

Pathway read_safeguards(const text::JsonCursor& conclusion, const scoring::Library& library) {
  Pathway made;
  made.model.catalogue = library.catalogue;
  const auto read_rules = [&](const expression::Scope& scope) {
    for (const auto& item : conclusion["rules"].items()) {
      item.allow({"when", "action", "title", "text", "because", "patient", "meaning", "dated",
                  "overdue", "basis", "due", "next_step", "located"});
      const auto lay = [&](const char* key) {
        return read_lay_text(conclusion, item[key].text_or(""));
      };
      made.rules.push_back({.when = scope.condition(item["when"]),
                            .action = scoring::read_action(item["action"]),
                            .title = item["title"].text(),
                            .text = item["text"].text_or(""),
                            .because = item["because"].text(),
                            .patient = lay("patient"),
                            .meaning = lay("meaning"),
                            .dated = lay("dated"),
                            .overdue = lay("overdue"),
                            .basis = conclusion["bases"][item["basis"].text()].text(),
                            .next_is_sample = static_cast<bool>(item["due"]),
                            .located = item["located"].flag()});
      if (const auto time = item["due"] ? item["due"] : item["next_step"])
        made.rules.back().next_step = scope.number(time);
    }
  };
  scoring::with_steps(conclusion["steps"], library, made.model.program, read_rules);
  finish(made);
  return made;
}

std::optional<Pathway> pathway_of_models(const Panel& panel) {
  const auto leads = panel.leads();
  if (leads.empty()) return std::nullopt;
  const Model& host = panel.lead != nullptr ? *panel.lead : *panel.shown(leads[0].model);
  const Action least =
      panel.shown(panel.question->grading) != nullptr ? Action::review : Action::none;
  ModelRules rules(host);
  const Model* last = nullptr;
  for (const auto& lead : leads) {
    const Model& model = *panel.shown(lead.model);
    if (hidden_from(model, host) != nullptr) continue;
    last = &model;
    rules.add_lead(model, lead.categories, least);
  }
  if (panel.grading != nullptr) {
    const auto* const hidden = hidden_from(*panel.grading, host);
    if (hidden == nullptr) {
      rules.add_grading(*panel.grading);
    } else if (panel.lead != nullptr) {
      throw Error("invalid_request",
                  text::concat({host.name, " cannot lead beside ", panel.grading->name,
                                ", since it has its own ", text::in_quotes(hidden->label), "."}));
    }
  }
  return std::move(rules).finished(*last);
}

}  // namespace gynrisk::assessment
