#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bayes/formats/scanner.hpp"
#include "bayes/inference/network.hpp"

// Every format limits what a name may hold. A name beyond the limit is written as an identifier
// that other tools accept ("≥ 1.66" as ge_1_66), and kept whole in a property of its node:
// `gynrisk_name`, or `gynrisk_state_` and the state's identifier. So the names come back right
// even after another tool has put the states in a different order. A label that the format cannot
// show as it is goes in `gynrisk_label`.
namespace gynrisk::bayes::formats {

using Properties = std::map<std::string, std::string>;
/// One for each node, or none if the names serve.
using Labels = std::span<const std::string>;

/// Whether a format can hold a name as it is.
using Fits = bool (*)(std::string_view name);

/// An ASCII letter, then letters, digits and underscores.
bool is_identifier(std::string_view name);

/// An identifier, or digits alone.
bool is_plain_state(std::string_view name);

struct SpelledNode {
  std::string name;
  std::vector<std::string> states;
  /// Their values need no escaping in any format.
  Properties properties;
  /// The label for other tools to show; empty in a format that has no labels.
  std::string label;
};

/// What a format can hold.
struct Spelling {
  Fits node_fits;
  Fits state_fits;
  /// As much of a label as the format can show, if it has labels.
  std::string (*shown_label)(std::string_view label) = nullptr;
};

std::vector<SpelledNode> spell(const Network& network, Labels labels, Spelling spelling);

/// Adds a property of a file if it is one that `spell` writes.
void keep(Properties& properties, const Word& key, const std::string& value);

/// Undoes `spell`.
void restore_names(Node& node, std::string& label, const Properties& properties);

std::vector<std::string> parent_names(std::span<const SpelledNode> spelled, const Node& node);

std::string joined(std::span<const std::string> names, std::string_view separator);

/// Each number in the fewest digits that read back as the same double.
std::string spell(std::span<const double> numbers, std::string_view separator);

}  // namespace gynrisk::bayes::formats
