#include "stats/tests/fisher_exact.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "error.hpp"
#include "stats/distributions.hpp"

namespace gynrisk::stats {
namespace {

constexpr std::size_t most_cells = 100;
constexpr std::uint64_t most_patients = 2'000'000;
constexpr std::uint64_t most_tables = 20'000'000;

// Tables of equal probability must count alike, whatever their sums of logarithms rounded to.
constexpr double same_probability = 1e-7;

// No empty lines, no more rows than columns, and the largest of each last, where it is determined.
Margins arranged(Margins totals) {
  for (auto* side : {&totals.rows, &totals.columns}) {
    std::erase(*side, 0U);
    std::ranges::sort(*side);
  }
  if (totals.rows.size() > totals.columns.size()) std::swap(totals.rows, totals.columns);
  return totals;
}

// The number of ways to share a row's total among the columns.
double ways_to_fill(std::size_t row, const std::vector<std::uint64_t>& columns) {
  std::vector ways(row + 1, 0.0);
  ways[0] = 1;
  for (const auto column : columns) {
    std::partial_sum(ways.begin(), ways.end(), ways.begin());
    for (auto sum = row; sum > column; --sum) ways[sum] -= ways[sum - std::size_t(column) - 1];
  }
  return ways[row];
}

// Whether the tables are few enough to visit. Their count is exact for two rows, and an upper bound
// for more.
bool within_limit(const Margins& totals) {
  if (totals.rows.size() * totals.columns.size() > most_cells) return false;
  if (totals.total > most_patients) return false;
  double tables = 1;
  for (std::size_t row = 0; row + 1 < totals.rows.size(); ++row) {
    tables *= ways_to_fill(std::size_t(totals.rows[row]), totals.columns);
  }
  return tables <= most_tables;
}

// Walks every table with the given margins, cell by cell.
class TableWalk {
 public:
  explicit TableWalk(Margins totals) : left_(std::move(totals)) {
    const auto largest_cell = std::min(left_.rows.back(), left_.columns.back());
    for (std::uint64_t n = 0; n <= largest_cell; ++n) log_factorials_.push_back(log_factorial(n));
    for (const auto total : left_.rows) log_margins_ += log_factorial(total);
    for (const auto total : left_.columns) log_margins_ += log_factorial(total);
    log_margins_ -= log_factorial(left_.total);
  }

  double p_value(const ContingencyTable& observed) {
    log_limit_ = log_margins_ + same_probability;
    for (const auto& row : observed) {
      for (const auto cell : row) log_limit_ -= log_factorials_[cell];
    }
    return std::min(from_row(0, left_.total, log_margins_), 1.0);
  }

 private:
  double from_row(std::size_t row, std::uint64_t unplaced, double log_p) {
    if (row + 1 < left_.rows.size()) {
      return from_cell(row, 0, left_.rows[row], unplaced, unplaced - left_.rows[row], log_p);
    }
    for (const auto cell : left_.columns) log_p -= log_factorials_[std::size_t(cell)];
    return log_p <= log_limit_ ? std::exp(log_p) : 0;
  }

  // The row has `to_place` left, this column and the later ones have `room`, and the later rows
  // hold `below`.
  double from_cell(std::size_t row, std::size_t column, std::uint64_t to_place, std::uint64_t room,
                   std::uint64_t below, double log_p) {
    if (to_place == 0) return from_row(row + 1, below, log_p);
    const auto here = left_.columns[column];
    const auto later = room - here;
    double p = 0;
    for (auto cell = to_place - std::min(to_place, later); cell <= std::min(to_place, here);
         ++cell) {
      left_.columns[column] = here - cell;
      p += from_cell(row, column + 1, to_place - cell, later, below,
                     log_p - log_factorials_[std::size_t(cell)]);
    }
    left_.columns[column] = here;
    return p;
  }

  Margins left_;
  std::vector<double> log_factorials_;
  double log_margins_ = 0;
  double log_limit_ = 0;
};

}  // namespace

std::optional<double> fisher_exact(const ContingencyTable& table) {
  const auto totals = arranged(margins(table));
  if (totals.rows.size() < 2) return std::nullopt;
  if (!within_limit(totals)) {
    throw Error("table_too_large",
                "the table is too large for Fisher's exact test: merge categories, or use the "
                "chi-square test");
  }
  return TableWalk(totals).p_value(table);
}

}  // namespace gynrisk::stats
