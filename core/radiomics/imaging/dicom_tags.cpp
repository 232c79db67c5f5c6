#include "radiomics/imaging/dicom_tags.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "error.hpp"
#include "text/strings.hpp"

namespace gynrisk::radiomics {
namespace {

using Words = std::vector<std::string>;
using List = std::initializer_list<std::string_view>;

/// In lower case. Full stops are dropped, so that "i.v." is one word.
Words words_of(std::string_view text) {
  Words words(1);
  for (const char c : text) {
    if (text::is_letter(c) || c < 0) {
      words.back() += c < 0 ? c : char(c | 0x20);
    } else if (c != '.') {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

bool has_any(const Words& words, List list) {
  return std::ranges::any_of(words, [&](auto& word) { return std::ranges::contains(list, word); });
}

Words without(Words words, List list) {
  std::erase_if(words, [&](auto& word) { return std::ranges::contains(list, word); });
  return words;
}

const List denials{"no",     "none",  "non",   "nil",        "without",     "wo",
                   "native", "nativ", "plain", "nocontrast", "noncontrast", "unenhanced",
                   "ohne",   "kein",  "keine", "sans"};
const List by_vein{"iv", "intravenous", "intravenously", "venous", "intravenos"};
const List by_gut{"oral", "orally", "po",    "rectal",       "enteral",
                  "os",   "barium", "readi", "gastrografin", "water"};
const List fillers{"contrast", "agent", "route", "only", "per", "and", "with", "ml", "cat", "km"};
const List placeholders{"anonymized", "anonymised", "anonymous",    "anon",       "removed",
                        "redacted",   "dummy",      "deidentified", "identified", "unknown",
                        "unk",        "na",         "xx",           "xxx",        "xxxx"};

}  // namespace

std::optional<bool> had_contrast(const ContrastTags& tags) {
  Words agent = words_of(tags.agent.value_or(""));
  if (has_any(agent, placeholders) || agent == Words{"n", "a"}) agent.clear();
  const Words route = words_of(tags.route);
  const bool has_dose = tags.volume > 0 || !words_of(tags.ingredient).empty();

  if (has_any(agent, denials)) {
    // "No oral, IV iohexol" denies only a part, and a dose contradicts a denial.
    const Words named =
        without(without(without(without(agent, denials), fillers), by_vein), by_gut);
    const bool denies_gut_alone = has_any(agent, by_gut) && agent.back() != "iv";
    if (named.empty() && !has_dose && !denies_gut_alone) return false;
    return std::nullopt;
  }
  if (has_any(agent, by_vein)) return true;
  if (has_any(route, by_vein))
    return agent.empty() && !has_dose ? std::nullopt : std::optional(true);
  if (has_any(route, by_gut)) return false;
  if (has_any(agent, by_gut))
    return without(without(agent, by_gut), fillers).empty() ? std::optional(false) : std::nullopt;
  if (!agent.empty() || has_dose) return true;
  return tags.agent || !route.empty() ? std::nullopt : std::optional(false);
}

bool is_localiser(const ValueTags& tags) { return tags.image_type.contains("LOCALIZER"); }

std::optional<std::string> check_hounsfield(const ValueTags& tags) {
  if (tags.modality != "CT") return "This is not a CT: its values are not HU.";
  const auto refuse = [](const std::string& cause) {
    throw Error("not_hounsfield", "The values of this series are not HU: " + cause +
                                      ". Export the conventional CT series.");
  };
  if (!tags.has_rescale) refuse("it has no rescale slope and intercept");
  const Words unit = words_of(tags.rescale_type);
  const bool is_open = unit == Words{"us"};
  if (!unit.empty() && !is_open && unit != Words{"hu"} && !unit[0].starts_with("houns"))
    refuse("their unit is " + text::in_quotes(tags.rescale_type));
  for (const auto* map : {"MAT_SPECIFIC", "MAT_FRACTIONAL", "EFF_ATOMIC_NUM", "ELECTRON_DENSITY"}) {
    if (tags.image_type.contains(map)) refuse("it is a map from a multi-energy CT");
  }
  // DICOM requires an original CT image to be in HU.
  if (is_open && !tags.image_type.starts_with("ORIGINAL"))
    return "This derived series does not state its unit. Check that water reads near 0 HU.";
  return std::nullopt;
}

}  // namespace gynrisk::radiomics
