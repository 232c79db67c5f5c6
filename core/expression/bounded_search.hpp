#pragma once

#include <optional>
#include <span>
#include <vector>

#include "expression/bounds.hpp"

namespace gynrisk::expression {

struct BoundedInput {
  Bounds bounds = Bounds::exactly(missing);
  /// It takes whole numbers only.
  bool whole = false;
};

/// What a program can give while its inputs are known only within bounds, by branch and bound.
/// It keeps a view of the program.
class BoundedSearch {
 public:
  /// The most boxes (one interval per input) that one call of `can_be` may try.
  static constexpr int most_boxes = 400;

  /// Inputs at which any of the `vetoes` holds do not count.
  BoundedSearch(const Program& program, std::vector<BoundedInput> inputs, std::vector<Ref> vetoes);

  /// A node's bounds over all the inputs, without any search.
  const Bounds& operator[](Ref ref) const { return bounds_[ref]; }

  /// False only where it is proved that no inputs give the node a value within `target`. A search
  /// that runs out of boxes has proved nothing.
  bool can_be(Ref root, const Bounds& target);

  /// The inputs that keep the node from being known, in the order in which it reads them.
  [[nodiscard]] std::vector<std::size_t> awaited_inputs(Ref root) const;

 private:
  /// An input, with a number that it is compared with; missing if there is none.
  struct Use {
    std::size_t input;
    double cut;
  };

  void work_out(std::span<const Ref> nodes);
  void work_out_call(Ref ref);
  [[nodiscard]] std::vector<Use> uses(Ref root) const;
  [[nodiscard]] std::optional<Use> next_to_split(Ref root) const;
  bool search(Ref root, const Bounds& target, std::span<const Ref> nodes);

  const Program* program_;
  std::vector<BoundedInput> inputs_;
  std::vector<Ref> vetoes_;
  std::vector<Bounds> bounds_;
  /// By input, how often the box in hand has been split along it.
  std::vector<int> splits_;
  int boxes_left_ = 0;
};

}  // namespace gynrisk::expression
