#include "stats/pooling/pooled_auc.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the pooled AUC matches metafor") {
  for (const auto& data : {Reference{"unlike"}, Reference{"alike"}}) {
    std::vector<Estimate> centres;
    for (const double auc : data["auc"]) centres.push_back(wald(auc, data["se"][centres.size()]));
    const auto pooled = pooled_auc(centres).value();
    data.check("pooled", numbers(pooled.auc, pooled.tau_squared, pooled.i_squared));
    data.check("heterogeneity", numbers(pooled.heterogeneity));
    data.check("prediction", numbers(pooled.prediction));
    Numbers weights;
    for (const auto weight : pooled.weights) append(weights, weight);
    data.check("weights", weights);
  }
}

TEST_CASE("a centre without a variance is left out of the pool, and shown to be") {
  std::vector centres{wald(1, 0), wald(0.8, 0.05), Estimate{.value = 0.6}};
  CHECK(!pooled_auc(centres));
  centres.push_back(wald(0.8, 0.05));
  const auto pooled = pooled_auc(centres).value();
  check_near({pooled.auc.value}, {0.8});
  CHECK(pooled.weights == std::vector<std::optional<double>>{{}, 0.5, {}, 0.5});
  CHECK(!pooled.prediction);
}

}  // namespace gynrisk::stats
