#include "stats/sorting.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace gynrisk::stats {
namespace {

// The leading half of a double, as an integer that rises with it. Adding 0 turns -0 into 0.
std::uint32_t leading_bits(double value) {
  const auto bits = std::uint32_t(std::bit_cast<std::uint64_t>(value + 0.0) >> 32);
  return value < 0 ? ~bits : bits | 1U << 31;
}

void radix_sort(std::vector<SortedRow>& rows) {
  constexpr int digit_bits = 11;
  constexpr std::uint32_t digits = 1 << digit_bits;
  std::vector<SortedRow> moved(rows.size());
  for (int shift = 0; shift < 32; shift += digit_bits) {
    std::array<std::uint32_t, digits> next{};
    for (const auto row : rows) ++next[(row.key >> shift) % digits];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const auto row : rows) moved[next[(row.key >> shift) % digits]++] = row;
    rows.swap(moved);
  }
}

}  // namespace

// The leading bits order values that differ in their first six digits, in linear time. Comparison
// settles the few that are closer.
std::vector<SortedRow> by_rising_value(Values values) {
  std::vector<SortedRow> rows(values.size());
  for (std::uint32_t row = 0; row < rows.size(); ++row)
    rows[row] = {leading_bits(values[row]), row};
  radix_sort(rows);
  for (auto run = rows.begin(); run != rows.end();) {
    const auto end =
        std::find_if(run, rows.end(), [&](SortedRow row) { return row.key != run->key; });
    if (end - run > 1)
      std::ranges::sort(run, end, {}, [&](SortedRow row) { return values[row.row]; });
    run = end;
  }
  return rows;
}

}  // namespace gynrisk::stats
