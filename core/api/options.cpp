#include "api/options.hpp"

#include <algorithm>
#include <ranges>

#include "api/schema.hpp"
#include "api/value_rules.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::api {
namespace {

using text::concat;
using text::in_quotes;
using text::Json;
using text::JsonCursor;

/// The option that a value is, or is a part of.
struct Option {
  /// As in `develop.predictors.knots`.
  std::string path;
  /// The entry that the value belongs to, as in `of “Age” `.
  std::string owner;
  bool in_percent = false;
  bool is_item = false;

  [[nodiscard]] Option member(const Schema& property) const {
    return {concat({path, path.empty() ? "" : ".", property.key()}), owner,
            property["x-percent"].flag()};
  }
  [[nodiscard]] Option owned_by(std::string_view name) const {
    return {path, concat({"of ", in_quotes(name), " "}), in_percent};
  }
  [[noreturn]] void refuse(std::string_view rule) const {
    throw OptionError(path, concat({owner, rule}));
  }
  [[noreturn]] void refuse_value(const Schema& schema, const JsonCursor& value) const {
    const auto rule = [&](bool percent) {
      return concat({owner, is_item ? "must each be " : "must be ",
                     expected_instead(schema, value, percent)});
    };
    throw OptionError(path, rule(false), rule(in_percent));
  }
};

Json completed(const Schema& schema, const JsonCursor& value, const Option& option);

/// An object that is being completed. Its conditions and defaults look at its other members.
struct Members {
  std::vector<Schema> properties;
  JsonCursor given;

  [[nodiscard]] JsonCursor value_of(std::string_view key) const {
    if (given[key]) return given[key];
    const auto property = std::ranges::find(properties, key, &Schema::key);
    return property == properties.end() ? given[key] : default_of(*property);
  }
  [[nodiscard]] JsonCursor default_of(const Schema& property) const {
    for (const auto& by : property["x-default-by"].members()) {
      if (const JsonCursor special = by[value_of(by.key()).text()]) return special;
    }
    return property["default"];
  }
  /// Tests an `x-when` or `x-unless` condition, which maps each member's name to the values that
  /// satisfy it, or to `true` for any value.
  [[nodiscard]] bool meets(const JsonCursor& condition) const {
    return std::ranges::all_of(condition.members(), [&](const JsonCursor& wanted) {
      const JsonCursor value = value_of(wanted.key());
      return value && (wanted.is_flag() || std::ranges::contains(wanted.texts(), value.text()));
    });
  }
  [[nodiscard]] bool applies(const Schema& property) const {
    return meets(property["x-when"]) && !(property["x-unless"] && meets(property["x-unless"]));
  }

  void require_known_keys() const {
    std::vector<std::string> keys;
    keys.reserve(properties.size());
    for (const auto& property : properties) keys.emplace_back(property.key());
    for (const auto& member : given.members()) {
      if (std::ranges::contains(keys, member.key())) continue;
      throw Error("invalid_recipe",
                  concat({in_quotes(member.key()), " is not an option. Those in its place are ",
                          text::listed(keys, "and"), "."}));
    }
  }

