#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace gynrisk::expression {

/// Missing is NaN. It spreads through every operation that cannot do without the value.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();
inline bool is_missing(double value) { return std::isnan(value); }

/// A node of a Program.
using Ref = std::uint32_t;

/// In order of the number of operands. Yes is 1 and no is 0.
enum class Op : std::uint8_t {
  constant,
  input,
  call,
  // One operand.
  further_output,
  recorded,
  negate,
  round,
  log,
  log2,
  exp,
  sqrt,
  // Two.
  add,
  subtract,
  multiply,
  divide,
  minimum,
  maximum,
  less,
  less_equal,
  equal,
  both,
  either,
  coalesce,
  // Three.
  choose,
};

constexpr bool is_comparison(Op op) { return op >= Op::less && op <= Op::equal; }

struct Node {
  Op op;
  std::array<Ref, 3> operands{};
  /// A constant's bits, or the position of an input or a call.
  std::uint64_t payload = 0;

  auto operator<=>(const Node&) const = default;
};

/// A computation that is not a formula, such as inference in a network. It takes one row, and
/// gives probabilities.
struct Call {
  std::vector<Ref> arguments;
  std::size_t outputs;
  std::function<void(std::span<const double> arguments, std::span<double> outputs)> run;
};

/// A set of a program's inputs as a 64-bit mask. Positions 64 apart share a bit, so false positives
/// are possible; it proves only that a node needs no recomputing.
struct Inputs {
  std::uint64_t bits = 0;

  Inputs& add(std::size_t position) {
    bits |= std::uint64_t{1} << position % 64;
    return *this;
  }
};

/// The one expression tree. A node follows its operands, and equal subtrees are stored once.
class Program {
 public:
  static constexpr std::size_t most_nodes = 50'000;

  Ref constant(double value);
  /// `computed` says that the values were worked out, not typed.
  Ref input(std::size_t position, bool computed = false);
  /// A comparison first rounds whichever operand was computed; see round_for_threshold.
  Ref apply(Op op, Ref first, Ref second = 0, Ref third = 0);
  /// The first output; the others follow it.
  Ref call(Call call);

  /// Copies a node from another program. `copies` maps that program's nodes to this one's, and must
  /// already cover the operands.
  Ref copy(const Program& other, Ref ref, std::span<const Ref> copies);
  /// Copies nodes of another program, given in ascending order; `input` supplies the node for each
  /// of its inputs. Returns the copies, indexed by the other program's nodes.
  std::vector<Ref> include(const Program& other, std::span<const Ref> nodes,
                           const std::function<Ref(std::size_t position)>& input);

  /// The position of the first condition that holds, or their number if none does. It is missing
  /// while an earlier condition is.
  Ref first_true(std::span<const Ref> conditions);

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const Call& call_of(const Node& node) const {
    return calls_[static_cast<std::size_t>(node.payload)];
  }
  [[nodiscard]] std::span<const Ref> operands(Ref ref) const;

  /// Every node, in ascending order.
  [[nodiscard]] std::vector<Ref> all() const;
  /// The positions of the inputs on which the roots depend, in ascending order.
  [[nodiscard]] std::vector<std::size_t> inputs_of(std::span<const Ref> roots) const;
  /// The roots and the nodes on which they depend, in ascending order.
  [[nodiscard]] std::vector<Ref> behind(std::span<const Ref> roots) const;
  [[nodiscard]] bool reads(Ref ref, Inputs inputs) const {
    return (read_[ref].bits & inputs.bits) != 0;
  }
  /// Those of the nodes that read any of the inputs.
  [[nodiscard]] std::vector<Ref> reading(Inputs inputs, std::span<const Ref> nodes) const;
  [[nodiscard]] std::optional<Ref> find_input(std::size_t position) const;
  /// The constants with which a node is compared; nothing if its value is used in any other way.
  [[nodiscard]] std::optional<std::vector<double>> thresholds_of(Ref ref) const;

 private:
  Ref add(const Node& node, bool computed);

  std::vector<Node> nodes_;
  std::vector<std::uint8_t> computed_;
  /// For each node, the inputs on which it depends.
  std::vector<Inputs> read_;
  std::vector<Call> calls_;
  std::map<Node, Ref> known_;
};

}  // namespace gynrisk::expression
