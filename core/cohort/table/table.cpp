#include "cohort/table/table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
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
constexpr std::size_t coded_at_once = 128;

constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
/// A text up to this length is its own key.
constexpr std::size_t longest_key = readable_bytes - 1;

static_assert(std::endian::native == std::endian::little);

std::uint64_t word_at(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, readable_bytes);
  return word;
}

/// For a short cell, its bytes, length and type. For a longer one, a hash of them that no short
/// cell has. Most cells are thus told apart without a loop over their letters.
std::uint64_t key_of(Cell cell) {
  const std::size_t size = cell.text.size();
  if (size == 0) return cell.typed ? 1 : 0;
  const char* const bytes = cell.text.data();
  std::uint64_t key = 2 * size + (cell.typed ? 1 : 0);
  if (size <= longest_key) return word_at(bytes) << (64 - 8 * size) | key;
  for (std::size_t at = 0; at < size; at += readable_bytes)
    key =
        std::rotl((key ^ word_at(bytes + std::min(at, size - readable_bytes))) * golden_ratio, 32);
  return key | 0x80;
}

std::uint32_t hash_of(std::uint64_t key) {
  return static_cast<std::uint32_t>((key ^ key >> 32) * golden_ratio >> 32);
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

  /// Reads the slots that these keys will want, so that the processor waits for them all at once.
  void prefetch(std::span<const std::uint64_t> keys) const {
    if (slots_.size() <= cached_slots) return;
    std::uint32_t all = 0;
    for (const auto key : keys) all |= slots_[hash_of(key) & (slots_.size() - 1)].level;
    [[maybe_unused]] const volatile std::uint32_t used = all;
  }

  std::uint32_t level_of(Cell cell, std::uint64_t key) {
    const auto hash = hash_of(key);
    Slot& slot = slot_for(hash, [&](std::uint32_t level) {
      return keys_[level] == key &&
             (cell.text.size() <= longest_key ||
              (cells[level].typed == cell.typed && cells[level].text == cell.text));
    });
    if (slot.level != vacant) return slot.level;
    slot = {hash, static_cast<std::uint32_t>(cells.size())};
    cells.push_back(cell);
    keys_.push_back(key);
    if (2 * cells.size() > slots_.size()) grow();
    return static_cast<std::uint32_t>(cells.size() - 1);
  }

  std::vector<Cell> cells;

 private:
  static constexpr std::size_t cached_slots = 1 << 15;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t level = vacant;
  };

  Slot& slot_for(std::uint32_t hash, auto is_same) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.level == vacant || (slot.hash == hash && is_same(slot.level))) return slot;
    }
  }

  void grow() {
    const auto room = std::min(32 * slots_.size(), most_slots_);
    cells.reserve(room / 2 + 1);
    keys_.reserve(room / 2 + 1);
    for (const Slot old : std::exchange(slots_, std::vector<Slot>(room))) {
      if (old.level != vacant)
        slot_for(old.hash, [](std::uint32_t /*level*/) { return false; }) = old;
    }
  }

  std::size_t most_slots_;
  std::vector<std::uint64_t> keys_;
  std::vector<Slot> slots_ = std::vector<Slot>(1024);
};

/// Each step is taken for the whole block, so that the processor can wait for the memory of many
/// rows at once. It is a function of its own so that the engine optimises it within the first
/// column.
[[gnu::noinline]] void code_block(std::span<const SheetRow> rows, std::size_t column,
                                  LevelIndex& index, std::span<std::uint32_t> codes) {
  std::array<Cell, coded_at_once> cells;
  std::array<std::uint64_t, coded_at_once> keys{};
  for (std::size_t at = 0; at < rows.size(); ++at) cells[at] = rows[at][column];
  for (std::size_t at = 0; at < rows.size(); ++at)
    keys[at] = key_of(cells[at] = trimmed_cell(cells[at]));
  index.prefetch(keys);
  for (std::size_t at = 0; at < rows.size(); ++at) codes[at] = index.level_of(cells[at], keys[at]);
}

/// A column's levels, without their counts.
Levels levels_of(std::span<const SheetRow> rows, std::size_t column) {
  LevelIndex index(rows.size());
  std::vector<std::uint32_t> codes(rows.size());
  for (std::size_t first = 0; first < rows.size(); first += coded_at_once) {
    const auto count = std::min(coded_at_once, rows.size() - first);
    code_block(rows.subspan(first, count), column, index, std::span(codes).subspan(first));
  }
  if (2 * index.cells.size() < index.cells.capacity()) index.cells.shrink_to_fit();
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
