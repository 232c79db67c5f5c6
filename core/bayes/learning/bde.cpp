#include "bayes/learning/bde.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gynrisk::bayes {
namespace {

constexpr std::size_t most_numbers_kept = 1 << 22;

/// A sum of terms ln Γ(α + n) - ln Γ(α) = ln [α (α + 1) ... (α + n - 1)]. Most counts are small,
/// and their factors are multiplied up so that many share one logarithm.
class LogRisingFactorials {
 public:
  void add(double alpha, double n) {
    if (n > 16) {
      // A uniform prior gives every cell the same α.
      if (alpha != std::exchange(last_alpha_, alpha)) log_gamma_alpha_ = std::lgamma(alpha);
      sum_ += std::lgamma(alpha + n) - log_gamma_alpha_;
    } else if (n > 0) {
      double factors = alpha;
      for (int i = static_cast<int>(n) - 1; i > 0; --i) factors *= alpha + i;
      product_ *= factors;
      if (product_ < 1e-100 || product_ > 1e100) sum_ += std::log(std::exchange(product_, 1));
    }
  }

  [[nodiscard]] double sum() const { return sum_ + std::log(product_); }

 private:
  double sum_ = 0;
  double product_ = 1;
  double last_alpha_ = 1;
  double log_gamma_alpha_ = 0;
};

double of_rows(const CrossTable& imagined, const CrossTable& real) {
  LogRisingFactorials terms;
  for (const std::size_t row : real.held()) terms.add(imagined.total(row), real.total(row));
  return terms.sum();
}

double with_node(const CrossTable& imagined, const CrossTable& real, std::size_t node) {
  LogRisingFactorials terms;
  for (const std::size_t row : real.held()) {
    const std::span alphas = imagined.at(row, node);
    const std::span counts = real.at(row, node);
    for (std::size_t state = 0; state < counts.size(); ++state) {
      terms.add(alphas[state], counts[state]);
    }
  }
  return terms.sum();
}

}  // namespace

Bde::Bde(Cases cases, ParameterPrior prior) : tally_(std::move(cases)), prior_(std::move(prior)) {
  check_same_variables(tally_.cases().variables(), prior_.variables());
}

double Bde::score(const Structure& structure) {
  check_structure(variables(), structure);
  double sum = 0;
  for (std::size_t child = 0; child < structure.size(); ++child) {
    Nodes parents = structure[child];
    std::ranges::sort(parents);
    const Neighbourhood& near = around(parents);
    sum += near.toggled[child] - near.own;
  }
  return sum;
}

void Bde::gains(std::size_t child, const Nodes& parents, std::span<double> by_node) {
  family_ = parents;
  toggle(family_, child);
  const Neighbourhood& above = around(family_);
  for (std::size_t node = 0; node < by_node.size(); ++node) {
    by_node[node] = above.toggled[node] - above.own;
  }
  const Neighbourhood& below = around(parents);
  for (std::size_t node = 0; node < by_node.size(); ++node) {
    by_node[node] -= below.toggled[node] - below.own;
  }
}

/// L is of the order of N ln N for N cases of both kinds, and is a sum of thousands of terms.
double Bde::resolution() const {
  return 1e-8 + 1e-11 * (double(tally_.cases().size()) + prior_.sample_size());
}

/// L of the other nodes, once the axis of this one, whose states are `stride` rows apart, is summed
/// out.
double Bde::without_node(const Nodes& nodes, const CrossTable& real, std::size_t node,
                         std::size_t stride) {
  const std::size_t block = variables()[node].states.size() * stride;
  auto& [left, rows, counts] = merged_;
  left = nodes;
  toggle(left, node);
  rows.clear();
  counts.resize(std::max(counts.size(), real.rows()));
  for (const std::size_t row : real.held()) {
    const std::size_t merged = row / block * stride + row % stride;
    if (counts[merged] == 0) rows.push_back(static_cast<std::uint32_t>(merged));
    counts[merged] += real.total(row);
  }
  const CrossTable& imagined = prior_.count(left, rows);
  LogRisingFactorials terms;
  for (const std::size_t row : rows) terms.add(imagined.total(row), std::exchange(counts[row], 0));
  return terms.sum();
}

/// A combination that no case has adds nothing to L, so the prior is never asked about it.
Bde::Neighbourhood Bde::survey(const Nodes& nodes) {
  const CrossTable real = tally_.count(nodes);
  const CrossTable& imagined = prior_.count(nodes, real.held());
  Neighbourhood near{of_rows(imagined, real), std::vector<double>(variables().size())};
  for (std::size_t node = 0; node < variables().size(); ++node) {
    if (!std::ranges::binary_search(nodes, node))
      near.toggled[node] = with_node(imagined, real, node);
  }
  std::size_t stride = real.rows();
  for (const std::size_t node : nodes) {
    stride /= variables()[node].states.size();
    near.toggled[node] = without_node(nodes, real, node, stride);
  }
  return near;
}

/// The set's Neighbourhood, from a cache. The reference is valid until the next call.
const Bde::Neighbourhood& Bde::around(const Nodes& nodes) {
  if (const auto found = known_.find(nodes); found != known_.end()) return found->second;
  if (known_.size() * variables().size() > most_numbers_kept) known_.clear();
  return known_.emplace(nodes, survey(nodes)).first->second;
}

}  // namespace gynrisk::bayes
