#include "cohort/gate.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "error.hpp"
#include "stats/tests/fisher_exact.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using text::concat;
using text::in_quotes;

std::string rows_in_words(std::size_t count) {
  return concat({whole(count), count == 1 ? " row" : " rows"});
}

/// The outcome's values that some kept row has, and that count as this.
std::vector<std::size_t> values_meaning(const Cohort& cohort, std::optional<Outcome> meaning) {
  std::vector<std::size_t> found;
  for (std::size_t at = 0; at < cohort.outcome_meanings().size(); ++at) {
    if (cohort.outcome_meanings()[at] == meaning && cohort.outcome_groups().counts[at] > 0)
      found.push_back(at);
  }
  return found;
}

std::vector<std::string> names_meaning(const Cohort& cohort, std::optional<Outcome> meaning) {
  std::vector<std::string> names;
  for (const auto at : values_meaning(cohort, meaning))
    names.push_back(cohort.outcome_groups().names[at]);
  return names;
}

std::string ids_repeat(const Cohort& cohort) {
  const auto& patients = *cohort.repeated();
  return concat({"Ids repeat in ", in_quotes(cohort.table().names()[patients.column]), ": ",
                 whole(patients.first_rows.size()), " rows are of ", whole(patients.count),
                 patients.count == 1 ? " patient." : " patients."});
}

/// The question of what to do with repeated ids. It is asked only while every row is still kept.
Question question_of_ids(const Cohort& cohort) {
  const auto& [column, first_rows, count, without_id] = *cohort.repeated();
  std::uint32_t row = 0;
  while (first_rows[row] == row) ++row;
  return {.kind = Question::Kind::repeated_ids,
          .column = cohort.table().names()[column],
          .message = concat({ids_repeat(cohort), " The id ",
                             in_quotes(text::trimmed(cohort.cell(row, column).text)),
                             " is in rows ", whole(cohort.line(first_rows[row])), " and ",
                             whole(cohort.line(row)), ". Which rows are to be kept?"}),
          .answers = {{"first", "Each patient’s first row"},
                      {"worst", "Each patient’s worst mass"},
                      {"all", "All of them"}}};
}

Question question_of_outcomes(const Cohort& cohort, std::vector<std::string> values) {
  const auto& column = cohort.choices().outcome;
  return {.kind = Question::Kind::outcome,
          .column = column,
          .message = concat({in_quotes(column), " has ", quoted_list(values, "and"),
                             cohort.choices().no_event ? ", which the recipe has not met" : "",
                             values.size() == 1 ? ". Is it" : ". Is each",
                             " the event, no event, or not known?"}),
          .answers = {{"event", "Event"}, {"no_event", "No event"}, {"unknown", "Not known"}},
          .values = std::move(values)};
}

void caution_ids(const Cohort& cohort, Purpose purpose, std::vector<Caution>& said) {
  const auto rule = cohort.choices().repeated_ids;
  if (!cohort.repeated() || (!rule && purpose == Purpose::analysis)) return;
  std::string_view done = purpose == Purpose::scoring
                              ? " Every row is scored."
                              : " Every row counts as a patient of its own, so the intervals and "
                                "p values are too hopeful.";
  if (rule == RepeatedIds::first) done = " Only each patient’s first row is kept.";
  if (rule == RepeatedIds::worst) done = " Only each patient’s worst mass is kept.";
  said.push_back({"repeated_ids", concat({ids_repeat(cohort), done})});
}

void caution_absent(std::span<const AbsentValue> absent, std::vector<Caution>& said) {
  std::map<std::string, std::vector<std::string>> by_column;
  for (const auto& [column, value] : absent) by_column[column].push_back(value);
  for (const auto& [column, values] : by_column) {
    said.push_back({"absent_value", concat({"No row has ", quoted_list(values, "or"), " in ",
                                            in_quotes(column), "."})});
  }
}

