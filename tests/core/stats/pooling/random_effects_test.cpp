#include "stats/pooling/random_effects.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the pooled AUC matches metafor") {
  const Reference data{"centres"};
  std::vector<std::optional<Estimate>> centres;
  for (const double auc : data["aucs"])
    centres.emplace_back(wald(auc, data["auc_ses"][centres.size()]));
  const auto pooled = random_effects(centres, Scale::logit).value();
  auto actual = numbers(pooled.mean.value, pooled.mean.interval, pooled.prediction,
                        pooled.tau_squared, pooled.i_squared, pooled.heterogeneity.p);
  for (const auto weight : pooled.weights) append(actual, weight);
  for (const auto shrunken : pooled.shrunken) append(actual, shrunken);
  data.check("auc", actual);
}

TEST_CASE("weights and heterogeneity match metafor, with and without variance between centres") {
  for (const auto& data : {Reference{"unlike"}, Reference{"alike"}}) {
    std::vector<std::optional<Estimate>> centres;
    for (const double auc : data["auc"])
      centres.emplace_back(wald(auc, data["se"][centres.size()]));
    const auto pooled = random_effects(centres, Scale::logit).value();
    data.check("heterogeneity", numbers(pooled.heterogeneity));
    Numbers weights;
    for (const auto weight : pooled.weights) append(weights, weight);
    data.check("weights", weights);
  }
}

TEST_CASE("a centre without a variance is left out of the pool, and shown to be") {
  std::vector<std::optional<Estimate>> centres{wald(1, 0), wald(0.8, 0.05), Estimate{.value = 0.6}};
  CHECK(!random_effects(centres, Scale::logit));
  centres.emplace_back(wald(0.8, 0.05));
  const auto pooled = random_effects(centres, Scale::logit).value();
  check_near({pooled.mean.value}, {0.8});
  CHECK(pooled.weights == std::vector<std::optional<double>>{{}, 0.5, {}, 0.5});
  CHECK(!pooled.prediction);
}

}  // namespace gynrisk::stats
