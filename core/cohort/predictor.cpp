#include "cohort/predictor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "cohort/fingerprint.hpp"
#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using scoring::Level;
using scoring::Model;
using text::concat;
using text::in_quotes;

/// Keeps the rows that have an outcome and a value, and counts the others by `why_not`.
void gather(const Cohort& cohort, Predictor& made, auto value_of, auto why_not) {
  const Reason no_outcome{.text = "No outcome"};
  made.rows.reserve(cohort.rows());
  made.scores.reserve(cohort.rows());
  for (std::uint32_t row = 0; row < cohort.rows(); ++row) {
    const Outcome outcome = cohort.outcomes()[row];
    const double value = value_of(row);
    if (outcome != Outcome::unknown && !std::isnan(value)) {
      made.rows.push_back(row);
      made.outcomes.push_back(std::to_underlying(outcome));
      made.scores.push_back(made.oriented(value));
      continue;
    }
    const Reason& reason = outcome == Outcome::unknown ? no_outcome : why_not(row);
    const auto& why = reason.text;
    made.faulty += reason.faulty ? 1 : 0;
    auto known = std::ranges::find(made.left_out, why, &std::pair<std::string, Tally>::first);
    if (known == made.left_out.end()) known = made.left_out.emplace(known, why, Tally{});
    known->second.add(outcome);
  }
  made.roc = roc_if_possible(made.scores, made.outcomes);
}

/// What each band says; empty if none of them is positive.
std::vector<Call> calls_of_bands(const Model& model, const PredictorChoice& choice) {
  for (const auto& id : choice.positive) {
    if (!std::ranges::contains(model.bands, id, &scoring::Band::id))
      throw Error("unknown_value", concat({in_quotes(id), " is not a band of ", model.name, "."}));
  }
  const bool graded = std::ranges::contains(model.bands, Level::low, &scoring::Band::level);
  std::vector<Call> calls;
  for (const auto& band : model.bands) {
    const bool positive = choice.positive.empty() ? band.level >= Level::intermediate
                                                  : std::ranges::contains(choice.positive, band.id);
    const bool undecided = band.id == "inconclusive" || (graded && band.level == Level::none);
    calls.push_back(positive ? Call::positive : Call::negative);
    if (undecided && !std::ranges::contains(choice.positive, band.id))
      calls.back() = Call::inconclusive;
  }
  const bool reversed = choice.low && choice.positive.empty();
  return !reversed && std::ranges::contains(calls, Call::positive) ? calls : std::vector<Call>();
}

std::optional<double> fixed_edge(const Model& model, const std::vector<Call>& calls) {
  const auto first = std::ranges::find(calls, Call::positive);
  if (first == calls.end() || std::ranges::count(calls, Call::positive) != calls.end() - first)
    return std::nullopt;
  const auto from = model.bands[first - calls.begin()].from;
  if (!from || model.program.nodes()[*from].op != expression::Op::constant) return std::nullopt;
  return std::bit_cast<double>(model.program.nodes()[*from].payload);
}

/// Each band's rank by level and then by position. One without a level ranks as intermediate.
std::vector<double> ranks_of_bands(const Model& model) {
  const auto key = [](const scoring::Band& band) {
    return std::pair(band.level == Level::none ? Level::intermediate : band.level, &band);
  };
  std::vector<double> ranks;
  ranks.reserve(model.bands.size());
  for (const auto& band : model.bands) {
    ranks.push_back(1 + double(std::ranges::count_if(model.bands, [&](const auto& other) {
                      return key(other) < key(band);
                    })));
  }
  return ranks;
}

/// The share of its rows to which a model was fitted; 0 if it is said to be apparent anyway.
double share_fitted_of(const Cohort& cohort, const Predictor& predictor, const Model& model) {
  if (predictor.choice.apparent) return 0;
  if (predictor.rows.empty()) return 0;
  const text::Document file(model.source, "invalid_model");
  return share_fitted(cohort, predictor.rows, model.catalogue, file.root()["provenance"]);
}

}  // namespace

bool gives_own_risk(const Model& model) {
  const auto pre_test = model.catalogue->find("pretest_probability");
  return model.risk && !(model.score && pre_test && model.sources.contains(*pre_test));
}

