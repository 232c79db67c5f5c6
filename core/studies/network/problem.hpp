#pragma once

#include <cstdint>
#include <string>

#include "bayes/learning/knowledge.hpp"
#include "studies/network/network_model.hpp"
#include "studies/network/risks.hpp"

namespace gynrisk::network_study {

/// Which of the expert's priors a search is given.
struct Priors {
  bool structure = false;
  bool parameters = false;

  bool operator==(const Priors&) const = default;
  [[nodiscard]] const char* name() const;
};

/// The numbers under a recipe's `network`. See api/schemas/options/network.json.
struct Settings {
  std::uint64_t seed;
  double prior_weight;
  std::uint32_t restarts;
  std::uint32_t bootstrap;
  std::uint32_t splits;
  std::uint32_t trainings;
  double held_out;
};

/// The recipe must have been checked and completed, as by api::completed_recipe.
Settings read_settings(const text::JsonCursor& recipe);

/// All that a worker needs to learn: the nodes, what the expert knows and the cases. It holds no
/// held-out row, so nothing that is chosen from it can depend on one.
struct Problem {
  /// `nodes` is the prior network if the recipe has one.
  Problem(NetworkModel nodes, const text::JsonCursor& recipe, bayes::Cases given);

  [[nodiscard]] bayes::Knowledge knowledge(Priors priors) const;
  [[nodiscard]] Event event() const { return {model.target, model.event}; }
  /// The model with what was learned under these priors.
  [[nodiscard]] NetworkModel learned(const bayes::Fitted& fitted, Priors priors) const;

  NetworkModel model;
  Settings settings;
  bayes::Cases cases;
  /// The priors that the expert gave and the recipe uses.
  Priors offered;
  bayes::Constraints constraints;
  bayes::ParameterPrior uniform;
  bayes::ParameterPrior expert;
};

}  // namespace gynrisk::network_study
