#include "bayes/learning/tally.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "error.hpp"

namespace gynrisk::bayes {

Tally::Tally(Cases cases) : cases_(std::move(cases)) {
  if (!cases_.is_complete()) {
    throw Error("invalid_cases", "A structure can be scored only on cases without missing values.");
  }
  stride_ = (CrossTable(cases_.variables(), {}).width() + lanes - 1) / lanes;
  if (std::uint64_t{cases_.size()} * stride_ * lanes > 1U << 28) {
    throw Error("invalid_cases",
                "There are too many cases to learn from: their number times the states of all the "
                "variables may be at most 268 million.");
  }
  indicators_.resize(cases_.size() * stride_);
  auto* first = reinterpret_cast<std::uint8_t*>(indicators_.data());
  std::size_t start = 0;
  for (std::size_t node = 0; node < cases_.variables().size(); ++node) {
    const std::span column = cases_.column(node);
    const std::size_t width = stride_ * lanes;
    for (std::size_t i = 0; i < column.size(); ++i) first[i * width + start + column[i]] = 1;
    start += cases_.variables()[node].states.size();
  }
}

CrossTable Tally::count(std::span<const std::size_t> nodes) const {
  CrossTable table(cases_.variables(), nodes);
  table.reserve(std::min(table.rows(), cases_.size()));
  std::vector<std::uint32_t> rows(cases_.size());
  for (const std::size_t node : nodes) {
    const auto states = static_cast<std::uint32_t>(cases_.variables()[node].states.size());
    std::ranges::transform(rows, cases_.column(node), rows.begin(),
                           [=](std::uint32_t row, State state) { return row * states + state; });
  }

  // A row's sums are moved into the table before a byte can overflow.
  const std::size_t stride = stride_;
  std::vector<Bytes> sums(table.rows() * stride);
  std::vector<std::uint32_t> held(table.rows());
  const auto move_out = [&](std::size_t row) {
    const auto* sum = reinterpret_cast<const std::uint8_t*>(&sums[row * stride]);
    for (double& cell : table.row(row)) cell += *sum++;
    std::fill_n(&sums[row * stride], stride, Bytes{});
    held[row] = 0;
  };
  const Bytes* indicator = indicators_.data();
  Bytes* const first_sum = sums.data();
  for (const std::uint32_t row : rows) {
#pragma clang loop unroll_count(4)
    for (Bytes& sum : std::span(first_sum + row * stride, stride)) sum += *indicator++;
    if (++held[row] == std::numeric_limits<std::uint8_t>::max()) move_out(row);
  }
  for (std::size_t row = 0; row < held.size(); ++row) {
    if (held[row] > 0) move_out(row);
  }
  return table;
}

}  // namespace gynrisk::bayes
