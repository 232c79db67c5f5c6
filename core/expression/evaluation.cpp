#include "expression/evaluation.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "threshold.hpp"

namespace gynrisk::expression {
namespace {

/// A logarithm of zero or a division by zero is undefined, and must not pass as a risk of 0 or 1.
double finite(double value) { return std::isinf(value) ? missing : value; }

/// `value`, unless an operand is missing.
double given(double a, double b, double value) { return std::isunordered(a, b) ? missing : value; }

double choose(double condition, double yes, double no) {
  if (is_missing(condition)) return yes == no ? yes : missing;
  return condition != 0 ? yes : no;
}

void run_on(Op op, auto first, auto second, auto third, std::span<double> out) {
  const auto each = [&](auto formula) {
    const double* a = first.values;
    const double* b = second.values;
    for (double& value : out) {
      value = formula(*a, *b);
      a += first.step;
      b += second.step;
    }
  };
  switch (op) {
      // clang-format off
    case Op::recorded:   return each([](double a, double) { return !is_missing(a); });
    case Op::negate:     return each([](double a, double) { return 1 - a; });
    case Op::round:      return each([](double a, double) { return round_for_threshold(a); });
    case Op::log:        return each([](double a, double) { return finite(std::log(a)); });
    case Op::log2:       return each([](double a, double) { return finite(std::log2(a)); });
    case Op::exp:        return each([](double a, double) { return std::exp(a); });
    case Op::sqrt:       return each([](double a, double) { return std::sqrt(a); });
    case Op::add:        return each([](double a, double b) { return a + b; });
    case Op::subtract:   return each([](double a, double b) { return a - b; });
    case Op::multiply:   return each([](double a, double b) { return a * b; });
    case Op::divide:     return each([](double a, double b) { return finite(a / b); });
    case Op::minimum:    return each([](double a, double b) { return given(a, b, a < b ? a : b); });
    case Op::maximum:    return each([](double a, double b) { return given(a, b, a > b ? a : b); });
    case Op::less:       return each([](double a, double b) { return given(a, b, a < b); });
    case Op::less_equal: return each([](double a, double b) { return given(a, b, a <= b); });
    case Op::equal:      return each([](double a, double b) { return given(a, b, a == b); });
    case Op::both:       return each([](double a, double b) { return a == 0 || b == 0 ? 0 : a * b; });
    case Op::either:     return each([](double a, double b) { return a == 1 || b == 1 ? 1 : a + b; });
    case Op::coalesce:   return each([](double a, double b) { return is_missing(a) ? b : a; });
    // clang-format on
    case Op::choose:
      for (std::size_t row = 0; row < out.size(); ++row) {
        out[row] = choose(first[row], second[row], third[row]);
      }
      return;
    default:
      std::unreachable();
  }
}

/// A Column whose step the compiler knows, so that a loop over it becomes SIMD.
template <std::size_t Step>
struct KnownStep {
  static constexpr std::size_t step = Step;
  const double* values;

