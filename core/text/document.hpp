#pragma once

#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gynrisk::text {

class Document;

/// A view of a place in a JSON document, which may hold nothing. Asking it for what it does not
/// hold throws an Error that names the place and the cause.
class JsonCursor {
 public:
  explicit operator bool() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_flag() const;

  /// The key must outlive the returned cursor.
  JsonCursor operator[](std::string_view key) const;
  /// The name under which an object holds this member.
  [[nodiscard]] std::string_view key() const { return key_; }
  /// An array's items, or an object's members. Empty if the value is absent.
  [[nodiscard]] std::vector<JsonCursor> items() const;
  [[nodiscard]] std::vector<JsonCursor> members() const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::string text_or(std::string_view fallback) const;
  [[nodiscard]] std::vector<std::string> texts() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] double number_or(double fallback) const;
  [[nodiscard]] std::vector<double> numbers() const;
  /// False where there is nothing.
  [[nodiscard]] bool flag() const;
  /// The position of the text among `words`; 0 where there is nothing.
  [[nodiscard]] std::size_t one_of(std::initializer_list<std::string_view> words) const;
  /// What it holds, as JSON without spaces.
  [[nodiscard]] std::string json() const;

  /// Requires an object with no other keys: a misspelt key must never be passed over.
  void allow(std::initializer_list<std::string_view> keys) const;
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  friend Document;
  JsonCursor(const Document* document, const nlohmann::ordered_json* value,
             const nlohmann::ordered_json* holder, std::string_view key)
      : document_(document), value_(value), holder_(holder), key_(key) {}

  void expect(bool holds, std::string_view kind) const;

  const Document* document_;
  const nlohmann::ordered_json* value_;
  /// The nearest ancestor that exists in the document.
  const nlohmann::ordered_json* holder_;
  std::string_view key_;
};

/// A JSON text, parsed. A repeated key is refused, as are more than 16 MB and 48 levels.
class Document {
 public:
  /// `code` is the code of every Error about this document; it must be a literal.
  Document(std::string_view json, const char* code);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  [[nodiscard]] JsonCursor root() const { return {this, root_.get(), nullptr, {}}; }

 private:
  friend JsonCursor;
  std::unique_ptr<nlohmann::ordered_json> root_;
  const char* code_;
};

}  // namespace gynrisk::text
