#include "assessment/episode.hpp"

#include <algorithm>
#include <array>

#include "assessment/form.hpp"
#include "error.hpp"
#include "findings/written_number.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::assessment {
namespace {

using findings::Entry;
using findings::Examination;
using Entries = std::vector<Entry>;

/// The findings that stand for the first, the second and any later sample.
constexpr std::array hcg_ids{"hcg_0h", "hcg_48h", "hcg_later"};
constexpr std::array time_ids{"hcg_0h_time", "hcg_48h_time", "hcg_later_time"};
constexpr std::size_t later = 2;
constexpr double hour = 3600;

const Entry* find(const Entries& entries, std::string_view id) {
  const auto found = std::ranges::find(entries, id, &Entry::id);
  return found == entries.end() || found->is_blank() ? nullptr : &*found;
}

void remove(Entries& entries, std::initializer_list<std::string_view> ids) {
  std::erase_if(entries, [&](const Entry& entry) { return std::ranges::contains(ids, entry.id); });
}

/// Makes `from`, which may be null, the entry of a finding.
void set(Entries& entries, const char* id, const Entry* from) {
  auto value = from != nullptr ? from->value : std::string();
  remove(entries, {id});
  entries.push_back({id, std::move(value)});
}

/// An hCG for ranking. One that cannot be read ranks highest, so that its fault is not passed over.
double rank_of(const Entry& hcg) {
  const auto* const typed = std::get_if<std::string>(&hcg.value);
  if (typed == nullptr) return *std::get_if<double>(&hcg.value);
  const auto written = findings::read_written_number(text::trimmed(*typed));
  return written && !written->grouped ? written->value : HUGE_VAL;
}

/// The findings with the first two visits' samples among them.
Entries with_first_samples(const Case& given) {
  if (given.visits.size() > most_visits)
    throw Error("invalid_request", "An episode has at most 100 visits.");
  auto entries = given.woman;
  const auto take = [&](const char* id, const Entry* from) {
    if (from == nullptr) return;
    if (find(entries, id) != nullptr) {
      throw Error("invalid_request",
                  text::concat({text::in_quotes(id), " is given as a finding and in a visit."}));
    }
    set(entries, id, from);
  };
  for (std::size_t at = 0; at < std::min(later, given.visits.size()); ++at) {
    take(hcg_ids[at], find(given.visits[at], "hcg"));
    take(time_ids[at], find(given.visits[at], "time"));
  }
  if (!given.visits.empty()) take("red_flags", find(given.visits.back(), "red_flags"));
  return entries;
}

/// Adds the later samples up to a visit. The last of them is `hcg_later`.
void add_later_samples(Entries& entries, const Case& given, std::size_t last) {
  const Entries first = entries;
  const Entry* hcg = find(first, "hcg_0h");
  const Entry* time = find(first, "hcg_0h_time");
  const Entry* peak = hcg;
  if (const auto* const second = find(first, "hcg_48h")) {
    hcg = second;
    time = find(first, "hcg_48h_time");
  }
  for (std::size_t at = later; at <= last && at < given.visits.size(); ++at) {
    const Entry* sample = find(given.visits[at], "hcg");
    if (sample == nullptr) continue;
    if (hcg != nullptr && (peak == nullptr || rank_of(*hcg) > rank_of(*peak))) peak = hcg;
    set(entries, "hcg_peak", peak);
    set(entries, "hcg_previous", hcg);
    set(entries, "hcg_previous_time", time);
    const Entry yes{"", "yes"};
    set(entries, "later_sample", &yes);
    set(entries, "hcg_later", sample);
    set(entries, "hcg_later_time", find(given.visits[at], "time"));
    // Any later sample may be the one that is half typed.
    if (given.unfinished == hcg_ids[later]) continue;
    hcg = sample;
    time = find(given.visits[at], "time");
  }
}

/// Adds the hours and the change since the sample before.
void compare(Visit& visit, const Examination& examination, std::size_t at) {
  const auto value = [&](const char* id) {
    return examination.value(*examination.catalogue().find(id));
  };
  const double hours = at < later ? value("hours_between")
                                  : (value("hcg_later_time") - value("hcg_previous_time")) / hour;
  const double ratio = at < later ? value("hcg_ratio") : value("hcg_later") / value("hcg_previous");
  if (hours >= 0) visit.hours = hours;
  if (!std::isfinite(ratio) || !examination.censored().empty()) return;
  constexpr std::array edges_of_nice{-50.0, 63.0};
  visit.change =
      text::concat({ratio > 1 ? "+" : "", text::beside(100 * (ratio - 1), 0, edges_of_nice), "%"});
}

}  // namespace

