#include "cohort/fingerprint.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "cohort/scored.hpp"
#include "stats/random.hpp"
#include "text/copying.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::cohort {
namespace {

using text::Json;
using text::JsonCursor;
using Hashes = std::vector<std::uint64_t>;
using RowSpan = std::span<const std::uint32_t>;

constexpr std::string_view hex_digits = "0123456789abcdef";
/// A sketch of fewer rows could show no overlap; of more, it takes every second, third and so on.
constexpr std::size_t least_sketched = 20;
constexpr std::size_t most_sketched = 10'000;
/// If more than this share of the rows are duplicates, unrelated patients would match too.
constexpr double most_twins = 0.1;
/// The share of the fitted rows that match: a tenth are left out, and half of those match by
/// chance.
constexpr double members_matching = 0.95;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  return stats::Random(stats::Random(hash).next() + more).next();
}

std::uint64_t hash_of_text(std::string_view text) {
  std::uint64_t hash = 14695981039346656037U;
  for (const char c : text) hash = (hash ^ std::uint8_t(c)) * 1099511628211U;
  return hash;
}

std::uint64_t bits_of(double value) {
  return std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(round_for_threshold(value) + 0.0);
}

/// Each row's values of the findings, whatever their columns' names, order, units or spelling.
Hashes hashes_of_findings(const Cohort& cohort, const Recorded& recorded,
                          const std::vector<std::string>& ids) {
  std::vector<std::pair<std::size_t, std::uint64_t>> read;
  for (const auto& id : ids) {
    if (const auto finding = recorded.catalogue->find(id))
      read.emplace_back(*finding, hash_of_text(id));
  }
  Hashes hashes(cohort.rows());
  for_each_block(cohort, recorded, [&](std::size_t first, const findings::Resolved& resolved) {
    for (const auto& [finding, salt] : read) {
      for (std::size_t at = 0; at < resolved.evaluation.rows(); ++at)
        hashes[first + at] += mixed(salt, bits_of(resolved.values[finding][at]));
    }
    return true;
  });
  return hashes;
}

/// What is the same in every row, such as the assay, tells no patients apart, and may be given
/// another time.
std::vector<std::string> varying(const Cohort& cohort, const Recorded& recorded,
                                 const std::vector<std::string>& ids) {
  std::vector<std::string> found;
  std::vector<std::uint64_t> firsts(ids.size());
  for_each_block(cohort, recorded, [&](std::size_t first, const findings::Resolved& resolved) {
    for (std::size_t at = 0; at < ids.size(); ++at) {
      const auto& values = resolved.values[recorded.catalogue->find(ids[at]).value()];
      if (first == 0) firsts[at] = bits_of(values[0]);
      bool varies = false;
      for (std::size_t row = 0; row < resolved.evaluation.rows(); ++row)
        varies = varies || bits_of(values[row]) != firsts[at];
      if (varies && !std::ranges::contains(found, ids[at])) found.push_back(ids[at]);
    }
    return found.size() < ids.size();
  });
  std::ranges::sort(found);
  return found;
}

/// Each row's cells but its outcome, whatever their columns' names and order.
Hashes hashes_of_cells(const Cohort& cohort) {
  const auto outcome = cohort.table().column(cohort.choices().outcome);
  Hashes hashes(cohort.rows());
  for (std::size_t column = 0; column < cohort.table().names().size(); ++column) {
    if (column == outcome) continue;
    const auto levels = cohort.levels(column);
    Hashes of_level;
    for (const auto& [cell, typed] : levels.cells) {
      const auto number = plain_number(cell);
      of_level.push_back(cell.empty() ? 0
                                      : mixed(0, number ? bits_of(*number) : hash_of_text(cell)));
    }
    for (std::size_t row = 0; row < cohort.rows(); ++row)
      hashes[row] += of_level[levels.codes[row]];
  }
  return hashes;
}

std::string fingerprint_of(const Cohort& cohort, const Hashes& hashes, RowSpan rows) {
  std::uint64_t sum = 0;
  for (const auto row : rows) sum += mixed(hashes[row], std::to_underlying(cohort.outcomes()[row]));
  std::string hex;
  for (int shift = 60; shift >= 16; shift -= 4) hex += hex_digits[sum >> shift & 15];
  return hex;
}

std::vector<std::uint32_t> rows_of_known_outcome(const Cohort& cohort) {
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < cohort.rows(); ++row) {
    if (cohort.outcomes()[row] != Outcome::unknown) rows.push_back(row);
  }
  return rows;
}