std::optional<stats::Roc> roc_if_possible(stats::Values scores, stats::Outcomes outcomes) {
  if (!std::ranges::contains(outcomes, 0) || !std::ranges::contains(outcomes, 1))
    return std::nullopt;
  return stats::Roc(scores, outcomes);
}

std::vector<std::string> bands_by_rank(const Model& model) {
  const auto ranks = ranks_of_bands(model);
  std::vector<std::string> labels(ranks.size());
  for (std::size_t band = 0; band < ranks.size(); ++band)
    labels[static_cast<std::size_t>(ranks[band]) - 1] = model.bands[band].label;
  return labels;
}

Predictor model_predictor(const Cohort& cohort, PredictorChoice choice, Scored scored) {
  const Model& model = *scored.model;
  Predictor made{.choice = std::move(choice), .label = model.name};
  made.is_risk = gives_own_risk(model);
  made.is_ordinal = !model.measure();
  if (made.choice.low && (made.is_risk || made.is_ordinal))
    throw Error("invalid_recipe",
                concat({model.name, " gives no score that could fall with the event."}));

  const auto ranks = ranks_of_bands(model);
  const auto value_of = [&](std::size_t row) {
    const auto band = scored.bands[row];
    const bool banded = band != Scored::no_band;
    if (made.is_ordinal) return banded ? ranks[band] : expression::missing;
    if (!made.is_risk) return scored.scores[row];
    const bool described =
        std::isnan(scored.risks[row]) && banded && model.bands[band].level == Level::low;
    return described ? 0 : scored.risks[row];
  };
  const Reason no_number{.text = "The model gives no number"};
  gather(cohort, made, value_of, [&](std::size_t row) -> const Reason& {
    return scored.why[row] == 0 ? no_number : scored.reasons[scored.why[row]];
  });

  made.share_fitted = share_fitted_of(cohort, made, model);
  if (made.share_fitted > 0) made.choice.apparent = true;

  const auto calls = calls_of_bands(model, made.choice);
  // Bands divide the score where there is one, and a risk beside it has other values.
  const bool on_the_same_scale = !made.choice.low && !(made.is_risk && model.score);
  if (on_the_same_scale) made.positive_from = fixed_edge(model, calls);
  for (std::size_t band = 0; band < calls.size(); ++band) {
    if (calls[band] == Call::positive) made.positive_bands.push_back(model.bands[band].label);
  }
  for (const auto row : made.rows) {
    const auto band = scored.bands[row];
    if (!calls.empty())
      made.calls.push_back(band == Scored::no_band ? Call::inconclusive : calls[band]);
    if (made.is_risk && std::isnan(scored.risks[row])) ++made.without_number;
  }
  made.scored = std::move(scored);
  return made;
}

Predictor column_predictor(const Cohort& cohort, PredictorChoice choice,
                           std::optional<Readings> completed) {
  const auto column = cohort.table().column(choice.name);
  Predictor made{
      .choice = std::move(choice), .label = cohort.table().names()[column], .column = column};
  made.is_risk = made.choice.kind == PredictorChoice::Kind::risk;
  if (made.is_risk && made.choice.low)
    throw Error("invalid_recipe", "A risk cannot fall with the event.");
  if (!completed)
    completed = made.is_risk ? cohort.risks(column, made.choice.percent) : cohort.numbers(column);
  made.readings = std::move(*completed);
  const auto& values = made.readings.values;
  for (std::size_t row = 0; made.is_risk && row < cohort.rows(); ++row) {
    if (!(values[row] < 0 || values[row] > 1)) continue;
    throw Error(
        "not_a_risk",
        concat({"Row ", whole(cohort.line(row)), " has ", in_quotes(cohort.cell(row, column).text),
                " in ", in_quotes(made.label),
                ". A risk is a fraction from 0 to 1; say so if the column holds percentages."}));
  }
  const Reason blank{.text = "Missing"};
  const Reason unreadable{.text = "Unreadable", .faulty = true};
  gather(
      cohort, made, [&](std::size_t row) { return values[row]; },
      [&](std::size_t row) -> const Reason& {
        return made.readings.states[row] == State::missing ? blank : unreadable;
      });
  return made;
}

}  // namespace gynrisk::cohort
