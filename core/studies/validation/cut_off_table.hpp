#pragma once

#include <string>

#include "studies/validation/evaluation.hpp"

namespace gynrisk::validation {

/// The accuracy at the distinct scores from `first` up to but not including `last`, as packed rows.
/// From 0, they start with their header. With imputation, the scores are the first table's.
std::string packed_cut_offs(const ValidationOptions& plan, const Evaluated& one, std::size_t first,
                            std::size_t last);

}  // namespace gynrisk::validation
