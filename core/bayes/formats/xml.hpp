#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bayes/formats/scanner.hpp"

namespace gynrisk::bayes::formats {

/// An XML element that knows its line. Names are compared without regard to case.
struct Element {
  std::string name;
  std::size_t line;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::string content;
  std::vector<Element> children;

  [[nodiscard]] bool is(std::string_view other) const;
  /// An attribute's value; empty if it is absent.
  [[nodiscard]] Word attribute(std::string_view key) const;
  [[nodiscard]] std::vector<const Element*> all(std::string_view child) const;
  /// The child element with this name. Refuses the file unless there is exactly one.
  [[nodiscard]] const Element& one(std::string_view child) const;

  /// The content without the space around it.
  [[nodiscard]] Word word() const;
  [[nodiscard]] Scanner scan() const { return {content, {}, line}; }
};

/// The root element. Entities that a document declares are never expanded, nor anything fetched.
Element parse_xml(std::string_view text);

/// Applies the limits on XML without building anything.
void check_xml_size(std::string_view text);

/// Whether the name would come back unchanged as the content of an element.
bool fits_xml(std::string_view name);

std::string escaped_for_xml(std::string_view text);

inline constexpr std::string_view xml_declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

}  // namespace gynrisk::bayes::formats
