#include "stats/regression/splits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "error.hpp"

namespace gynrisk::stats {
namespace {

// The first row of each row's patient.
Rows originals_of(const Strata& strata) {
  const auto rows = strata.outcomes.size();
  if (!strata.centres.empty()) require_length("centres", strata.centres.size(), rows);
  if (!strata.patients.empty()) require_length("patients", strata.patients.size(), rows);
  Rows originals(rows);
  std::map<std::uint32_t, std::uint32_t> first;
  for (std::uint32_t row = 0; row < rows; ++row) {
    originals[row] =
        strata.patients.empty() ? row : first.try_emplace(strata.patients[row], row).first->second;
  }
  return originals;
}

// One row for each patient, in a list for each outcome. There are at least two lists.
std::vector<Rows> by_outcome(const Strata& strata, const Rows& originals) {
  std::vector<Rows> lists(2);
  for (std::uint32_t row = 0; row < originals.size(); ++row) {
    const std::size_t outcome = strata.outcomes[row];
    if (outcome >= lists.size()) lists.resize(outcome + 1);
    if (originals[row] == row) lists[outcome].push_back(row);
  }
  return lists;
}

// Dealing along rows in this order is fair to every centre.
void shuffle_within_centres(Rows& rows, const Strata& strata, Random& random) {
  shuffle(rows, random);
  if (strata.centres.empty()) return;
  std::ranges::stable_sort(rows, {}, [&](auto row) { return strata.centres[row]; });
}

Split split_where(const Rows& originals, auto is_tested) {
  Split split;
  for (std::uint32_t row = 0; row < originals.size(); ++row) {
    (is_tested(originals[row]) ? split.test : split.training).push_back(row);
  }
  return split;
}

[[noreturn]] void too_few(std::size_t patients, const std::string& purpose) {
  throw Error("too_few_events", "One outcome has " + std::to_string(patients) +
                                    (patients == 1 ? " patient" : " patients") + ", too few for " +
                                    purpose + ".");
}

}  // namespace

Split stratified_split(const Strata& strata, double training_share, Random& random) {
  require(training_share > 0 && training_share < 1, "the training share", training_share,
          "between 0 and 1");
  const auto originals = originals_of(strata);
  std::vector<bool> tested(originals.size());
  for (auto& patients : by_outcome(strata, originals)) {
    const std::uint64_t all = patients.size();
    const auto trained = std::uint64_t(std::round(training_share * double(all)));
    if (trained == 0 || trained == all) too_few(patients.size(), "both parts of this split");
    shuffle_within_centres(patients, strata, random);
    // A systematic sample from a random start gives even a centre of one patient its chance.
    std::uint64_t position = random.below(std::uint32_t(all));
    for (const auto row : patients) {
      tested[row] = position + trained < all;
      position = (position + trained) % all;
    }
  }
  return split_where(originals, [&](auto row) { return bool(tested[row]); });
}

std::uint32_t most_folds(const Strata& strata) {
  return std::uint32_t(
      std::ranges::min(by_outcome(strata, originals_of(strata)), {}, std::ranges::size).size());
}

void require_enough_for_folds(const Strata& strata, std::uint32_t folds) {
  require(folds >= 2, "the number of folds", folds, "at least 2");
  if (const auto most = most_folds(strata); most < folds)
    too_few(most, std::to_string(folds) + " folds: each fold needs one");
}

std::vector<Split> stratified_folds(const Strata& strata, std::uint32_t folds, Random& random) {
  require_enough_for_folds(strata, folds);
  const auto originals = originals_of(strata);
  Rows fold_of(originals.size());
  std::uint32_t dealt = 0;
  for (auto& patients : by_outcome(strata, originals)) {
    shuffle_within_centres(patients, strata, random);
    for (const auto row : patients) fold_of[row] = dealt++ % folds;
  }
  std::vector<Split> splits(folds);
  for (std::uint32_t fold = 0; fold < folds; ++fold) {
    splits[fold] = split_where(originals, [&](auto row) { return fold_of[row] == fold; });
  }
  return splits;
}

Rows bootstrap_sample(std::uint32_t rows, Random& random) {
  Rows sample(rows);
  for (auto& row : sample) row = random.below(rows);
  return sample;
}

}  // namespace gynrisk::stats
