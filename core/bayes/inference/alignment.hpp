#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace gynrisk::bayes {

/// Pairs each entry of a table with the entry that agrees with it in a table over some of the same
/// nodes. The offset into that smaller table is the sum of two short lists, one for the fast axes
/// and one for the slow, so the inner loop neither divides nor carries, and no list is nearly as
/// long as a large table. If the very fastest axes step evenly, they are a run, and need no list.
class Alignment {
 public:
  void clear() {
    run_ = 1;
    fast_.assign(1, 0);
    slow_.assign(1, 0);
  }

  /// Adds the larger table's next axis, fastest first. `stride` is the step along it in the
  /// smaller table, and 0 if that table lacks it.
  void add_axis(std::size_t extent, std::size_t stride) {
    if (extent == 1) return;
    if (fast_.size() == 1) {
      if (run_ == 1) step_ = stride;
      if (stride == run_ * step_) {
        run_ *= extent;
        return;
      }
      if (run_ < shortest_run) extend(fast_, std::exchange(run_, 1), step_);
    }
    extend(fast_.size() < long_list ? fast_ : slow_, extent, stride);
  }

  /// Calls `visit(entry of larger, entry of smaller)` for each entry of the larger table, in order.
  template <class Entry>
  void for_each(auto* larger, Entry* smaller, auto visit) const {
    const std::size_t run = run_;
    const std::size_t step = step_;
    if (run == 1) return for_each_run(smaller, [&](Entry* entry) { visit(*larger++, *entry); });
    for_each_run(smaller, [&](Entry* first) {
      if (step == 0) {
        // A copy stays in a register, which the entry itself cannot.
        Entry held = *first;
        for (std::size_t i = 0; i < run; ++i) visit(larger[i], held);
        if constexpr (!std::is_const_v<Entry>) *first = held;
      } else {
        for (std::size_t i = 0; i < run; ++i) visit(larger[i], first[i * step]);
      }
      larger += run;
    });
  }

 private:
  // Each is long enough to hide the cost of starting its loop.
  static constexpr std::size_t shortest_run = 6;
  static constexpr std::size_t long_list = 32;

  static void extend(std::vector<std::size_t>& offsets, std::size_t extent, std::size_t stride) {
    const std::size_t period = offsets.size();
    offsets.resize(period * extent);
    for (std::size_t i = period; i < offsets.size(); ++i) offsets[i] = offsets[i - period] + stride;
  }

  void for_each_run(auto* smaller, auto visit) const {
    const std::span<const std::size_t> fast = fast_;
    for (const std::size_t start : slow_) {
      for (const std::size_t offset : fast) visit(smaller + start + offset);
    }
  }

  std::size_t run_ = 1;
  std::size_t step_ = 0;
  std::vector<std::size_t> fast_;
  std::vector<std::size_t> slow_;
};

}  // namespace gynrisk::bayes
