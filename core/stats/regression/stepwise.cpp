#include "stats/regression/stepwise.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace gynrisk::stats {
namespace {

using Direction = StepwiseRule::Direction;

Indices rising(Indices terms) {
  std::ranges::sort(terms);
  return terms;
}

Indices toggled(Indices model, std::size_t term) {
  if (std::erase(model, term) == 0) model.push_back(term);
  return model;
}

class Search {
 public:
  Search(const Fitter& fitter, Terms terms, Indices candidates, const StepwiseRule& rule)
      : fitter_(fitter), terms_(terms), rule_(rule) {
    for (std::size_t term = 0; term < terms.size(); ++term) {
      if (terms[term].forced) forced_.push_back(term);
    }
    candidates.insert(candidates.end(), forced_.begin(), forced_.end());
    candidates_ = with_needs(terms, candidates);
  }

  Selection run() {
    Selection found{rule_.direction == Direction::backward ? candidates_
                                                           : with_needs(terms_, forced_)};
    while (true) {
      visited_.insert(rising(found.terms));
      const auto step = next_step(found.terms);
      if (!step) return found;
      found.terms = toggled(found.terms, step->term);
      found.steps.push_back(*step);
    }
  }

 private:
  Goodness goodness(const Indices& model) { return fitter_(columns_of(terms_, model)); }

  std::vector<SelectionStep> moves(const Indices& model, bool entering) {
    std::vector<SelectionStep> all;
    if (rule_.direction == (entering ? Direction::backward : Direction::forward)) return all;
    for (const auto term : candidates_) {
      if (std::ranges::contains(model, term) == entering || terms_[term].forced) continue;
      const auto next = rising(toggled(model, term));
      if (visited_.contains(next) || with_needs(terms_, next) != next) continue;
      const auto now = goodness(model);
      const auto then = goodness(next);
      const auto test =
          entering ? likelihood_ratio_test(now, then) : likelihood_ratio_test(then, now);
      if (test || !entering) all.push_back({term, entering, test, then.aic()});
    }
    return all;
  }

  std::optional<SelectionStep> next_step(const Indices& model) {
    auto leaving = moves(model, false);
    // Of terms that repeat each other, the last leaves.
    for (const auto& step : leaving | std::views::reverse) {
      if (!step.test) return step;
    }
    if (rule_.criterion == StepwiseRule::Criterion::aic) {
      auto all = std::move(leaving);
      for (const auto& step : moves(model, true)) all.push_back(step);
      const auto best = std::ranges::min_element(all, {}, &SelectionStep::aic);
      if (best != all.end() && best->aic < goodness(model).aic() - 1e-7) return *best;
      return std::nullopt;
    }
    // The statistic breaks the tie between terms whose p values have both underflowed to 0.
    const auto weakness = [](const SelectionStep& step) {
      return std::tuple(step.test->p, -step.test->statistic);
    };
    const auto weakest = std::ranges::max_element(leaving, {}, weakness);
    if (weakest != leaving.end() && weakest->test->p > rule_.p_to_stay) return *weakest;
    const auto entering = moves(model, true);
    const auto strongest = std::ranges::min_element(entering, {}, weakness);
    if (strongest != entering.end() && strongest->test->p < rule_.p_to_enter) return *strongest;
    return std::nullopt;
  }

  const Fitter& fitter_;
  Terms terms_;
  StepwiseRule rule_;
  Indices forced_;
  Indices candidates_;
  std::set<Indices> visited_;
};

}  // namespace

Selection stepwise(const Fitter& fitter, Terms terms, const Indices& candidates,
                   const StepwiseRule& rule) {
  require_probability("the p to enter", rule.p_to_enter);
  require_probability("the p to stay", rule.p_to_stay);
  require(rule.direction != Direction::both || rule.p_to_stay >= rule.p_to_enter, "the p to stay",
          rule.p_to_stay, "at least the p to enter");
  return Search(fitter, terms, candidates, rule).run();
}

}  // namespace gynrisk::stats
