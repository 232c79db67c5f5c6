#include "studies/validation/groups.hpp"

#include <algorithm>

#include "error.hpp"
#include "stats/tests/fisher_exact.hpp"
#include "text/strings.hpp"

namespace gynrisk::validation {

using cohort::Groups;

namespace {

bool are_few(const Groups& groups, std::size_t rows) {
  constexpr std::size_t most_groups = 100;
  const auto count = groups.names.size();
  return count <= most_groups && (count <= 2 || 2 * count <= rows);
}

}  // namespace

Groups few_groups(const cohort::Cohort& cohort, const std::string& column) {
  auto groups = cohort.groups(cohort.table().column(column));
  if (are_few(groups, cohort.rows())) return groups;
  throw Error("too_many_groups",
              text::concat({text::in_quotes(column), " has ", cohort::whole(groups.names.size()),
                            " different values. Groups must be 100 at most, of two rows or more on "
                            "average."}));
}

Groups groups_of_finding(const findings::Finding& finding, std::span<const double> values) {
  Groups groups;
  for (const auto& option : finding.options) groups.names.push_back(option.label);
  for (const double value : values) {
    const auto option = std::ranges::find(finding.options, value, &findings::Option::value);
    groups.codes.push_back(option == finding.options.end()
                               ? Groups::none
                               : std::uint32_t(option - finding.options.begin()));
  }
  return groups;
}

std::optional<Groups> outcome_classes(const cohort::Cohort& cohort) {
  const auto& all = cohort.outcome_groups();
  Groups known;
  std::vector<std::uint32_t> positions(all.names.size(), Groups::none);
  for (std::size_t at = 0; at < all.names.size(); ++at) {
    if (cohort.outcome_meanings()[at] == cohort::Outcome::unknown || all.counts[at] == 0) continue;
    positions[at] = std::uint32_t(known.names.size());
    known.names.push_back(all.names[at]);
    known.counts.push_back(all.counts[at]);
  }
  if (known.names.size() <= 2 || !are_few(known, cohort.rows())) return std::nullopt;
  for (const auto code : all.codes)
    known.codes.push_back(code == Groups::none ? code : positions[code]);
  return known;
}

std::optional<double> fisher_if_small(const stats::ContingencyTable& table) {
  try {
    return stats::fisher_exact(table);
  } catch (const Error& error) {
    if (error.code() != "table_too_large") throw;
    return std::nullopt;
  }
}

std::vector<std::vector<std::uint32_t>> rows_by_group(const Groups& groups) {
  std::vector<std::vector<std::uint32_t>> rows(groups.names.size() + 1);
  for (std::uint32_t row = 0; row < groups.codes.size(); ++row)
    rows[std::min<std::size_t>(groups.codes[row], groups.names.size())].push_back(row);
  return rows;
}

}  // namespace gynrisk::validation
