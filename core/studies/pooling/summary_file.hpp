#pragma once

#include <string>

#include "studies/pooling/centre_summary.hpp"
#include "text/document.hpp"
#include "text/json.hpp"

namespace gynrisk::pooling {

inline constexpr int summary_format = 1;

text::Json json_of_cut_off(const CutOff& cut_off);

/// Estimates are rounded to six significant digits and fits to eight, which is more than a pool
/// needs and too few to undo them by exact arithmetic.
text::Json write_summary(const CentreSummary& summary, const Protocol& protocol);

/// Throws Error `invalid_summary` unless the file says that it is a summary, or `newer_format`.
void require_summary_format(const text::JsonCursor& file);

/// `protocol` is the file's own. Throws Error `invalid_summary` with the place and the cause.
CentreSummary read_summary(const text::JsonCursor& file, const Protocol& protocol);

/// Adds a centre to those read so far. Throws Error `different_protocol`, or `repeated_centre` if
/// its name or its figures are there already.
void add_centre(Multicentre& to, CentreSummary summary, const Protocol& protocol);

}  // namespace gynrisk::pooling
