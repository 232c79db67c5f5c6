#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "findings/examination.hpp"
#include "scoring/model.hpp"

namespace gynrisk::scoring {

enum class Status : std::uint8_t { ok, incomplete, not_applicable, invalid };

std::string_view name_of(Status status);

/// A model on a block of rows; one patient is one row. It keeps views of its arguments.
class Scores {
 public:
  Scores(const Model& model, const findings::Resolved& resolved);
  /// With only `nodes` worked out again; see Variation.
  Scores(const Scores& base, std::span<const Ref> nodes, const findings::Resolved& resolved);

  /// The row's status. It ignores values that failed to parse; the caller must account for those.
  [[nodiscard]] Status status(std::size_t row) const;
  [[nodiscard]] bool contradicted(std::size_t row) const;

  /// A node of the model, such as its risk. It means something only where the status is ok.
  [[nodiscard]] std::optional<double> value(std::optional<Ref> node, std::size_t row) const;
  [[nodiscard]] const Band* band(std::size_t row) const;
  [[nodiscard]] bool holds(Ref condition, std::size_t row) const {
    return evaluation_[condition][row] == 1;
  }

  /// The findings to record, for the eligibility, numbers, band and advice that are still missing.
  [[nodiscard]] FindingSet wanted(std::size_t row) const;
  /// The first missing finding that the eligibility, the measure or the band needs.
  [[nodiscard]] std::optional<std::size_t> first_wanted(std::size_t row) const;

 private:
  Scores(const Model& model, const findings::Resolved& resolved, expression::Evaluation evaluation);

  const Model* model_;
  const findings::Resolved* resolved_;
  expression::Evaluation evaluation_;
  /// The contradictions that hold, or may hold, in some row.
  std::vector<expression::Column> live_contradictions_;
};

}  // namespace gynrisk::scoring
