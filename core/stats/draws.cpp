#include "stats/draws.hpp"

#include <cmath>

#include "stats/distributions.hpp"

namespace gynrisk::stats {

double draw_normal(Random& random) {
  return normal_quantile((double(random.next() >> 12) + 0.5) * 0x1p-52);
}

double draw_chi_square(Random& random, std::uint32_t degrees_of_freedom) {
  if (degrees_of_freedom == 1) return std::pow(draw_normal(random), 2);
  const double d = degrees_of_freedom / 2.0 - 1.0 / 3;
  while (true) {
    const double z = draw_normal(random);
    const double root = 1 + z / std::sqrt(9 * d);
    const double v = root * root * root;
    if (v > 0 && std::log(1 - random.uniform()) < z * z / 2 + d * (1 - v + std::log(v)))
      return 2 * d * v;
  }
}

}  // namespace gynrisk::stats
