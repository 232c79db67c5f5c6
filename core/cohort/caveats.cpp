#include "cohort/caveats.hpp"

#include <algorithm>
#include <map>

#include "assessment/alarm.hpp"
#include "assessment/unit_threshold.hpp"
#include "findings/reading.hpp"
#include "scoring/censoring.hpp"
#include "scoring/wording.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

/// The values of some rows that a model reads and that are known only by a limit.
class CensoredCells {
 public:
  CensoredCells(const Cohort& cohort, const scoring::Model& model)
      : cohort_(cohort), model_(model), recorded_(cohort.recorded(model.catalogue)) {
    for (const Source& source : recorded_.sources) {
      if (model.influences.contains(source.finding) &&
          std::ranges::contains(source.readings.states, State::censored))
        sources_.push_back(&source);
    }
  }

  /// The results that are possible beyond the row's censored values; nothing if it has none.
  std::optional<scoring::Possibilities> beyond(std::size_t row) {
    std::vector<findings::Censored> censored;
    labels_.clear();
    for (const Source* source : sources_) {
      if (source->readings.states[row] != State::censored) continue;
      const auto& finding = (*model_.catalogue)[source->finding];
      const auto written = source->column ? cohort_.cell(row, *source->column).text : source->set;
      // A word that was coded as a limit does not show its side.
      const int side = findings::read_value(finding, written, {source->unit}).side;
      if (side >= 0) censored.push_back({source->finding, 1});
      if (side <= 0) censored.push_back({source->finding, -1});
      labels_.push_back(finding.label);
    }
    if (censored.empty()) return std::nullopt;
    return scoring::Possibilities(model_, {*model_.catalogue, recorded_.from(row), censored});
  }

  /// The labels of the censored findings in the row that was last passed to `beyond`.
  [[nodiscard]] std::span<const std::string> labels() const { return labels_; }

 private:
  const Cohort& cohort_;
  const scoring::Model& model_;
  const Recorded& recorded_;
  std::vector<const Source*> sources_;
  std::vector<std::string> labels_;
};

void add(Scored& scored, std::size_t row, std::string_view caveat) {
  auto& texts = scored.caveat_texts;
  const std::string_view before = texts[scored.caveats[row]];
  auto both = text::concat({before, before.empty() ? "" : " ", caveat});
  const auto position = std::ranges::find(texts, both) - texts.begin();
  if (position == std::ssize(texts)) texts.push_back(std::move(both));
  scored.caveats[row] = static_cast<std::uint16_t>(position);
}

/// The safeguard that certainly fires in each row, or null.
std::vector<const assessment::Rule*> alarms_in(const Cohort& cohort,
                                               const assessment::Pathway& safeguards) {
  std::vector<const assessment::Rule*> alarms(cohort.rows());
  CensoredCells cells(cohort, safeguards.model);
  const auto visit = [&](std::size_t first, const findings::Resolved& resolved) {
    const scoring::Scores scores(safeguards.model, resolved);
    for (std::size_t at = 0; at < resolved.evaluation.rows(); ++at) {
      auto beyond = cells.beyond(first + at);
      const auto alarm = alarm_in(safeguards, scores, at, beyond ? &*beyond : nullptr);
      if (alarm && alarm->certain) alarms[first + at] = alarm->rule;
    }
    return true;
  };
  for_each_block(cohort, cohort.recorded(safeguards.model.catalogue), visit);
  return alarms;
}

/// Gives each row the caveat of the safeguard that fires in it. The safeguards' texts are the first
/// caveats, in the order of the rules.
void add_safeguards(Scored& scored, const assessment::Pathway& safeguards,
                    std::span<const assessment::Rule* const> alarms) {
  for (const auto& rule : safeguards.rules)
    scored.caveat_texts.push_back(text::concat({"Safeguard: ", rule.title, "."}));
  for (std::size_t row = 0; row < alarms.size(); ++row) {
    if (alarms[row] != nullptr)
      scored.caveats[row] = static_cast<std::uint16_t>(1 + (alarms[row] - safeguards.rules.data()));
  }
}

void add_band_caveats(Scored& scored, const Cohort& cohort) {
  const auto& model = *scored.model;
  CensoredCells cells(cohort, model);
  for (std::size_t row = 0; row < cohort.rows(); ++row) {
    if (scored.why[row] != 0) continue;
    if (scored.bands[row] == Scored::no_band) {
      add(scored, row, "The category needs a finding that is not recorded");
      continue;
    }
    const auto& band = model.bands[scored.bands[row]];
    auto beyond = band.level < scoring::Level::intermediate ? cells.beyond(row) : std::nullopt;
    if (const auto* worse = beyond ? worse_band_beyond_limits(model, band, *beyond) : nullptr) {
      scored.bands[row] = Scored::no_band;
      add(scored, row, scoring::why_withheld(cells.labels(), *worse));
    }
  }
}

void add_unchecked_caveats(Scored& scored) {
  for (std::size_t row = 0; row < scored.why.size(); ++row) {
    if (scored.why[row] == 0) add(scored, row, "This model may have been typed in wrongly.");
  }
}

void add_intervals(Scored& scored, const Cohort& cohort, const assessment::Question* question) {
  const auto& model = *scored.model;
  scored.intervals.assign(cohort.rows(), {expression::missing, expression::missing});
  const auto visit = [&](std::size_t first, const findings::Resolved& resolved) {
    const scoring::Scores scores(model, resolved);
    for (std::size_t at = 0; at < resolved.evaluation.rows(); ++at) {
      const auto interval = interval_of(model, scores, at);
      if (scored.why[first + at] != 0 || !interval) continue;
      scored.intervals[first + at] = *interval;
      auto thresholds = thresholds_of(model, scores, at);
      if (question != nullptr) {
        if (const auto own = unit_threshold(*question, model, resolved, at))
          thresholds.push_back(*own);
      }
      if (const auto spans = spans_text(model, *interval, thresholds); !spans.empty())
        add(scored, first + at, spans);
    }
    return true;
  };
  for_each_block(cohort, cohort.recorded(model.catalogue), visit);
}

}  // namespace

void add_caveats(std::span<Scored> models, const Cohort& cohort,
                 std::span<const assessment::Question* const> questions) {
  std::map<const assessment::Question*, std::vector<const assessment::Rule*>> alarms;
  for (std::size_t at = 0; at < models.size(); ++at) {
    Scored& scored = models[at];
    scored.caveats.assign(cohort.rows(), 0);
    if (const auto* const question = questions[at]) {
      if (!alarms.contains(question)) alarms[question] = alarms_in(cohort, question->safeguards);
      add_safeguards(scored, question->safeguards, alarms[question]);
    }
    if (scored.model->unchecked) add_unchecked_caveats(scored);
    if (scored.model->band) add_band_caveats(scored, cohort);
    if (!scored.model->fits.empty()) add_intervals(scored, cohort, questions[at]);
  }
}

}  // namespace gynrisk::cohort
