#include "text/document.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "error.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::text {
namespace {

using Value = nlohmann::ordered_json;

constexpr std::size_t largest_document = std::size_t{16} << 20;
constexpr std::size_t deepest_nesting = 48;
constexpr std::size_t most_keys = 4096;

const Value::object_t& members_of(const Value& value) {
  return *value.get_ptr<const Value::object_t*>();
}
const Value::array_t& items_of(const Value& value) {
  return *value.get_ptr<const Value::array_t*>();
}

/// Prepends the path from `from` down to `to`, as in `.steps[2].name`. False if `to` is not found.
bool find_path(const Value& from, const Value* to, std::string& path) {
  if (&from == to) return true;
  if (from.is_object()) {
    for (const auto& [key, member] : members_of(from)) {
      if (!find_path(member, to, path)) continue;
      path = concat({".", key, path});
      return true;
    }
  } else if (from.is_array()) {
    for (const Value& item : items_of(from)) {
      if (!find_path(item, to, path)) continue;
      path = concat({"[", plain(static_cast<double>(&item - items_of(from).data())), "]", path});
      return true;
    }
  }
  return false;
}

/// Builds the tree from the parser's events, within the limits.
struct Builder {
  std::string_view source;
  Value* next;
  std::vector<Value*> open;
  std::string fault;

  bool put(Value value) {
    if (!open.empty() && open.back()->is_array())
      next = &open.back()->get_ptr<Value::array_t*>()->emplace_back();
    next->swap(value);
    return true;
  }
  bool begin(Value::value_t kind) {
    put(kind);
    open.push_back(next);
    return open.size() <= deepest_nesting || fail("It is nested more than 48 deep");
  }
  bool end() {
    open.pop_back();
    return true;
  }
  bool fail(std::string_view cause) {
    fault = cause;
    return false;
  }

  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(std::int64_t value) { return put(value); }
  bool number_unsigned(std::uint64_t value) { return put(value); }
  bool number_float(double value, const std::string& /*written*/) { return put(value); }
  bool string(std::string& value) { return put(value); }
  static bool binary(Value::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return begin(Value::value_t::object); }
  bool start_array(std::size_t /*size*/) { return begin(Value::value_t::array); }
  bool end_object() { return end(); }
  bool end_array() { return end(); }
  bool key(std::string& name) {
    auto& members = *open.back()->get_ptr<Value::object_t*>();
    if (members.size() == most_keys)
      return fail(concat({"The object that holds ", in_quotes(name), " has more than 4096 keys"}));
    const auto [member, added] = members.emplace(name, nullptr);
    next = &member->second;
    return added || fail(concat({in_quotes(name), " is given twice"}));
  }
  bool parse_error(std::size_t at, const std::string& /*token*/,
                   const Value::exception& /*error*/) {
    const auto line = 1 + std::ranges::count(source.substr(0, at - 1), '\n');
    return fail(concat({"It is not valid JSON, from line ", plain(static_cast<double>(line))}));
  }
};

}  // namespace

Document::Document(std::string_view json, const char* code)
    : root_(std::make_unique<Value>()), code_(code) {
  if (json.size() > largest_document) root().refuse("It is larger than the limit of 16 MB");
  Builder builder{json, root_.get()};
  bool parsed = false;
  // Inlined, the call leaves out the library's readers of five binary formats.
  [[clang::always_inline]] parsed = Value::sax_parse(json, &builder);
  if (!parsed) root().refuse(builder.fault);
}

Document::~Document() = default;

JsonCursor::operator bool() const { return value_ != nullptr && !value_->is_null(); }
bool JsonCursor::is_text() const { return *this && value_->is_string(); }
bool JsonCursor::is_number() const { return *this && value_->is_number(); }
bool JsonCursor::is_flag() const { return *this && value_->is_boolean(); }

JsonCursor JsonCursor::operator[](std::string_view key) const {
  if (!*this) return {document_, nullptr, value_ != nullptr ? value_ : holder_, key};
  expect(value_->is_object(), "an object");
  for (const auto& [name, member] : members_of(*value_)) {
    if (name == key) return {document_, &member, value_, name};
  }
  return {document_, nullptr, value_, key};
}

std::vector<JsonCursor> JsonCursor::items() const {
  std::vector<JsonCursor> items;
  if (!*this) return items;
  expect(value_->is_array(), "a list");
  for (const auto& item : items_of(*value_)) items.push_back({document_, &item, value_, {}});
  return items;
}

std::vector<JsonCursor> JsonCursor::members() const {
  std::vector<JsonCursor> members;
  if (!*this) return members;
  expect(value_->is_object(), "an object");
  for (const auto& [name, member] : members_of(*value_))
    members.push_back({document_, &member, value_, name});
  return members;
}

const std::string& JsonCursor::text() const {
  expect(is_text(), "text");
  return *value_->get_ptr<const std::string*>();
}

std::string JsonCursor::text_or(std::string_view fallback) const {
  return std::string(*this ? text() : fallback);
}

std::vector<std::string> JsonCursor::texts() const {
  std::vector<std::string> texts;
  for (const auto& item : items()) texts.push_back(item.text());
  return texts;
}

double JsonCursor::number() const {
  expect(is_number(), "a number");
  return value_->get<double>();
}

double JsonCursor::number_or(double fallback) const { return *this ? number() : fallback; }

std::vector<double> JsonCursor::numbers() const {
  std::vector<double> numbers;
  for (const auto& item : items()) numbers.push_back(item.number());
  return numbers;
}

bool JsonCursor::flag() const {
  if (!*this) return false;
  expect(is_flag(), "true or false");
  return *value_->get_ptr<const bool*>();
}

std::size_t JsonCursor::one_of(std::initializer_list<std::string_view> words) const {
  if (!*this) return 0;
  const auto* const found = std::ranges::find(words, text());
  if (found == words.end())
    expect(false, listed(std::vector<std::string>(words.begin(), words.end()), "or"));
  return found - words.begin();
}

std::string JsonCursor::json() const { return *this ? value_->dump() : "null"; }

void JsonCursor::allow(std::initializer_list<std::string_view> keys) const {
  expect(*this && value_->is_object(), "an object");
  for (const auto& [name, member] : members_of(*value_)) {
    if (!std::ranges::contains(keys, name))
      refuse(concat({in_quotes(name), " is not a known key"}));
  }
}

void JsonCursor::expect(bool holds, std::string_view kind) const {
  if (!holds) refuse(concat({*this ? "must be " : "is missing, and must be ", kind}));
}

void JsonCursor::refuse(std::string_view cause) const {
  std::string path = value_ != nullptr ? "" : concat({".", key_});
  find_path(*document_->root_, value_ != nullptr ? value_ : holder_, path);
  if (path.starts_with('.')) path.erase(0, 1);
  const bool whole = path.empty() && cause.starts_with("must");
  throw Error(document_->code_, concat({whole ? "It " : path, path.empty() ? "" : ": ", cause,
                                        cause.ends_with('.') ? "" : "."}));
}

}  // namespace gynrisk::text
