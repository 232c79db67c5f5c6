#include "text/json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "text/strings.hpp"

namespace gynrisk::text {
namespace {

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text,
                             [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
}

}  // namespace

char* write_shortest(double number, char* digits) {
  // The public ways are too slow for an export: `dump` builds a serializer for each number, and
  // std::to_chars needs 128-bit products, which WebAssembly lacks.
  char* const end = nlohmann::detail::to_chars(digits, digits + longest_number, number);
  return end[-2] == '.' && end[-1] == '0' ? end - 2 : end;
}

Json::Json(double number) {
  if (!std::isfinite(number)) return;
  std::array<char, longest_number> digits{};
  text_.assign(digits.data(), write_shortest(number, digits.data()));
}

Json::Json(std::string_view text) {
  if (text.empty()) return;
  if (is_plain(text)) {
    append(text_, 0, {"\"", text, "\""});
  } else {
    text_ =
        nlohmann::ordered_json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

Json Json::verbatim(std::string_view json) {
  Json made;
  made.text_ = json;
  return made;
}

void Json::extend(std::initializer_list<std::string_view> parts) {
  const std::size_t kept = text_.empty() ? 0 : text_.size() - 1;
  if (kept == 0) text_.reserve(120);
  append(text_, kept, parts);
  if (kept > 0) text_[kept] = ',';
}

Json& Json::push(const Json& item) {
  extend({"[", item.text(), "]"});
  return *this;
}

Json& Json::set(std::string_view key, const Json& value) {
  if (value.text_.empty()) return *this;
  if (is_plain(key)) {
    extend({"{\"", key, "\":", value.text_, "}"});
  } else {
    extend({"{", Json(key).text(), ":", value.text_, "}"});
  }
  return *this;
}

}  // namespace gynrisk::text
