#include "studies/network/network_model.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "bayes/learning/structure_prior.hpp"
#include "error.hpp"
#include "scoring/migration.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::network_study {
namespace {

using text::concat;
using text::in_quotes;
using text::Json;
using text::JsonCursor;

/// The limit on a network's JSON, which must be small enough to be read again as a Document.
constexpr std::size_t most_bytes = std::size_t{16} << 20;

std::optional<std::size_t> only_match(const auto& items, auto matches) {
  if (std::ranges::count_if(items, matches) != 1) return std::nullopt;
  return std::ranges::find_if(items, matches) - items.begin();
}

Json rows_json(const std::vector<double>& numbers, std::size_t width) {
  Json rows;
  for (std::size_t start = 0; start < numbers.size(); start += width)
    rows.push(Json::list(std::span(numbers).subspan(start, width), std::identity{}));
  return rows;
}

ModelNode with_support(scoring::DeclaredNode declared) {
  ModelNode node{std::move(declared)};
  const auto counts = std::exchange(node.counts, {});
  for (std::size_t at = 0; at < counts.size(); at += 2)
    node.support.push_back({counts[at], counts[at + 1]});
  return node;
}

Decision read_decision(const JsonCursor& place) {
  Decision decision{.performance = copy_of(place["performance"]),
                    .event_text = place["event_text"].text_or("")};
  if (const JsonCursor threshold = place["threshold"]) {
    decision.threshold = threshold.number();
    if (threshold.number() < 0 || threshold.number() > 1) threshold.refuse("must be a probability");
  }
  return decision;
}

Json with_decision(Json json, const Decision& decision) {
  return json.set("threshold", decision.threshold)
      .set("performance", decision.performance)
      .set("event_text", decision.event_text);
}

/// The rows' numbers; none unless they are as many as the node's, and it has its counts.
std::vector<double> read_prior_table(const JsonCursor& rows, const ModelNode& node) {
  std::vector<double> table;
  for (const auto& row : rows.items()) std::ranges::copy(row.numbers(), std::back_inserter(table));
  if (node.support.empty() || table.size() != node.table.size()) table.clear();
  return table;
}

}  // namespace

std::optional<std::size_t> ModelNode::find_state(std::string_view text) const {
  return only_match(states, [&](const auto& state) { return state == text; }).or_else([&] {
    return only_match(
        states, [&](const auto& state) { return text::same_words(state, text::trimmed(text)); });
  });
}

bayes::Network NetworkModel::network() const {
  return bayes::Network({nodes.begin(), nodes.end()});
}

std::size_t NetworkModel::find(std::string_view text) const {
  const auto found =
      only_match(nodes, [&](const auto& node) { return node.name == text; }).or_else([&] {
        return only_match(nodes, [&](const auto& node) {
          return text::same_words(node.name, text) || text::same_words(node.label, text);
        });
      });
  if (!found)
    throw Error("unknown_node", concat({in_quotes(text), " is not a node of the network."}));
  return *found;
}

bool NetworkModel::has_counts() const {
  return std::ranges::any_of(nodes, [](const auto& node) { return !node.support.empty(); });
}

std::optional<bayes::Fitted> NetworkModel::fitted() const {
  std::vector<std::vector<bayes::Support>> support;
  std::vector<std::vector<double>> priors;
  std::vector<std::vector<double>> filled;
  for (const auto& node : nodes) {
    if (node.support.empty()) return std::nullopt;
    support.push_back(node.support);
    filled.push_back(node.filled);
    if (!node.prior_table.empty()) priors.push_back(node.prior_table);
  }
  if (priors.size() < nodes.size()) priors.clear();
  return bayes::Fitted{network(), std::move(support), std::move(priors), std::move(filled)};
}

void NetworkModel::adopt(const bayes::Fitted& fitted) {
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    static_cast<bayes::Node&>(nodes[at]) = fitted.network.nodes()[at];
    nodes[at].support = fitted.support[at];
    nodes[at].prior_table =
        fitted.prior_tables.empty() ? std::vector<double>() : fitted.prior_tables[at];
    nodes[at].filled = fitted.filled.empty() ? std::vector<double>() : fitted.filled[at];
    nodes[at].basis = "learned";
  }
  forget_performance();
  // From here on, `origin` says how much of it is still the teaching network.
  illustrative = illustrative && !on_teaching;
}

void NetworkModel::forget_performance() {
  decision.performance = {};
  for (auto& node : nodes) {
    for (auto& earlier : node.earlier_decisions) earlier.performance = {};
  }
}

std::vector<std::string> NetworkModel::origin() const {
  std::vector<std::string> lines;
  if (const auto learned = fitted()) {
    const auto total = learned->total();
    double fewest = total.data;
    for (std::size_t at = 0; at < nodes.size(); ++at)
      fewest = std::min(fewest, learned->total(at).data);
    const auto from = total.data - fewest > 0.5 ? text::plain(fewest, 6) + " to " : "";
    lines.push_back(
        concat({"Its tables rest on ", from, text::plain(total.data, 6),
                " cases and a prior worth ", text::plain(total.prior, 6), ": ",
                text::percent(total.prior_share()), " is prior, and more where cases are few."}));
  }
  if (on_teaching)
    lines.emplace_back(
        "It rests on the teaching network’s assumptions, which are not published figures.");
  if (on_synthetic)
    lines.emplace_back("It was learned from synthetic patients, and says nothing about real ones.");
  return lines;
}

