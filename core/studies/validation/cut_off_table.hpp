#pragma once

#include <string>

#include "studies/validation/study.hpp"

namespace gynrisk::validation {

/// The accuracy at the distinct scores from `first` up to but not including `last`, as packed rows.
/// From 0, they start with their header.
std::string packed_cut_offs(const PreparedValidation& study, const Predictor& predictor,
                            std::size_t first, std::size_t last);

}  // namespace gynrisk::validation
