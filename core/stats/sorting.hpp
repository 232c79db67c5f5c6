#pragma once

#include <cstdint>
#include <vector>

#include "stats/guards.hpp"

namespace gynrisk::stats {

struct SortedRow {
  std::uint32_t key;
  std::uint32_t row;
};

/// The rows by their rising values, which must be finite. The time is about linear in their number.
std::vector<SortedRow> by_rising_value(Values values);

}  // namespace gynrisk::stats
