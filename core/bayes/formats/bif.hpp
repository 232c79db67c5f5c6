#pragma once

#include <string>
#include <string_view>

#include "bayes/formats/draft.hpp"

// The Bayesian Interchange Format, as JavaBayes, bnlearn, pgmpy and pyAgrum write it.
namespace gynrisk::bayes::formats {

Draft read_bif(std::string_view text);
std::string write_bif(const Network& network, Labels labels);

}  // namespace gynrisk::bayes::formats
