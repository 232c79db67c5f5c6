#pragma once

#include <string>
#include <string_view>

#include "bayes/formats/network_file.hpp"
#include "scoring/library.hpp"
#include "studies/network/network_model.hpp"

namespace gynrisk::network_study {

inline constexpr std::string_view teaching_network = "pul-teaching-network";

/// Reads a model file that holds a network, or another tool's file.
NetworkModel open_network(std::string_view text, const scoring::Library& library);

/// Another tool's file: the nodes and tables, and in a comment what is assumed or synthetic.
std::string export_network(const NetworkModel& model, bayes::Format format);

/// A model file that has been checked to load. A node that stands for itself gets a finding.
std::string model_file_of(NetworkModel model, const scoring::Library& library);

/// The built-in findings and the network's own.
std::shared_ptr<const findings::Catalogue> catalogue_of(const NetworkModel& model,
                                                        const scoring::Library& library);

}  // namespace gynrisk::network_study
