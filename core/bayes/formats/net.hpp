#pragma once

#include <string>
#include <string_view>

#include "bayes/formats/draft.hpp"

// Hugin's NET language, as far as discrete chance nodes with tables.
namespace gynrisk::bayes::formats {

Draft read_net(std::string_view text);
std::string write_net(const Network& network, Labels labels);

}  // namespace gynrisk::bayes::formats
