#include "stats/regression/cross_validation.hpp"
#include "stats/regression/optimism.hpp"
#include "stats/regression/split_sample.hpp"

#include <algorithm>
#include <cmath>

#include "stats/regression/table.hpp"

namespace gynrisk::stats {

TEST_CASE("splits and folds give each outcome in each centre its share") {
  Random random(1);
  Events outcomes;
  Rows centres;
  for (int row = 0; row < 203; ++row) {
    outcomes.push_back(random.below(4) == 0);
    centres.push_back(10 * random.below(5));
  }
  const auto check_share = [&](const Rows& part, double share) {
    Numbers excess(10);
    for (std::size_t row = 0; row < 203; ++row) excess[centres[row] / 5 + outcomes[row]] -= share;
    for (const auto row : part) ++excess[centres[row] / 5 + outcomes[row]];
    check_near(excess, Numbers(10), 1.1);
  };
  check_share(stratified_split({outcomes, centres}, 0.7, random).training, 0.7);
  Rows tested;
  for (const auto& fold : stratified_folds({outcomes, centres}, 5, random)) {
    check_share(fold.test, 0.2);
    check_share(fold.training, 0.8);
    tested.insert(tested.end(), fold.test.begin(), fold.test.end());
  }
  CHECK(std::ranges::is_permutation(tested, rows_between(0, 203)));
}

TEST_CASE("copies of a patient stay in one fold") {
  const Table clinic("clinic");
  Random random(1);
  const auto sample = bootstrap_sample(160, random);
  for (const auto& fold :
       stratified_folds({picked(clinic.outcomes, sample), {}, sample}, 3, random)) {
    const auto tested = picked(sample, fold.test);
    CHECK(std::ranges::find_first_of(tested, picked(sample, fold.training)) == tested.end());
  }
}

TEST_CASE("too few events for the folds is said before fitting") {
  Events outcomes(12);
  outcomes[3] = outcomes[7] = 1;
  Random random(1);
  CHECK(refusal([&] { stratified_folds({outcomes}, 10, random); }) == "too_few_events");
  CHECK(refusal([&] { return CrossValidation(outcomes, {outcomes}, 10, 1, 1); }) ==
        "too_few_events");
  CHECK(refusal([&] { stratified_split({outcomes}, 0.9, random); }) == "too_few_events");
}

TEST_CASE("a seed gives one result however the ranges are split") {
  const Table clinic("clinic");
  const auto procedure = clinic.procedure();
  const auto in_pieces = [&](const auto& plan) {
    auto all = plan.run(procedure, 3, 4);
    for (const auto& replicate : plan.run(procedure, 0, 3)) all.push_back(replicate);
    return all;
  };
  Random random(1);
  const auto apparent =
      performance_of(procedure(rows_between(0, 160), random)->log_odds, clinic.outcomes).value();
  const OptimismBootstrap bootstrap{clinic.outcomes, 4, 7};
  const auto whole = bootstrap.merge(apparent, bootstrap.run(procedure, 0, 4));
  const auto pieces = bootstrap.merge(apparent, in_pieces(bootstrap));
  CHECK(whole.c->corrected() == pieces.c->corrected());
  CHECK(whole.slope->corrected() == pieces.slope->corrected());
  check_near({whole.slope->apparent, whole.slope->training, whole.somers_d->corrected()},
             {1, 1, 2 * whole.c->corrected() - 1}, 1e-7);
  CHECK(whole.times_selected == Indices{0, 4});
  CHECK(refusal([&] { return bootstrap.merge(apparent, {}); }) == "invalid_argument");

  const CrossValidation folds(clinic.outcomes, {clinic.outcomes}, 2, 2, 7);
  CHECK(folds.merge(folds.run(procedure, 0, 4)).performance->slope.value() ==
        folds.merge(in_pieces(folds)).performance->slope.value());
}

TEST_CASE("a procedure that only memorises is seen through, and failures are counted") {
  const Table clinic("clinic");
  const Procedure memorise = [&](const Rows& training, Random&) {
    Prediction prediction{Numbers(160)};
    for (const auto row : training) prediction.log_odds[row] = 2.0 * clinic.outcomes[row] - 1;
    return prediction;
  };
  const CrossValidation folds(clinic.outcomes, {clinic.outcomes}, 5, 1, 1);
  CHECK(folds.merge(folds.run(memorise, 0, 5)).performance->c == 0.5);

  Random random(1);
  const auto apparent =
      performance_of(memorise(rows_between(0, 160), random)->log_odds, clinic.outcomes).value();
  const OptimismBootstrap bootstrap{clinic.outcomes, 10, 1};
  const auto found = bootstrap.merge(apparent, bootstrap.run(memorise, 0, 10));
  // A pair ties when the sample missed both patients, each with chance 1 / e.
  check_near({found.c->optimism()}, {std::exp(-2) / 2}, 0.01);

  const Procedure fails = [](const Rows&, Random&) { return std::nullopt; };
  CHECK(bootstrap.merge(apparent, bootstrap.run(fails, 0, 10)).failed == 10);
  CHECK(folds.merge(folds.run(fails, 0, 5)).failed == 5);
}

TEST_CASE("split-sample shrinkage matches R") {
  const Table clinic("clinic");
  Random random(1);
  const auto found = split_sample(clinic.procedure(), clinic.outcomes,
                                  {rows_between(0, 80), rows_between(80, 160)}, random)
                         .value();
  clinic.check("split_sample",
               numbers(found.shrinkage(), found.test.c, found.test.somers_d(), found.test.slope));
}

}  // namespace gynrisk::stats