void caution_outcomes(const Cohort& cohort, std::vector<Caution>& said) {
  const auto& groups = cohort.outcome_groups();
  const auto blank = std::size_t(std::ranges::count(groups.codes, Groups::none));
  auto left_out = blank;
  std::vector<std::string> kinds;
  for (const auto at : values_meaning(cohort, Outcome::unknown)) {
    left_out += groups.counts[at];
    if (kinds.size() < 12)
      kinds.push_back(concat({in_quotes(groups.names[at]), " (", whole(groups.counts[at]), ")"}));
  }
  if (blank > 0) kinds.push_back(concat({"blank (", whole(blank), ")"}));
  if (left_out > 0) {
    said.push_back(
        {"unknown_outcomes", concat({"The outcome is not known in ", rows_in_words(left_out),
                                     left_out == 1 ? ", which is" : ", which are",
                                     " left out: ", text::listed(kinds, "and"), "."})});
  }
  const auto others = names_meaning(cohort, Outcome::non_event);
  if (others.size() > 1 && !cohort.choices().no_event) {
    said.push_back(
        {"several_non_events",
         concat({"Rows with ", quoted_list(others, "or"),
                 " all count as without the event. Check that none is the event, or unknown."})});
  }
}

void caution_words(std::string_view header, const Remarks& remarks, std::vector<Caution>& said) {
  const auto say = [&](Word::Kind kind, const char* code, std::string_view meaning) {
    std::vector<std::string> texts;
    std::size_t rows = 0;
    for (const auto& word : remarks.words) {
      if (word.kind != kind) continue;
      if (!std::ranges::contains(texts, word.text)) texts.push_back(word.text);
      rows += word.rows;
    }
    if (rows == 0) return;
    said.push_back({code, concat({in_quotes(header), " has ", text::listed(texts, "or"), " in ",
                                  rows_in_words(rows), meaning})});
  };
  say(Word::Kind::missing_code, "missing_codes", ", which is taken as a code for missing.");
  say(Word::Kind::possible_code, "possible_missing_codes",
      ", which is used as it stands. If it is a code for missing, code it so.");
  if (remarks.unreadable == 0) return;
  // A word that several rows have identifies no patient, so it may be quoted.
  std::vector<std::string> common;
  for (const auto& word : remarks.words) {
    if (word.kind == Word::Kind::unreadable && word.rows >= 3 && common.size() < 3)
      common.push_back(word.text);
  }
  const auto examples = common.empty() ? "" : concat({", such as ", quoted_list(common, "or")});
  said.push_back({"unreadable_values",
                  concat({in_quotes(header), " has something unreadable or impossible in ",
                          rows_in_words(remarks.unreadable), examples,
                          ". It is not used until you code it."})});
}

/// In the order of arrival there would be about 2mn / (m + n) runs of one outcome.
void caution_design(const Cohort& cohort, std::vector<Caution>& said) {
  const auto all = cohort.tally();
  if (std::min(all.events, all.non_events) < 10) return;
  std::size_t changes = 0;
  auto last = Outcome::unknown;
  for (const auto outcome : cohort.outcomes()) {
    if (outcome != Outcome::unknown && std::exchange(last, outcome) != outcome) ++changes;
  }
  const double expected = 2.0 * all.events * all.non_events / (all.events + all.non_events);
  const bool sorted = double(changes) <= std::max(2.0, expected / 10);
  if (!sorted && all.events != all.non_events) return;
  said.push_back(
      {"maybe_case_control",
       concat(
           {sorted ? "The rows are grouped by outcome" : "Exactly half of the rows have the event",
            ", as in a case-control sample. If it is one, the share of events was set by the "
            "study's design, so fitted risks, calibration, decision curves, accuracy and "
            "predictive values mean nothing here."})});
}

}  // namespace

