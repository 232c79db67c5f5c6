#pragma once

#include <string>

#include "bayes/formats/draft.hpp"
#include "bayes/formats/xml.hpp"

// GeNIe's XDSL, as far as chance, deterministic and noisy-MAX nodes.
namespace gynrisk::bayes::formats {

Draft read_xdsl(const Element& root);
std::string write_xdsl(const Network& network, Labels labels);

}  // namespace gynrisk::bayes::formats
