#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "scoring/library.hpp"
#include "studies/validation/study.hpp"
#include "text/json.hpp"

namespace gynrisk::pooling {

/// What every centre is to work out. api/schemas/options/protocol.json has its meaning. A marker or
/// a subgroup is named by a built-in finding's id where it is one, and its cut-offs are then in the
/// finding's first unit.
struct Protocol {
  std::string title;
  std::string outcome;
  std::vector<cohort::PredictorChoice> predictors;
  std::vector<double> thresholds;
  std::vector<std::string> subgroups;
  std::vector<double> knots;
  std::uint32_t imputations = 0;
  /// The files of the models that are not built in.
  std::vector<std::string> model_files;

  [[nodiscard]] text::Json json() const;
  /// Eight characters by which people can tell two protocols apart.
  [[nodiscard]] std::string code() const;
  [[nodiscard]] std::vector<double> knots_as_log_odds() const;
};

/// It must have been checked against its schema, which also fills in its defaults.
Protocol read_protocol(const text::JsonCursor& completed);

/// The models that a protocol may name.
struct ModelShelf {
  const scoring::Library* library;
  std::function<const scoring::Model&(const std::string& id)> model;
};

/// A draft as it is sent out: with each model's version, the files of those that are not built in,
/// findings by their ids, and a marker's clinical cut-off if it has no other. Throws OptionError.
Protocol settled(Protocol draft, const ModelShelf& shelf);

/// The first way in which two protocols differ, as in "their thresholds"; empty if they do not.
std::string difference_between(const Protocol& first, const Protocol& second);

}  // namespace gynrisk::pooling
