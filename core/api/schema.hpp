#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "text/document.hpp"

namespace gynrisk::api {

/// A part of the JSON Schemas in schemas/options. docs/workbench.md lists the keywords in use.
class Schema {
 public:
  explicit Schema(text::JsonCursor place) : place_(place) {}

  /// The definition with this name, in whichever file has it.
  static Schema named(std::string_view name);

  /// A keyword of this schema, or else of the one that it refers to.
  text::JsonCursor operator[](std::string_view keyword) const;
  /// The name of the property that it describes.
  [[nodiscard]] std::string_view key() const { return place_.key(); }
  /// Its own properties, after those of the schemas in `allOf` and `oneOf`.
  [[nodiscard]] std::vector<Schema> properties() const;
  /// The property with this name, of this object or of the objects in this list.
  [[nodiscard]] std::optional<Schema> property(std::string_view name) const;

 private:
  text::JsonCursor place_;
};

/// An operation's entry in schemas/operations.json, which may hold nothing.
text::JsonCursor operation_entry(std::string_view operation);

/// Built into the program by embed.cmake.
std::string_view embedded_schemas();

}  // namespace gynrisk::api
