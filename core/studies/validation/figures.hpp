#pragma once

#include <optional>
#include <span>

#include "cohort/gate.hpp"
#include "cohort/quality.hpp"
#include "stats/estimate.hpp"
#include "text/json.hpp"

// Values that many results share, as the JSON that wasm/src/workbench describes.
namespace gynrisk::validation {

text::Json json_of(const stats::Estimate& estimate);
text::Json json_of(const stats::Test& test);
text::Json json_of(const cohort::Tally& tally);
text::Json json_of(std::span<const cohort::Flaw> flaws);
text::Json json_of(const std::vector<cohort::Caution>& cautions);
/// `to` with what a gate has found so far: its `questions`, `warnings` and each column's `words`.
text::Json with_gate(text::Json to, const cohort::Cohort& cohort, const cohort::Gate& gate);

/// Which column or value stands for each of these findings.
text::Json sources_json(const cohort::Cohort& cohort, const cohort::Recorded& recorded,
                        const findings::FindingSet& used, text::Json list = {});

text::Json json_of(const stats::Interval& ends);

template <class T>
text::Json json_of(const std::optional<T>& value) {
  return value ? json_of(*value) : text::Json();
}

}  // namespace gynrisk::validation
