#include <cmath>

#include "stats/calibration/brier.hpp"
#include "stats/calibration/calibration.hpp"
#include "stats/calibration/calibration_curve.hpp"
#include "stats/calibration/decision_curve.hpp"
#include "stats/calibration/hosmer_lemeshow.hpp"
#include "stats/calibration/observed_expected.hpp"
#include "stats/proportion.hpp"
#include "studies/validation/analyses.hpp"
#include "studies/validation/figures.hpp"

namespace gynrisk::validation {

using text::Json;

namespace {

struct Risks {
  std::vector<double> values;
  std::vector<std::uint8_t> outcomes;
};

/// The rows for which there is a number, by rising risk, which spares each later sort its work.
Risks stated_risks(const Predictor& predictor) {
  const auto& roc = *predictor.roc;
  // Those without a number rank as a risk of 0, the lowest.
  auto lowest = roc.at(0);
  for (std::size_t at = 0; predictor.without_number > 0 && at < predictor.rows.size(); ++at) {
    if (std::isnan(predictor.scored->risks[predictor.rows[at]]))
      --(predictor.outcomes[at] == 1 ? lowest.events : lowest.non_events);
  }
  Risks risks;
  for (std::size_t rank = 0; rank < roc.scores().size(); ++rank) {
    const auto tied = rank == 0 ? lowest : roc.at(rank);
    risks.values.insert(risks.values.end(), tied.events + tied.non_events, roc.scores()[rank]);
    risks.outcomes.insert(risks.outcomes.end(), tied.events, 1);
    risks.outcomes.insert(risks.outcomes.end(), tied.non_events, 0);
  }
  return risks;
}

}  // namespace

void add_calibration(const Predictor& predictor, Json& to) {
  const auto [risks, outcomes] = stated_risks(predictor);
  if (risks.empty()) return;
  const auto log_odds = stats::log_odds_of(risks, outcomes);
  const auto grouped = stats::hosmer_lemeshow(
      risks, outcomes,
      predictor.choice.apparent ? stats::Sample::development : stats::Sample::external);
  Json json;
  json.set("n", risks.size())
      .set("certain", log_odds.certain)
      .set("certain_and_wrong", log_odds.certain_and_wrong)
      .set("in_the_large", json_of(stats::calibration_in_the_large(log_odds)))
      .set("observed_expected", json_of(stats::observed_expected(risks, outcomes)))
      .set("hosmer_lemeshow", json_of(grouped.test))
      .set("groups", Json::list(grouped.groups, [](const auto& group) {
             return Json()
                 .set("n", group.n)
                 .set("events", group.observed)
                 .set("risk", group.expected / double(group.n))
                 .set("observed", json_of(stats::proportion(group.observed, group.n)));
           }));
  if (const auto curve = stats::calibration_curve(log_odds)) {
    json.set("curve", Json::list(curve->points, [](const auto& point) {
               return Json().set("risk", point.risk).set("observed", json_of(point.observed));
             }));
  }
  to.set("brier", stats::brier_score(risks, outcomes));
  if (const auto line = stats::calibration_line(log_odds)) {
    json.set("slope", json_of(line->slope)).set("intercept", json_of(line->intercept));
    to.set("calibration_slope", line->slope.value);
  }
  to.set("calibration", json);
}

Json decision_curve(const Predictor& predictor) {
  std::vector<double> thresholds(100);
  for (std::size_t at = 0; at < thresholds.size(); ++at) thresholds[at] = double(at) / 100;
  const auto benefits = stats::decision_curve(*predictor.roc, thresholds);
  Json list;
  for (std::size_t at = 0; at < thresholds.size(); ++at) {
    list.push(Json()
                  .set("threshold", thresholds[at])
                  .set("net_benefit", benefits[at]->model)
                  .set("treat_all", benefits[at]->treat_all));
  }
  return list;
}

}  // namespace gynrisk::validation
