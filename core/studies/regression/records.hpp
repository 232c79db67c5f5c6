#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "stats/guards.hpp"

// What a worker found, as a run of numbers. Each `take` removes from the front what was put.
namespace gynrisk::regression_study {

using Records = std::vector<double>;

void put_list(Records& records, const auto& list) {
  records.push_back(double(list.size()));
  for (const auto value : list) records.push_back(double(value));
}

/// Empty for NaN.
inline std::optional<double> take(stats::Values& records) {
  stats::require(!records.empty(), "the records left", 0, "at least 1");
  const double value = records[0];
  records = records.subspan(1);
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

template <class T>
std::vector<T> take_list(stats::Values& records) {
  std::vector<T> list(std::size_t(take(records).value_or(0)));
  for (auto& value : list) value = T(take(records).value_or(0));
  return list;
}

}  // namespace gynrisk::regression_study
