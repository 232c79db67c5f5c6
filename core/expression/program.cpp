#include "expression/program.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "error.hpp"

namespace gynrisk::expression {

Ref Program::add(const Node& node, bool computed) {
  if (nodes_.size() == most_nodes) {
    throw Error("model_too_large", "The computation has more than 50,000 operations.");
  }
  const auto [entry, added] = known_.try_emplace(node, static_cast<Ref>(nodes_.size()));
  if (added) {
    nodes_.push_back(node);
    computed_.push_back(computed);
    Inputs read;
    if (node.op == Op::input) read.add(static_cast<std::size_t>(node.payload));
    for (const Ref operand : operands(entry->second)) read.bits |= read_[operand].bits;
    read_.push_back(read);
  }
  return entry->second;
}

Ref Program::constant(double value) {
  return add({.op = Op::constant, .payload = std::bit_cast<std::uint64_t>(value)}, false);
}

Ref Program::input(std::size_t position, bool computed) {
  return add({.op = Op::input, .payload = position}, computed);
}

Ref Program::apply(Op op, Ref first, Ref second, Ref third) {
  if (is_comparison(op)) {
    if (computed_[first]) first = apply(Op::round, first);
    if (computed_[second]) second = apply(Op::round, second);
  }
  bool computed = op >= Op::log && op <= Op::divide;
  if (op == Op::choose) computed = computed_[second] || computed_[third];
  if (op == Op::minimum || op == Op::maximum || op == Op::coalesce) {
    computed = computed_[first] || computed_[second];
  }
  return add({.op = op, .operands = {first, second, third}}, computed);
}

Ref Program::call(Call call) {
  calls_.push_back(std::move(call));
  const Ref first = add({.op = Op::call, .payload = calls_.size() - 1}, true);
  for (std::size_t output = 1; output < calls_.back().outputs; ++output) {
    add({.op = Op::further_output, .operands = {first}, .payload = output}, true);
  }
  return first;
}

Ref Program::copy(const Program& other, Ref ref, std::span<const Ref> copies) {
  Node node = other.nodes_[ref];
  if (node.op == Op::call) {
    Call made = other.call_of(node);
    for (Ref& argument : made.arguments) argument = copies[argument];
    return call(std::move(made));
  }
  for (Ref& operand : std::span(node.operands).first(other.operands(ref).size()))
    operand = copies[operand];
  return add(node, other.computed_[ref]);
}

std::vector<Ref> Program::include(const Program& other, std::span<const Ref> nodes,
                                  const std::function<Ref(std::size_t)>& input) {
  std::vector<Ref> copies(other.nodes_.size());
  for (const Ref ref : nodes) {
    const Node& node = other.nodes_[ref];
    copies[ref] = node.op == Op::input ? input(static_cast<std::size_t>(node.payload))
                                       : copy(other, ref, copies);
  }
  return copies;
}

Ref Program::first_true(std::span<const Ref> conditions) {
  Ref position = constant(static_cast<double>(conditions.size()));
  for (std::size_t i = conditions.size(); i-- > 0;) {
    position = apply(Op::choose, conditions[i], constant(static_cast<double>(i)), position);
  }
  return position;
}

std::span<const Ref> Program::operands(Ref ref) const {
  const Node& node = nodes_[ref];
  if (node.op == Op::call) return call_of(node).arguments;
  const int count = (node.op > Op::call) + (node.op >= Op::add) + (node.op == Op::choose);
  return std::span(node.operands).first(count);
}

std::vector<Ref> Program::all() const {
  std::vector<Ref> refs(nodes_.size());
  for (Ref ref = 0; ref < refs.size(); ++ref) refs[ref] = ref;
  return refs;
}

std::vector<Ref> Program::behind(std::span<const Ref> roots) const {
  std::vector<std::uint8_t> reached(nodes_.size());
  for (const Ref root : roots) reached[root] = 1;
  std::vector<Ref> all;
  for (auto ref = static_cast<Ref>(nodes_.size()); ref-- > 0;) {
    if (!reached[ref]) continue;
    for (const Ref operand : operands(ref)) reached[operand] = 1;
    all.push_back(ref);
  }
  std::ranges::reverse(all);
  return all;
}

std::vector<std::size_t> Program::inputs_of(std::span<const Ref> roots) const {
  std::vector<std::size_t> inputs;
  for (const Ref ref : behind(roots)) {
    if (nodes_[ref].op != Op::input) continue;
    const auto position = static_cast<std::size_t>(nodes_[ref].payload);
    inputs.insert(std::ranges::lower_bound(inputs, position), position);
  }
  return inputs;
}

std::vector<Ref> Program::reading(Inputs inputs, std::span<const Ref> nodes) const {
  std::vector<Ref> some(nodes.begin(), nodes.end());
  std::erase_if(some, [&](Ref ref) { return !reads(ref, inputs); });
  return some;
}

std::optional<Ref> Program::find_input(std::size_t position) const {
  const auto found = known_.find({.op = Op::input, .payload = position});
  return found == known_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::vector<double>> Program::thresholds_of(Ref ref) const {
  std::vector<double> thresholds;
  for (Ref user = ref + 1; user < nodes_.size(); ++user) {
    const Node& node = nodes_[user];
    if (node.op == Op::recorded || !std::ranges::contains(operands(user), ref)) continue;
    const Node& other = nodes_[node.operands[node.operands[0] == ref ? 1 : 0]];
    if (!is_comparison(node.op) || other.op != Op::constant) return std::nullopt;
    thresholds.push_back(std::bit_cast<double>(other.payload));
  }
  return thresholds;
}

}  // namespace gynrisk::expression
