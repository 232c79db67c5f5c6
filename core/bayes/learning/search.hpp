#pragma once

#include <cstdint>
#include <span>

#include "bayes/learning/bde.hpp"
#include "bayes/learning/knowledge.hpp"

namespace gynrisk::bayes {

struct Found {
  Structure structure;
  /// BDe plus the structure prior's log odds.
  double score;
  /// The start that led to it.
  std::uint32_t start;
};

/// Greedy search from many starts. Plan it, `run` ranges of starts anywhere, and `merge` what they
/// find; the result depends on the seed and not on the ranges. Then make the structure `usable`,
/// and give it its tables with `fit`.
///
/// Start 0 is the required edges alone. Every other is the local optimum reached from there, with a
/// random share of its edges dropped or reversed and a few others added. If values are missing, all
/// starts are scored on one completion of the cases by `impute`.
class Search {
 public:
  /// `order` settles ties, as in `climb`, and is the columns' own if it is empty.
  Search(const Cases& cases, Knowledge knowledge, std::uint64_t seed, Nodes order = {});

  /// The best of the starts from `first` up to but not including `last`: at least one.
  Found run(std::uint32_t first, std::uint32_t last);

  /// What was found, `thinned` so that it can be used, with its score.
  Found usable(Found found);

  /// The cases that it scores: those that it was given, with their gaps filled.
  [[nodiscard]] const Cases& completed() const { return bde_.cases(); }

  /// Goes on with another structure prior, and keeps the scores that it has worked out. Missing
  /// values stay as they were filled.
  void believe(StructurePrior prior);

  /// The highest score to 12 significant digits, and among equals the earliest start.
  static Found merge(std::span<const Found> found);

 private:
  [[nodiscard]] Structure disturbed(std::uint32_t start) const;
  double score_of(const Structure& structure);
  Structure climb_from(Structure start);

  Knowledge knowledge_;
  std::uint64_t seed_;
  Nodes order_;
  Bde bde_;
  Structure least_;
  Structure summit_;
};

}  // namespace gynrisk::bayes
