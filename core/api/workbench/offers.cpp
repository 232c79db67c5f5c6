#include "api/workbench/offers.hpp"

#include <algorithm>
#include <utility>

#include "catalogue/files.hpp"
#include "error.hpp"
#include "stats/random.hpp"
#include "text/strings.hpp"

namespace gynrisk::workbench {
namespace {

using cohort::Cohort;
using scoring::Model;
using text::Json;

/// Whether it is known that a higher result is a worse one.
bool is_directed(const Model& model) {
  return model.risk ||
         std::ranges::contains(model.bands, scoring::Level::low, &scoring::Band::level);
}

/// The catalogue gives a LOINC code to laboratory results alone.
bool is_laboratory(const findings::Finding& finding) {
  static const text::Document built_in(catalogue::findings(), "invalid_model");
  return std::ranges::any_of(built_in.root()["findings"].items(), [&](const auto& declared) {
    return declared["loinc"] && declared["id"].text() == finding.id;
  });
}

struct Response {
  bool rises = false;
  bool falls = false;
};

/// Doubles the finding from a quarter of its reference to 64 times it, with the other findings as
/// they are in the first block of rows that has a result.
Response response_to(const Cohort& cohort, const Model& model, std::size_t finding) {
  const auto& catalogue = *model.catalogue;
  Response response;
  bool answered = false;
  for (std::size_t first = 0; first < cohort.rows() && !answered; first += expression::block_rows) {
    auto columns = cohort.recorded(model.catalogue).from(first);
    std::vector before(std::min(expression::block_rows, cohort.rows() - first),
                       expression::missing);
    for (int doublings = 0; doublings <= 8; ++doublings) {
      const double value = catalogue[finding].reference / 4 * (1 << doublings);
      columns[finding] = {&value, 0};
      const findings::Resolved resolved(catalogue, columns, before.size());
      const scoring::Scores scores(model, resolved);
      for (std::size_t row = 0; row < before.size(); ++row) {
        const auto result = scores.value(model.measure(), row);
        if (!result || scores.status(row) != scoring::Status::ok) continue;
        answered = true;
        const double last = std::exchange(before[row], *result);
        response.rises = response.rises || *result > last;
        response.falls = response.falls || *result < last;
      }
    }
  }
  return response;
}

/// The findings that the table lacks before an illustrative model is offered. Such a model gives a
/// result on any evidence, so the table must have three of its findings, or all of them.
findings::FindingSet awaited_by(const Cohort& cohort, const Model& model) {
  if (!model.illustrative) return {};
  const auto& sources = cohort.recorded(model.catalogue).sources;
  findings::FindingSet absent;
  int present = 0;
  for (const auto finding : model.sources) {
    if (std::ranges::contains(sources, finding, &cohort::Source::finding)) {
      ++present;
    } else if (!(*model.catalogue)[finding].derived) {
      absent.add(finding);
    }
  }
  return present >= 3 ? findings::FindingSet() : absent;
}

/// A sample of one row from each of 4,000 equal strata, which estimates a proportion to within 2%.
Cohort sample_of(const Cohort& cohort) {
  constexpr std::uint64_t stretches = 4000;
  stats::Random random(1);
  std::vector<std::uint32_t> rows;
  for (std::uint64_t at = 0; at < stretches; ++at) {
    const auto first = std::uint32_t(at * cohort.rows() / stretches);
    const auto last = std::uint32_t((at + 1) * cohort.rows() / stretches);
    if (first < last) rows.push_back(first + random.below(last - first));
  }
  return cohort.part(rows);
}

/// The proportion of rows that each model scores. A model with an undecided column match counts as
/// scoring all rows, so that it is selected and the user is asked to choose the column.
std::map<const Model*, double> shares_scored(const Cohort& cohort,
                                             std::vector<const Model*> models) {
  std::map<const Model*, double> shares;
  std::erase_if(models, [&](const Model* model) {
    shares[model] = 1;
    return std::ranges::any_of(cohort.recorded(model->catalogue).undecided, [&](auto& doubt) {
      return model->influences.contains(doubt.first);
    });
  });
  if (models.empty()) return shares;
  for (const auto& scored : cohort::score(sample_of(cohort), models, [](double /*done*/) {}))
    shares[scored.model] = double(std::ranges::count(scored.why, 0)) / double(scored.why.size());
  return shares;
}

bool is_usual(const Model& model, double share) { return !model.illustrative && share > 0.5; }

/// One model's entry in `table.inspect`. `share` is the proportion of rows that it scores, and is
/// absent if the model cannot score this table.
Json offer_of(const Cohort& cohort, const Model& model, std::optional<double> share) {
  const bool ready = share.has_value();
  auto needs = awaited_by(cohort, model);
  if (!ready && needs.empty()) {
    // A finding that has its column is not needed, even if the first row leaves it blank.
    const auto& sources = cohort.recorded(model.catalogue).sources;
    for (const auto finding : cohort::lacking(cohort, model)) {
      if (!std::ranges::contains(sources, finding, &cohort::Source::finding)) needs.add(finding);
    }
  }
  std::size_t settings = 0;
  std::size_t of_patient = 0;
  for (const auto finding : needs) ++((*model.catalogue)[finding].of_unit ? settings : of_patient);
  const auto named = [](const auto& one) {
    return Json().set("value", one.id).set("label", one.label);
  };
  const auto marker = [](const cohort::PredictorChoice& choice) {
    return Json().set("marker", choice.name).set("low", Json::flag(choice.low));
  };
  return Json()
      .set("id", model.id)
      .set("name", model.name)
      .set("ready", ready)
      .set("share", share)
      .set("usual", Json::flag(is_usual(model, share.value_or(0))))
      .set("illustrative", Json::flag(model.illustrative))
      .set("needs", model.catalogue->ids(needs))
      .set("needs_only_settings", Json::flag(settings > 0 && of_patient == 0))
      .set("is_risk", Json::flag(cohort::gives_own_risk(model)))
      .set("undirected", Json::flag(model.score && !is_directed(model)))
      .set("bands", Json::list(model.bands, named))
      .set("outcomes", Json::list(model.outcomes, named))
      .set("markers", ready ? Json::list(markers_of(cohort, model), marker) : Json());
}

}  // namespace

std::vector<cohort::PredictorChoice> markers_of(const Cohort& cohort, const Model& model) {
  std::vector<cohort::PredictorChoice> markers;
  if (model.illustrative || !is_directed(model)) return markers;
  for (const auto& source : cohort.recorded(model.catalogue).sources) {
    if (!source.column || !model.sources.contains(source.finding) ||
        !is_laboratory((*model.catalogue)[source.finding]))
      continue;
    const auto [rises, falls] = response_to(cohort, model, source.finding);
    if (rises != falls)
      markers.push_back(
          {cohort::PredictorChoice::Kind::marker, cohort.table().names()[*source.column], falls});
  }
  return markers;
}

void refuse_for_want_of_models(const ChosenModels& chosen) {
  std::string causes;
  for (const auto& caution : chosen.cautions) causes += " " + caution.message;
  throw Error("no_result",
              "No model has its findings in most rows of this table. Match its columns." + causes);
}

ChosenModels usual_models(const Cohort& cohort, std::vector<const Model*> models) {
  std::erase_if(models, [](const Model* model) { return model->illustrative; });
  const auto ready = cohort::scorable(cohort, models);
  // Settle questions about the data first: a diameter in the wrong unit contradicts the other
  // findings, and would make a model appear to score few rows.
  cohort::Gate gate(cohort, cohort::Purpose::scoring);
  gate.read(ready.empty() ? models : ready).require_answers();
  const auto shares = shares_scored(cohort, ready);
  ChosenModels chosen;
  std::vector<std::string> passed_over;
  for (const Model* model : ready) {
    if (is_usual(*model, shares.at(model))) {
      chosen.models.push_back(model);
    } else {
      passed_over.push_back(model->name);
    }
  }
  if (chosen.models.empty()) chosen.cautions = gate.cautions();
  if (passed_over.empty()) return chosen;
  const auto why =
      text::concat({"Left out unless named, for scoring no more than half of the rows: ",
                    text::listed(passed_over, "and"), "."});
  chosen.cautions.push_back({"models_left_out", why});
  return chosen;
}

Json offers(const Cohort& cohort, const std::vector<const Model*>& models) {
  auto ready = models;
  std::erase_if(ready, [&](const Model* model) { return !awaited_by(cohort, *model).empty(); });
  const auto shares = shares_scored(cohort, cohort::scorable(cohort, std::move(ready)));
  return Json::list(models, [&](const Model* model) {
    const auto share = shares.find(model);
    return offer_of(cohort, *model,
                    share == shares.end() ? std::nullopt : std::optional(share->second));
  });
}

}  // namespace gynrisk::workbench
