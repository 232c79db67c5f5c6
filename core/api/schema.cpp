#include "api/schema.hpp"

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::api {
namespace {

using text::Place;

Place all_schemas() {
  static const text::Document document(embedded_schemas(), "invalid_schema");
  return document.root();
}

}  // namespace

Schema Schema::named(std::string_view name) {
  for (const auto& file : all_schemas()["files"].items()) {
    if (const Place definition = file["$defs"][name]) return Schema(definition);
  }
  throw Error("invalid_schema", text::concat({"No schema defines ", name, "."}));
}

Place Schema::operator[](std::string_view keyword) const {
  const Place own = place_[keyword];
  const Place reference = place_["$ref"];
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
  if (const Place items = (*this)["items"]) return Schema(items).property(name);
  for (const auto& branch : (*this)["anyOf"].items()) {
    if (const auto found = Schema(branch).property(name)) return found;
  }
  return std::nullopt;
}

Place operation_entry(std::string_view operation) { return all_schemas()["operations"][operation]; }

}  // namespace gynrisk::api
