#include "scoring/tipping_points.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "scoring/variation.hpp"
#include "threshold.hpp"

namespace gynrisk::scoring {
namespace {

/// Where a finding has no limit, the search ends this many steps away.
constexpr double furthest = 1e9;

struct Change {
  std::size_t row;
  Status status;
  const Band* band;
};

/// Scores a patient with one finding at other values.
struct Trial {
  const Model& model;
  const findings::Examination& examination;
  const Scores& actual;
  std::size_t finding;
  Variation variation{model, examination, actual, expression::Inputs().add(finding)};

  /// The first of the values at which the patient is no longer in her band.
  [[nodiscard]] std::optional<Change> first_change(std::span<const double> values) const {
    const Band* band = actual.band(0);
    auto columns = examination.recorded();
    columns[finding] = {values.data(), 1};
    const auto [resolved, scores] = Variation::Rows(variation, columns, values.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
      const Status status = scores.status(row);
      const Band* other = status == Status::ok ? scores.band(row) : nullptr;
      if (other != band) return Change{row, status, other};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<TippingPoint> scan(double direction) const {
    const auto& declared = (*model.catalogue)[finding];
    const double start = round_for_threshold(examination.value(finding) / declared.step);
    const double origin = direction > 0 ? std::floor(start) : std::ceil(start);
    const auto value_at = [&](double steps) {
      return round_for_threshold((origin + direction * steps) * declared.step);
    };
    const auto within = [&](double steps) {
      return steps <= furthest && declared.possible.contain(value_at(steps));
    };

    double reached = 0;
    double stride_rate = 0.01;
    while (true) {
      std::vector<double> distances{reached};
      std::vector<double> values;
      while (values.size() < expression::block_rows && within(reached + 1)) {
        double stride = reached < steps_tried_singly ? 1 : std::ceil(reached * stride_rate);
        while (!within(reached + stride)) stride = std::ceil(stride / 2);
        distances.push_back(reached += stride);
        values.push_back(value_at(reached));
      }
      if (values.empty()) return std::nullopt;
      const auto change = first_change(values);
      if (!change) continue;
      reached = distances[change->row];
      stride_rate /= 100;
      if (distances[change->row + 1] > reached + 1) continue;
      if (change->status == Status::invalid || change->status == Status::not_applicable)
        return std::nullopt;
      return TippingPoint{finding, values[change->row], change->band};
    }
  }
};

}  // namespace

std::vector<TippingPoint> tipping_points(const Model& model,
                                         const findings::Examination& examination) {
  const Scores actual(model, examination.resolved());
  if (actual.band(0) == nullptr) return {};
  std::vector<TippingPoint> points;
  for (const auto finding : model.behind({&*model.band, 1}, &findings::Rules::influences)) {
    const auto& declared = (*model.catalogue)[finding];
    if (!examination.entered(finding) || declared.kind == findings::Kind::time) continue;
    const Trial trial{model, examination, actual, finding};
    for (const auto& option : declared.options) {
      const auto change = trial.first_change({&option.value, 1});
      if (change && change->band != nullptr)
        points.push_back({finding, option.value, change->band});
    }
    if (!declared.options.empty()) continue;
    for (const double direction : {1, -1}) {
      if (const auto point = trial.scan(direction)) points.push_back(*point);
    }
  }
  return points;
}

}  // namespace gynrisk::scoring
