#include "scoring/model_writer.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "scoring/migration.hpp"
#include "text/strings.hpp"

namespace gynrisk::scoring {
namespace {

using text::Json;

Json lower_triangle(std::span<const double> square, std::size_t size) {
  Json rows;
  if (square.size() != size * size ||
      !std::ranges::all_of(square, [](double value) { return std::isfinite(value); }))
    return rows;
  for (std::size_t row = 0; row < size; ++row)
    rows.push(Json::list(square.subspan(row * size, row + 1), std::identity{}));
  return rows;
}

}  // namespace

std::string slug_of(std::string_view words, char mark) {
  std::string slug;
  for (const char c : words) {
    if (text::is_digit(c) || text::is_letter(c)) {
      slug += text::is_digit(c) ? c : char(c | ' ');
    } else if (!slug.empty() && !slug.ends_with(mark)) {
      slug += mark;
    }
  }
  if (slug.ends_with(mark)) slug.pop_back();
  return slug;
}

Json write_model(const ModelParts& parts) {
  const auto* const standing = parts.unchecked ? "unchecked" : "local";
  return Json()
      .set("format", model_format)
      .set("id", parts.id)
      .set("version", parts.version)
      .set("name", parts.name)
      .set("summary", parts.summary)
      .set("evidence", parts.illustrative ? "illustrative" : standing)
      .set("question", parts.question)
      .set("event", parts.event)
      .set("citation", parts.citation)
      .set("checked", parts.checked)
      .set("population", Json()
                             .set("description", parts.description)
                             .set("exclusions", parts.exclusions)
                             .set("cautions", parts.cautions))
      .set("uses", parts.uses)
      .set("findings", parts.findings)
      .set("checks", parts.checks)
      .set("steps", parts.steps)
      .set("result", parts.result)
      .set("bands", parts.bands)
      .set("advice", parts.advice)
      .set("notes", parts.notes)
      .set("performance", parts.performance)
      .set("caveats", parts.caveats)
      .set("radiomics", parts.radiomics)
      .set("provenance", parts.provenance)
      .set("extensions", parts.extensions)
      .set("examples", parts.examples);
}

Json write_linear_step(std::string_view name, const WrittenLinear& linear) {
  const bool softmax = !linear.outcomes.empty();
  const auto numbers = [&](const std::vector<double>& all) {
    return softmax ? Json(all) : Json(all[0]);
  };
  const auto term_of = [&](const WrittenTerm& term) {
    return Json()
        .set("id", term.id)
        .set("value", term.formula == term.id ? "" : term.formula)
        .set("coefficient", numbers(term.coefficients));
  };
  Json made;
  if (softmax || linear.logit) made.set("link", softmax ? "softmax" : "logit");
  made.set("outcomes", linear.outcomes)
      .set("intercept", numbers(linear.intercepts))
      .set("terms", Json::list(linear.terms, term_of))
      .set("covariance",
           lower_triangle(linear.covariance, (1 + linear.terms.size()) * linear.intercepts.size()));
  return Json().set("name", name).set("linear", made);
}

Json write_bands(std::span<const WrittenBand> bands) {
  return Json::list(bands, [](const WrittenBand& band) {
    return Json()
        .set("id", band.id)
        .set("label", band.label)
        .set("level", band.level == Level::none ? "" : name_of(band.level))
        .set("from", band.from)
        .set("when", band.when);
  });
}

namespace {

/// The question that recognises a built-in finding; or, for one of a mass, the first with masses.
std::string question_of(const findings::Finding& finding, const Library& library) {
  std::string with_masses;
  for (const auto& document : library.questions) {
    const auto question = document->root();
    if (std::ranges::contains(question["recognised_by"].texts(), finding.id))
      return question["id"].text();
    if (with_masses.empty() && question["masses"]) with_masses = question["id"].text();
  }
  return finding.of_mass ? with_masses : "";
}

}  // namespace

std::string plain_question(const Model& model, const Library& library) {
  std::vector<std::string> matching;
  for (const auto position : model.sources) {
    if (position >= library.catalogue->size()) continue;
    const auto owner = question_of((*model.catalogue)[position], library);
    if (!owner.empty() && !std::ranges::contains(matching, owner)) matching.push_back(owner);
  }
  return matching.size() == 1 ? matching[0] : "";
}

}  // namespace gynrisk::scoring
