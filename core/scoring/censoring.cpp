#include "scoring/censoring.hpp"

#include <algorithm>
#include <ranges>

#include "text/strings.hpp"

namespace gynrisk::scoring {

std::optional<Possibilities> beyond_limits(const Model& model,
                                           const findings::Examination& examination) {
  const auto is_read = [&](const auto& value) { return model.influences.contains(value.finding); };
  if (std::ranges::none_of(examination.censored(), is_read)) return std::nullopt;
  return Possibilities(model, Knowledge(examination));
}

const Band* worse_band_beyond_limits(const Model& model, const Band& band, Possibilities& beyond) {
  if (band.level >= Level::intermediate) return nullptr;
  for (const Band& other : model.bands | std::views::reverse) {
    const bool worse = band.level == Level::none || other.level > band.level ||
                       (other.level == band.level && &other > &band);
    const auto position = static_cast<double>(&other - model.bands.data());
    if (&other != &band && worse && beyond.can_be(*model.band, {position, position})) return &other;
  }
  return nullptr;
}

std::string why_withheld(std::span<const std::string> labels, const Band& worse) {
  return text::concat({"Only a limit is known for ", text::listed(labels, "and"),
                       ", and beyond it the band could be ", text::in_quotes(worse.label),
                       ". The band needs the exact value."});
}

Side side_of(double value, const Bounds& bounds, const findings::Examination& examination,
             const FindingSet& read) {
  if (bounds.low == bounds.high) return Side::exact;
  const bool strict = std::ranges::all_of(examination.censored(), [&](const auto& censored) {
    return censored.strict || !read.contains(censored.finding);
  });
  if (value == bounds.low) return strict ? Side::above : Side::at_least;
  if (value == bounds.high) return strict ? Side::below : Side::at_most;
  return Side::unknown;
}

}  // namespace gynrisk::scoring
