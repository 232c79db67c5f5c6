#include "stats/discrimination/roc.hpp"

#include <algorithm>
#include <cmath>

#include "stats/random.hpp"
#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the direction of a score is never flipped") {
  CHECK(Roc(Numbers{6, 5, 3, 4, 2, 1}, Events{0, 0, 0, 1, 1, 1}).auc() == 1.0 / 9);
}

TEST_CASE("adjacent doubles do not tie, and the two zeros do") {
  CHECK(Roc(Numbers{0.1, 0.3, 0.30000000000000004, 0.5}, Events{0, 0, 1, 1}).auc() == 1);
  CHECK(Roc(Numbers{-0.0, 0.0}, Events{0, 1}).auc() == 0.5);
}

TEST_CASE("the AUC is the share of concordant pairs, for scores of any sign, size and closeness") {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    Numbers scores{0, -0.0};
    Events outcomes{0, 1};
    while (scores.size() < 60) {
      const double close = 1 + random.below(3) * 0x1p-52;
      const int power = int(random.below(3)) * trial * 20 - trial * 21;
      scores.push_back(std::ldexp((double(random.below(7)) - 3) * close, power));
      outcomes.push_back(std::uint8_t(random.below(2)));
    }
    double concordant = 0;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      for (std::size_t j = 0; j < scores.size(); ++j) {
        if (outcomes[i] <= outcomes[j]) continue;
        concordant += scores[i] == scores[j] ? 0.5 : double(scores[i] > scores[j]);
      }
    }
    const Roc roc(scores, outcomes);
    CHECK(roc.concordant_pairs() == concordant);
    CHECK(std::ranges::is_sorted(roc.scores()));
  }
}

TEST_CASE("a ROC curve needs numbers and both outcomes") {
  CHECK(refusal([] { Roc(Numbers{1, NAN}, Events{0, 1}); }) == "invalid_argument");
  CHECK(refusal([] { Roc(Numbers{1, 2}, Events{1, 1}); }) == "one_outcome");
  CHECK(refusal([] { Roc({}, {}); }) == "one_outcome");
}

}  // namespace gynrisk::stats
