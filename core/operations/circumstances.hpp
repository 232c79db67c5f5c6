#pragma once

#include "study/development.hpp"
#include "text/document.hpp"

namespace gynrisk::operations {

/// Reads a request's `date`, and for a study of scans its `radiomics`: the `settings`, and under
/// `scans` the acquisition of each row of the joined table. Only the training rows' are summarised.
study::Circumstances circumstances_of(const text::Place& request, const study::Development& made);

}  // namespace gynrisk::operations