  double operator[](std::size_t row) const { return values[row * step]; }
};

void run(Op op, Column first, Column second, Column third, std::span<double> out) {
  // This takes a copy of every loop for each choice of steps, which a build for size does without.
#ifndef __OPTIMIZE_SIZE__
  const auto known = [](Column column, auto visit) {
    column.step == 0 ? visit(KnownStep<0>{column.values}) : visit(KnownStep<1>{column.values});
  };
  if (std::max({first.step, second.step, third.step}) <= 1) {
    return known(first, [&](auto a) {
      known(second, [&](auto b) { known(third, [&](auto c) { run_on(op, a, b, c, out); }); });
    });
  }
#endif
  run_on(op, first, second, third, out);
}

}  // namespace

double value_of(Op op, double first, double second) {
  double value = missing;
  run(op, {&first}, {&second}, {}, {&value, 1});
  return value;
}

Evaluation::Evaluation(const Program& program, std::span<const Column> inputs, std::size_t rows)
    : program_(&program), rows_(rows), columns_(program.nodes().size()) {
  compute(nullptr, columns_.size(), inputs);
}

Evaluation::Evaluation(const Evaluation& base, std::span<const Ref> nodes,
                       std::span<const Column> inputs, std::size_t rows)
    : program_(base.program_), rows_(rows), columns_(base.columns_) {
  compute(nodes.data(), nodes.size(), inputs);
}

void Evaluation::compute(const Ref* nodes, std::size_t count, std::span<const Column> inputs) {
  const std::size_t rows = rows_;
  storage_ = std::make_unique_for_overwrite<double[]>(columns_.size() * rows);
  double* free = storage_.get();
  Column* const columns = columns_.data();
  const Node* const all = program_->nodes().data();
  for (Ref at = 0; at < count; ++at) {
    const Ref ref = nodes != nullptr ? nodes[at] : at;
    const Node& node = all[ref];
    const auto [a, b, c] = node.operands;
    if (node.op == Op::constant) {
      *free = std::bit_cast<double>(node.payload);
      columns[ref] = {free++, 0};
    } else if (node.op == Op::input) {
      columns[ref] = inputs[static_cast<std::size_t>(node.payload)];
    } else if (node.op == Op::call) {
      free = run_call(ref, rows, free);
    } else if (node.op != Op::further_output) {
      std::size_t step = columns[a].step;
      if (node.op >= Op::add) step |= columns[b].step;
      if (node.op == Op::choose) step |= columns[c].step;
      if (const auto same = step == 0 ? std::nullopt : shortcut(node)) {
        columns[ref] = *same;
      } else {
        const std::span out(free, step == 0 ? 1 : rows);
        run(node.op, columns[a], columns[b], columns[c], out);
        columns[ref] = {free, step == 0 ? 0U : 1U};
        free += out.size();
      }
    }
  }
}

/// Short-circuits a node: returns the operand that equals its result, if an operand that is
/// constant across rows decides this.
std::optional<Column> Evaluation::shortcut(const Node& node) const {
  if (node.op < Op::add) return std::nullopt;
  const Column a = columns_[node.operands[0]];
  const Column b = columns_[node.operands[1]];
  if (node.op == Op::choose) {
    if (a.step != 0 || is_missing(a[0])) return std::nullopt;
    return a[0] != 0 ? b : columns_[node.operands[2]];
  }
  if (node.op == Op::coalesce) {
    if (a.step != 0) return std::nullopt;
    return is_missing(a[0]) ? b : a;
  }
  const Column uniform = a.step == 0 ? a : b;
  const bool logical = node.op == Op::both || node.op == Op::either;
  if (uniform.step != 0 || is_missing(uniform[0]) == logical) return std::nullopt;
  // Missing decides arithmetic, no decides `both`, and yes decides `either`.
  if (!logical || uniform[0] == static_cast<double>(node.op == Op::either)) return uniform;
  return a.step == 0 ? b : a;
}

double* Evaluation::run_call(Ref ref, std::size_t rows, double* free) {
  const Call& call = program_->call_of(program_->nodes()[ref]);
  const bool varies = std::ranges::any_of(
      call.arguments, [&](Ref argument) { return columns_[argument].step != 0; });
  if (!varies) rows = 1;
  std::vector<double> arguments(call.arguments.size());
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t i = 0; i < arguments.size(); ++i)
      arguments[i] = columns_[call.arguments[i]][row];
    call.run(arguments, {free + row * call.outputs, call.outputs});
  }
  for (std::size_t i = 0; i < call.outputs; ++i) {
    columns_[ref + i] = {free + i, varies ? call.outputs : 0};
  }
  return free + rows * call.outputs;
}

std::span<const Ref> Evaluation::deciding_operands(Ref ref, std::size_t row) const {
  const auto operands = program_->operands(ref);
  const Op op = program_->nodes()[ref].op;
  if (op == Op::call) return {};
  if (op == Op::coalesce) return operands.first(1);
  if (op != Op::choose) return operands;
  const double condition = columns_[operands[0]][row];
  return is_missing(condition) ? operands : operands.subspan(condition != 0 ? 1 : 2, 1);
}

std::vector<std::size_t> Evaluation::wanted_inputs(std::span<const Ref> roots,
                                                   std::size_t row) const {
  std::vector<std::uint8_t> reached(columns_.size());
  const auto stack = std::make_unique_for_overwrite<Ref[]>(columns_.size());
  Ref* top = stack.get();
  std::vector<std::size_t> inputs;
  for (auto next = roots;;) {
    for (const Ref ref : next) {
      if (!std::exchange(reached[ref], 1) && is_missing(columns_[ref][row])) *top++ = ref;
    }
    if (top == stack.get()) return inputs;
    const Ref ref = *--top;
    if (const Node& node = program_->nodes()[ref]; node.op == Op::input)
      inputs.push_back(static_cast<std::size_t>(node.payload));
    next = deciding_operands(ref, row);
  }
}

std::optional<std::size_t> Evaluation::first_wanted_input(Ref root, std::size_t row) const {
  const auto lacks = [&](Ref ref) { return is_missing(columns_[ref][row]); };
  if (!lacks(root)) return std::nullopt;
  while (program_->nodes()[root].op != Op::input) {
    const auto operands = deciding_operands(root, row);
    const auto found = std::ranges::find_if(operands, lacks);
    if (found == operands.end()) return std::nullopt;
    root = *found;
  }
  return static_cast<std::size_t>(program_->nodes()[root].payload);
}

}  // namespace gynrisk::expression
