#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gynrisk::cohort {

/// Reads delimited text that comes as pieces of UTF-8, which may end anywhere.
class DelimitedReader {
 public:
  /// Without a separator, the first piece decides it. Throws Error `invalid_table`.
  explicit DelimitedReader(std::optional<std::string_view> separator);

  /// The packed rows that this piece completes. Throws Error `invalid_table` or `table_too_large`.
  std::string read(std::string_view piece, bool is_last);
  [[nodiscard]] char separator() const { return separator_.value_or(','); }

 private:
  void start(std::string_view& text, bool is_last);

  std::optional<char> separator_;
  bool started_ = false;
  std::size_t rows_ = 0;
  std::string unread_;
  std::string unfinished_row_;
};

}  // namespace gynrisk::cohort
