#pragma once

#include <initializer_list>
#include <string_view>

#include "text/document.hpp"
#include "text/json.hpp"

// Copies values from a parsed Document into Json that is being written.
namespace gynrisk::text {

/// The value at the cursor, or an empty Json if there is none.
Json copy_of(const JsonCursor& place);

/// An object without some of its members.
Json without(const JsonCursor& object, std::initializer_list<std::string_view> keys);

}  // namespace gynrisk::text
