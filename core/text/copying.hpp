#pragma once

#include <initializer_list>
#include <string_view>

#include "text/document.hpp"
#include "text/json.hpp"

// From a document that was read to one that is being written.
namespace gynrisk::text {

/// What a place holds, or nothing.
Json copy_of(const JsonCursor& place);

/// An object without some of its members.
Json without(const JsonCursor& object, std::initializer_list<std::string_view> keys);

}  // namespace gynrisk::text
