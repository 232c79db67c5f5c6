#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "text/json.hpp"

// How a model file knows the patients that it was fitted to, without holding any of them.
// docs/model-file.md describes `provenance`.
namespace gynrisk::cohort {

/// A model file's `provenance` but for its date and parent, for a fit to some of a cohort's rows
/// that read these findings. It follows on from `earlier`, that of a parent or a prior, which may
/// hold nothing.
///
/// A fingerprint is a sum of the rows' hashes, so their order plays no part. A sketch is a Bloom
/// filter with one hash, half full: half of all women match it, and one in twenty of those fitted
/// does not, so it says next to nothing of any one. Twenty or more who nearly all match are no
/// chance.
text::Json provenance_of(const Cohort& cohort, std::span<const std::uint32_t> fitted,
                         const std::shared_ptr<const findings::Catalogue>& catalogue,
                         const std::vector<std::string>& findings, const text::JsonCursor& earlier);

/// The record, among a provenance's `cohorts`, of a centre that is known only by its summary. A
/// table with just these numbers of patients is taken to be that centre's.
text::Json record_of_summary(std::uint32_t non_events, std::uint32_t events);

/// Whether it has such a record, so that an overlap with those patients cannot be seen.
bool rests_on_summaries(const text::JsonCursor& provenance);

/// The ids of the findings that a model reads itself, as `provenance_of` takes them.
std::vector<std::string> findings_read(const findings::Catalogue& catalogue,
                                       const expression::Program& program);

/// The share of these rows to which the model was fitted: exact for its own table, estimated for a
/// subset or an overlap, and 0 where none can be shown.
double share_fitted(const Cohort& cohort, std::span<const std::uint32_t> rows,
                    const std::shared_ptr<const findings::Catalogue>& catalogue,
                    const text::JsonCursor& provenance);

/// " Only those for whom Age is from 55.", or nothing if the recipe keeps every row. A model of a
/// subset is for such women alone, so its file must say which they were.
std::string subset_sentence(const Cohort& cohort);

}  // namespace gynrisk::cohort
