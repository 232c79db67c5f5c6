#include "scoring/migration.hpp"

#include <algorithm>

#include "text/copying.hpp"
#include "text/strings.hpp"

namespace gynrisk::scoring {
namespace {

using text::concat;
using text::copy_of;
using text::Json;
using text::JsonCursor;
using text::without;

bool has_format_1(const JsonCursor& file) {
  return file["format"].is_number() && file["format"].number() == 1;
}

bool holds_model(const JsonCursor& step) { return step["model"] && !step["model"].is_text(); }

/// Format 1 kept its hashes in sentences, such as "Fitted to cohort 1690126003". A recalibrated
/// model has its parent's too.
void add_hashes(const JsonCursor& file, std::string_view word, Json& hashes) {
  constexpr std::size_t digits = 10;
  const std::string checked = file["checked"].text_or("");
  for (auto at = checked.find(word); at != std::string::npos; at = checked.find(word, at + 1)) {
    const auto hash = std::string_view(checked).substr(at + word.size(), digits);
    if (hash.size() == digits && std::ranges::all_of(hash, text::is_digit)) hashes.push(hash);
  }
  for (const auto& step : file["steps"].items()) {
    if (holds_model(step)) add_hashes(step["model"], word, hashes);
  }
}

/// Format 1 did not mark a radiomic model's features. They are the findings in the terms of its
/// step `radscore`, each of which has the form `(x - mean) / deviation`, with `x` perhaps clipped.
bool is_in_radscore(const JsonCursor& file, std::string_view id) {
  for (const auto& step : file["steps"].items()) {
    if (holds_model(step) && is_in_radscore(step["model"], id)) return true;
    if (step["name"].text() != "radscore") continue;
    for (const auto& term : step["linear"]["terms"].members()) {
      if (term.key().contains(concat({"(", id, " "})) ||
          term.key().contains(concat({"(", id, ","})))
        return true;
    }
  }
  return false;
}

Json migrated_step(const JsonCursor& step, bool is_old) {
  if (holds_model(step)) return without(step, {"model"}).set("model", migrated(step["model"]));
  const JsonCursor linear = step["linear"];
  if (!linear || !is_old) return copy_of(step);
  Json terms;
  for (const auto& term : linear["terms"].members())
    terms.push(Json().set("id", term.key()).set("coefficient", copy_of(term)));
  return without(step, {"linear"}).set("linear", without(linear, {"terms"}).set("terms", terms));
}

Json migrated_finding(const JsonCursor& file, const JsonCursor& finding) {
  const auto& id = finding["id"].text();
  Json made = copy_of(finding);
  if (file["radiomics"] && is_in_radscore(file, id)) made.set("feature", copy_of(finding["label"]));
  return made.set("for_node", Json::flag(id.starts_with("node_")));
}

/// A note on an outlying feature has the condition `x < low or x > high`.
Json migrated_note(const JsonCursor& file, const JsonCursor& note) {
  const std::string when = note["when"].text_or("");
  const auto id = std::string_view(when).substr(0, when.find(' '));
  return without(note, {}).set("finding", file["radiomics"] && is_in_radscore(file, id) ? id : "");
}

/// A member of a file of format 1, as format 2 has it.
Json migrated_member(const JsonCursor& file, const JsonCursor& member) {
  const auto key = member.key();
  if (key == "format") return model_format;
  if (key == "checks") return migrated_checks(file);
  if (key == "provenance") return {};
  if (key != "findings" && key != "notes") return copy_of(member);
  Json list;
  for (const auto& item : member.items())
    list.push(key == "notes" ? migrated_note(file, item) : migrated_finding(file, item));
  return list;
}

}  // namespace

bool needs_migration(const JsonCursor& file) {
  if (!file["format"].is_number() || file["format"].number() > model_format) return false;
  for (const auto& step : file["steps"].items()) {
    if (holds_model(step) && needs_migration(step["model"])) return true;
  }
  return has_format_1(file);
}

Json migrated(const JsonCursor& file) {
  const bool is_old = has_format_1(file);
  Json made;
  for (const auto& member : file.members()) {
    const auto key = member.key();
    if (key == "steps") {
      Json steps;
      for (const auto& step : member.items()) steps.push(migrated_step(step, is_old));
      made.set(key, steps);
    } else {
      made.set(is_old && key == "limits" ? "caveats" : key,
               is_old ? migrated_member(file, member) : copy_of(member));
    }
  }
  if (is_old) made.set("provenance", migrated_provenance(file));
  return made.or_else("{}");
}

Json migrated_checks(const JsonCursor& file) {
  Json checks;
  for (const auto& check : file["checks"].items())
    checks.push(without(check, {"message"}).set("text", copy_of(check["message"])));
  return checks;
}

Json migrated_provenance(const JsonCursor& file) {
  const JsonCursor provenance = file["provenance"];
  if (provenance["outcome_hashes"] || provenance["record_hashes"]) return copy_of(provenance);
  Json outcomes;
  Json records;
  add_hashes(file, "cohort ", outcomes);
  add_hashes(file, "records ", records);
  return without(provenance, {}).set("outcome_hashes", outcomes).set("record_hashes", records);
}

}  // namespace gynrisk::scoring
