#include "studies/pooling/protocol.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "option_error.hpp"
#include "stats/distributions.hpp"
#include "stats/random.hpp"
#include "studies/validation/clinical_cut_offs.hpp"
#include "text/strings.hpp"

namespace gynrisk::pooling {
namespace {

using cohort::PredictorChoice;
using text::concat;
using text::in_quotes;
using text::Json;

Json choice_json(const PredictorChoice& choice) {
  constexpr std::array kinds{"model", "risk", "marker"};
  return Json()
      .set(kinds[std::to_underlying(choice.kind)], choice.name)
      .set("version", choice.version)
      .set("low", Json::flag(choice.low))
      .set("percent", Json::flag(choice.percent))
      .set("cut_off", choice.cut_offs)
      .set("positive", choice.positive);
}

/// The finding that a name stands for, as its id or its label, however it is spaced.
const findings::Finding* finding_named(const findings::Catalogue& catalogue,
                                       std::string_view name) {
  for (std::size_t at = 0; at < catalogue.size(); ++at) {
    if (text::same_words(catalogue[at].id, name) || text::same_words(catalogue[at].label, name))
      return &catalogue[at];
  }
  return nullptr;
}

/// A model file as others may have it: at every depth, without a network's counts of patients, a
/// cohort's fingerprints, the extensions, and the examples, which may be real cases.
Json shareable(const text::JsonCursor& place) {
  constexpr std::array<std::string_view, 4> confidential{"support", "provenance", "extensions",
                                                         "examples"};
  const auto whole = place.json();
  if (!whole.contains("\":")) return Json::verbatim(whole);
  if (whole.starts_with('[')) return Json::list(place.items(), shareable);
  if (!whole.starts_with('{')) return Json::verbatim(whole);
  Json kept;
  for (const auto& member : place.members()) {
    // A finding may have such an id, and is then the key of a single value.
    const bool is_single = member.is_number() || member.is_text() || member.is_flag();
    if (is_single || !std::ranges::contains(confidential, member.key()))
      kept.set(member.key(), shareable(member));
  }
  return kept.or_else("{}");
}

void settle(PredictorChoice& choice, const ModelShelf& shelf, std::vector<std::string>& files) {
  if (choice.kind == PredictorChoice::Kind::risk)
    validation::require_risks(choice.name, choice.cut_offs);
  if (choice.kind == PredictorChoice::Kind::marker) {
    const auto* const finding = finding_named(*shelf.library->catalogue, choice.name);
    if (finding == nullptr) return;
    choice.name = finding->id;
    const auto usual = validation::clinical_cut_off(finding->id);
    if (usual && choice.cut_offs.empty() && !choice.low) choice.cut_offs = {*usual};
  }
  if (choice.kind != PredictorChoice::Kind::model) return;
  const auto& model = shelf.model(choice.name);
  validation::require_version(model, choice.version);
  if (cohort::gives_own_risk(model)) validation::require_risks(model.name, choice.cut_offs);
  choice.version = validation::version_of(model);
  if (shelf.library->model_source(model.id).empty())
    files.emplace_back(shareable(text::Document(model.source, "invalid_model").root()).text());
}

}  // namespace

Json Protocol::json() const {
  return Json()
      .set("title", title)
      .set("outcome", outcome)
      .set("predictors", Json::list(predictors, choice_json))
      .set("thresholds", Json(thresholds).or_else("[]"))
      .set("subgroups", subgroups)
      .set("knots", knots)
      .set("impute", imputations > 0 ? Json(imputations) : Json())
      .set("models", Json::list(model_files, Json::verbatim));
}

std::string Protocol::code() const {
  const Json whole = json();
  std::uint64_t hash = 0;
  for (const char c : whole.text()) hash = stats::Random(hash + std::uint8_t(c)).next();
  std::string made;
  for (int digit = 0; digit < 8; ++digit, hash >>= 4) made += "0123456789ABCDEF"[hash % 16];
  return made.insert(4, "-");
}

std::vector<double> Protocol::knots_as_log_odds() const {
  std::vector<double> all(knots.size());
  std::ranges::transform(knots, all.begin(), stats::logit);
  return all;
}

Protocol read_protocol(const text::JsonCursor& completed) {
  Protocol protocol{.title = completed["title"].text_or(""),
                    .outcome = completed["outcome"].text_or(""),
                    .predictors = validation::read_predictors(completed),
                    .thresholds = completed["thresholds"].numbers(),
                    .subgroups = completed["subgroups"].texts(),
                    .knots = completed["knots"].numbers(),
                    .imputations = std::uint32_t(completed["impute"].number_or(0))};
  for (const auto& file : completed["models"].items()) protocol.model_files.push_back(file.json());
  return protocol;
}

Protocol settled(Protocol draft, const ModelShelf& shelf) {
  if (draft.predictors.empty())
    throw OptionError("protocol.predictors", "must name a model or a marker");
  if (draft.knots.size() < 3) throw OptionError("protocol.knots", "must be from 3 to 5 risks");
  std::vector<std::string> files;
  for (auto& choice : draft.predictors) settle(choice, shelf, files);
  draft.model_files = std::move(files);
  for (const auto& choice : draft.predictors) {
    if (std::ranges::count(draft.predictors, choice.name, &PredictorChoice::name) > 1)
      throw OptionError("protocol.predictors",
                        concat({"must name ", in_quotes(choice.name), " only once"}));
  }
  for (auto& name : draft.subgroups) {
    const auto* const finding = finding_named(*shelf.library->catalogue, name);
    if (finding == nullptr) continue;
    if (finding->options.empty()) {
      throw OptionError("protocol.subgroups", concat({"must each have categories, and ",
                                                      finding->label, " is a measurement"}));
    }
    name = finding->id;
  }
  return draft;
}

std::string difference_between(const Protocol& first, const Protocol& second) {
  if (first.json().text() == second.json().text()) return {};
  if (!std::ranges::equal(first.predictors, second.predictors, {}, &PredictorChoice::name,
                          &PredictorChoice::name))
    return "their predictors";
  for (std::size_t at = 0; at < first.predictors.size(); ++at) {
    const auto& [one, other] = std::tie(first.predictors[at], second.predictors[at]);
    if (one.version != other.version)
      return concat(
          {"the version of ", in_quotes(one.name), ": ", one.version, " and ", other.version});
    if (choice_json(one).text() != choice_json(other).text())
      return concat({"the cut-offs or the direction of ", in_quotes(one.name)});
  }
  if (first.model_files != second.model_files) return "a model’s file";
  if (first.thresholds != second.thresholds) return "their thresholds";
  if (first.subgroups != second.subgroups) return "their subgroups";
  if (first.knots != second.knots) return "their knots";
  return first.imputations != second.imputations ? "their imputations" : "their title or outcome";
}

}  // namespace gynrisk::pooling