/// The different hashes of the rows that a sketch takes, and how many of those rows have a twin.
std::pair<Hashes, std::size_t> sketched(const Hashes& hashes, RowSpan rows, std::uint64_t every) {
  Hashes taken;
  for (const auto row : rows) {
    if (mixed(hashes[row], 2) % every == 0) taken.push_back(hashes[row]);
  }
  std::ranges::sort(taken);
  std::size_t twins = 0;
  for (std::size_t at = 0; at < taken.size(); ++at) {
    twins += (at > 0 && taken[at - 1] == taken[at]) ||
             (at + 1 < taken.size() && taken[at + 1] == taken[at]);
  }
  taken.erase(std::ranges::unique(taken).begin(), taken.end());
  return {taken, twins};
}

std::size_t bit_of(std::uint64_t hash, std::size_t bits) { return mixed(hash, 3) % bits; }

/// The sketch (a Bloom filter) of these rows; nothing if they are too few or too alike.
std::optional<Json> sketch_of(const Hashes& hashes, RowSpan rows) {
  const std::uint64_t every = 1 + rows.size() / most_sketched;
  const auto [distinct, twins] = sketched(hashes, rows, every);
  // Good and Turing's estimate of the chance that a new patient is like one of these.
  const double chance = double(twins + 1) / double(distinct.size() + twins + 1);
  if (distinct.size() < least_sketched || chance > most_twins) return std::nullopt;

  // Which rows are left out and which bits are padding follows from all the rows, and is not kept.
  std::uint64_t secret = 0;
  for (const auto hash : distinct) secret = mixed(secret, hash);
  stats::Random random(secret);
  std::vector<bool> bits(distinct.size() / 2 * 4);
  for (const auto hash : distinct) {
    if (random.below(10) > 0) bits[bit_of(hash, bits.size())] = true;
  }
  for (auto set = std::size_t(std::ranges::count(bits, true)); 2 * set < bits.size();) {
    auto bit = bits[random.below(std::uint32_t(bits.size()))];
    set += bit ? 0 : 1;
    bit = true;
  }
  std::string hex;
  for (std::size_t at = 0; at < bits.size(); at += 4)
    hex += hex_digits[bits[at] + 2 * bits[at + 1] + 4 * bits[at + 2] + 8 * bits[at + 3]];
  return Json().set("bits", hex).set("every", every).set("chance", std::ceil(1000 * chance) / 1000);
}

double share_in_sketch(const Hashes& hashes, RowSpan rows, const JsonCursor& sketch) {
  const auto& hex = sketch["bits"].text();
  const auto distinct = sketched(hashes, rows, std::uint64_t(sketch["every"].number())).first;
  if (distinct.empty()) return 0;
  const auto matches = std::ranges::count_if(distinct, [&](auto hash) {
    const auto bit = bit_of(hash, 4 * hex.size());
    return (hex_digits.find(hex[bit / 4]) >> bit % 4 & 1) != 0;
  });
  const double seen = double(matches) / double(distinct.size());
  const double strangers = 0.5 + sketch["chance"].number() / 2;
  const double share = (seen - strangers) / (members_matching - strangers);
  // By Chernoff's bound, strangers match so well with a chance under exp(-n x divergence).
  const double divergence = seen * std::log(seen / strangers) +
                            (seen < 1 ? (1 - seen) * std::log((1 - seen) / (1 - strangers)) : 0);
  const bool shown = share >= 0.1 && double(distinct.size()) * divergence > std::log(2000);
  return shown ? std::min(share, 1.0) : 0;
}

Json record_of(const Cohort& cohort, const Hashes& hashes, RowSpan fitted) {
  const auto known = rows_of_known_outcome(cohort);
  return Json()
      .set("rows", fitted.size())
      .set("fingerprint", fingerprint_of(cohort, hashes, fitted))
      .set("part_of", known.size() == fitted.size() ? "" : fingerprint_of(cohort, hashes, known));
}

constexpr std::string_view summary_mark = " events";

std::string fingerprint_of_summary(std::uint32_t events) {
  return text::concat({std::to_string(events), summary_mark});
}

bool is_of_summary(const JsonCursor& record) {
  return record["fingerprint"].text().ends_with(summary_mark);
}

bool has_numbers_of(const JsonCursor& record, const Tally& tally) {
  return record["rows"].number() == tally.non_events + tally.events &&
         record["fingerprint"].text() == fingerprint_of_summary(tally.events);
}

/// The fingerprint of model file format 1: a hash of the cohort's outcomes in their order.
std::string outcome_hash(const Cohort& cohort) {
  // Format 1 counted every value that was not named, or blank, as no event.
  const auto& groups = cohort.outcome_groups();
  std::vector<bool> named_unknown(groups.names.size());
  for (const auto& value : cohort.choices().unknown) {
    if (const auto group = groups.find(value)) named_unknown[*group] = true;
  }
  std::uint64_t hash = 0;
  for (std::size_t row = 0; row < groups.codes.size(); ++row) {
    auto outcome = cohort.outcomes()[row];
    const auto group = groups.codes[row];
    if (outcome == Outcome::unknown && group != Groups::none && !named_unknown[group])
      outcome = Outcome::non_event;
    hash = stats::Random(hash + std::to_underlying(outcome)).next();
  }
  return std::to_string(hash % 9'000'000'000 + 1'000'000'000);
}

}  // namespace

