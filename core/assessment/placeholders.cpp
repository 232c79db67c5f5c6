#include "assessment/placeholders.hpp"

#include <algorithm>

#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::assessment {
namespace {

std::string value_in_words(const findings::Examination& examination, std::size_t position,
                           std::string_view unit) {
  const auto& finding = examination.catalogue()[position];
  auto words = examination.describe(position);
  if (words.empty() || examination.faulty().contains(position)) return {};
  if (finding.kind == findings::Kind::choice) words[0] = static_cast<char>(words[0] | ' ');
  if (std::ranges::contains(examination.censored(), position, &findings::Censored::finding))
    return words;
  for (const auto& [spellings, factor] : finding.units) {
    if (spellings[0] == unit)
      return text::concat({text::plain(examination.value(position) / factor), " ", unit});
  }
  return words;
}

}  // namespace

std::string filled_in(std::string_view words, const findings::Examination& examination) {
  std::string filled;
  for (auto open = words.find('{'); open != std::string_view::npos; open = words.find('{')) {
    const auto close = words.find('}', open);
    const auto inside = words.substr(open + 1, close - open - 1);
    const auto id = inside.substr(0, inside.find(' '));
    if (const auto finding = examination.catalogue().find(id)) {
      const auto value =
          value_in_words(examination, *finding, text::trimmed(inside.substr(id.size())));
      if (value.empty()) return {};
      filled += text::concat({words.substr(0, open), value});
    } else {
      filled += words.substr(0, close + 1);
    }
    words.remove_prefix(close + 1);
  }
  return filled.append(words);
}

}  // namespace gynrisk::assessment
