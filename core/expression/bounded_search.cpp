#include "expression/bounded_search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace gynrisk::expression {
namespace {

bool overlap(const Bounds& a, const Bounds& b) {
  return std::max(a.low, b.low) <= std::min(a.high, b.high) ||
         (a.may_be_missing && b.may_be_missing);
}

/// Splits an input's bounds into the parts below, at and above `cut`. Without a usable cut it
/// bisects, geometrically if the bounds are far apart, since markers and sizes act through their
/// logarithms.
std::vector<Bounds> parts_of(const BoundedInput& input, double cut) {
  const auto [low, high, may_be_missing] = input.bounds;
  const bool has_cut = input.bounds.contains(cut) && (!input.whole || cut == std::floor(cut));
  if (!has_cut) {
    const double floor = std::max(low, 1.0);
    cut = high > 16 * floor ? std::sqrt(floor) * std::sqrt(high) : std::midpoint(low, high);
    cut = std::min(input.whole ? std::floor(cut) : cut, std::nextafter(high, low));
  }
  const double below = input.whole ? cut - 1 : std::nextafter(cut, -HUGE_VAL);
  const double above = input.whole ? cut + 1 : std::nextafter(cut, HUGE_VAL);
  if (has_cut) return {{low, below}, {cut, cut}, {above, high}};
  return {{low, cut}, {above, high}};
}

}  // namespace

BoundedSearch::BoundedSearch(const Program& program, std::vector<BoundedInput> inputs,
                             std::vector<Ref> vetoes)
    : program_(&program),
      inputs_(std::move(inputs)),
      vetoes_(std::move(vetoes)),
      bounds_(program.nodes().size()),
      splits_(inputs_.size()) {
  work_out(program.all());
  std::erase_if(vetoes_, [&](Ref veto) { return !bounds_[veto].contains(1); });
}

void BoundedSearch::work_out(std::span<const Ref> nodes) {
  for (const Ref ref : nodes) {
    const Node& node = program_->nodes()[ref];
    const auto [a, b, c] = node.operands;
    if (node.op == Op::constant) {
      bounds_[ref] = Bounds::exactly(std::bit_cast<double>(node.payload));
    } else if (node.op == Op::input) {
      bounds_[ref] = inputs_[static_cast<std::size_t>(node.payload)].bounds;
    } else if (node.op == Op::call) {
      work_out_call(ref);
    } else if (node.op != Op::further_output) {
      bounds_[ref] = bounds_of(node.op, bounds_[a], bounds_[b], bounds_[c]);
    }
  }
}

void BoundedSearch::work_out_call(Ref ref) {
  const Call& call = program_->call_of(program_->nodes()[ref]);
  std::vector<double> arguments;
  for (const Ref argument : call.arguments) {
    const Bounds& given = bounds_[argument];
    if (given.is_decided()) arguments.push_back(given.is_known() ? given.low : missing);
  }
  std::vector<double> outputs(call.outputs);
  const bool runs = arguments.size() == call.arguments.size();
  if (runs) call.run(arguments, outputs);
  for (std::size_t at = 0; at < outputs.size(); ++at)
    bounds_[ref + at] = runs ? Bounds::exactly(outputs[at]) : Bounds{0, 1, true};
}

std::vector<BoundedSearch::Use> BoundedSearch::uses(Ref root) const {
  std::vector<Use> found;
  std::vector<std::uint8_t> reached(bounds_.size());
  std::vector<std::pair<Ref, double>> stack{{root, missing}};
  while (!stack.empty()) {
    const auto [ref, cut] = stack.back();
    stack.pop_back();
    if (bounds_[ref].is_known() || std::exchange(reached[ref], 1)) continue;
    const Node& node = program_->nodes()[ref];
    if (node.op == Op::input) found.push_back({static_cast<std::size_t>(node.payload), cut});

    auto operands = program_->operands(ref);
    const Bounds& first = bounds_[node.operands[0]];
    if (node.op == Op::choose && first.is_known())
      operands = operands.subspan(first.is(0) ? 2 : 1, 1);
    if (node.op == Op::coalesce && !first.may_be_missing) operands = operands.first(1);
    const bool passes_on = node.op == Op::coalesce || node.op == Op::choose || node.op == Op::round;
    for (std::size_t at = operands.size(); at-- > 0;) {
      double next = passes_on && (at > 0 || operands.size() < 3) ? cut : missing;
      if (is_comparison(node.op) && bounds_[operands[1 - at]].is_known())
        next = bounds_[operands[1 - at]].low;
      stack.emplace_back(operands[at], next);
    }
  }
  return found;
}

std::vector<std::size_t> BoundedSearch::awaited_inputs(Ref root) const {
  std::vector<std::size_t> inputs;
  for (const Use& use : uses(root)) inputs.push_back(use.input);
  return inputs;
}

/// Picks the input to split. Choices and compared inputs come first, since a few splits decide
/// them; otherwise the input that has been split least.
std::optional<BoundedSearch::Use> BoundedSearch::next_to_split(Ref root) const {
  std::optional<Use> best;
  for (const Use& use : uses(root)) {
    const auto& [bounds, whole] = inputs_[use.input];
    if (bounds.is_decided()) continue;
    if (bounds.contains(use.cut) || (whole && bounds.high - bounds.low < 8)) return use;
    if (!best || splits_[use.input] < splits_[best->input]) best = use;
  }
  return best;
}

bool BoundedSearch::search(Ref root, const Bounds& target, std::span<const Ref> nodes) {
  if (!overlap(bounds_[root], target)) return false;
  if (std::ranges::any_of(vetoes_, [&](Ref veto) { return bounds_[veto].is(1); })) return false;
  const auto use = bounds_[root].is_decided() ? std::nullopt : next_to_split(root);
  if (!use || --boxes_left_ < 0) return true;

  // A node that is decided in a box of inputs is decided in every sub-box, so it is not recomputed.
  std::vector<Ref> undecided(nodes.begin(), nodes.end());
  std::erase_if(undecided, [&](Ref ref) { return bounds_[ref].is_decided(); });
  const BoundedInput whole = inputs_[use->input];
  ++splits_[use->input];
  bool found = false;
  for (const Bounds& part : parts_of(whole, use->cut)) {
    if (found || !part.has_numbers()) continue;
    inputs_[use->input].bounds = part;
    work_out(undecided);
    found = search(root, target, undecided);
  }
  --splits_[use->input];
  inputs_[use->input] = whole;
  return found;
}

bool BoundedSearch::can_be(Ref root, const Bounds& target) {
  if (bounds_[root].is_decided()) return overlap(bounds_[root], target);
  auto roots = vetoes_;
  roots.push_back(root);
  auto before = bounds_;
  boxes_left_ = most_boxes;
  const bool found = search(root, target, program_->behind(roots));
  bounds_ = std::move(before);
  return found;
}

}  // namespace gynrisk::expression
