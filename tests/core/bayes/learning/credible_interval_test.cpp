#include "bayes/learning/credible_interval.hpp"

#include "examples.hpp"
#include "stats/distributions.hpp"

using namespace gynrisk::bayes;
using namespace gynrisk::bayes::testing;

TEST_CASE("Given its parents, an event's interval is that of its row's beta distribution") {
  const Cases cases = typed({2, 2}, {"00000000001111", "00011111110000"});
  Fitted fitted = fit({{}, {0}}, cases, ParameterPrior(cases.variables(), 2));
  const auto seen = credible_interval(fitted, {1, 0}, observe("y?"), 1);
  CHECK(near(seen.low, gynrisk::stats::beta_quantile(0.025, 3.5, 7.5), 0.015));
  CHECK(near(seen.high, gynrisk::stats::beta_quantile(0.975, 3.5, 7.5), 0.025));
  const auto unseen = credible_interval(fitted, {1, 1}, observe("n?"), 1);
  CHECK(unseen.low < 0.001);
  CHECK(near(unseen.high, gynrisk::stats::beta_quantile(0.975, 0.5, 4.5), 0.04));

  fitted.support[1].clear();
  const auto exact = credible_interval(fitted, {1, 0}, observe("y?"), 1);
  CHECK(exact.low == exact.high);
  CHECK(exact.fixed == Nodes{1});
}
