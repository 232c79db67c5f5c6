#pragma once

#include <memory>
#include <string>

#include "bayes/reasoning/reasoner.hpp"
#include "findings/catalogue.hpp"
#include "studies/network/network_model.hpp"

namespace gynrisk::network_study {

/// A network, compiled once for many questions. `evidence` is an object from nodes to states or
/// measurements. Every answer throws Error `impossible_evidence` if it cannot all hold.
class Explorer {
 public:
  using Observed = bayes::Observed;

  Explorer(NetworkModel model, std::shared_ptr<const findings::Catalogue> catalogue);

  [[nodiscard]] const NetworkModel& model() const { return model_; }
  [[nodiscard]] const bayes::Network& network() const { return reasoner_.network(); }
  [[nodiscard]] Observed read(const text::JsonCursor& evidence) const;
  [[nodiscard]] bayes::Answer posteriors(const Observed& observed) const;

  /// Every node's posterior, and the probability of the evidence.
  [[nodiscard]] text::Json infer(const text::JsonCursor& evidence) const;
  /// The same for drawing, with the target's Markov blanket, the nodes that are d-separated from
  /// it, and unless it had to sample, what each of the others would tell of it.
  [[nodiscard]] text::Json explore(const text::JsonCursor& evidence) const;
  /// The probability of the event for every combination of the blanket's states, the last node
  /// changing fastest. It has no risks if there would be more than 4,096.
  [[nodiscard]] text::Json look_up() const;

 private:
  [[nodiscard]] std::size_t read_state(const ModelNode& node, const text::JsonCursor& value) const;

  NetworkModel model_;
  std::shared_ptr<const findings::Catalogue> catalogue_;
  /// A query changes only its working memory.
  mutable bayes::Reasoner reasoner_;
};

/// A probability of a node's state in words. The event's is visibly on its side of the threshold.
std::string percent_of(const NetworkModel& model, std::size_t node, std::size_t state,
                       double probability);

}  // namespace gynrisk::network_study
