#include "studies/definition/equations.hpp"

#include <algorithm>
#include <cmath>

#include "studies/definition/formulas.hpp"
#include "studies/definition/printed.hpp"
#include "text/numbers.hpp"

namespace gynrisk::definition {
namespace {

using text::concat;
using text::in_quotes;
using text::Json;
using text::JsonCursor;

std::vector<double> coefficients_of(const Term& term, std::optional<Scale> scale,
                                    std::span<const std::string> outcomes) {
  std::vector<double> all;
  for (std::size_t at = 0; at == 0 || at + 1 < outcomes.size(); ++at) {
    const auto what =
        outcomes.empty() ? "Its number" : "Its number for " + in_quotes(outcomes[at + 1]);
    const auto printed = require_printed(at < term.values.size() ? term.values[at] : "", what);
    if (printed.percent) refuse({what, " cannot be a percentage."});
    const bool is_ratio = (term.scale ? term.scale : scale) == Scale::odds_ratio;
    if (is_ratio && printed.value <= 0)
      refuse({what, " is ", printed.text, ", but an odds ratio is above 0. Is it a coefficient?"});
    all.push_back(is_ratio ? std::log(printed.value) : printed.value);
  }
  return all;
}

void add_term(const Term& term, std::vector<double> coefficients, const Formula& formula,
              Equation& made) {
  auto& terms = made.linear.terms;
  const auto same = std::ranges::find(terms, formula.text, &scoring::WrittenTerm::formula);
  if (same != terms.end()) refuse({"It is the same as the term ", in_quotes(same->id), "."});
  auto id = term.label.empty() ? formula.text : term.label;
  while (std::ranges::contains(terms, id, &scoring::WrittenTerm::id))
    id += concat({" (", formula.text, ")"});
  terms.push_back({id, formula.text, std::move(coefficients)});
  made.formulas.push_back(formula);
  made.reads.add(formula.reads);
}

/// A value of a choice that has no term counts as the reference, which the paper may not mean.
void warn_of_unlisted(const Equation& equation, const findings::Catalogue& catalogue,
                      const Entry& entry, Remarks& remarks) {
  for (const auto at : equation.reads) {
    std::vector<std::string> unlisted;
    for (const auto& option : catalogue[at].options) {
      const auto names_it = [&](const Formula& formula) {
        return formula.reads.contains(at) && formula.text.contains(concat({"'", option.id, "'"}));
      };
      if (std::ranges::none_of(equation.formulas, names_it))
        unlisted.push_back(in_quotes(option.label));
    }
    if (catalogue[at].kind != findings::Kind::choice || unlisted.size() < 2) continue;
    remarks.warn(entry, concat({catalogue[at].label, ": ", text::listed(unlisted, "and"),
                                " have no term, so all count as the reference."}));
  }
}

Equation read_equation(const JsonCursor& definition, std::string_view part,
                       std::span<const std::string> outcomes, Vocabulary& vocabulary,
                       Remarks& remarks) {
  Equation made;
  made.linear.intercepts.assign(std::max<std::size_t>(outcomes.size(), 2) - 1, 0);
  const auto items = definition[part].items();
  bool has_term = false;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const Term term = read_term(items[at]);
    has_term = has_term || !term.intercept;
    Formula formula;
    const auto name = term.label.empty() ? "Term " + text::plain(double(at + 1)) : term.label;
    remarks.attempt({part, at, name}, [&] {
      if (term.intercept && std::exchange(made.has_intercept, true))
        refuse({"There is an intercept already."});
      if (!term.intercept) formula = vocabulary.compile(term.factors);
      auto coefficients = coefficients_of(term, read_scale(definition["scale"]), outcomes);
      if (term.intercept)
        made.linear.intercepts = std::move(coefficients);
      else
        add_term(term, std::move(coefficients), formula, made);
    });
    made.understood.push(Json(formula.text).or_else("\"\""));
  }
  if (!has_term) remarks.fault({part}, "There are no terms yet.");
  warn_of_unlisted(made, vocabulary.catalogue(), {part}, remarks);
  return made;
}

void read_outcomes(const JsonCursor& list, Equations& made, Remarks& remarks) {
  const auto items = list.items();
  for (std::size_t at = 0; at < items.size(); ++at) {
    const auto label = typed_at(items[at]["label"]);
    if (label.empty())
      remarks.fault({"outcomes", at}, "Name the outcome.");
    else if (std::ranges::contains(made.outcome_labels, label))
      remarks.fault({"outcomes", at, label}, "Another outcome has this name.");
    const auto is_taken = [&](const std::string& id) {
      return std::ranges::contains(made.outcome_ids, id);
    };
    made.outcome_ids.push_back(new_id(scoring::slug_of(label, '_'), is_taken));
    made.outcome_labels.push_back(label);
  }
  const auto events = std::ranges::count_if(items, [](auto& item) { return item["event"].flag(); });
  if (!items.empty() && (events == 0 || events == std::ssize(items)))
    remarks.fault({"outcomes"}, "Say which outcomes count towards the risk: some, but not all.");
}

/// Whether a score can only be a whole number.
bool is_whole(const Equation& equation) {
  const auto& [logit, outcomes, intercepts, terms, covariance] = equation.linear;
  const auto has_no_fraction = [](double number) { return number == std::floor(number); };
  return has_no_fraction(intercepts[0]) &&
         std::ranges::all_of(terms,
                             [&](auto& term) { return has_no_fraction(term.coefficients[0]); }) &&
         std::ranges::all_of(equation.formulas, [](const Formula& formula) {
           return formula.term.type == expression::Type::condition;
         });
}

/// The condition for the main equation, with a note for either case; empty if there is no other.
std::string write_choice(const findings::FindingSet& needed, const findings::Catalogue& catalogue,
                         Json& notes) {
  std::string condition;
  std::vector<std::string> labels;
  for (const auto at : needed) {
    condition += concat({condition.empty() ? "" : " and ", "recorded(", catalogue[at].id, ")"});
    labels.push_back(catalogue[at].label);
  }
  if (condition.empty()) return {};
  const auto listed = text::listed(labels, "and");
  notes.push(Json().set("when", condition).set("text", concat({"With ", listed, "."})))
      .push(Json()
                .set("when", concat({"not (", condition, ")"}))
                .set("text", concat({"Without ", listed, "."})));
  return condition;
}

}  // namespace

