#include "api/schema.hpp"

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::api {
namespace {

using text::JsonCursor;

JsonCursor all_schemas() {
  static const text::Document document(embedded_schemas(), "invalid_schema");
  return document.root();
}

}  // namespace

Schema Schema::named(std::string_view name) {
  for (const auto& file : all_schemas()["files"].items()) {
    if (const JsonCursor definition = file["$defs"][name]) return Schema(definition);
  }
  throw Error("invalid_schema", text::concat({"No schema defines ", name, "."}));
}

JsonCursor Schema::operator[](std::string_view keyword) const {
  const JsonCursor own = place_[keyword];
  const JsonCursor reference = place_["$ref"];
  if (own || !reference) return own;
  const std::string_view address = reference.text();
  return named(address.substr(address.rfind('/') + 1))[keyword];
}

std::vector<Schema> Schema::properties() const {
  std::vector<Schema> all;
  for (const auto* const keyword : {"allOf", "oneOf"}) {
    for (const auto& part : (*this)[keyword].items()) {
      for (const auto& property : Schema(part).properties()) all.push_back(property);
    }
  }
  for (const auto& member : (*this)["properties"].members()) all.emplace_back(member);
  return all;
}

std::optional<Schema> Schema::property(std::string_view name) const {
  for (const auto& candidate : properties()) {
    if (candidate.key() == name) return candidate;
  }
  if (const JsonCursor items = (*this)["items"]) return Schema(items).property(name);
  for (const auto& branch : (*this)["anyOf"].items()) {
    if (const auto found = Schema(branch).property(name)) return found;
  }
  return std::nullopt;
}

JsonCursor operation_entry(std::string_view operation) {
  return all_schemas()["operations"][operation];
}

}  // namespace gynrisk::api
