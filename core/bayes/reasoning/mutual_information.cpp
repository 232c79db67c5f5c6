#include "bayes/reasoning/mutual_information.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "bayes/reasoning/d_separation.hpp"
#include "threshold.hpp"

namespace gynrisk::bayes {
namespace {

/// Kullback-Leibler, in bits. Where `before` has underflowed, the term is too small to count.
double divergence(std::span<const double> after, std::span<const double> before) {
  double bits = 0;
  for (std::size_t x = 0; x < after.size(); ++x) {
    if (after[x] == 0 || before[x] == 0) continue;
    bits += after[x] * (std::log2(after[x]) - std::log2(before[x]));
  }
  return bits;
}

}  // namespace

std::vector<Information> most_informative(Reasoner& reasoner, std::size_t target, Evidence evidence,
                                          const Posteriors& before) {
  const std::vector<std::size_t> separated = d_separated(reasoner.network(), target, evidence);
  std::vector<double> bits(evidence.size());
  std::vector supposed(evidence.begin(), evidence.end());
  for (std::size_t state = 0; state < before.marginals[target].size(); ++state) {
    const double probability = before.marginals[target][state];
    if (probability == 0) continue;
    supposed[target] = state;
    const Answer after = reasoner.query(supposed).value();
    for (std::size_t node = 0; node < bits.size(); ++node) {
      bits[node] += probability * divergence(after.marginals[node], before.marginals[node]);
    }
  }
  for (const std::size_t node : separated) bits[node] = 0;

  const double entropy = std::max(bits[target], 0.0);  // I(T; T) is H(T)
  std::vector<Information> ranked;
  for (std::size_t node = 0; node < bits.size(); ++node) {
    if (node == target || evidence[node]) continue;
    const double gain = std::clamp(bits[node], 0.0, entropy);
    ranked.push_back({node, gain, entropy > 0 ? gain / entropy : 0});
  }
  std::ranges::stable_sort(ranked, std::greater{},
                           [](const Information& each) { return round_for_threshold(each.bits); });
  return ranked;
}

}  // namespace gynrisk::bayes
