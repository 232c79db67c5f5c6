#include "text/strings.hpp"

#include <algorithm>
#include <array>

namespace gynrisk::text {
namespace {

constexpr std::array<std::string_view, 7> spaces{" ",      "\t",     "\r",    "\n",
                                                 "\u00a0", "\u202f", "\u2009"};

bool is_visible_ascii(char character) { return character > ' ' && character <= '~'; }

std::size_t trailing_space(std::string_view text) {
  if (text.empty() || is_visible_ascii(text.back())) return 0;
  for (const auto space : spaces) {
    if (text.ends_with(space)) return space.size();
  }
  return 0;
}

char folded(char character) {
  if (character == '_' || character == '-') return ' ';
  return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a')
                                              : character;
}

}  // namespace

std::string concat(std::initializer_list<std::string_view> parts) {
  std::string whole;
  for (const auto part : parts) whole += part;
  return whole;
}

void append(std::string& text, std::size_t kept, std::initializer_list<std::string_view> parts) {
  std::size_t size = kept;
  for (const auto part : parts) size += part.size();
  text.resize_and_overwrite(size, [&](char* bytes, std::size_t /*size*/) {
    bytes += kept;
    for (const auto part : parts) {
      // In WebAssembly a bulk copy is a call out of the module, which a few bytes do not repay.
      if (part.size() > 40) {
        bytes += part.copy(bytes, part.size());
      } else {
        for (const char byte : part) *bytes++ = byte;
      }
    }
    return size;
  });
}

std::string listed(std::span<const std::string> items, std::string_view last) {
  std::string whole;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) whole += i + 1 == items.size() ? concat({" ", last, " "}) : ", ";
    whole += items[i];
  }
  return whole;
}

std::string in_quotes(std::string_view text) {
  std::size_t length = 60;
  if (text.size() <= length) return concat({"“", text, "”"});
  while (length > 0 && (text[length] & 0xC0) == 0x80) --length;  // not inside a character
  return concat({"“", text.substr(0, length), "…”"});
}

std::size_t leading_space(std::string_view text) {
  if (text.empty() || is_visible_ascii(text.front())) return 0;
  for (const auto space : spaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::string_view trimmed(std::string_view text) {
  while (const auto length = leading_space(text)) text.remove_prefix(length);
  while (const auto length = trailing_space(text)) text.remove_suffix(length);
  return text;
}

bool same_words(std::string_view first, std::string_view second) {
  return std::ranges::equal(first, second, {}, folded, folded);
}

bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace gynrisk::text
