#pragma once

#include "api/workbench/operation.hpp"
#include "scoring/library.hpp"
#include "studies/imputation/imputer.hpp"

// Imputation as the `plan` and `run` of a job, whose units are the imputations. Its `merge` gets
// their draws, one after another.
namespace gynrisk::workbench {

void pack_imputation(const imputation::ImputationProblem& problem, std::string& bytes);
imputation::ImputationProblem unpack_imputation(std::string_view bytes,
                                                const scoring::Library& library);

/// The call's input must be what `pack_imputation` gave.
text::Json run_imputations(Call& call);

}  // namespace gynrisk::workbench
