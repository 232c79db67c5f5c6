#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gynrisk::text {

inline constexpr std::size_t longest_number = 32;

/// Writes a finite number as JSON has it, by the fewest digits that read back as it, and returns
/// its end. It needs room for `longest_number` bytes.
char* write_shortest(double number, char* digits);

/// A JSON value, held as its text. An empty text, list or object, an empty optional and a number
/// that is not finite are all "nothing", which an object leaves out and a list writes as null.
class Json {
 public:
  Json() = default;
  Json(double number);
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  template <std::integral Whole>
  Json(Whole number)
      : Json(std::same_as<Whole, bool> ? verbatim(number ? "true" : "false")
                                       : Json(static_cast<double>(number))) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  template <class T>
  Json(const std::vector<T>& items) {
    for (const auto& item : items) push(item);
  }

  /// Text that is JSON already.
  static Json verbatim(std::string_view json);
  /// True, or nothing.
  static Json flag(bool holds) { return holds ? verbatim("true") : Json(); }
  static Json list(const auto& items, auto convert) {
    Json list;
    for (const auto& item : items) list.push(convert(item));
    return list;
  }

  /// Adds an item to a list, or a member to an object.
  Json& push(const Json& item);
  Json& set(std::string_view key, const Json& value);
  /// Itself, or in place of nothing the given JSON, such as `[]`.
  [[nodiscard]] Json or_else(std::string_view json) const {
    return text_.empty() ? verbatim(json) : *this;
  }

  [[nodiscard]] std::string_view text() const {
    return text_.empty() ? std::string_view("null") : text_;
  }

 private:
  /// The parts spell a list or object with one element, which is appended to this list or object.
  void extend(std::initializer_list<std::string_view> parts);

  std::string text_;
};

}  // namespace gynrisk::text
