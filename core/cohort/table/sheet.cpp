#include "cohort/table/sheet.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "error.hpp"
#include "findings/written_number.hpp"
#include "text/json.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

constexpr double most_rows = 1e6;
constexpr double most_cells = 50e6;
constexpr double most_bytes = 400e6;
/// An allowance for a header, a title and the like, which count as rows until they are identified.
constexpr double spare_rows = 50;
/// Until this many bytes are read, rows are kept however large the file is forecast to be.
constexpr double bytes_before_forecast = 4e6;

/// Counted in bytes, a block at a time, which the compiler turns into SIMD.
std::size_t cells_in(std::string_view packed) {
  constexpr std::size_t block = 240;
  std::size_t count = 0;
  for (std::size_t first = 0; first < packed.size(); first += block) {
    std::uint8_t in_block = 0;
    for (const char c : packed.substr(first, block)) in_block += std::uint8_t(ends_cell(c));
    count += in_block;
  }
  return count;
}

}  // namespace

bool Cell::is_blank() const { return text::trimmed(text).empty(); }

bool Cell::is_number() const {
  if (typed) return true;
  const auto number = findings::read_written_number(text::trimmed(text));
  return number && number->unit.empty();
}

void pack_cell(std::string& packed, Cell cell) {
  text::append(packed, packed.size(),
               {{&typed_number, cell.typed ? 1U : 0U}, cell.text, {&cell_end, 1}});
}

void pack_number(std::string& packed, double number) {
  if (!std::isfinite(number)) return pack_cell(packed, {});
  const auto before = packed.size();
  packed.resize_and_overwrite(before + text::longest_number + 2, [&](char* bytes, std::size_t) {
    char* end = bytes + before;
    *end++ = typed_number;
    const bool is_count = number > 0 && number < 1e9 && number == std::floor(number);
    end = is_count ? std::to_chars(end, end + text::longest_number, std::uint32_t(number)).ptr
                   : text::write_shortest(number, end);
    *end++ = cell_end;
    return end - bytes;
  });
}

std::size_t SheetRow::filled() const {
  std::size_t count = 0;
  for (std::size_t at = 0; at < cells; ++at) count += (*this)[at].is_blank() ? 0 : 1;
  return count;
}

std::size_t SheetRow::numbers() const {
  std::size_t count = 0;
  for (std::size_t at = 0; at < cells; ++at) count += (*this)[at].is_number() ? 1 : 0;
  return count;
}

void require_within_limits(double rows, double cells) {
  if (rows > most_rows) throw Error("table_too_large", "The table has over 1,000,000 rows.");
  if (cells > most_cells) {
    throw Error("table_too_large",
                "The table has over 50 million cells, empty ones included. If it should be "
                "smaller, look for stray values far to its right.");
  }
}

bool Sheet::passes_limits(double share_read) const {
  return filled_rows_ > share_read * (most_rows + spare_rows) || cells_ > share_read * most_cells ||
         bytes_ > share_read * most_bytes;
}

void Sheet::require_room() const {
  require_within_limits(filled_rows_ - spare_rows, cells_);
  if (bytes_ > most_bytes)
    throw Error("table_too_large", "The table's text is larger than the limit of 400 MB.");
}

void Sheet::append(std::string_view packed, double share_read) {
  const auto count = cells_in(packed);
  cells_ += double(count);
  bytes_ += double(packed.size());
  require_room();

  auto& [text, starts] = chunks_.emplace_back();
  text.reserve(packed.size() + readable_bytes);
  text.append(packed).append(readable_bytes, ' ');
  starts.resize(count + 2);
  // Without a branch, which would be mispredicted at every cell.
  std::uint32_t* next = &starts[1];
  for (std::uint32_t at = 0; at < packed.size(); ++at) {
    *next = at + 1;
    next += ends_cell(packed[at]) ? 1 : 0;
  }
  for (std::uint32_t first = 0, last = 1; last <= count; ++last) {
    if (packed[starts[last] - 1] != row_end) continue;
    const SheetRow row{text.data(), &starts[first], last - first, ++lines_};
    first = last;
    if (row[0].is_blank() && row.filled() == 0) continue;
    rows.push_back(row);
    ++filled_rows_;
  }

  require_room();
  only_counted_ = only_counted_ ||
                  (share_read > 0 && bytes_ > bytes_before_forecast && passes_limits(share_read));
  if (!only_counted_) return;
  rows.clear();
  chunks_.clear();
}

SheetRow Sheet::stored(std::span<const Cell> cells, std::uint32_t line) {
  auto& [text, starts] = chunks_.emplace_back();
  starts.reserve(cells.size() + 1);
  starts.push_back(0);
  for (const Cell cell : cells) {
    pack_cell(text, cell);
    starts.push_back(static_cast<std::uint32_t>(text.size()));
  }
  text.append(readable_bytes, ' ');
  bytes_ += double(text.size() + cells.size() * sizeof(starts[0]));
  require_room();
  return {text.data(), starts.data(), static_cast<std::uint32_t>(cells.size()), line};
}

SheetRow Sheet::at_line(std::uint32_t line) const {
  const auto found = std::ranges::lower_bound(rows, line, {}, &SheetRow::line);
  return found != rows.end() && found->line == line ? *found : SheetRow{.line = line};
}

std::string column_letters(std::uint32_t column) {
  std::string letters;
  for (auto rest = column + 1; rest > 0; rest = (rest - 1) / 26)
    letters.insert(0, 1, static_cast<char>('A' + (rest - 1) % 26));
  return letters;
}

std::string cell_name(std::uint32_t line, std::uint32_t column) {
  return column_letters(column) + whole(line);
}

}  // namespace gynrisk::cohort
