#pragma once

#include <string>

#include "api/schema.hpp"

// What a schema asks of one value, as a test and in words.
namespace gynrisk::api {

/// Whether the value is of the schema's `type`.
bool has_type(const Schema& schema, const text::JsonCursor& value);

/// Whether it also meets the schema's `enum` and range.
bool is_allowed(const Schema& schema, const text::JsonCursor& value);

/// As in "a whole number from 3 to 7, not 9".
std::string expected_instead(const Schema& schema, const text::JsonCursor& value, bool in_percent);

}  // namespace gynrisk::api
