#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "findings/finding.hpp"
#include "text/document.hpp"

namespace gynrisk::cohort {

/// From a cell's text to the value that it stands for, which is empty for missing.
using Coding = std::map<std::string, std::string, std::less<>>;

/// Which rows are kept of a patient who has several.
enum class RepeatedIds : std::uint8_t { first, worst, all };

/// The part of a recipe that says how to read a table. See api/schemas/options/recipe.json.
struct Choices {
  struct Filter {
    std::string column;
    std::vector<std::string> values;
    findings::Limits limits;
  };

  /// Each is by finding. An empty header keeps a finding from being matched by name.
  std::map<std::string, std::string> columns;
  std::map<std::string, std::string> units;
  std::map<std::string, std::string> set;
  /// By finding or by header.
  std::map<std::string, Coding> codings;
  /// The findings and headers whose scale is right, however unlikely it looks.
  std::vector<std::string> as_written;
  std::vector<Filter> keep;
  std::string outcome;
  std::vector<std::string> events;
  /// Values of the outcome that are neither the event nor its absence.
  std::vector<std::string> unknown;
  /// Where it is given, a value that is in none of the three lists is asked about.
  std::optional<std::vector<std::string>> no_event;
  /// The column of patient ids. Empty for none; by default it is found by its header.
  std::optional<std::string> id_column;
  std::optional<RepeatedIds> repeated_ids;
  char decimal_mark = 0;
  /// The headers of radiomic features. They were computed, so -9 or 999 there is no code for
  /// missing.
  std::vector<std::string> features;
};

Choices read_choices(const text::JsonCursor& recipe);

/// A key that is equal for two recipes that differ only in what `read_choices` does not read.
std::string key_of_choices(const text::JsonCursor& recipe);

}  // namespace gynrisk::cohort
