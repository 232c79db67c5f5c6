#include "studies/regression/nomogram_sum.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

using expression::is_missing;
using expression::Op;
using expression::Ref;
using text::concat;

/// The name and the label of the only earlier step that is a plain sum.
std::pair<std::string, std::string> inner_sum(const text::JsonCursor& file) {
  const auto steps = file["steps"].items();
  std::vector<std::pair<std::string, std::string>> names;
  for (std::size_t at = 0; at + 1 < steps.size(); ++at) {
    const auto& step = steps[at];
    if (step["model"] && !step["model"].is_text()) return inner_sum(step["model"]);
    if (step["linear"] && step["linear"]["link"].text_or("identity") == "identity")
      names.emplace_back(step["name"].text(), step["about"].text_or(step["name"].text()));
  }
  return names.size() == 1 ? names[0] : std::pair<std::string, std::string>();
}

class SumFinder {
 public:
  SumFinder(const scoring::Model& model, const findings::Examination& examination)
      : model_(model), examination_(examination), nodes_(model.program.nodes()) {
    std::tie(sum_.inner_step, sum_.inner) =
        inner_sum(text::Document(model.source, "invalid_model").root());
  }

  Sum find(std::string_view outcome) && {
    if (!model_.measure() || !model_.networks.empty()) no_nomogram(model_);
    if (model_.score)
      follow_score(*model_.score);
    else if (!follow_outcome(outcome))
      follow_risk(*model_.risk);
    if (nodes_[sum_.node].op != Op::add) no_nomogram(model_);
    if (!outcome.empty() && sum_.reading != Reading::outcome_odds)
      throw Error("unknown_outcome", concat({model_.name, " has no outcomes to choose among."}));
    return std::move(sum_);
  }

 private:
  /// The operand at this side, if the node is of this kind.
  [[nodiscard]] std::optional<Ref> operand(std::optional<Ref> node, Op op, std::size_t side) const {
    if (!node || nodes_[*node].op != op) return std::nullopt;
    return nodes_[*node].operands.at(side);
  }

  [[nodiscard]] std::optional<double> constant(std::optional<Ref> node) const {
    if (!node || nodes_[*node].op != Op::constant) return std::nullopt;
    return std::bit_cast<double>(nodes_[*node].payload);
  }

  /// x, if the node is this number, then the operation, then x.
  [[nodiscard]] std::optional<Ref> after(double number, Op op, std::optional<Ref> node) const {
    return constant(operand(node, op, 0)) == number ? operand(node, op, 1) : std::nullopt;
  }

  /// The case's branch, by the references where it cannot yet decide.
  Ref branch(Ref node, std::vector<std::string>& conditions) const {
    while (nodes_[node].op == Op::choose) {
      const auto [condition, yes, no] = nodes_[node].operands;
      const auto inputs = model_.program.inputs_of({&condition, 1});
      const Probe filled(model_, examination_);
      Probe probe = filled;
      for (const auto at : inputs) probe = probe.with(at, examination_.value(at));
      if (is_missing(probe.sum({condition}))) probe = filled;
      for (const auto at : inputs) {
        const auto& finding = (*model_.catalogue)[at];
        std::string state = "not recorded";
        if (!is_missing(probe.value(at)))
          state = nodes_[condition].op == Op::recorded ? "recorded"
                                                       : finding.describe(probe.value(at), 4);
        conditions.push_back(concat({finding.label, " is ", state}));
      }
      node = probe.sum({condition}) == 1 ? yes : no;
    }
    return node;
  }

  void follow_score(Ref score) {
    const Ref node = branch(score, sum_.conditions);
    const auto exponent = operand(node, Op::exp, 0);
    sum_.reading = exponent ? Reading::relative_odds : Reading::score;
    sum_.node = exponent.value_or(node);
  }

  /// Through 1 / (1 + exp(0 - z)), and on while z is a line in another risk's logit or another sum.
  void follow_risk(Ref risk) {
    const auto divisor = after(1, Op::divide, branch(risk, sum_.conditions));
    const auto z = after(0, Op::subtract, operand(after(1, Op::add, divisor), Op::exp, 0));
    if (!z) no_nomogram(model_);
    sum_.node = *z;

    const auto product = operand(z, Op::add, 1);
    const auto offset = constant(operand(z, Op::add, 0));
    const auto slope = constant(operand(product, Op::multiply, 0));
    if (!offset || !slope) return;
    const Ref term = *operand(product, Op::multiply, 1);
    const auto odds = operand(term, Op::log, 0);
    const auto parent = operand(odds, Op::divide, 0);
    const bool is_logit = parent && parent == after(1, Op::subtract, operand(odds, Op::divide, 1));
    if (!is_logit && (nodes_[term].op != Op::add || !sum_.inner.empty())) return;
    sum_.offset += sum_.slope * *offset;
    sum_.slope *= *slope;
    sum_.node = term;
    if (is_logit) follow_risk(*parent);
  }

  /// Whether every outcome is exp(z - largest) / total, from one softmax.
  bool follow_outcome(std::string_view wanted) {
    const auto& outcomes = model_.outcomes;
    Refs sums;
    std::optional<std::pair<Ref, Ref>> shared;
    std::vector<std::string> conditions;
    for (const auto& outcome : outcomes) {
      conditions.clear();
      const Ref node = branch(outcome.probability, conditions);
      const auto lowered = operand(operand(node, Op::divide, 0), Op::exp, 0);
      const auto z = operand(lowered, Op::subtract, 0);
      if (!z) return false;
      const std::pair own(*operand(lowered, Op::subtract, 1), *operand(node, Op::divide, 1));
      if (std::exchange(shared, own).value_or(own) != own) return false;
      sums.push_back(*z);
    }
    sum_.reference =
        std::ranges::find_if(sums, [&](Ref z) { return constant(z) == 0; }) - sums.begin();
    if (sums.size() < 2 || sum_.reference == sums.size()) return false;

    std::vector<std::string> labels;
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
      if (at == sum_.reference) continue;
      labels.push_back(text::in_quotes(outcomes[at].label));
      if (!wanted.empty() && wanted != outcomes[at].id && wanted != outcomes[at].label) continue;
      sum_.node = sums[at];
      sum_.reading = Reading::outcome_odds;
      sum_.conditions = std::move(conditions);
      sum_.outcome = at;
      return true;
    }
    throw Error("unknown_outcome",
                concat({model_.name, " has a nomogram for ", text::listed(labels, "and"),
                        ", and none for ", text::in_quotes(wanted), "."}));
  }

  const scoring::Model& model_;
  const findings::Examination& examination_;
  const std::vector<expression::Node>& nodes_;
  Sum sum_{};
};

}  // namespace

Sum sum_of(const scoring::Model& model, const findings::Examination& examination,
           std::string_view outcome) {
  return SumFinder(model, examination).find(outcome);
}

}  // namespace gynrisk::regression_study
