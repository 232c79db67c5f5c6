#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "findings/catalogue.hpp"
#include "studies/definition/terms.hpp"

// What a term's label says: `Age (per 10 years)`, `log₂ CA-125`, `Endometrium > 8 mm`.
namespace gynrisk::definition {

/// One factor of a label, before it has a finding.
struct Described {
  std::string name;
  Factor factor;
  bool yes_or_no = false;
  /// The categories that it names, if it is a choice.
  std::vector<std::string> options;
};

/// The label must be tidied. An interaction has several factors.
std::vector<Described> describe_label(std::string_view label, const findings::Catalogue& built_in);

/// Reads `> 8 mm`, `30-50`, `30 to <50` or `65 or older` into the factor. A range has both its
/// ends.
bool read_cut(std::string_view text, Factor& factor);

/// True for `yes`, `present` and the like, and false for their opposites.
std::optional<bool> read_yes_or_no(std::string_view text);

bool names_intercept(std::string_view label);

/// The built-in finding of this name, with or without words such as "presence of".
std::optional<std::size_t> built_in_named(const findings::Catalogue& built_in,
                                          std::string_view name);

}  // namespace gynrisk::definition
