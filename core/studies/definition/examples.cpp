#include "studies/definition/examples.hpp"

#include <algorithm>
#include <cmath>

#include "scoring/result.hpp"
#include "studies/definition/printed.hpp"
#include "text/numbers.hpp"

namespace gynrisk::definition {
namespace {

using text::concat;
using text::Json;
using text::JsonCursor;

/// The paper's numbers for one patient beside the model's.
class Comparison {
 public:
  /// Returns the paper's number, as a fraction if it is a risk; nothing if none was typed.
  std::optional<double> add(const std::string& typed, std::optional<double> actual, bool is_risk,
                            const std::string& what) {
    if (typed.empty() || !actual) return std::nullopt;
    const auto printed = is_risk ? require_percent(typed, what) : require_printed(typed, what);
    const double unit = is_risk ? 0.01 : 1;
    const double expected = printed.value * unit;
    const double allowed = printed.step * unit / 2 + 1e-9;
    tolerance = std::max(tolerance, allowed);
    const double size = is_risk ? std::min(printed.value, 100 - printed.value) : std::abs(expected);
    is_sharp = is_sharp || 5 * printed.step <= size + 1e-9 || (!is_risk && *actual == expected);
    const int decimals = std::clamp(int(std::lround(-std::log10(printed.step))) + 1, 1, 12);
    const auto* const sign = is_risk ? "%" : "";
    const auto own = concat({what, " is ", text::fixed(*actual / unit, decimals), sign});
    if (std::abs(*actual - expected) <= allowed)
      same.push_back(own);
    else
      different.push_back(concat({own, ", and the paper has ", printed.text, sign}));
    return expected;
  }

  [[nodiscard]] std::string sentences() const {
    std::string all = different.empty() ? "It agrees." : "It does not agree.";
    for (const auto& one : different.empty() ? same : different) all += concat({" ", one, "."});
    return all;
  }

  std::vector<std::string> same;
  std::vector<std::string> different;
  double tolerance = 0;
  /// Whether some number is exact, or printed to within a tenth of itself. Many models give “1%”.
  bool is_sharp = false;
};

void require_result(const scoring::Result& result) {
  if (result.status == scoring::Status::ok) return;
  for (const auto& problem : result.problems) {
    if (problem.severity != findings::Severity::warning) refuse({problem.message});
  }
  std::vector<std::string> labels;
  for (const auto at : result.missing) labels.push_back((*result.model->catalogue)[at].label);
  refuse({"It still needs ", text::listed(labels, "and"), "."});
}

/// Compares the numbers, and writes the paper's into `written`.
Comparison compare(const JsonCursor& example, const scoring::Result& result, Json& written) {
  Comparison made;
  written.set("score", made.add(typed_at(example["score"]), result.score, false, "The score"));
  // A risk that is read off a band says little about the sum.
  if (result.score && made.tolerance == 0) refuse({"Enter the score that the paper gives."});
  written.set("risk", made.add(typed_at(example["risk"]), result.risk, true, "The risk"));
  const auto typed = example["outcomes"].items();
  Json shares;
  for (std::size_t at = 0; at < std::min(typed.size(), result.shares.size()); ++at) {
    const auto& [outcome, probability] = result.shares[at];
    shares.set(outcome->id,
               made.add(typed_at(typed[at]), probability, true, text::in_quotes(outcome->label)));
  }
  if (made.tolerance == 0) refuse({"Enter the risk that the paper gives."});
  if (made.different.empty() && !made.is_sharp)
    refuse({"The answer has too few digits to check a model by. Give more, or another example."});
  written.set("probabilities", shares).set("tolerance", made.tolerance);
  return made;
}

/// Which terms the examples have put to the test: one that is 0 could have any coefficient.
class Coverage {
 public:
  Coverage(const Equations& equations, const Vocabulary& vocabulary)
      : equations_(equations), vocabulary_(vocabulary), used_(equations.all.size()) {}

  void add(std::span<const findings::Entry> entries) {
    const findings::Examination patient(vocabulary_.catalogue(), entries);
    const auto is_missing = [&](std::size_t at) {
      return expression::is_missing(patient.value(at));
    };
    const std::size_t used = std::ranges::any_of(equations_.needed, is_missing) ? 1 : 0;
    const expression::Evaluation values(vocabulary_.program(), patient.resolved().values, 1);
    for (const auto& formula : equations_.all[used].formulas) {
      if (values[formula.term.ref][0] == 0) continue;
      tested_.push_back(&formula);
      used_[used] = true;
    }
  }

  [[nodiscard]] bool is_empty() const { return tested_.empty(); }
  [[nodiscard]] bool has_every_equation() const { return !std::ranges::contains(used_, false); }

  [[nodiscard]] std::vector<std::string> untested() const {
    std::vector<std::string> names;
    for (const auto& equation : equations_.all) {
      for (std::size_t at = 0; at < equation.formulas.size(); ++at) {
        const auto name = text::in_quotes(equation.linear.terms[at].id);
        if (!std::ranges::contains(tested_, &equation.formulas[at]) &&
            !std::ranges::contains(names, name))
          names.push_back(name);
      }
    }
    return names;
  }

 private:
  const Equations& equations_;
  const Vocabulary& vocabulary_;
  std::vector<char> used_;
  std::vector<const Formula*> tested_;
};

std::string account_of(std::size_t given, std::size_t agreed, const Coverage& coverage) {
  if (given == 0) return "It has not been checked against a worked example.";
  if (agreed < given) return "A worked example is unfinished, or does not agree.";
  if (coverage.is_empty()) return "Every term is 0 in its worked example, which so checks none.";
  if (!coverage.has_every_equation()) return "Only one of its two equations has a worked example.";
  auto account =
      agreed == 1 ? "It agrees with a worked example."
                  : concat({"It agrees with ", text::plain(double(agreed)), " worked examples."});
  if (const auto untested = coverage.untested(); !untested.empty())
    account += concat({" No example tests ", text::listed(untested, "or"), "."});
  return account;
}

}  // namespace

Examples::Examples(const JsonCursor& list, const scoring::Model& model, const Equations& equations,
                   const Vocabulary& vocabulary, const findings::FindingSet& inputs) {
  Coverage coverage(equations, vocabulary);
  std::size_t agreed = 0;
  const auto items = list.items();
  for (const auto& example : items) {
    std::vector<findings::Entry> entries;
    Json values;
    for (const auto at : inputs) {
      const auto typed = typed_at(example["findings"][vocabulary.key_of(at)]);
      const auto& id = vocabulary.catalogue()[at].id;
      if (!typed.empty()) entries.push_back({id, typed});
      values.set(id, typed);
    }
    const auto source = typed_at(example["source"]);
    Json written = Json()
                       .set("source", source.empty() ? "The paper" : source)
                       .set("findings", values.or_else("{}"));
    try {
      const findings::Examination patient(*model.catalogue, entries);
      const auto result = scoring::calculate(model, patient, scoring::Ranges::none);
      require_result(result);
      const auto comparison = compare(example, result, written);
      const bool agrees = comparison.different.empty();
      verdicts.push(Json().set("agrees", agrees).set("message", comparison.sentences()));
      if (!agrees) continue;
      ++agreed;
      agreeing.push(written);
      coverage.add(entries);
    } catch (const Error& error) {
      verdicts.push(Json().set("message", error.what()));
    }
  }
  confirm = agreed == items.size() && coverage.has_every_equation();
  account = account_of(items.size(), agreed, coverage);
}

}  // namespace gynrisk::definition
