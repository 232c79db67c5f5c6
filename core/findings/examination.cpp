#include "findings/examination.hpp"

#include <algorithm>
#include <utility>

#include "findings/reading.hpp"
#include "findings/written_number.hpp"
#include "text/strings.hpp"

namespace gynrisk::findings {

using expression::is_missing;

Resolved::Resolved(const Catalogue& catalogue, std::span<const expression::Column> recorded,
                   std::size_t rows)
    : Resolved(catalogue, {catalogue.program(), recorded, rows}) {}

Resolved::Resolved(const Catalogue& catalogue, expression::Evaluation made)
    : evaluation(std::move(made)), values(catalogue.size()) {
  for (std::size_t finding = 0; finding < values.size(); ++finding) {
    values[finding] = evaluation[catalogue.rules(finding).value];
  }
}

Examination::Examination(const Catalogue& catalogue, std::span<const Entry> entries, double now)
    : catalogue_(&catalogue),
      recorded_(catalogue.size(), expression::missing),
      verbatim_(catalogue.size()) {
  for (const auto& entry : entries) read(entry, now);
  for (const double& value : recorded_) columns_.push_back({&value, 0});
  resolved_.emplace(catalogue, columns_, 1);

  for (const auto& check : catalogue.checks()) {
    if (resolved_->evaluation[check.statement.when][0] != 1) continue;
    FindingSet involved = check.findings;
    for (const auto finding : check.findings) {
      if (!implication(finding).empty()) involved.add(catalogue.rules(finding).influences);
    }
    const auto named = catalogue.ids(entered_among(involved));
    // One mistake can fail several checks, so look for an earlier problem that names the same
    // findings.
    const auto earlier = std::ranges::find_if(concerns_, [&](const Concern& concern) {
      return concern.problem.code == "contradiction" &&
             std::ranges::all_of(named, [&](const auto& id) {
               return std::ranges::contains(concern.problem.findings, id);
             });
    });
    const bool refuses = check.severity == Severity::error;
    if (refuses) faulty_.add(check.blamed ? check.suspects() : entered_among(involved));
    if (earlier == concerns_.end()) {
      concerns_.push_back(
          {{refuses ? "contradiction" : "unusual", check.severity, named, check.statement.text},
           check.suspects()});
    } else if (refuses) {
      earlier->findings.add(check.suspects());
    }
  }
}

void Examination::read(const Entry& entry, double now) {
  const auto position = catalogue_->find_entry(entry.id);
  if (!position) {
    const auto message = text::concat({text::in_quotes(entry.id), " is not a finding."});
    concerns_.push_back({{"unknown_finding", Severity::error, {entry.id}, message}});
    return;
  }
  const Finding& finding = (*catalogue_)[*position];
  const bool by_alias = entry.id != finding.id;
  const Notation notation{by_alias && entry.unit.empty() ? finding.alias_unit : entry.unit};
  const auto* const typed = std::get_if<std::string>(&entry.value);
  Reading reading = typed != nullptr
                        ? read_value(finding, *typed, notation)
                        : read_value(finding, *std::get_if<double>(&entry.value), notation);
  if (is_missing(reading.value) && !reading.problem) return;
  if (!finding.alias.empty() && entered(*position) && reading.value != recorded_[*position]) {
    reading = {.problem = Problem{"contradiction",
                                  Severity::error,
                                  {finding.id},
                                  text::concat({finding.label, " is given twice."})}};
  }
  // A time without an offset is read as UTC, and may be local time anywhere east of it. Beyond a
  // day ahead, no clock or time zone explains it.
  const double ahead = typed != nullptr && finding.kind == Kind::time ? reading.value - now : 0;
  if (typed != nullptr && finding.kind == Kind::time) verbatim_[*position] = text::trimmed(*typed);
  if (ahead > (has_offset(*position) ? 0 : 14 * 3600)) {
    const bool refused = ahead > 24 * 3600;
    if (refused) reading.value = expression::missing;
    reading.problem = {refused ? "impossible" : "unusual",
                       refused ? Severity::error : Severity::warning,
                       {finding.id},
                       text::concat({finding.label, ": this time is in the future."})};
  }
  entered_.add(*position);
  recorded_[*position] = reading.value;
  if (typed != nullptr && finding.diameters)
    verbatim_[*position] = describe_diameters(finding, *typed, notation);
  if (!reading.problem) return;
  if (reading.problem->severity == Severity::error) faulty_.add(*position);
  if (reading.side != 0) {
    const auto written = read_written_number(text::trimmed(*typed));
    censored_.push_back({*position, static_cast<double>(reading.side),
                         finding.kind == Kind::number && written && written->limit.strict});
  }
  if (reading.side != 0 && finding.options.empty()) {
    verbatim_[*position] = text::concat({finding.describe(reading.value, limit_digits),
                                         reading.side > 0 ? " or more" : " or less"});
  }
  concerns_.push_back({std::move(*reading.problem)});
  concerns_.back().findings.add(*position);
}

FindingSet Examination::entered_among(const FindingSet& findings) const {
  FindingSet among;
  for (const auto finding : findings) {
    if (entered(finding)) among.add(finding);
  }
  return among;
}

bool Examination::has_offset(std::size_t finding) const {
  constexpr auto after_date = std::string_view("2027-01-31").size();
  return verbatim_[finding].find_first_of("+-Z", after_date) != std::string::npos;
}

bool Examination::asked(std::size_t finding) const {
  return resolved_->evaluation[catalogue_->rules(finding).asked][0] != 0;
}

std::string Examination::describe(std::size_t finding) const {
  if (is_missing(value(finding))) return {};
  if (!verbatim_[finding].empty()) return verbatim_[finding];
  return (*catalogue_)[finding].describe(value(finding), entered(finding) ? 12 : 4);
}

std::string Examination::implication(std::size_t finding) const {
  if (entered(finding)) return {};
  for (const auto& [when, because] : catalogue_->rules(finding).implications) {
    if (resolved_->evaluation[when][0] == 1) return because;
  }
  return {};
}

std::vector<Problem> Examination::problems(const FindingSet& findings) const {
  std::vector<Problem> problems;
  for (const auto& concern : concerns_) {
    if (concern.findings.empty() || findings.meets(concern.findings))
      problems.push_back(concern.problem);
  }
  return problems;
}

}  // namespace gynrisk::findings
