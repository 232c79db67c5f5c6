#include "scoring/model_file.hpp"

#include <algorithm>
#include <cmath>

#include "scoring/computation.hpp"
#include "scoring/header.hpp"
#include "scoring/migration.hpp"
#include "scoring/result.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::scoring {
namespace {

using expression::Op;
using text::concat;
using text::JsonCursor;

/// Gives the model a catalogue of its own if it, or a model written inside it, declares anything.
void add_findings(const JsonCursor& file, const Library& library,
                  std::shared_ptr<findings::Catalogue>& own) {
  check_header(file);
  for (const auto& step : file["steps"].items()) {
    if (step["model"] && !step["model"].is_text()) add_findings(step["model"], library, own);
  }
  if (!file["findings"] && !file["checks"] && !file["uses"]) return;
  if (!own) own = std::make_shared<findings::Catalogue>(*library.catalogue);
  own->extend(file, library.catalogue->size());
}

void read_presentation(const JsonCursor& file, Model& model) {
  model.id = file["id"].text();
  model.name = file["name"].text();
  model.event = file["event"].text();
  const JsonCursor result = file["result"];
  model.group = result["group"].text_or("with these findings");
  model.score_signed = result["signed"].flag();
  model.score_unit = result["unit"].text_or("");
  const double decimals = result["decimals"].number_or(2);
  if (decimals < 0 || decimals > 9) result["decimals"].refuse("must be from 0 to 9");
  model.score_decimals = static_cast<int>(decimals);

  const auto& catalogue = *model.catalogue;
  for (std::size_t finding = 0; finding < catalogue.size(); ++finding)
    model.references.push_back(catalogue[finding].reference);
  for (const auto& reference : result["references"].members()) {
    const auto finding = catalogue.find(reference.key());
    if (!finding) reference.refuse("is not a finding");
    model.references[*finding] = reference.number();
  }
}

void run_example(const JsonCursor& example, const Model& model) {
  example.allow(
      {"source", "findings", "status", "risk", "score", "category", "probabilities", "tolerance"});
  (void)example["source"].text();
  const findings::Examination examination(*model.catalogue,
                                          read_entries(example["findings"], example["units"]));
  const Result result = calculate(model, examination);

  const auto expect_text = [&](const JsonCursor& expected, std::string_view fallback,
                               std::string_view actual) {
    if (expected.text_or(fallback) == actual) return;
    expected.refuse(
        concat({"the model gives ", text::in_quotes(actual), result.problems.empty() ? "" : ". ",
                result.problems.empty() ? std::string_view() : result.problems[0].message}));
  };
  const auto expect_number = [&](const JsonCursor& expected, double actual) {
    if (expected &&
        !(std::abs(expected.number() - actual) <= example["tolerance"].number_or(1e-9))) {
      expected.refuse(concat({"the model gives ", text::plain(actual)}));
    }
  };
  expect_text(example["status"], "ok", name_of(result.status));
  const std::string_view band = result.band != nullptr ? std::string_view(result.band->id) : "none";
  expect_text(example["category"], band, band);
  expect_number(example["risk"], result.risk.value_or(expression::missing));
  expect_number(example["score"], result.score.value_or(expression::missing));
  for (const auto& expected : example["probabilities"].members()) {
    const auto found =
        std::ranges::find(result.shares, expected.key(),
                          [](const Share& share) -> std::string_view { return share.outcome->id; });
    expect_number(expected,
                  found == result.shares.end() ? expression::missing : found->probability);
  }
}

Model compile(std::string_view source, const JsonCursor& file, const Library& library,
              std::shared_ptr<const findings::Catalogue> catalogue, std::string_view question) {
  Model model;
  model.source = source;
  model.catalogue = std::move(catalogue);
  read_presentation(file, model);
  static_cast<Computation&>(model) =
      read_computation(file, library, *model.catalogue, model.program, question);
  link(model);
  return model;
}

}  // namespace

void link(Model& model) {
  auto& program = model.program;
  model.eligible = program.constant(1);
  for (const auto& exclusion : model.exclusions) {
    Ref excluded = exclusion.statement.when;
    if (!exclusion.required) excluded = program.apply(Op::coalesce, excluded, program.constant(0));
    model.eligible = program.apply(Op::both, model.eligible, program.apply(Op::negate, excluded));
  }
  for (std::size_t finding = 0; finding < model.catalogue->size(); ++finding) {
    if (!program.find_input(finding)) continue;
    model.sources.add(model.catalogue->rules(finding).sources);
    model.influences.add(model.catalogue->rules(finding).influences);
  }
  for (const auto& check : model.catalogue->checks()) {
    if (check.severity == findings::Severity::error && model.influences.meets(check.suspects())) {
      model.contradictions.push_back(check.statement.when);
    }
  }

  auto read = model.contradictions;
  model.answers.resize(model.catalogue->size());
  for (const auto finding : model.influences) {
    model.answers[finding] = answers_to(model, finding);
    read.push_back(model.catalogue->rules(finding).value);
    read.push_back(model.catalogue->rules(finding).asked);
  }
  model.decisive = program.behind(model.conclusions());
  model.decisive_in_catalogue = model.catalogue->program().behind(read);
}

Model read_model(std::string_view source, const Library& library) {
  const text::Document document(source, "invalid_model");
  const JsonCursor file = document.root();
  if (needs_migration(file)) return read_model(migrated(file).text(), library);
  std::shared_ptr<findings::Catalogue> own;
  add_findings(file, library, own);

  text::consume(source, "\ufeff");
  Model model = compile(source, file, library, own ? own : library.catalogue, {});
  for (const auto& example : file["examples"].items()) run_example(example, model);
  return model;
}

Model under_question(const Model& model, std::string_view question, const Library& library) {
  return compile(model.source, text::Document(model.source, "invalid_model").root(), library,
                 model.catalogue, question);
}

std::vector<findings::Entry> read_entries(const JsonCursor& values, const JsonCursor& units) {
  std::vector<findings::Entry> entries;
  for (const auto& value : values.members()) {
    findings::Entry entry{.id = std::string(value.key()), .unit = units[value.key()].text_or("")};
    if (value.is_number()) {
      entry.value = value.number();
    } else if (value.is_flag()) {
      entry.value = value.flag() ? "yes" : "no";
    } else {
      entry.value = value.text_or("");
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace gynrisk::scoring
