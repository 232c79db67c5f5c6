#include "stats/discrimination/auc_sample_size.hpp"

#include <cmath>

#include "stats/discrimination/delong.hpp"
#include "stats/distributions.hpp"

namespace gynrisk::stats {

std::optional<SampleSize> auc_sample_size(const Roc& first, const Roc& second, StudyAim aim) {
  require(aim.alpha > 0 && aim.alpha < 1, "alpha", aim.alpha, "between 0 and 1");
  require(aim.power > aim.alpha && aim.power < 1, "the power", aim.power, "between alpha and 1");
  const auto pilot = delong_difference(first, second);
  const double difference = aim.difference.value_or(pilot.value);
  require(std::abs(difference) <= 1, "the difference in AUC", difference, "from -1 to 1");
  if (difference == 0 || !(pilot.standard_error > 0)) return std::nullopt;

  const double z = normal_quantile(aim.power) - normal_quantile(aim.alpha / 2);
  const double growth = std::pow(z * *pilot.standard_error / difference, 2);
  return SampleSize{std::ceil(growth * first.total().events),
                    std::ceil(growth * first.total().non_events)};
}

}  // namespace gynrisk::stats
