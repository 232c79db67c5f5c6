#include "cohort/files/delimited.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cohort/files/separator.hpp"
#include "cohort/files/split_cells.hpp"
#include "cohort/table/sheet.hpp"
#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::cohort {
namespace {

using text::concat;

constexpr std::size_t longest_row = 1 << 24;

char separator_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, char>, 5> names{
      {{"tab", '\t'}, {"\\t", '\t'}, {"space", ' '}, {"comma", ','}, {"semicolon", ';'}}};
  for (const auto& [known, separator] : names) {
    if (name == known) return separator;
  }
  if (name.size() == 1 && (name == "\t" || (name[0] >= ' ' && name[0] <= '~' && name[0] != '"')))
    return name[0];
  throw Error("invalid_table", concat({text::in_quotes(name), " cannot be a separator."}));
}

/// Makes each line end a line feed, and each of the packing's marks a space. Carriage returns
/// before a line feed are part of it, however many.
void normalise(std::string& text) {
  std::uint8_t has_return = 0;
  for (char& c : std::span(text)) {
    has_return |= std::uint8_t(c == '\r');
    c = is_mark(c) ? ' ' : c;
  }
  if (has_return == 0) return;
  std::size_t kept = 0;
  char* const bytes = text.data();
  for (std::size_t at = 0, size = text.size(); at < size;) {
    while (at < size && bytes[at] != '\r') bytes[kept++] = bytes[at++];
    const auto first = at;
    while (bytes[at] == '\r') ++at;
    for (auto feeds = bytes[at] == '\n' ? 0 : at - first; feeds > 0; --feeds) bytes[kept++] = '\n';
  }
  text.resize(kept);
}

std::size_t rows_in(std::string_view packed) { return std::ranges::count(packed, row_end); }

}  // namespace

DelimitedReader::DelimitedReader(std::optional<std::string_view> separator)
    : separator_(separator.transform(separator_named)) {}

void DelimitedReader::start(std::string_view& text, bool is_last) {
  started_ = true;
  const auto hint = consume_separator_hint(text);
  if (separator_) return;
  separator_ = hint ? separator_named(*hint)
                    : likeliest_separator(is_last ? text : text.substr(0, text.rfind('\n') + 1));
}

std::string DelimitedReader::read(std::string_view piece, bool is_last) {
  std::string whole_text = std::exchange(unread_, {}).append(piece);
  if (is_last) whole_text += '\n';
  // A carriage return at the end may have its line feed in the next piece.
  const auto returns = whole_text.size() - (whole_text.find_last_not_of('\r') + 1);
  whole_text.resize(whole_text.size() - returns);
  normalise(whole_text);
  std::string_view text = whole_text;
  if (!started_) start(text, is_last);

  std::string packed = std::exchange(unfinished_row_, {});
  const auto [taken, fault] = split_cells(text, separator(), is_last, packed);
  if (fault) {
    const auto row = rows_ + rows_in(std::string_view(packed).substr(0, *fault)) + 1;
    throw Error("invalid_table", concat({"Row ", whole(row),
                                         " has a quotation mark that is not closed where its cell "
                                         "ends."}));
  }
  unread_.append(text.substr(taken)).append(returns, '\r');
  const auto finished = packed.rfind(row_end) + 1;
  unfinished_row_ = packed.substr(finished);
  packed.resize(finished);
  rows_ += rows_in(packed);
  if (unread_.size() + unfinished_row_.size() > longest_row) {
    throw Error("table_too_large", concat({"Row ", whole(rows_ + 1),
                                           " does not end within 16 million characters. Has it a "
                                           "quotation mark that is not closed?"}));
  }
  return packed;
}

}  // namespace gynrisk::cohort
