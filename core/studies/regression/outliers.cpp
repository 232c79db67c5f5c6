#include "studies/regression/outliers.hpp"

#include <algorithm>
#include <cmath>

#include "stats/summary.hpp"
#include "studies/regression/design.hpp"
#include "studies/regression/model_findings.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

constexpr std::size_t most_named = 5;

bool has_no_bound(const Variable& one) {
  return one.kind == Kind::number && one.role != Role::feature && !one.shape.cap &&
         one.shape.form != Form::cut && one.cuts.empty();
}

std::string_view advice_for(const Variable& one, double minimum) {
  if (one.shape.is_logged()) return "cap the column.";
  return minimum > 0 ? "use the column’s logarithm, as is usual for a tumour marker."
                     : "cap the column. A logarithm would need every value to be above 0.";
}

std::optional<cohort::Caution> caution_for(const cohort::Cohort& cohort, const Sample& sample,
                                           const Variable& one) {
  const auto recorded = one.recorded();
  const auto values = on_its_scale(one.shape, recorded);
  const auto spread = stats::moments(values);
  if (!spread || !spread->standard_deviation) return std::nullopt;
  const auto extreme = std::ranges::max_element(
      values, {}, [&](double value) { return std::abs(value - spread->mean); });
  const double root_of_squares = *spread->standard_deviation * std::sqrt(double(values.size() - 1));
  if (std::abs(*extreme - spread->mean) <= root_of_squares / 2) return std::nullopt;
  const auto quartiles = stats::summary(values).value();
  const double ranges =
      std::abs(*extreme - quartiles.median) / (quartiles.upper_quartile - quartiles.lower_quartile);
  // A skewed marker's ordinary values lie far out, but their logarithms do not.
  const bool logged = one.shape.is_logged();
  if (ranges <= (logged ? 5 : 20) || !std::isfinite(ranges)) return std::nullopt;
  const auto found = std::ranges::find(one.values, recorded[extreme - values.begin()]);
  const auto row = sample.rows[found - one.values.begin()];
  return cohort::Caution{
      "outlier",
      text::concat({text::in_quotes(one.header), " has an outlier in row ",
                    cohort::whole(cohort.line(row)), ", over ",
                    text::plain(to_two_digits(ranges, std::floor)),
                    " interquartile ranges from the median", logged ? ", even as a logarithm" : "",
                    ". One such value can decide the fit. Check the cell; if it is right, ",
                    advice_for(one, quartiles.minimum)})};
}

}  // namespace

std::vector<cohort::Caution> outlier_cautions(const cohort::Cohort& cohort, const Sample& sample) {
  std::vector<cohort::Caution> all;
  for (const auto& one : sample.variables) {
    if (all.size() == most_named || !has_no_bound(one)) continue;
    if (auto caution = caution_for(cohort, sample, one)) all.push_back(std::move(*caution));
  }
  return all;
}

}  // namespace gynrisk::regression_study
