#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bayes/learning/parameters.hpp"
#include "bayes/learning/structure.hpp"
#include "findings/catalogue.hpp"
#include "scoring/network_nodes.hpp"
#include "text/copying.hpp"

namespace gynrisk::network_study {

/// What goes with one state as the event, at one threshold.
struct Decision {
  std::optional<double> threshold;
  /// As in a model file.
  text::Json performance;
  /// A model file's own words for the event, such as "an ectopic pregnancy".
  std::string event_text;
};

/// A decision that another event or threshold has replaced. Choosing it again brings it back.
struct EarlierDecision : Decision {
  std::size_t state = 0;
};

/// A node in the editor, which keeps its `counts` as `support`.
struct ModelNode : scoring::DeclaredNode {
  /// By row of the table; empty unless it was learned.
  std::vector<bayes::Support> support;
  /// The table that learning began with; empty if it is not known.
  std::vector<double> prior_table;
  /// By row, how many of its cases had a gap in this node or a parent; empty if none is known to.
  std::vector<double> filled;
  /// For when it was the target, the latest last.
  std::vector<EarlierDecision> earlier_decisions;

  /// The state with exactly this name, or else the only one with these words.
  [[nodiscard]] std::optional<std::size_t> find_state(std::string_view text) const;
};

/// A network as the user works on it. api/schemas/values/network.json describes its JSON.
struct NetworkModel {
  std::string name;
  std::vector<ModelNode> nodes;
  std::size_t target = 0;
  /// The state of the target whose probability is the risk.
  std::size_t event = 0;
  Decision decision;
  /// A square matrix, row by row, as StructurePrior takes it; or empty.
  std::vector<double> edge_probabilities;
  bool on_teaching = false;
  bool on_synthetic = false;
  /// Whether its model file was marked as illustrative, for whatever reason.
  bool illustrative = false;
  /// Members of the model file that it was read from, which are kept when it is saved again.
  std::string question;
  std::string checked;
  text::Json provenance;
  text::Json population;
  text::Json findings;
  text::Json checks;
  text::Json extensions;

  [[nodiscard]] bayes::Network network() const;
  /// By name, or else by label. Throws Error `unknown_node`.
  [[nodiscard]] std::size_t find(std::string_view text) const;
  /// Whether any table has the counts of its cases.
  [[nodiscard]] bool has_counts() const;
  /// Nothing unless every table was learned.
  [[nodiscard]] std::optional<bayes::Fitted> fitted() const;
  /// Takes over the edges, tables and support, and drops what was found about the earlier ones.
  void adopt(const bayes::Fitted& fitted);
  /// For when it no longer computes what was measured. Thresholds stay.
  void forget_performance();
  /// What a reader must know of its origin: how much is prior, and what is assumed or synthetic.
  [[nodiscard]] std::vector<std::string> origin() const;
};

/// Reads either the JSON below or a model file's `network`, and checks it.
NetworkModel read_network_model(const text::JsonCursor& place);
/// Throws Error `network_too_large` if it could not be read back.
text::Json json_of(const NetworkModel& model);
/// The same for a reader, who must also know the unit of each measurement's cut points.
text::Json json_of(const NetworkModel& model, const findings::Catalogue& catalogue);
/// The part that a model file's `network` holds.
text::Json network_json(const NetworkModel& model);

/// What only the editor needs: the prior's tables, the filled cases and the earlier decisions. A
/// model file holds these among its `extensions`.
text::Json history_json(const NetworkModel& model);
/// Adds them to the model. Whatever no longer fits its nodes is passed over, since another program
/// may have changed those and kept the extension.
void read_history(const text::JsonCursor& history, NetworkModel& model);

/// The unit of a finding's bare numbers, and so of its cut points. Empty if it has none.
std::string_view unit_of(const findings::Finding& finding);

}  // namespace gynrisk::network_study
