#include "cohort/columns/choices.hpp"

#include <cmath>

namespace gynrisk::cohort {
namespace {

using text::JsonCursor;

/// A recipe written by hand may give a cell's text as a number or a flag.
std::string cell_text(const JsonCursor& value) {
  return value.is_number() || value.is_flag() ? value.json() : value.text_or("");
}

std::vector<std::string> cell_texts(const JsonCursor& values) {
  if (values.is_text() || values.is_number() || values.is_flag()) return {cell_text(values)};
  std::vector<std::string> texts;
  for (const auto& value : values.items()) texts.push_back(cell_text(value));
  return texts;
}

std::map<std::string, std::string> texts_by_key(const JsonCursor& object) {
  std::map<std::string, std::string> texts;
  for (const auto& member : object.members()) texts.emplace(member.key(), cell_text(member));
  return texts;
}

}  // namespace

Choices read_choices(const JsonCursor& recipe) {
  Choices choices{.columns = texts_by_key(recipe["columns"]),
                  .units = texts_by_key(recipe["units"]),
                  .set = texts_by_key(recipe["set"]),
                  .as_written = recipe["as_written"].texts()};
  for (const auto& coding : recipe["codings"].members()) {
    const auto texts = texts_by_key(coding);
    choices.codings.emplace(coding.key(), Coding(texts.begin(), texts.end()));
  }
  for (const auto& filter : recipe["keep"].items()) {
    choices.keep.push_back(
        {filter["column"].text(),
         cell_texts(filter["values"]),
         {filter["from"].number_or(-HUGE_VAL), filter["to"].number_or(HUGE_VAL)}});
  }
  if (const JsonCursor outcome = recipe["outcome"]) {
    choices.outcome = outcome["column"].text();
    choices.events = cell_texts(outcome["event"]);
    choices.unknown = cell_texts(outcome["unknown"]);
    if (outcome["no_event"]) choices.no_event = cell_texts(outcome["no_event"]);
  }
  if (recipe["id_column"]) choices.id_column = recipe["id_column"].text();
  if (const JsonCursor repeated = recipe["repeated_ids"])
    choices.repeated_ids = RepeatedIds(repeated.one_of({"first", "worst", "all"}));
  if (recipe["decimal"]) choices.decimal_mark = recipe["decimal"].text().front();
  return choices;
}

std::string key_of_choices(const JsonCursor& recipe) {
  std::string key;
  for (const auto* const part : {"columns", "units", "set", "codings", "as_written", "keep",
                                 "outcome", "id_column", "repeated_ids", "decimal"})
    key += recipe[part] ? recipe[part].json() + "," : ",";
  return key;
}

}  // namespace gynrisk::cohort