NetworkModel read_network_model(const JsonCursor& place) {
  place.allow(
      {"name",       "target",       "event",  "threshold",   "nodes",    "edge_probabilities",
       "rests_on",   "illustrative", "origin", "units",       "checked",  "provenance",
       "population", "findings",     "checks", "performance", "question", "extensions",
       "event_text", "history"});
  NetworkModel model;
  for (auto& node : scoring::read_nodes(place["nodes"]))
    model.nodes.push_back(with_support(std::move(node)));
  const auto network = model.network();
  model.name = place["name"].text_or("Network");
  if (place["target"]) model.target = model.find(place["target"].text());
  if (const JsonCursor event = place["event"]) {
    const auto state = model.nodes[model.target].find_state(event.text());
    if (!state) event.refuse("is not a state of the target");
    model.event = *state;
  }
  model.decision = read_decision(place);
  read_history(place["history"], model);
  model.edge_probabilities = scoring::read_rows(place["edge_probabilities"], model.nodes.size());
  if (!model.edge_probabilities.empty())
    (void)bayes::StructurePrior(bayes::variables_of(network), model.edge_probabilities);
  for (const auto& ground : place["rests_on"].items())
    (ground.one_of({"teaching", "synthetic"}) == 0 ? model.on_teaching : model.on_synthetic) = true;
  model.illustrative = place["illustrative"].flag();
  model.checked = place["checked"].text_or("");
  model.question = place["question"].text_or("");
  model.extensions = copy_of(place["extensions"]);
  // A recipe may hold a network that an earlier release wrote.
  model.provenance = scoring::migrated_provenance(place);
  model.population = copy_of(place["population"]);
  model.findings = copy_of(place["findings"]);
  model.checks = scoring::migrated_checks(place);
  return model;
}

Json network_json(const NetworkModel& model) {
  const auto name_of = [&](std::size_t node) { return model.nodes[node].name; };
  const auto pair_of = [](bayes::Support row) { return Json().push(row.prior).push(row.data); };
  Json nodes;
  for (const auto& node : model.nodes) {
    nodes.push(Json()
                   .set("name", node.name)
                   .set("label", node.label)
                   .set("finding", node.finding)
                   .set("cuts", node.cuts)
                   .set("cuts_basis", node.cuts_basis)
                   .set("states", node.states)
                   .set("parents", Json::list(node.parents, name_of).or_else("[]"))
                   .set("table", rows_json(node.table, node.states.size()))
                   .set("support", Json::list(node.support, pair_of))
                   .set("basis", node.basis));
  }
  Json grounds;
  if (model.on_teaching) grounds.push("teaching");
  if (model.on_synthetic) grounds.push("synthetic");
  return Json()
      .set("target", name_of(model.target))
      .set("rests_on", grounds)
      .set("nodes", nodes)
      .set("edge_probabilities", rows_json(model.edge_probabilities, model.nodes.size()));
}

Json history_json(const NetworkModel& model) {
  Json nodes;
  for (const auto& node : model.nodes) {
    if (node.prior_table.empty() && node.filled.empty() && node.earlier_decisions.empty()) continue;
    const auto decision_json = [&](const EarlierDecision& earlier) {
      return with_decision(Json().set("event", node.states[earlier.state]), earlier);
    };
    nodes.push(Json()
                   .set("node", node.name)
                   .set("prior_table", rows_json(node.prior_table, node.states.size()))
                   .set("filled", node.filled)
                   .set("decisions", Json::list(node.earlier_decisions, decision_json)));
  }
  return nodes;
}

void read_history(const JsonCursor& history, NetworkModel& model) {
  for (const auto& entry : history.items()) {
    const auto node = std::ranges::find(model.nodes, entry["node"].text(), &ModelNode::name);
    if (node == model.nodes.end()) continue;
    node->prior_table = read_prior_table(entry["prior_table"], *node);
    node->filled = entry["filled"].numbers();
    if (node->filled.size() != node->support.size()) node->filled.clear();
    for (const auto& earlier : entry["decisions"].items()) {
      if (const auto state = node->find_state(earlier["event"].text()))
        node->earlier_decisions.push_back({read_decision(earlier), *state});
    }
  }
}

Json json_of(const NetworkModel& model) {
  Json json = network_json(model).set("history", history_json(model));
  if (json.text().size() > most_bytes)
    throw Error("network_too_large",
                "The network’s tables take more than the limit of 16 MB, which holds about 800,000 "
                "probabilities.");
  return with_decision(std::move(json), model.decision)
      .set("name", model.name)
      .set("event", model.nodes[model.target].states[model.event])
      .set("illustrative", Json::flag(model.illustrative))
      .set("origin", model.origin())
      .set("question", model.question)
      .set("extensions", model.extensions)
      .set("checked", model.checked)
      .set("provenance", model.provenance)
      .set("population", model.population)
      .set("findings", model.findings)
      .set("checks", model.checks);
}

Json json_of(const NetworkModel& model, const findings::Catalogue& catalogue) {
  Json units;
  for (const auto& node : model.nodes) {
    if (const auto finding = catalogue.find(node.finding); finding && !node.cuts.empty())
      units.set(node.name, unit_of(catalogue[*finding]));
  }
  return json_of(model).set("units", units);
}

std::string_view unit_of(const findings::Finding& finding) {
  return finding.units.empty() ? std::string_view() : finding.units.front().spellings.front();
}

}  // namespace gynrisk::network_study
