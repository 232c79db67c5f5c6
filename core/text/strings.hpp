#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace gynrisk::text {

std::string concat(std::initializer_list<std::string_view> parts);

/// Keeps the text's first bytes, and adds the parts in one step.
void append(std::string& text, std::size_t kept, std::initializer_list<std::string_view> parts);

/// "a", "a or b", "a, b or c", where `last` is "or".
std::string listed(std::span<const std::string> items, std::string_view last);

/// Users' text inside a message: quoted, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// The length in bytes of the space that starts the text, no-break spaces included, or 0.
std::size_t leading_space(std::string_view text);

std::string_view trimmed(std::string_view text);

/// Equal but for ASCII case, and for spaces, hyphens and underscores standing for one another.
bool same_words(std::string_view first, std::string_view second);

/// Removes the prefix, if the text has it.
bool consume(std::string_view& text, std::string_view prefix);

constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace gynrisk::text
