#include "text/copying.hpp"

#include <algorithm>

namespace gynrisk::text {

Json copy_of(const JsonCursor& place) { return place ? Json::verbatim(place.json()) : Json(); }

Json without(const JsonCursor& object, std::initializer_list<std::string_view> keys) {
  Json rest;
  for (const auto& member : object.members()) {
    if (!std::ranges::contains(keys, member.key())) rest.set(member.key(), copy_of(member));
  }
  return rest;
}

}  // namespace gynrisk::text
