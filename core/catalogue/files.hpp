#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace gynrisk::catalogue {

/// A JSON file of this folder.
struct File {
  /// Its name without the ending.
  std::string_view id;
  std::string_view json;
};

/// Some or all of them. The texts must outlive whatever uses them.
struct Files {
  std::string_view findings;
  std::vector<File> models;
  std::vector<File> questions;
};

// Built into the program by embed.cmake, where it calls them.
std::string_view findings();
std::span<const File> models();
std::span<const File> questions();

inline Files all() {
  return {findings(), {models().begin(), models().end()}, {questions().begin(), questions().end()}};
}

}  // namespace gynrisk::catalogue
