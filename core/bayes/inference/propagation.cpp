#include <algorithm>
#include <ranges>
#include <utility>

#include "bayes/inference/arithmetic.hpp"
#include "bayes/inference/junction_tree.hpp"
#include "error.hpp"

namespace gynrisk::bayes {

std::optional<Posteriors> JunctionTree::query(Evidence evidence) {
  observe(evidence);
  const std::size_t entries = entries_needed(compiled_);
  const bool large = static_cast<double>(entries) >
                     entries_worth_an_attempt * static_cast<double>(evidence.size());
  tailored_ = large ? plan(entries, 1) : std::nullopt;
  Cliques& cliques = tailored_ ? *tailored_ : compiled_;
  lay_out(cliques);

  Posteriors posteriors{.marginals = std::vector<std::vector<double>>(evidence.size())};
  Collected collected = propagate<Linear>(cliques, evidence, posteriors);
  in_logarithms_ = collected == Collected::may_underflow;
  if (in_logarithms_) collected = propagate<Logarithmic>(cliques, evidence, posteriors);
  if (collected == Collected::impossible) return std::nullopt;
  return posteriors;
}

void JunctionTree::add_families(Evidence evidence, double weight,
                                std::span<std::vector<double>> sums) {
  for (const Clique& clique : tailored_ ? *tailored_ : compiled_) {
    for (const Factor* factor : clique.factors) {
      const auto first = align_factor(clique, *factor, evidence) - factor->table.data();
      alignment_.for_each(clique.table.data(), sums[factor->scope.back()].data() + first,
                          [&](double entry, double& sum) {
                            sum += weight * (in_logarithms_ ? std::exp(entry) : entry);
                          });
    }
  }
}

void JunctionTree::observe(Evidence evidence) {
  if (evidence.size() != state_counts_.size()) {
    throw Error("invalid_evidence", "The evidence needs one entry for each node.");
  }
  for (std::size_t node = 0; node < evidence.size(); ++node) {
    if (evidence[node].value_or(0) >= state_counts_[node]) {
      throw Error("invalid_evidence", "The evidence names a state that its node does not have.");
    }
    extents_[node] = evidence[node] ? 1 : state_counts_[node];
  }
}

/// Aligns the clique's table with the one that `strides_` describes.
void JunctionTree::align(const Clique& clique) {
  alignment_.clear();
  for (const std::size_t node : clique.scope | std::views::reverse) {
    alignment_.add_axis(extents_[node], std::exchange(strides_[node], 0));
  }
}

/// Returns the factor's first entry that agrees with the evidence.
const double* JunctionTree::align_factor(const Clique& clique, const Factor& factor,
                                         Evidence evidence) {
  const double* first = factor.table.data();
  std::size_t stride = 1;
  for (const std::size_t node : factor.scope | std::views::reverse) {
    if (extents_[node] > 1) strides_[node] = stride;
    first += evidence[node].value_or(0) * stride;
    stride *= state_counts_[node];
  }
  align(clique);
  return first;
}

void JunctionTree::align_message(const Clique& clique, const Clique& child) {
  std::size_t stride = 1;
  for (const std::size_t node : std::span(child.scope).subspan(1) | std::views::reverse) {
    strides_[node] = stride;
    stride *= extents_[node];
  }
  align(clique);
}

template <class Arithmetic>
JunctionTree::Collected JunctionTree::propagate(Cliques& cliques, Evidence evidence,
                                                Posteriors& posteriors) {
  // A root's message is the single number 1, so P(evidence) is all that was divided out.
  double log_probability = 0;
  for (Clique& clique : cliques) {
    if (!gather<Arithmetic>(clique, evidence)) return Collected::may_underflow;
    sum_out<Arithmetic>(clique);
    if (clique.peak == Arithmetic::zero) return Collected::impossible;
    log_probability += Arithmetic::to_logarithm(clique.peak);
  }
  posteriors.log_evidence_probability = std::min(log_probability, 0.0);

  for (Clique& clique : cliques | std::views::reverse) {
    const std::size_t node = clique.scope.front();
    std::vector<double>& marginal = posteriors.marginals[node];
    marginal.resize(state_counts_[node]);
    if (clique.scope.size() == 1) {  // a root, which has no parent to pass down to it
      clique.message[0] = Arithmetic::over(Arithmetic::one, clique.peak);
    }
    absorb<Arithmetic>(clique,
                       std::span(marginal).subspan(evidence[node].value_or(0), extents_[node]));
    for (Clique* child : clique.children) pass_down<Arithmetic>(clique, *child);
  }
  return Collected::possible;
}

/// Sets the table to the product of the clique's factors and its children's messages. Returns false
/// if an entry might have underflowed: none exceeds 1, and none that is positive falls below the
/// product of their least positive entries.
template <class Arithmetic>
bool JunctionTree::gather(Clique& clique, Evidence evidence) {
  double bound = Arithmetic::one;
  std::ranges::fill(clique.table, Arithmetic::one);
  for (const Factor* factor : clique.factors) {
    bound = Arithmetic::times(bound, Arithmetic::from_probability(factor->least_positive));
    alignment_.for_each(clique.table.data(), align_factor(clique, *factor, evidence),
                        [](double& entry, double probability) {
                          entry =
                              Arithmetic::times(entry, Arithmetic::from_probability(probability));
                        });
  }
  for (const Clique* child : clique.children) {
    bound = Arithmetic::times(bound, child->least_positive);
    align_message(clique, *child);
    alignment_.for_each(clique.table.data(), child->message.data(),
                        [](double& entry, double sent) { entry = Arithmetic::times(entry, sent); });
  }
  return bound >= Arithmetic::least_safe;
}

template <class Arithmetic>
void JunctionTree::sum_out(Clique& clique) {
  const std::span<double> message = clique.message;
  std::ranges::copy(clique.table.first(message.size()), message.begin());
  for (auto entry = clique.table.begin() + message.size(); entry != clique.table.end();) {
    for (double& sum : message) sum = Arithmetic::plus(sum, *entry++);
  }

  double peak = Arithmetic::zero;
  for (const double sum : message) peak = std::max(peak, sum);
  clique.peak = peak;
  double least = Arithmetic::one;
  for (double& sum : message) {
    if (sum == Arithmetic::zero) continue;
    sum = Arithmetic::over(sum, peak);
    least = std::min(least, sum);
  }
  clique.least_positive = least;
}

/// Replaces the child's message with P(separator | evidence) over the sum that it sent, which is
/// what its table must be multiplied by to become a posterior. Where it sent 0, its table is 0.
template <class Arithmetic>
void JunctionTree::pass_down(const Clique& clique, Clique& child) {
  projection_.assign(child.message.size(), Arithmetic::zero);
  double* posterior = projection_.data();
  align_message(clique, child);
  alignment_.for_each(clique.table.data(), posterior,
                      [](double entry, double& sum) { sum = Arithmetic::plus(sum, entry); });
  const double peak = child.peak;
  for (double& sent : child.message) {
    if (sent != Arithmetic::zero)
      sent = Arithmetic::over(*posterior, Arithmetic::times(sent, peak));
    ++posterior;
  }
}

/// Turns the table into P(clique | evidence), and sums it into the marginal of its first node.
template <class Arithmetic>
void JunctionTree::absorb(Clique& clique, std::span<double> marginal) {
  double* entry = clique.table.data();
  double total = 0;
  for (double& probability : marginal) {
    double sum = Arithmetic::zero;
    for (const double update : clique.message) {
      *entry = Arithmetic::times(*entry, update);
      sum = Arithmetic::plus(sum, *entry++);
    }
    probability = Arithmetic::to_probability(sum);
    total += probability;
  }
  // The total is 1 but for rounding; dividing makes a certain state exactly 1.
  for (double& probability : marginal) probability /= total;
}

}  // namespace gynrisk::bayes
