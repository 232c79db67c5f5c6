#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace gynrisk::radiomics {

/// One outcome's share of an entropy, in bits: -p log2 p, and 0 where p is.
inline double entropy_term(double p) { return p > 0 ? -p * std::log2(p) : 0; }

/// A distribution over 0, 1, 2 and so on: a histogram, or a margin of a texture matrix.
class Probabilities {
 public:
  /// The counts must not all be 0. Where only one is not, its probability is exactly 1 and the
  /// variance exactly 0.
  explicit Probabilities(std::span<const double> counts) : p_(counts.begin(), counts.end()) {
    double total = 0;
    for (const double count : counts) total += count;
    for (double& p : p_) p /= total;
  }

  /// The sum of p(k) f(k).
  [[nodiscard]] double expect(auto f) const {
    return sum([&](double k, double p) { return p * f(k); });
  }

  [[nodiscard]] double mean() const {
    return expect([](double k) { return k; });
  }

  [[nodiscard]] double central_moment(int order) const {
    return expect([order, centre = mean()](double k) {
      double power = 1;
      for (int i = 0; i < order; ++i) power *= k - centre;
      return power;
    });
  }

  [[nodiscard]] double variance() const { return central_moment(2); }

  [[nodiscard]] double entropy() const {
    return sum([](double, double p) { return entropy_term(p); });
  }

  [[nodiscard]] double uniformity() const {
    return sum([](double, double p) { return p * p; });
  }

 private:
  [[nodiscard]] double sum(auto term) const {
    double total = 0;
    for (std::size_t k = 0; k < p_.size(); ++k) {
      if (p_[k] > 0) total += term(double(k), p_[k]);
    }
    return total;
  }

  std::vector<double> p_;
};

}  // namespace gynrisk::radiomics