Equations::Equations(const JsonCursor& definition, Vocabulary& vocabulary, Remarks& remarks) {
  const auto scale = read_scale(definition["scale"]);
  if (!scale)
    remarks.fault({"scale"}, "Say whether the numbers are coefficients, odds ratios or points.");
  read_outcomes(definition["outcomes"], *this, remarks);
  if (outcome_ids.size() == 1) outcome_ids = outcome_labels = {};
  all.push_back(read_equation(definition, "terms", outcome_labels, vocabulary, remarks));
  gives_score = scale == Scale::points || !all[0].has_intercept;
  if (gives_score && !outcome_ids.empty())
    remarks.fault({"outcomes"},
                  "Several outcomes need coefficients or odds ratios, with their intercepts.");
  else if (gives_score && scale != Scale::points && !all[0].formulas.empty())
    remarks.warn({"terms"},
                 "There is no intercept, so the model gives a score and never a probability.");
  if (!definition["fallback_terms"]) return;

  all.push_back(read_equation(definition, "fallback_terms", outcome_labels, vocabulary, remarks));
  for (const auto at : all[0].reads) {
    if (!all[1].reads.contains(at)) needed.add(at);
  }
  if (all[1].formulas.empty()) return;
  if (needed.empty())
    remarks.fault({"fallback_terms"},
                  "The second equation must do without a finding that the first one needs.");
  if (all[0].has_intercept != all[1].has_intercept && scale != Scale::points)
    remarks.fault({"fallback_terms"}, "Both equations must have an intercept, or neither.");
}

findings::FindingSet Equations::reads() const {
  findings::FindingSet set;
  for (const auto& equation : all) set.add(equation.reads);
  return set;
}

std::string Equations::write(const JsonCursor& definition, const findings::Catalogue& catalogue,
                             scoring::ModelParts& file) const {
  for (const auto& equation : all) {
    auto linear = equation.linear;
    linear.logit = !gives_score;
    linear.outcomes = outcome_ids;
    file.steps.push(write_linear_step(&equation == all.data() ? "fit" : "fallback", linear));
  }
  const auto condition = write_choice(needed, catalogue, file.notes);
  const auto output = [&](std::string_view part) {
    return condition.empty() ? concat({"fit", part})
                             : concat({"if(", condition, ", fit", part, ", fallback", part, ")"});
  };
  if (gives_score) {
    const auto scale = read_scale(definition["scale"]);
    const bool multiplies = scale == Scale::odds_ratio;
    const auto score = multiplies ? concat({"exp(", output(""), ")"}) : output("");
    file.result.set("score", score)
        .set("decimals", !multiplies && std::ranges::all_of(all, is_whole) ? 0 : 2)
        .set("unit", multiplies ? "× odds" : "");
    if (scale != Scale::points)
      file.caveats.emplace_back("No intercept was given, so there is no probability.");
    return score;
  }
  std::string risk = outcome_ids.empty() ? output("") : "";
  Json shares;
  const auto outcomes = definition["outcomes"].items();
  for (std::size_t at = 0; at < outcome_ids.size(); ++at) {
    const auto share = output(".outcome." + text::plain(double(at + 1)));
    shares.push(Json()
                    .set("outcome", outcome_ids[at])
                    .set("label", outcome_labels[at])
                    .set("value", share));
    if (outcomes[at]["event"].flag()) risk += concat({risk.empty() ? "" : " + ", share});
  }
  file.result.set("risk", risk).set("probabilities", shares);
  return risk;
}

}  // namespace gynrisk::definition
