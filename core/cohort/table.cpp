#include "cohort/table.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using text::concat;
using text::in_quotes;
using text::trimmed;

constexpr auto vacant = ~std::uint32_t{};
/// Of columns that have many values, no more cells than this stay coded.
constexpr std::size_t most_long_codes = 2'000'000;

/// A multiplicative hash, whose upper bits are the well mixed ones.
std::uint32_t hash_of(Cell cell) {
  std::uint64_t hash = cell.typed ? 1 : 0;
  for (const char c : cell.text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x9E3779B97F4A7C15;
  return static_cast<std::uint32_t>(hash >> 32);
}

Cell trimmed_cell(Cell cell) {
  const auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
  if (!cell.text.empty() && !(is_plain(cell.text.front()) && is_plain(cell.text.back())))
    cell.text = trimmed(cell.text);
  return cell;
}

/// Without their counts. The hashes come first, in a pass of their own, so that the processor can
/// wait for many slots of a large table at once.
Levels levels_of(std::span<const SheetRow> rows, std::size_t column) {
  // Open addressing: std::unordered_map would allocate for each of a marker's distinct values.
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t level = vacant;
  };
  std::vector<Slot> slots(1024);
  const auto slot_for = [&](std::uint32_t hash, auto is_same) -> Slot& {
    auto at = hash & (slots.size() - 1);
    while (slots[at].level != vacant && !(slots[at].hash == hash && is_same(slots[at].level)))
      at = (at + 1) & (slots.size() - 1);
    return slots[at];
  };

  Levels levels{.codes = std::vector<std::uint32_t>(rows.size())};
  std::ranges::transform(rows, levels.codes.begin(),
                         [&](const SheetRow& row) { return hash_of(trimmed_cell(row[column])); });
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Cell cell = trimmed_cell(rows[row][column]);
    const auto hash = levels.codes[row];
    Slot& slot = slot_for(hash, [&](std::uint32_t level) {
      const Cell& other = levels.cells[level];
      // By a loop: a call to memcmp costs more than a cell's few letters.
      return other.typed == cell.typed &&
             std::ranges::equal(other.text, cell.text, [](char a, char b) { return a == b; });
    });
    if (slot.level == vacant) {
      slot = {hash, static_cast<std::uint32_t>(levels.cells.size())};
      levels.cells.push_back(cell);
    }
    levels.codes[row] = slot.level;
    if (2 * levels.cells.size() <= slots.size()) continue;
    const auto room = std::min(8 * slots.size(), std::bit_ceil(2 * rows.size()));
    for (const Slot old : std::exchange(slots, std::vector<Slot>(room))) {
      if (old.level != vacant) slot_for(old.hash, [](std::uint32_t) { return false; }) = old;
    }
  }
  return levels;
}

}  // namespace

void Table::name_columns() {
  std::map<std::string_view, int> times;
  for (const auto& header : headers()) ++times[header];
  for (const auto& header : headers()) {
    const auto place = concat({"column ", whole(names_.size() + 1)});
    if (header.empty()) {
      names_.push_back(place);
    } else {
      names_.push_back(times[header] > 1 ? concat({header, " (", place, ")"}) : header);
    }
  }
}

std::optional<LayoutQuestion> Table::finish(std::optional<std::size_t> header_line, char separator,
                                            const LayoutChoices& choices) {
  separator_ = separator;
  layout_ = lay_out(sheet_, header_line, separator, choices);
  name_columns();
  return layout_.question;
}

std::size_t Table::column(std::string_view name) const {
  const auto wanted = on_one_line(name);
  if (const auto exact = std::ranges::find(names_, wanted); exact != names_.end())
    return exact - names_.begin();
  std::vector<std::string> alike;
  std::size_t found = 0;
  for (std::size_t at = 0; at < names_.size(); ++at) {
    if (!text::same_words(headers()[at], wanted)) continue;
    alike.push_back(in_quotes(names_[found = at]));
  }
  if (alike.size() == 1) return found;
  if (alike.size() > 1) {
    throw Error("ambiguous_column", concat({in_quotes(name), " heads more than one column. Name ",
                                            text::listed(alike, "or"), "."}));
  }
  for (std::size_t at = 0; at < std::min<std::size_t>(names_.size(), 60); ++at)
    alike.push_back(in_quotes(names_[at]));
  if (alike.size() < names_.size()) alike.emplace_back("more");
  throw Error("unknown_column", concat({"There is no column ", in_quotes(name), ". The table has ",
                                        text::listed(alike, "and"), "."}));
}

const Table::Coded& Table::coded(std::size_t column) const {
  if (const auto known = coded_.find(column); known != coded_.end()) return known->second;
  Coded made{levels_of(sheet_.rows, column)};
  auto& codes = made.levels.codes;
  if (made.levels.cells.size() <= 256) {
    made.short_codes.assign(codes.begin(), codes.end());
    codes = std::vector<std::uint32_t>();
  }
  long_codes_ += codes.size();
  if (long_codes_ > most_long_codes) {
    std::erase_if(coded_, [](const auto& other) { return other.second.short_codes.empty(); });
    long_codes_ = codes.size();
  }
  return coded_[column] = std::move(made);
}

Levels Table::levels(std::size_t column, std::span<const std::uint32_t> rows) const {
  const auto& [all, short_codes] = coded(column);
  Levels levels{.codes = std::vector<std::uint32_t>(rows.size())};
  levels.cells.reserve(std::min(all.cells.size(), rows.size()));
  std::vector<std::uint32_t> positions(all.cells.size(), vacant);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const std::uint32_t code = short_codes.empty() ? all.codes[rows[at]] : short_codes[rows[at]];
    if (positions[code] == vacant) {
      positions[code] = static_cast<std::uint32_t>(levels.cells.size());
      levels.cells.push_back(all.cells[code]);
    }
    levels.codes[at] = positions[code];
  }
  levels.counts.resize(levels.cells.size());
  for (const auto code : levels.codes) ++levels.counts[code];
  return levels;
}

}  // namespace gynrisk::cohort
