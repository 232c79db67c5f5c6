#pragma once

#include "bayes/learning/bde.hpp"
#include "bayes/learning/knowledge.hpp"

namespace gynrisk::bayes {

/// The structure without as many of its weakest edges as stand between it and a network that can be
/// used: one whose junction tree takes at most 32 MiB and whose tables have at most 200,000
/// entries. An edge is as strong as the score that would be lost with it alone.
///
/// BDe rewards edges that few cases cannot refute, so a search on many variables and few cases may
/// end far denser than that. Throws Error `network_too_large` if the required edges alone are.
Structure thinned(Bde& bde, const Knowledge& knowledge, const Structure& structure);

}  // namespace gynrisk::bayes
