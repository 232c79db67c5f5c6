#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "studies/pooling/protocol.hpp"

namespace gynrisk::pooling {

/// A protocol, and where one table has what it names.
struct ProtocolInTable {
  Protocol protocol;
  /// From a name that is no finding, or that is matched by hand, to its header; or to nothing if
  /// the table does not record it.
  std::map<std::string, std::string> headers;

  /// Where a marker, a risk or a subgroup is. `factor` is from its unit to the protocol's.
  struct Place {
    std::optional<std::size_t> column;
    std::optional<std::size_t> finding;
    double factor = 1;
  };
  /// Throws Error `unknown_column` for a name that is neither a finding nor a header.
  [[nodiscard]] Place place_of(const cohort::Cohort& cohort, const std::string& name) const;
  /// Whether a predictor is validated in this table: a model always, and a column if it is there.
  [[nodiscard]] bool has(const cohort::Cohort& cohort, const cohort::PredictorChoice& choice) const;
  /// No groups if the table does not record it.
  [[nodiscard]] cohort::Groups subgroups(const cohort::Cohort& cohort,
                                         const std::string& name) const;

  /// Puts the protocol's choices into a plan, and says what the table lacks.
  [[nodiscard]] std::vector<cohort::Caution> apply(const cohort::Cohort& cohort,
                                                   validation::ValidationOptions& plan) const;
};

/// The protocol that a validation follows without being given one. Its model files have no
/// provenance, which is made from patients' rows.
ProtocolInTable implied_protocol(const validation::PreparedValidation& study,
                                 std::vector<double> knots, const scoring::Library& library);

}  // namespace gynrisk::pooling
