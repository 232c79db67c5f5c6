#include "api/value_rules.hpp"

#include <algorithm>
#include <cmath>

#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::api {
namespace {

using text::concat;
using text::JsonCursor;

std::vector<std::string> types_of(const Schema& schema) {
  if (schema["enum"]) return {"string"};
  const JsonCursor type = schema["type"];
  return type.is_text() ? std::vector{type.text()} : type.texts();
}

std::string_view type_of(const JsonCursor& value) {
  if (!value) return "null";
  if (value.is_text()) return "string";
  if (value.is_number()) return "number";
  if (value.is_flag()) return "boolean";
  return value.json().starts_with('[') ? "array" : "object";
}

std::string_view in_words(std::string_view type) {
  if (type == "string") return "text";
  if (type == "number") return "a number";
  if (type == "integer") return "a whole number";
  if (type == "boolean") return "true or false";
  if (type == "array") return "a list";
  return type == "object" ? "an object" : "empty";
}

std::string number_text(const JsonCursor& number, bool in_percent) {
  return in_percent ? text::plain(100 * number.number()) + "%" : text::plain(number.number());
}

std::string range_of(const Schema& schema, bool in_percent) {
  const auto limit = [&](const char* key) { return number_text(schema[key], in_percent); };
  if (schema["minimum"] && schema["maximum"])
    return concat({" from ", limit("minimum"), " to ", limit("maximum")});
  std::string range;
  for (const auto& [key, words] : {std::pair("minimum", " no less than "),
                                   {"exclusiveMinimum", " above "},
                                   {"maximum", " no more than "},
                                   {"exclusiveMaximum", " below "}}) {
    if (schema[key]) range += concat({range.empty() ? "" : " and", words, limit(key)});
  }
  return range;
}

}  // namespace

bool has_type(const Schema& schema, const JsonCursor& value) {
  const auto given = type_of(value);
  return std::ranges::any_of(types_of(schema), [&](const std::string& type) {
    return type == given ||
           (type == "integer" && value.is_number() && value.number() == std::floor(value.number()));
  });
}

bool is_allowed(const Schema& schema, const JsonCursor& value) {
  if (!has_type(schema, value)) return false;
  if (schema["enum"]) return std::ranges::contains(schema["enum"].texts(), value.text());
  if (!value.is_number()) return true;
  const double number = value.number();
  return number >= schema["minimum"].number_or(-HUGE_VAL) &&
         number > schema["exclusiveMinimum"].number_or(-HUGE_VAL) &&
         number <= schema["maximum"].number_or(HUGE_VAL) &&
         number < schema["exclusiveMaximum"].number_or(HUGE_VAL);
}

std::string expected_instead(const Schema& schema, const JsonCursor& value, bool in_percent) {
  auto words = schema["enum"].texts();
  for (auto& word : words) word = text::in_quotes(word);
  const auto expected =
      words.empty() ? concat({in_words(types_of(schema).front()), range_of(schema, in_percent)})
                    : text::listed(words, "or");
  std::string given(in_words(type_of(value)));
  if (value.is_text()) given = text::in_quotes(value.text());
  if (value.is_number()) given = number_text(value, in_percent);
  if (value.is_flag()) given = value.json();
  return concat({expected, ", not ", given});
}

}  // namespace gynrisk::api
