#include "cohort/files/split_cells.hpp"

#include <algorithm>
#include <utility>

#include "cohort/table/sheet.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

/// Writes packed cells into room that is known to be enough: no text grows by being packed.
class CellWriter {
 public:
  CellWriter(char* start, std::size_t size, char separator)
      : start_(start), end_(start + size), separator_(separator) {}

  [[nodiscard]] std::size_t size() const { return end_ - start_; }
  void cut_to(std::size_t size) { end_ = start_ + size; }

  /// Where the current cell starts, if it has nothing but spaces so far.
  [[nodiscard]] std::optional<std::size_t> start_of_blank_cell() const {
    const char* first = end_;
    while (first != start_ && first[-1] == ' ') --first;
    return starts_cell(first) ? std::optional<std::size_t>(first - start_) : std::nullopt;
  }

  void add(char c) { *end_++ = c; }

  /// Text in which every separator and line feed ends a cell.
  void add_unquoted(std::string_view text) {
    char* const first = end_;
    end_ = std::ranges::transform(text, first, [separator = separator_](char c) {
             const char in_row = c == separator ? cell_end : c;
             return c == '\n' ? row_end : in_row;
           }).out;
    if (separator_ == ' ') close_up(first);
  }

 private:
  [[nodiscard]] bool starts_cell(const char* at) const { return at == start_ || ends_cell(at[-1]); }

  /// Drops the empty cells that the spaces between aligned columns have made.
  void close_up(char* first) {
    const char* const last = std::exchange(end_, first);
    for (; first != last; ++first) {
      const char c = *first;
      if (c == row_end && end_ != start_ && end_[-1] == cell_end) --end_;
      if (c != cell_end || !starts_cell(end_)) add(c);
    }
  }

  char* start_;
  char* end_;
  char separator_;
};

enum class Closing : std::uint8_t { proper, after_stray_quote, absent };

/// Moves a quoted cell, with whatever ends it, from the front of the text to the writer.
Closing move_quoted(std::string_view& text, char separator, CellWriter& writer) {
  auto closing = Closing::proper;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] != '"') {
      writer.add(text[at]);
      continue;
    }
    auto after = text.substr(at + 1);
    if (after.starts_with('"')) {
      writer.add(text[++at]);
      continue;
    }
    const auto is_at_end = [&] { return after.starts_with(separator) || after.starts_with('\n'); };
    while (!is_at_end() && text::leading_space(after) > 0)
      after.remove_prefix(text::leading_space(after));
    if (is_at_end()) {
      writer.add(after[0] == '\n' ? row_end : cell_end);
      text = after.substr(1);
      return closing;
    }
    closing = Closing::after_stray_quote;
    writer.add('"');
  }
  return Closing::absent;
}

}  // namespace

Split split_cells(std::string_view text, char separator, bool is_last, std::string& packed) {
  Split split;
  auto rest = text;
  const auto before = packed.size();
  packed.resize_and_overwrite(before + text.size(), [&](char* bytes, std::size_t /*room*/) {
    CellWriter writer(bytes, before, separator);
    while (!rest.empty()) {
      if (!rest.starts_with('"')) {
        const auto unquoted = rest.substr(0, rest.find('"'));
        writer.add_unquoted(unquoted);
        rest.remove_prefix(unquoted.size());
      } else if (const auto cell = writer.start_of_blank_cell()) {
        writer.cut_to(*cell);
        const auto closing = move_quoted(rest, separator, writer);
        if (closing == Closing::absent && !is_last) return *cell;
        if (closing != Closing::proper && !split.fault) split.fault = cell;
        if (closing != Closing::absent) continue;
        writer.add(row_end);
        rest = {};
      } else {
        writer.add('"');
        rest.remove_prefix(1);
      }
    }
    return writer.size();
  });
  split.taken = text.size() - rest.size();
  return split;
}

}  // namespace gynrisk::cohort
