#include "cohort/table/table.hpp"

#include <algorithm>
#include <array>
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
/// The most cells whose codes stay cached, over the columns that have many distinct values.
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

/// Numbers distinct cells in the order that they come. By open addressing: std::unordered_map would
/// allocate for each of a marker's distinct values.
class LevelIndex {
 public:
  explicit LevelIndex(std::size_t rows) : most_slots_(std::bit_ceil(2 * rows)) {}

  std::uint32_t level_of(Cell cell, std::uint32_t hash) {
    Slot& slot = slot_for(hash, [&](const Cell& other) {
      // By a loop: a call to memcmp costs more than a cell's few letters.
      return other.typed == cell.typed &&
             std::ranges::equal(other.text, cell.text, [](char a, char b) { return a == b; });
    });
    if (slot.level != vacant) return slot.level;
    slot = {hash, static_cast<std::uint32_t>(cells.size())};
    cells.push_back(cell);
    if (2 * cells.size() > slots_.size()) grow();
    return static_cast<std::uint32_t>(cells.size() - 1);
  }

  std::vector<Cell> cells;

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t level = vacant;
  };

  Slot& slot_for(std::uint32_t hash, auto is_same) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.level == vacant || (slot.hash == hash && is_same(cells[slot.level]))) return slot;
    }
  }

  void grow() {
    const auto room = std::min(32 * slots_.size(), most_slots_);
    for (const Slot old : std::exchange(slots_, std::vector<Slot>(room))) {
      if (old.level != vacant) slot_for(old.hash, [](const Cell&) { return false; }) = old;
    }
  }

  std::size_t most_slots_;
  std::vector<Slot> slots_ = std::vector<Slot>(1024);
};

/// A column's levels, without their counts. Each step is taken for a block of rows, so that the
/// processor can wait for the memory of many at once.
Levels levels_of(std::span<const SheetRow> rows, std::size_t column) {
  constexpr std::size_t block = 128;
  std::array<Cell, block> cells;
  LevelIndex index(rows.size());
  std::vector<std::uint32_t> codes(rows.size());
  for (std::size_t first = 0; first < rows.size(); first += block) {
    const auto own = std::span(codes).subspan(first, std::min(block, rows.size() - first));
    for (std::size_t at = 0; at < own.size(); ++at) cells[at] = rows[first + at][column];
    for (std::size_t at = 0; at < own.size(); ++at)
      own[at] = hash_of(cells[at] = trimmed_cell(cells[at]));
    for (std::size_t at = 0; at < own.size(); ++at) own[at] = index.level_of(cells[at], own[at]);
  }
  return {.cells = std::move(index.cells), .codes = std::move(codes)};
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