Gate& Gate::read(std::size_t column, const Remarks& remarks) {
  remarks_.try_emplace(column, remarks);
  const auto& doubt = remarks.doubt;
  const auto& confirmed = cohort_->choices().as_written;
  if (doubt && !std::ranges::contains(confirmed, doubt->finding) &&
      !std::ranges::contains(confirmed, doubt->column) &&
      !std::ranges::contains(doubts_, doubt->column, &Question::column))
    doubts_.push_back(*doubt);
  return *this;
}

Gate& Gate::read(const Recorded& recorded, const findings::FindingSet& used) {
  for (const auto& source : recorded.sources) {
    if (source.column && used.contains(source.finding))
      read(*source.column, source.readings.remarks);
  }
  return *this;
}

Gate& Gate::read(std::span<const scoring::Model* const> models) {
  for (const auto* const model : models)
    read(cohort_->recorded(model->catalogue), model->influences);
  return *this;
}

Gate& Gate::note(AbsentValue absent) {
  absent_.push_back(std::move(absent));
  return *this;
}

Gate& Gate::note_complete(std::span<const std::uint32_t> rows) {
  complete_.emplace();
  for (const auto row : rows) complete_->add(cohort_->outcomes()[row]);
  return *this;
}

std::vector<Question> Gate::questions() const {
  std::vector<Question> all;
  if (cohort_->is_part()) return all;
  const auto& choices = cohort_->choices();
  if (purpose_ == Purpose::analysis) {
    if (cohort_->repeated() && !choices.repeated_ids) all.push_back(question_of_ids(*cohort_));
    auto undecided = names_meaning(*cohort_, std::nullopt);
    if (!undecided.empty() && !choices.events.empty())
      all.push_back(question_of_outcomes(*cohort_, std::move(undecided)));
  }
  all.insert(all.end(), doubts_.begin(), doubts_.end());
  return all;
}

void Gate::require_answers() const {
  const auto all = questions();
  if (all.empty()) return;
  constexpr std::array codes{"unlikely_scale", "unlikely_scale", "unlikely_scale",
                             "undecided_outcome", "repeated_id"};
  throw Error(codes[std::to_underlying(all[0].kind)], all[0].message);
}

std::vector<Caution> Gate::cautions() const {
  std::vector<Caution> said;
  if (cohort_->is_part()) return said;
  const bool with_outcome = purpose_ == Purpose::analysis && !cohort_->choices().events.empty();
  caution_ids(*cohort_, purpose_, said);
  caution_absent(cohort_->absent_values(), said);
  caution_absent(absent_, said);
  if (with_outcome) caution_outcomes(*cohort_, said);
  for (const auto& [column, remarks] : remarks_)
    caution_words(cohort_->table().names()[column], remarks, said);
  if (with_outcome) caution_design(*cohort_, said);
  if (auto uneven =
          complete_ ? uneven_loss(cohort_->tally(), *complete_, "a missing value") : std::nullopt)
    said.push_back(std::move(*uneven));
  return said;
}

void require_outcome(const Cohort& cohort) {
  const auto& choices = cohort.choices();
  if (choices.outcome.empty() || choices.events.empty())
    throw Error("invalid_recipe", "Name the outcome's column and its event.");
  if (!std::ranges::contains(cohort.outcome_meanings(), Outcome::event))
    refuse_absent(choices.events, choices.outcome, cohort.outcome_groups());
}

std::optional<Caution> uneven_loss(const Tally& all, const Tally& used, std::string_view lacking) {
  const stats::ContingencyTable lost{{all.events - used.events, used.events},
                                     {all.non_events - used.non_events, used.non_events}};
  if (stats::fisher_exact(lost).value_or(1) >= 0.05) return std::nullopt;
  const auto counts =
      concat({whole(lost[0][0]), " of ", whole(all.events), " rows with the event, against ",
              whole(lost[1][0]), " of ", whole(all.non_events), " without."});
  return Caution{
      "missing_with_outcome",
      concat({"There is ", lacking, " for ", counts,
              " Missingness goes with the outcome, so the result may give a biased picture."})};
}

}  // namespace gynrisk::cohort