  /// Checks the members and fills in defaults, in the order of the schema's properties. A property
  /// must come after any that its default depends on.
  [[nodiscard]] Json complete(const JsonCursor& required, Option option) const {
    Json made;
    for (const auto& property : properties) {
      const Option member = option.member(property);
      const JsonCursor value = given[property.key()];
      if (!value) {
        if (std::ranges::contains(required.texts(), property.key())) member.refuse("is missing");
        if (const JsonCursor usual = default_of(property))
          made.set(property.key(), Json::verbatim(usual.json()));
        continue;
      }
      const Json checked = completed(property, value, member);
      const bool is_empty = checked.text() == "[]" || checked.text() == "{}";
      if (property["x-otherwise"] && !is_empty && !applies(property))
        member.refuse(property["x-otherwise"].text());
      made.set(property.key(), checked);
      // Error messages name a list entry by its first text member, such as its column.
      if (option.is_item && value.is_text()) option = option.owned_by(value.text());
    }
    return made;
  }
};

Json completed_list(const Schema& schema, const JsonCursor& list, const Option& option) {
  const auto items = list.items();
  const auto size = double(items.size());
  const double most = schema["maxItems"].number_or(size);
  const double least = schema["minItems"].number_or(0);
  if (size < least || size > most)
    option.refuse(concat({option.is_item ? "must each have " : "must have ", text::plain(most),
                          least == most ? " entries" : " entries at most"}));
  Option each = option;
  each.is_item = true;
  Json made;
  for (const auto& item : items) made.push(completed(Schema(schema["items"]), item, each));
  if (schema["x-rising"].flag()) {
    const auto numbers = list.numbers();
    if (std::ranges::adjacent_find(numbers, std::greater_equal()) != numbers.end())
      option.refuse("must rise from each number to the next");
  }
  return made.or_else("[]");
}

Json completed(const Schema& schema, const JsonCursor& value, const Option& option) {
  if (const auto branches = schema["anyOf"].items(); !branches.empty()) {
    const auto fitting = std::ranges::find_if(
        branches, [&](const JsonCursor& branch) { return has_type(Schema(branch), value); });
    return completed(Schema(fitting == branches.end() ? branches[0] : *fitting), value, option);
  }
  if (!is_allowed(schema, value)) option.refuse_value(schema, value);
  if (schema["items"]) return completed_list(schema, value, option);
  if (schema["properties"]) {
    const Members members{schema.properties(), value};
    members.require_known_keys();
    return members.complete(schema["required"], option).or_else("{}");
  }
  if (const JsonCursor entries = schema["additionalProperties"]) {
    for (const auto& entry : value.members()) {
      if (entry) completed(Schema(entries), entry, option.owned_by(entry.key()));
    }
  }
  return Json::verbatim(value.json());
}

JsonCursor entry_of(std::string_view operation) {
  for (const std::string_view step : {".plan", ".merge"}) {
    if (operation.ends_with(step)) operation.remove_suffix(step.size());
  }
  return operation_entry(operation);
}

}  // namespace

Json completed_recipe(const JsonCursor& recipe, std::span<const std::string> sections) {
  Members members{Schema::named("Recipe").properties(), recipe};
  members.require_known_keys();
  std::erase_if(members.properties, [&](const Schema& property) {
    return property["x-section"] && !std::ranges::contains(sections, property.key());
  });
  Json made = members.complete(Schema::named("Recipe")["required"], {});
  for (const auto& section : members.properties) {
    if (!section["x-section"] || recipe[section.key()]) continue;
    const Members defaults{section.properties(), recipe[section.key()]};
    made.set(section.key(), defaults.complete(section["required"], Option().member(section)));
  }
  return made;
}

Json completed_request(std::string_view operation, const JsonCursor& request) {
  const JsonCursor entry = entry_of(operation);
  const Schema options(entry["options"]);
  const Members members{options.properties(), request};
  Json made = members.complete(options["required"], {});
  const auto sections = entry["sections"].texts();
  if (request["recipe"] || !sections.empty())
    made.set("recipe", completed_recipe(request["recipe"], sections));
  for (const auto& member : request.members()) {
    if (member.key() != "recipe" &&
        !std::ranges::contains(members.properties, member.key(), &Schema::key))
      made.set(member.key(), Json::verbatim(member.json()));
  }
  return made.or_else("{}");
}

std::string labelled_message(std::string_view operation, const OptionError& error) {
  for (const Schema& root : {Schema(entry_of(operation)["options"]), Schema::named("Recipe")}) {
    std::optional<Schema> found = root;
    for (const auto key : std::views::split(error.option(), '.')) {
      if (found) found = found->property(std::string_view(key));
    }
    if (found) return concat({"“", (*found)["title"].text(), "” ", error.form_rule(), "."});
  }
  return error.what();
}

}  // namespace gynrisk::api