Json provenance_of(const Cohort& cohort, RowSpan fitted,
                   const std::shared_ptr<const findings::Catalogue>& catalogue,
                   const std::vector<std::string>& findings, const JsonCursor& earlier) {
  Json cohorts;
  for (const auto& record : earlier["cohorts"].items()) cohorts.push(copy_of(record));
  std::optional<Json> sketch;
  const auto& recorded = cohort.recorded(catalogue);
  if (const auto ids = varying(cohort, recorded, findings); !ids.empty()) {
    const auto hashes = hashes_of_findings(cohort, recorded, ids);
    sketch = sketch_of(hashes, fitted);
    cohorts.push(record_of(cohort, hashes, fitted).set("findings", ids).set("sketch", sketch));
  }
  // A few yeses and noes do not tell patients apart, but their whole rows may.
  if (!sketch) {
    const auto hashes = hashes_of_cells(cohort);
    cohorts.push(record_of(cohort, hashes, fitted).set("sketch", sketch_of(hashes, fitted)));
  }
  const auto filter_json = [](const Choices::Filter& filter) {
    return Json()
        .set("column", filter.column)
        .set("values", filter.values)
        .set("from", filter.limits.lowest)
        .set("to", filter.limits.highest);
  };
  return Json()
      .set("subset", Json::list(cohort.choices().keep, filter_json))
      .set("cohorts", cohorts)
      .set("outcome_hashes", copy_of(earlier["outcome_hashes"]))
      .set("record_hashes", copy_of(earlier["record_hashes"]));
}

Json record_of_summary(std::uint32_t non_events, std::uint32_t events) {
  return Json().set("rows", non_events + events).set("fingerprint", fingerprint_of_summary(events));
}

bool rests_on_summaries(const JsonCursor& provenance) {
  return std::ranges::any_of(provenance["cohorts"].items(), is_of_summary);
}

std::string subset_sentence(const Cohort& cohort) {
  using text::concat;
  std::vector<std::string> parts;
  for (const auto& [column, values, limits] : cohort.choices().keep) {
    auto kept = text::listed(values, "or");
    if (values.empty() && std::isfinite(limits.lowest)) kept = "from " + text::plain(limits.lowest);
    if (values.empty() && std::isfinite(limits.highest))
      kept += concat({kept.empty() ? "up to " : " to ", text::plain(limits.highest)});
    if (!kept.empty()) parts.push_back(concat({column, " is ", kept}));
  }
  return parts.empty() ? "" : concat({" Only those for whom ", text::listed(parts, "and"), "."});
}

std::vector<std::string> findings_read(const findings::Catalogue& catalogue,
                                       const expression::Program& program) {
  std::vector<std::string> ids;
  for (std::size_t finding = 0; finding < catalogue.size(); ++finding) {
    if (program.find_input(finding)) ids.push_back(catalogue[finding].id);
  }
  return ids;
}

double share_fitted(const Cohort& cohort, RowSpan rows,
                    const std::shared_ptr<const findings::Catalogue>& catalogue,
                    const JsonCursor& provenance) {
  const auto hashes_in_order = provenance["outcome_hashes"].texts();
  if (!hashes_in_order.empty() && std::ranges::contains(hashes_in_order, outcome_hash(cohort)))
    return 1;
  double share = 0;
  for (const auto& record : provenance["cohorts"].items()) {
    if (is_of_summary(record)) {
      Tally used;
      for (const auto row : rows) used.add(cohort.outcomes()[row]);
      if (has_numbers_of(record, cohort.tally()) || has_numbers_of(record, used)) return 1;
      continue;
    }
    const auto hashes = record["findings"] ? hashes_of_findings(cohort, cohort.recorded(catalogue),
                                                                record["findings"].texts())
                                           : hashes_of_cells(cohort);
    const auto whole_table = fingerprint_of(cohort, hashes, rows_of_known_outcome(cohort));
    const auto& fingerprint = record["fingerprint"].text();
    if (fingerprint == whole_table || fingerprint == fingerprint_of(cohort, hashes, rows)) return 1;
    if (record["part_of"].text_or("") == whole_table) {
      share = std::max(share, std::min(1.0, record["rows"].number() / double(rows.size())));
    } else if (record["sketch"]) {
      share = std::max(share, share_in_sketch(hashes, rows, record["sketch"]));
    }
  }
  return share;
}

}  // namespace gynrisk::cohort
