#include "studies/regression/outliers.hpp"

#include <algorithm>
#include <cmath>

#include "stats/summary.hpp"
#include "studies/regression/model_findings.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

constexpr std::size_t most_named = 5;

bool enters_as_it_is(const Variable& one) {
  return one.kind == Kind::number && one.role != Role::feature && !one.shape.cap &&
         !one.shape.is_logged() && one.shape.form != Form::cut && one.cuts.empty();
}

std::optional<cohort::Caution> caution_for(const cohort::Cohort& cohort, const Sample& sample,
                                           const Variable& one) {
  const auto values = one.recorded();
  const auto spread = stats::moments(values);
  if (!spread || !spread->standard_deviation) return std::nullopt;
  const double extreme =
      std::ranges::max(values, {}, [&](double value) { return std::abs(value - spread->mean); });
  const double root_of_squares = *spread->standard_deviation * std::sqrt(double(values.size() - 1));
  if (std::abs(extreme - spread->mean) <= root_of_squares / 2) return std::nullopt;
  const auto quartiles = stats::summary(values).value();
  const double ranges =
      std::abs(extreme - quartiles.median) / (quartiles.upper_quartile - quartiles.lower_quartile);
  if (ranges <= 20 || !std::isfinite(ranges)) return std::nullopt;
  const auto row = sample.rows[std::ranges::find(one.values, extreme) - one.values.begin()];
  return cohort::Caution{
      "outlier",
      text::concat(
          {text::in_quotes(one.header), " has an outlier in row ", cohort::whole(cohort.line(row)),
           ", over ", text::plain(to_two_digits(ranges, std::floor)),
           " interquartile ranges from the median. One such value can decide the fit. Check "
           "the cell; if it is right, ",
           quartiles.minimum > 0
               ? "use the column’s logarithm, as is usual for a tumour marker."
               : "cap the column. A logarithm would need every value to be above 0."})};
}

}  // namespace

std::vector<cohort::Caution> outlier_cautions(const cohort::Cohort& cohort, const Sample& sample) {
  std::vector<cohort::Caution> all;
  for (const auto& one : sample.variables) {
    if (all.size() == most_named || !enters_as_it_is(one)) continue;
    if (auto caution = caution_for(cohort, sample, one)) all.push_back(std::move(*caution));
  }
  return all;
}

}  // namespace gynrisk::regression_study
