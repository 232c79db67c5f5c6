#pragma once

#include "studies/regression/development.hpp"
#include "text/document.hpp"

namespace gynrisk::workbench {

/// Reads a request's `date`, and for a study of scans its `radiomics`: the `settings`, and under
/// `scans` the acquisition of each row of the joined table. Only the training rows' are summarised.
regression_study::Circumstances circumstances_of(const text::JsonCursor& request,
                                                 const regression_study::Development& made);

}  // namespace gynrisk::workbench
