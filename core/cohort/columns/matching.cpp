#include "cohort/columns/matching.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using findings::Finding;

constexpr auto usual_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"age", "patient age"},
    {"age", "age at scan"},
    {"age", "age at surgery"},
    {"age", "age at diagnosis"},
    {"postmenopausal", "menopause"},
    {"postmenopausal", "postmenopause"},
    {"postmenopausal", "menopausal status"},
    {"ca125", "serum ca125"},
    {"he4", "serum he4"},
    {"oncology_centre", "oncology center"},
    {"colour_score", "color score"},
    {"acoustic_shadows", "shadows"},
    {"acoustic_shadows", "shadowing"},
    {"acoustic_shadows", "acoustic shadowing"},
    {"papillations", "paps"},
    {"papillations", "papillary projections"},
    {"papillations", "number of papillations"},
    {"locules", "number of locules"},
    {"more_than_10_locules", ">10 locules"},
    {"more_than_10_locules", ">10 cyst locules"},
    {"more_than_10_locules", "locules >10"},
    {"more_than_10_locules", "over 10 locules"},
    {"more_than_10_locules", "more than ten locules"},
    {"more_than_10_locules", "more than 10 cyst locules"},
});

/// Small letters and digits. Signs that tell two laboratory columns apart are kept.
std::string key_of(std::string_view name) {
  std::string key;
  for (const char c : name) {
    if (std::string_view(" _-./,:?()[]").contains(c)) continue;
    key += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return key;
}

std::vector<std::string> keys_of(const Finding& finding) {
  std::vector<std::string> names{finding.id, finding.label};
  for (const auto& [id, name] : usual_names) {
    if (id == finding.id) names.emplace_back(name);
  }
  std::vector<std::string> keys;
  for (const auto& name : names) {
    keys.push_back(key_of(name));
    if (finding.kind == findings::Kind::boolean) {
      for (const auto* const coding : {"yesno", "yn", "01", "10"})
        keys.push_back(key_of(name) + coding);
    }
    for (const auto& unit : finding.units) {
      for (const auto& spelling : unit.spellings) {
        for (const auto* const link : {"", "in"})
          keys.push_back(key_of(name) + link + key_of(spelling));
      }
    }
  }
  return keys;
}

bool names_unit(std::string_view key, const findings::Unit& unit) {
  return std::ranges::any_of(unit.spellings,
                             [&](const auto& spelling) { return key.ends_with(key_of(spelling)); });
}

/// A model that was built from a table has its headers as labels, less any unit in brackets.
std::optional<std::size_t> column_named_after(const Table& table, const Finding& finding) {
  const auto with_unit =
      finding.units.empty()
          ? finding.label
          : text::concat({finding.label, " (", finding.units[0].spellings[0], ")"});
  for (const auto& name : {with_unit, finding.label}) {
    const auto found = std::ranges::find(table.names(), name);
    if (found != table.names().end()) return found - table.names().begin();
  }
  return std::nullopt;
}

/// The column that a model was fitted to, unless its bare numbers were in another unit.
std::vector<std::size_t> columns_by_alias(const Table& table, const Finding& finding) {
  std::vector<std::size_t> columns;
  if (finding.alias.empty() || !finding.alias_unit.empty()) return columns;
  for (std::size_t column = 0; column < table.headers().size(); ++column) {
    if (key_of(table.headers()[column]) == key_of(finding.alias)) columns.push_back(column);
  }
  return columns;
}

/// Dice's coefficient of the two names' pairs of letters: 1 if they have the same, 0 if none.
double likeness(std::string_view first, std::string_view second) {
  const auto shared = [](std::string_view from, std::string_view in) {
    double count = 0;
    for (std::size_t at = 0; at + 1 < from.size(); ++at) count += in.contains(from.substr(at, 2));
    return count;
  };
  const auto a = text::concat({"^", key_of(first), "$"});
  const auto b = text::concat({"^", key_of(second), "$"});
  return (shared(a, b) + shared(b, a)) / double(a.size() + b.size() - 2);
}

}  // namespace

std::vector<AbsentHeader> absent_headers(const Table& table, std::span<const std::string> headers) {
  std::vector<AbsentHeader> absent;
  auto unused = table.names();
  for (const auto& header : headers) {
    try {
      std::erase(unused, table.names()[table.column(header)]);
    } catch (const Error&) {
      absent.push_back({header});
    }
  }
  for (auto& [header, candidates] : absent) {
    candidates = unused;
    std::ranges::stable_sort(candidates, std::greater(),
                             [&](const auto& name) { return likeness(name, header); });
  }
  return absent;
}

std::optional<std::size_t> finding_named(const findings::Catalogue& catalogue,
                                         std::string_view name) {
  const auto key = key_of(name);
  for (std::size_t at = 0; at < catalogue.size(); ++at) {
    if (std::ranges::contains(keys_of(catalogue[at]), key)) return at;
  }
  return std::nullopt;
}

std::string unit_in_header(const Finding& finding, std::string_view header) {
  // Its words from the last back, so that the unit in `Weeks of gestation (days)` is days.
  while (!header.empty()) {
    const auto gap = header.find_last_of(" _,;.([)]");
    if (gap == std::string_view::npos) break;
    for (const auto& unit : finding.units) {
      for (const auto& spelling : unit.spellings) {
        if (text::same_words(header.substr(gap + 1), spelling)) return unit.spellings[0];
      }
    }
    header = header.substr(0, gap);
  }
  return {};
}

std::vector<std::vector<std::size_t>> propose_columns(const Table& table,
                                                      const findings::Catalogue& catalogue,
                                                      std::size_t built_in) {
  std::multimap<std::string, std::size_t> columns;
  for (std::size_t column = 0; column < table.headers().size(); ++column)
    columns.emplace(key_of(table.headers()[column]), column);

  std::vector<std::vector<std::size_t>> proposed(catalogue.size());
  for (std::size_t at = 0; at < catalogue.size(); ++at) {
    const Finding& finding = catalogue[at];
    if (catalogue.find(finding.id) != at) continue;
    if (const auto own = at < built_in ? std::nullopt : column_named_after(table, finding)) {
      proposed[at] = {*own};
      continue;
    }
    const auto add = [&](std::size_t column) {
      if (!std::ranges::contains(proposed[at], column)) proposed[at].push_back(column);
    };
    const auto bare = {key_of(finding.id), key_of(finding.label)};
    for (const auto& key : keys_of(finding)) {
      for (auto [match, end] = columns.equal_range(key); match != end; ++match) {
        // A unit that is part of the name must also be one that will be applied.
        const auto& header = table.headers()[match->second];
        const bool converts = std::ranges::any_of(finding.units, [&](const auto& unit) {
          return unit.factor != 1 && names_unit(key, unit) && !std::ranges::contains(bare, key);
        });
        if (!converts || !unit_in_header(finding, header).empty()) add(match->second);
      }
    }
    if (proposed[at].empty()) proposed[at] = columns_by_alias(table, finding);
    if (finding.units.empty()) continue;
    // `CA125 (U/mL, serum)`: the name, then brackets that hold a unit among other words.
    for (std::size_t column = 0; column < table.headers().size(); ++column) {
      const std::string_view header = table.headers()[column];
      const auto bracket = header.find_first_of("([");
      if (bracket != std::string_view::npos && header.find_first_of(")]") + 1 == header.size() &&
          std::ranges::contains(bare, key_of(header.substr(0, bracket))) &&
          !unit_in_header(finding, header).empty()) {
        add(column);
      }
    }
    std::ranges::sort(proposed[at]);
  }
  return proposed;
}

}  // namespace gynrisk::cohort
