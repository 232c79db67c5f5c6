#include "studies/network/editing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include "bayes/learning/cut_points.hpp"
#include "error.hpp"
#include "findings/reading.hpp"
#include "studies/network/decisions.hpp"
#include "studies/network/pasted.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::network_study {
namespace {

using text::concat;
using text::in_quotes;
using text::JsonCursor;

constexpr std::size_t most_edited_entries = 1'000'000;
constexpr double no_opinion = 0.5;
/// As near as a Network requires, which admits 0.333333 three times.
constexpr double sum_tolerance = 1.000001e-6;

[[noreturn]] void refuse_edit(const std::string& cause) { throw Error("invalid_edit", cause); }

void mark_assumed(ModelNode& node) {
  node.support.clear();
  node.prior_table.clear();
  node.filled.clear();
  node.basis = "assumed";
}

/// For each new position along an axis, the old one; nothing stands for the mean of them all.
using Origins = std::vector<std::optional<std::size_t>>;

/// Rebuilds one axis of a table, whose old extent is `extent` and whose positions are `stride`
/// apart.
void rebuild_axis(ModelNode& node, std::size_t extent, std::size_t stride, const Origins& origins) {
  if (node.table.size() / extent > most_edited_entries / origins.size())
    refuse_edit(concat({"The table of ", in_quotes(node.title()),
                        " would have more than 1,000,000 probabilities."}));
  std::vector<double> table;
  for (std::size_t start = 0; start < node.table.size(); start += extent * stride) {
    for (const auto origin : origins) {
      for (std::size_t entry = start; entry < start + stride; ++entry) {
        double sum = 0;
        for (std::size_t old = 0; old < extent; ++old) sum += node.table[entry + old * stride];
        table.push_back(origin ? node.table[entry + *origin * stride] : sum / double(extent));
      }
    }
  }
  node.table = std::move(table);
  mark_assumed(node);
}

void rebuild_parent_axis(NetworkModel& model, ModelNode& child, std::size_t parent,
                         const Origins& origins) {
  std::size_t stride = child.states.size();
  for (auto later = child.parents.rbegin(); *later != parent; ++later)
    stride *= model.nodes[*later].states.size();
  rebuild_axis(child, model.nodes[parent].states.size(), stride, origins);
}

/// Refuses a row that is no distribution, unless it may be rescaled into one.
void settle_rows(ModelNode& node, bool normalise) {
  const std::size_t width = node.states.size();
  for (std::size_t start = 0; start < node.table.size(); start += width) {
    const auto row = std::span(node.table).subspan(start, width);
    const double sum = std::accumulate(row.begin(), row.end(), 0.0);
    if (std::abs(sum - 1) <= sum_tolerance) continue;
    if (!normalise || !std::isfinite(sum)) {
      refuse_edit(
          concat({"Row ", std::to_string(start / width + 1), " of ", in_quotes(node.title()),
                  std::isnan(sum) ? " has an empty cell."
                                  : concat({" sums to ", text::plain(sum, 7), ", not 1."})}));
    }
    for (double& entry : row) entry = sum > 0 ? entry / sum : 1 / double(width);
  }
}

void add_edge(NetworkModel& model, std::size_t from, std::size_t to) {
  auto& child = model.nodes[to];
  if (std::ranges::contains(child.parents, from)) refuse_edit("That edge is there already.");
  if (from == to) refuse_edit("A node cannot be its own parent: that would be a cycle.");
  rebuild_axis(child, 1, child.states.size(), Origins(model.nodes[from].states.size(), 0));
  child.parents.push_back(from);
}

void remove_edge(NetworkModel& model, std::size_t from, std::size_t to) {
  auto& child = model.nodes[to];
  if (!std::ranges::contains(child.parents, from)) refuse_edit("There is no such edge.");
  rebuild_parent_axis(model, child, from, Origins(1));
  std::erase(child.parents, from);
}

void add_node(NetworkModel& model, const std::string& name) {
  auto& beliefs = model.edge_probabilities;
  const std::size_t count = model.nodes.size();
  if (!beliefs.empty()) {
    for (std::size_t row = count; row > 0; --row)
      beliefs.insert(beliefs.begin() + std::ptrdiff_t(row * count), no_opinion);
    beliefs.resize((count + 1) * (count + 1), no_opinion);
  }
  model.nodes.push_back({{{name, {"no", "yes"}, {}, {0.5, 0.5}}}});
  mark_assumed(model.nodes.back());
}

void remove_node(NetworkModel& model, std::size_t gone) {
  const std::size_t count = model.nodes.size();
  if (count == 1) refuse_edit("A network needs at least one node.");
  for (std::size_t child = 0; child < count; ++child) {
    if (std::ranges::contains(model.nodes[child].parents, gone)) remove_edge(model, gone, child);
  }
  model.nodes.erase(model.nodes.begin() + std::ptrdiff_t(gone));
  for (auto& node : model.nodes) {
    for (auto& parent : node.parents) parent -= parent > gone ? 1 : 0;
  }
  std::vector<double> beliefs;
  for (std::size_t at = 0; at < model.edge_probabilities.size(); ++at) {
    if (at / count != gone && at % count != gone) beliefs.push_back(model.edge_probabilities[at]);
  }
  model.edge_probabilities = std::move(beliefs);
  if (model.target == gone) {
    model.target = model.event = 0;
    model.decision = {};
  } else if (model.target > gone) {
    --model.target;
  }
}

/// Which old state each new one is: the one with its name, or else with its words, as "Yes" is
/// "yes". With as many states as before, a new name in the place of one that has gone is a
/// renaming.
Origins origins_of(const ModelNode& node, const std::vector<std::string>& states) {
  Origins origins(states.size());
  const auto claim = [&](std::size_t place, std::optional<std::size_t> old) {
    if (!origins[place] && !std::ranges::contains(origins, old)) origins[place] = old;
  };
  for (std::size_t place = 0; place < states.size(); ++place) {
    if (std::ranges::contains(node.states, states[place]))
      claim(place, node.find_state(states[place]));
  }
  for (std::size_t place = 0; place < states.size(); ++place)
    claim(place, node.find_state(states[place]));
  if (states.size() != node.states.size()) return origins;
  for (std::size_t place = 0; place < states.size(); ++place) claim(place, place);
  return origins;
}

void set_states(NetworkModel& model, std::size_t at, std::vector<std::string> states) {
  auto& node = model.nodes[at];
  if (states.empty() || states.size() > 1'000) refuse_edit("A node has from 1 to 1,000 states.");
  const Origins origins = origins_of(node, states);
  if (!std::ranges::equal(origins, std::views::iota(std::size_t{0}, node.states.size()))) {
    for (auto& child : model.nodes) {
      if (std::ranges::contains(child.parents, at)) rebuild_parent_axis(model, child, at, origins);
    }
    rebuild_axis(node, node.states.size(), 1, origins);
  }
  const std::string event = model.nodes[model.target].states[model.event];
  node.states = std::move(states);
  settle_rows(node, true);
  follow_states(model, at, origins);
  if (model.nodes[model.target].states[model.event] != event) model.decision.event_text.clear();
}

void set_cuts(NetworkModel& model, std::size_t at, const JsonCursor& given,
              const findings::Catalogue& catalogue) {
  auto& node = model.nodes[at];
  findings::Finding finding{.label = node.title()};
  if (const auto known = catalogue.find(node.finding)) finding = catalogue[*known];
  if (!finding.options.empty()) refuse_edit(concat({finding.label, " is not a measurement."}));
  auto cuts = read_cut_points(finding, given);
  if (cuts == node.cuts) return;
  set_states(model, at, bayes::bin_names(cuts));
  // The cases were counted between other cut points.
  for (auto& other : model.nodes) {
    if (&other == &node || std::ranges::contains(other.parents, at)) mark_assumed(other);
  }
  node.cuts_basis.assign(cuts.size(), "assumed");
  node.cuts = std::move(cuts);
}

/// Whether a node's table and its children's are still even, so that no state differs from another.
bool has_no_numbers(const NetworkModel& model, std::size_t at) {
  return std::ranges::all_of(model.nodes, [&](const ModelNode& node) {
    if (&node != &model.nodes[at] && !std::ranges::contains(node.parents, at)) return true;
    return std::ranges::max(node.table) - std::ranges::min(node.table) <= sum_tolerance;
  });
}

/// Gives each state the name of the option that it reads as. Going by position instead would turn
/// "True, False" into "no, yes".
void name_states_as_options(NetworkModel& model, std::size_t at, const findings::Finding& finding) {
  auto& node = model.nodes[at];
  std::vector<std::string> names;
  for (const auto& state : node.states) {
    const auto option = std::ranges::find(
        finding.options, findings::read_value(finding, state).value, &findings::Option::value);
    if (option != finding.options.end() && !std::ranges::contains(names, option->id)) {
      names.push_back(option->id);
      continue;
    }
    if (has_no_numbers(model, at)) return;
    refuse_edit(concat({finding.label, " is ", text::listed(finding.option_ids, "or"),
                        ", and it is not clear which ", in_quotes(state),
                        " stands for. Give the states those names first, each in its own place."}));
  }
  node.states = std::move(names);
}

void set_finding(NetworkModel& model, std::size_t at, const std::string& id,
                 const findings::Catalogue& catalogue) {
  auto& node = model.nodes[at];
  node.finding = id;
  if (id.empty()) return;
  const auto known = catalogue.find(id);
  if (!known) refuse_edit(concat({in_quotes(id), " is not a finding."}));
  const auto& finding = catalogue[*known];
  if (!finding.options.empty()) {
    name_states_as_options(model, at, finding);
    set_states(model, at, finding.option_ids);
    node.cuts.clear();
    node.cuts_basis.clear();
  } else if (node.cuts.empty()) {
    refuse_edit(concat({finding.label, " is a measurement: give the node its cut points first."}));
  }
}

void set_edge_probabilities(NetworkModel& model, const JsonCursor& edit) {
  const std::size_t count = model.nodes.size();
  if (count > bayes::max_variables)
    refuse_edit("Edge probabilities are for networks of up to 256 nodes.");
  auto& beliefs = model.edge_probabilities;
  beliefs.clear();
  if (edit["text"]) {
    Names titles;
    titles.reserve(count);
    for (const auto& node : model.nodes) titles.push_back(node.title());
    beliefs = read_block(edit["text"].text(), std::span(&titles, 1), titles);
    std::ranges::replace_if(beliefs, [](double belief) { return std::isnan(belief); }, no_opinion);
  } else if (edit["drawn"]) {
    beliefs.assign(count * count, edit["others"].number_or(no_opinion));
    for (const auto [from, to] : bayes::edges_of(bayes::structure_of(model.network())))
      beliefs[from * count + to] = edit["drawn"].number();
  }
}

void set_target(NetworkModel& model, const JsonCursor& edit) {
  const std::size_t target = model.find(edit["node"].text());
  std::optional<std::size_t> event;
  if (edit["event"]) {
    event = model.nodes[target].find_state(edit["event"].text());
    if (!event) edit["event"].refuse("is not a state of the target");
  }
  choose_event(model, target, event);
}

void set_threshold(NetworkModel& model, const JsonCursor& given) {
  std::optional<double> threshold;
  if (given) threshold = given.is_number() ? given.number() : read_probability(given.text());
  if (given && !(threshold >= 0 && threshold <= 1))
    refuse_edit("The threshold must be a probability, from 0% to 100%.");
  choose_threshold(model, threshold);
}

void type_states(NetworkModel& model, std::size_t at, const JsonCursor& given) {
  auto states = given.is_text() ? read_names(given.text()) : given.texts();
  auto& node = model.nodes[at];
  if (states == node.states) return;
  set_states(model, at, std::move(states));
  node.cuts.clear();
  node.cuts_basis.clear();
  node.finding.clear();
}

void set_table(NetworkModel& model, ModelNode& node, const JsonCursor& edit) {
  std::vector<Names> axes;
  axes.reserve(node.parents.size());
  for (const auto parent : node.parents) axes.push_back(model.nodes[parent].states);
  const auto before = std::exchange(node.table, read_block(edit["text"].text(), axes, node.states));
  settle_rows(node, edit["normalise"].flag());
  if (node.table != before) mark_assumed(node);
}

/// Whether a patient's findings would get the same answer from each.
bool compute_alike(const ModelNode& a, const ModelNode& b) {
  return a.parents == b.parents && a.table == b.table && a.cuts == b.cuts && a.finding == b.finding;
}

/// The edits that may change what the network computes.
void apply_change(NetworkModel& model, const JsonCursor& edit,
                  const findings::Catalogue& catalogue) {
  const auto& kind = edit["kind"].text();
  const auto node = [&](std::string_view key) { return model.find(edit[key].text()); };
  if (kind == "add_node") return add_node(model, edit["name"].text());
  if (kind == "remove_node") return remove_node(model, node("node"));
  if (kind == "add_edge") return add_edge(model, node("from"), node("to"));
  if (kind == "remove_edge") return remove_edge(model, node("from"), node("to"));
  if (kind == "cuts") return set_cuts(model, node("node"), edit["cuts"], catalogue);
  if (kind == "finding")
    return set_finding(model, node("node"), edit["finding"].text_or(""), catalogue);
  if (kind == "states") return type_states(model, node("node"), edit["states"]);
  if (kind != "table") edit["kind"].refuse("is not a kind of edit");
  set_table(model, model.nodes[node("node")], edit);
}

}  // namespace

NetworkModel edited(NetworkModel model, const JsonCursor& edit,
                    const findings::Catalogue& catalogue) {
  edit.allow({"kind", "node", "name", "from", "to", "states", "cuts", "finding", "text", "drawn",
              "others", "event", "threshold", "normalise"});
  const auto& kind = edit["kind"].text();
  if (edit["name"] && edit["name"].text().empty()) refuse_edit("A name cannot be empty.");
  if (kind == "name") {
    model.name = edit["name"].text();
  } else if (kind == "rename_node") {
    auto& node = model.nodes[model.find(edit["node"].text())];
    node.name = edit["name"].text();
    node.label.clear();
  } else if (kind == "target") {
    set_target(model, edit);
  } else if (kind == "threshold") {
    set_threshold(model, edit["threshold"]);
  } else if (kind == "edge_probabilities") {
    set_edge_probabilities(model, edit);
  } else {
    const auto before = model.nodes;
    apply_change(model, edit, catalogue);
    if (!std::ranges::equal(before, model.nodes, compute_alike)) {
      model.forget_performance();
      model.checked.clear();
    }
  }
  (void)model.network();
  // Reading checks the rest.
  return read_network_model(text::Document(json_of(model).text(), "invalid_edit").root());
}

}  // namespace gynrisk::network_study
