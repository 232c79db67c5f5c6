#include "stats/calibration/multinomial_calibration.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the joint calibration of several outcomes matches VGAM") {
  const Reference data{"outcomes"};
  const auto kinds = data["kind"];
  const std::vector columns{data["p0"], data["p1"], data["p2"], data["p3"]};
  const auto found = multinomial_calibration(std::vector<std::uint32_t>(kinds.begin(), kinds.end()),
                                             std::vector<Values>(columns.begin(), columns.end()));
  for (const auto& [key, estimates] :
       {std::pair("slopes", found.slopes), {"in_the_large", found.in_the_large}}) {
    Numbers actual;
    for (const auto& one : estimates) actual.insert(actual.end(), {one.value, *one.standard_error});
    check_near(actual, data[key], 1e-5);
  }
}

}  // namespace gynrisk::stats