Entries entries_of_episode(const Case& given) {
  auto entries = with_first_samples(given);
  add_later_samples(entries, given, most_visits);
  return entries;
}

void leave_to_episode(Sheet& sheet, const Question& question) {
  const Examination& examination = sheet.examination_for(question.safeguards.model);
  const auto entered = [&](const char* id) {
    return examination.entered(*examination.catalogue().find(id));
  };
  const bool has_third = entered("hcg_later");
  std::erase_if(sheet.fields, [&](const Field& field) {
    const std::string_view id = field.finding->id;
    return id.starts_with("hcg_later") || id.starts_with("hcg_previous") || id == "hcg_peak" ||
           (has_third && id == "later_sample");
  });
  if (!has_third && !entered("episode_outcome")) return;

  static const scoring::Exclusion superseded{
      {0, "It speaks of the first two samples, and more is known now."}, "No longer applies"};
  for (Answer& answer : sheet.answers) {
    if (answer.result.level() == scoring::Level::urgent) continue;
    answer = {{.model = answer.result.model,
               .status = scoring::Status::not_applicable,
               .exclusion = &superseded,
               .problems = {{"outside_population",
                             findings::Severity::exclusion,
                             {},
                             superseded.statement.text}}},
              answer.examination};
  }
}

std::vector<Visit> visits_of(const Question& question, const Case& given) {
  const auto& catalogue = *question.safeguards.model.catalogue;
  auto known = with_first_samples(given);
  remove(known, {"episode_outcome", "negative_test"});
  std::erase_if(known, [&](const Entry& entry) { return !catalogue.find(entry.id); });
  const bool has_second = find(known, "hcg_48h") != nullptr || find(known, "hcg_ratio") != nullptr;
  const std::size_t made = std::max<std::size_t>(given.visits.size(), has_second ? 2 : 1);

  std::vector<Visit> visits(std::max(made, later));
  for (std::size_t at = 0; at < visits.size(); ++at) {
    Visit& visit = visits[at];
    auto entries = known;
    if (at == 0) {
      remove(entries,
             {"hcg_48h", "hcg_48h_time", "hcg_ratio", "hours_between", "progesterone_48h"});
    } else if (at >= later) {
      add_later_samples(entries, given, at);
      set(entries, "hcg_later", find(given.visits[at], "hcg"));
      set(entries, "hcg_later_time", find(given.visits[at], "time"));
    }
    if (at + 1 < made) {
      const Entry no{"", "no"};
      const Entry* flags = at < given.visits.size() ? find(given.visits[at], "red_flags") : nullptr;
      visit.by_samples_alone = flags == nullptr;
      set(entries, "red_flags", flags != nullptr ? flags : &no);
    }

    Assessment then;
    auto& examinations = then.sheets.emplace_back().examinations;
    const Examination& examination =
        *examinations.emplace_back(std::make_unique<Examination>(catalogue, entries, given.now));
    visit.hcg = field_of(examination, hcg_ids[std::min(at, later)]);
    visit.time = field_of(examination, time_ids[std::min(at, later)]);
    if (at > 0 && visit.hcg.finding->id != given.unfinished) compare(visit, examination, at);
    if (!visit.hcg.entered && visit.change.empty()) continue;
    then.conclusion = conclude(question, nullptr, then.sheets, given.unfinished);
    visit.action = then.conclusion->action;
    visit.wording = wording_of(question, then);
  }
  return visits;
}

std::optional<double> next_sample(std::span<const Visit> visits) {
  std::optional<double> due;
  for (const Visit& visit : visits) {
    if (!visit.hcg.entered) continue;
    due.reset();
    if (visit.time.value) due = *visit.time.value + 48 * hour;
  }
  return due;
}

}  // namespace gynrisk::assessment
