#pragma once

#include <string>

#include "bayes/formats/draft.hpp"
#include "bayes/formats/xml.hpp"

// XMLBIF 0.3, as JavaBayes, Weka and pgmpy write it.
namespace gynrisk::bayes::formats {

Draft read_xmlbif(const Element& root);
std::string write_xmlbif(const Network& network, Labels labels);

}  // namespace gynrisk::bayes::formats
