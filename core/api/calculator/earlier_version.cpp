#include "api/calculator/earlier_version.hpp"

#include <algorithm>
#include <cmath>

#include "text/copying.hpp"
#include "text/strings.hpp"

namespace gynrisk::calculator {
namespace {

/// A number that rises with a version such as 1.10.2. NaN unless it has three numeric parts.
double rank_of(std::string_view version) {
  double rank = 0;
  double part = 0;
  for (const char c : version) {
    if (c == '.') {
      rank = 1000 * (rank + part);
      part = 0;
    } else {
      part = text::is_digit(c) ? 10 * part + (c - '0') : NAN;
    }
  }
  return std::ranges::count(version, '.') == 2 ? rank + part : NAN;
}

}  // namespace

std::optional<std::string> as_earlier_version(std::string_view saved, std::string_view current) {
  const text::Document document(saved, "invalid_model");
  const text::Document built_in(current, "invalid_model");
  const text::JsonCursor file = document.root();
  const auto& version = file["version"].text();
  if (!std::isless(rank_of(version), rank_of(built_in.root()["version"].text())))
    return std::nullopt;

  auto id = text::concat({file["id"].text(), "-", version});
  std::ranges::replace(id, '.', '-');
  const auto name = text::concat({file["name"].text(), " ", version});
  return std::string(without(file, {"id", "name"}).set("id", id).set("name", name).text());
}

}  // namespace gynrisk::calculator
