#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "api/workbench/session.hpp"
#include "studies/pooling/centre_summary.hpp"
#include "studies/pooling/protocol_in_table.hpp"
#include "studies/validation/evaluation.hpp"
#include "studies/validation/recalibrated_model.hpp"

// The stages of a request's validation, which the operations on it share. Each is kept by the
// session, and made again if it has gone.
namespace gynrisk::workbench {

struct Study {
  validation::PreparedValidation prepared;
  /// Present if the recipe has one.
  std::optional<pooling::ProtocolInTable> protocol;
};

/// With `one_outcome_will_do`, a table whose outcome plainly never varies is not refused.
std::shared_ptr<const Study> study_for(Call& call, bool one_outcome_will_do = false);

struct EvaluatedStudy {
  std::shared_ptr<const Study> study;
  validation::Evaluation evaluation;
};

/// `draws` are those of the job's imputations, if they are at hand.
std::shared_ptr<const EvaluatedStudy> evaluated_study(Call& call,
                                                      const std::shared_ptr<const Study>& study,
                                                      std::vector<double> draws,
                                                      const cohort::Progress& progress);

/// A protocol that its schema has checked, settled against this session's models.
pooling::Protocol opened_protocol(Session& session, const text::JsonCursor& completed);

/// Calls `use` with the model of this id that a protocol carries, or else with the session's.
text::Json with_model(Session& session, const pooling::Protocol& protocol, const std::string& id,
                      const std::function<text::Json(const scoring::Model&)>& use);

/// The recipe's protocol, or else the one that its choices imply.
pooling::ProtocolInTable protocol_for(Call& call, const Study& study);

/// The table's centres, each summarised.
std::shared_ptr<const pooling::Multicentre> centres_for(Call& call,
                                                        const cohort::Progress& progress);

/// Without an id, the new model gets one that no model of the session has, so that it replaces
/// none.
validation::Recalibration recalibration_asked(Call& call, const std::string& parent);

}  // namespace gynrisk::workbench
