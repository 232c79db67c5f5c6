#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bayes/inference/network.hpp"

/// Other tools' network files. This header is the whole interface of the folder.
namespace gynrisk::bayes {

enum class Format { bif, net, xdsl, xmlbif };

struct NetworkFile {
  Format format;
  Network network;
  /// For each node, the title that Hugin or GeNIe shows for it, or else its name.
  std::vector<std::string> labels;
};

/// Reads UTF-8 text in whichever format it is in. Throws Error `invalid_network_file`, giving the
/// line and the cause, or `network_too_large` beyond the limits of limits.hpp.
NetworkFile read_network(std::string_view text);

/// UTF-8 text from which `read_network` recovers every name, label and probability. `labels` has
/// one for each node, or none. Throws Error `network_too_large` rather than write what could not be
/// read.
std::string write_network(const Network& network, Format format,
                          std::span<const std::string> labels = {});

}  // namespace gynrisk::bayes
