#pragma once

#include <string>
#include <vector>

#include "expression/formula.hpp"

namespace gynrisk::scoring {

struct LinearOutput {
  /// The outcome, under a softmax link; otherwise empty.
  std::string outcome;
  expression::Ref value;
};

/// Reads a `linear` step: z = intercept + sum of coefficient x term, through its link. Softmax has
/// a z for each outcome after the first, which is the reference.
std::vector<LinearOutput> read_linear(const text::JsonCursor& place,
                                      const expression::Scope& scope);

}  // namespace gynrisk::scoring
