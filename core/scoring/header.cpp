#include "scoring/header.hpp"

#include <algorithm>

#include "error.hpp"
#include "scoring/migration.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::scoring {
namespace {

using text::concat;
using text::JsonCursor;

void check_format(const JsonCursor& file) {
  const double format = file["format"].number();
  if (format > model_format) {
    throw Error("newer_format", concat({"format: the file has format ", text::plain(format),
                                        ", and this release reads up to ",
                                        text::plain(model_format), ". Update gynrisk."}));
  }
  if (format != model_format) file["format"].refuse("is not a known format");
  file.allow({"$schema",    "format",        "id",        "version",    "name",
              "summary",    "evidence",      "event",     "citation",   "checked",
              "population", "findings",      "checks",    "steps",      "result",
              "bands",      "advice",        "notes",     "reasons",    "performance",
              "caveats",    "examples",      "radiomics", "provenance", "question",
              "uses",       "patient_event", "extensions"});
}

void check_provenance(const JsonCursor& provenance) {
  if (!provenance) return;
  provenance.allow({"date", "parent", "subset", "cohorts", "outcome_hashes", "record_hashes"});
  (void)provenance["date"].text_or("");
  (void)provenance["outcome_hashes"].texts();
  (void)provenance["record_hashes"].texts();
  const JsonCursor parent = provenance["parent"];
  if (parent) parent.allow({"id", "version", "name"});
  for (const auto& member : parent.members()) (void)member.text();
  for (const auto& filter : provenance["subset"].items()) {
    filter.allow({"column", "values", "from", "to"});
    (void)filter["column"].text();
    (void)filter["values"].texts();
    (void)filter["from"].number_or(0);
    (void)filter["to"].number_or(0);
  }
  for (const auto& cohort : provenance["cohorts"].items()) {
    cohort.allow({"rows", "fingerprint", "part_of", "findings", "sketch"});
    (void)cohort["rows"].number();
    (void)cohort["fingerprint"].text();
    (void)cohort["part_of"].text_or("");
    (void)cohort["findings"].texts();
    const JsonCursor sketch = cohort["sketch"];
    if (!sketch) continue;
    sketch.allow({"bits", "every", "chance"});
    const double every = sketch["every"].number();
    const double chance = sketch["chance"].number();
    const auto& bits = sketch["bits"].text();
    if (bits.empty() || bits.find_first_not_of("0123456789abcdef") != std::string::npos ||
        every < 1 || every > 1e6 || chance < 0 || chance > 0.5)
      sketch.refuse("is damaged");
  }
}

}  // namespace

void check_header(const JsonCursor& file) {
  check_format(file);
  const auto& id = file["id"].text();
  const auto is_plain = [](char c) {
    return text::is_digit(c) || (c >= 'a' && c <= 'z') || c == '-';
  };
  if (id.empty() || !std::ranges::all_of(id, is_plain))
    file["id"].refuse("must be of small letters, digits and hyphens");
  for (const auto* const key :
       {"version", "name", "summary", "evidence", "event", "citation", "checked"})
    (void)file[key].text();
  (void)file["evidence"].one_of({"published", "local", "unchecked", "illustrative"});
  (void)file["patient_event"].text_or("");
  (void)file["caveats"].texts();
  (void)file["extensions"].members();
  check_provenance(file["provenance"]);
  for (const auto& item : file["performance"].items()) {
    item.allow({"source", "n", "auc", "sensitivity", "specificity"});
    (void)item["source"].text();
    for (const auto* const key : {"n", "auc", "sensitivity", "specificity"})
      (void)item[key].number_or(0);
  }
}

}  // namespace gynrisk::scoring
