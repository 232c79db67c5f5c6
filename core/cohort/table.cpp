#include "cohort/table.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <ranges>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using text::concat;
using text::in_quotes;
using text::trimmed;

constexpr auto vacant = ~std::uint32_t{};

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
                                            bool ragged, const LayoutChoices& choices) {
  separator_ = separator;
  layout_ = lay_out(sheet_, header_line, ragged ? '\0' : separator, choices);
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

Levels Table::Coded::levels(std::span<const std::uint32_t> rows) const {
  Levels levels;
  levels.codes.reserve(rows.size());
  std::vector<std::uint32_t> positions(cells.size(), vacant);
  for (const auto row : rows) {
    auto& position = positions[codes[row]];
    if (position == vacant) {
      position = static_cast<std::uint32_t>(levels.cells.size());
      levels.cells.push_back(cells[codes[row]]);
      levels.counts.push_back(0);
    }
    levels.codes.push_back(position);
    ++levels.counts[position];
  }
  return levels;
}

Levels Table::levels(std::size_t column, std::span<const std::uint32_t> rows) const {
  if (const auto known = coded_.find(column); known != coded_.end())
    return known->second.levels(rows);
  Levels levels = read_levels(column, rows);
  if (levels.cells.size() <= 256 &&
      std::ranges::equal(rows, std::views::iota(0U, std::uint32_t(this->rows()))))
    coded_[column] = {levels.cells, {levels.codes.begin(), levels.codes.end()}};
  return levels;
}

Levels Table::read_levels(std::size_t column, std::span<const std::uint32_t> rows) const {
  Levels levels;
  levels.codes.reserve(rows.size());
  // Open addressing: std::unordered_map would allocate for each of a marker's distinct values.
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * rows.size() + 1), vacant);
  for (const auto row : rows) {
    Cell given = cell(row, column);
    given.text = trimmed(given.text);
    auto slot = std::hash<std::string_view>{}(given.text) & (slots.size() - 1);
    while (slots[slot] != vacant && (levels.cells[slots[slot]].text != given.text ||
                                     levels.cells[slots[slot]].typed != given.typed)) {
      slot = (slot + 1) & (slots.size() - 1);
    }
    if (slots[slot] == vacant) {
      slots[slot] = static_cast<std::uint32_t>(levels.cells.size());
      levels.cells.push_back(given);
      levels.counts.push_back(0);
    }
    levels.codes.push_back(slots[slot]);
    ++levels.counts[slots[slot]];
  }
  return levels;
}

}  // namespace gynrisk::cohort
