#include "studies/network/exploring.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "bayes/learning/cut_points.hpp"
#include "bayes/reasoning/d_separation.hpp"
#include "bayes/reasoning/mutual_information.hpp"
#include "error.hpp"
#include "findings/reading.hpp"
#include "studies/network/pasted.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "threshold.hpp"

namespace gynrisk::network_study {
namespace {

using text::concat;
using text::in_quotes;
using text::Json;
using text::JsonCursor;

constexpr double most_look_up_cells = 4'096;

/// All but the errors by node, which each reply lays out as it does its posteriors.
Json sampling_json(const bayes::SamplingError& error) {
  double largest = 0;
  for (const double one : error.standard_errors | std::views::join)
    largest = std::max(largest, one);
  return Json()
      .set("samples", error.samples)
      .set("effective_samples", error.effective_samples)
      .set("largest_error", largest)
      .set("evidence_relative_error", error.evidence_relative_error);
}

/// By node and state, without the nodes that have no numbers.
Json by_names(const NetworkModel& model, const std::vector<std::vector<double>>& numbers) {
  Json all;
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    Json own;
    for (std::size_t state = 0; state < numbers[at].size(); ++state)
      own.set(model.nodes[at].states[state], numbers[at][state]);
    all.set(model.nodes[at].name, own);
  }
  return all.or_else("{}");
}

}  // namespace

std::string percent_of(const NetworkModel& model, std::size_t node, std::size_t state,
                       double probability) {
  if (node != model.target || state != model.event || !model.decision.threshold)
    return text::percent(probability);
  return text::percent(probability, std::array{*model.decision.threshold});
}

Explorer::Explorer(NetworkModel model, std::shared_ptr<const findings::Catalogue> catalogue)
    : model_(std::move(model)), catalogue_(std::move(catalogue)), reasoner_(model_.network()) {}

std::size_t Explorer::read_state(const ModelNode& node, const JsonCursor& value) const {
  const std::string text = value.is_text() ? value.text() : value.json();
  if (const auto state = node.find_state(text)) return *state;
  findings::Finding finding{.label = node.title()};
  if (const auto known = catalogue_->find(node.finding)) finding = (*catalogue_)[*known];
  if (!node.cuts.empty()) {
    // A number may have been computed; in a text, `<10` must stay under 10.
    const auto reading =
        value.is_number() ? findings::read_value(finding, value.number()) : findings::Reading{};
    const double measured = std::isnan(reading.value) ? read_measurement(finding, text)
                                                      : round_for_threshold(reading.value);
    return bayes::discretise(std::array{measured}, node.cuts).front();
  }
  const double option = findings::read_value(finding, text).value;
  for (const auto& known : finding.options) {
    if (const auto state = node.find_state(known.id); state && known.value == option) return *state;
  }
  throw Error("invalid_evidence",
              concat({in_quotes(text), " is not a state of ", in_quotes(node.title()),
                      ", which has ", text::listed(node.states, "and"), "."}));
}

Explorer::Observed Explorer::read(const JsonCursor& evidence) const {
  Observed observed(model_.nodes.size());
  for (const auto& value : evidence.members()) {
    const std::size_t at = model_.find(value.key());
    const auto& node = model_.nodes[at];
    if (!value || (value.is_text() && !node.find_state(value.text()) &&
                   findings::means_missing(value.text())))
      continue;
    if (observed[at])
      throw Error("invalid_evidence", concat({in_quotes(node.title()), " is given twice."}));
    observed[at] = read_state(node, value);
  }
  return observed;
}

bayes::Answer Explorer::posteriors(const Observed& observed) const {
  if (auto answer = reasoner_.query(observed)) return std::move(*answer);
  std::vector<std::string> conflict;
  for (const auto at : reasoner_.conflicts(observed))
    conflict.push_back(concat(
        {model_.nodes[at].title(), " = ", model_.nodes[at].states[observed[at].value_or(0)]}));
  throw Error("impossible_evidence",
              concat({conflict.size() == 1 ? "The network holds this finding to be impossible: "
                                           : "These findings contradict each other: ",
                      text::listed(conflict, "and"), "."}));
}

Json Explorer::infer(const JsonCursor& evidence) const {
  const auto answer = posteriors(read(evidence));
  Json sampling;
  if (const auto& error = answer.sampling)
    sampling =
        sampling_json(*error).set("standard_errors", by_names(model_, error->standard_errors));
  return Json()
      .set("posteriors", by_names(model_, answer.marginals))
      .set("sampling", sampling)
      .set("evidence_probability", std::exp(answer.log_evidence_probability))
      .set("log_evidence_probability", answer.log_evidence_probability)
      .set("origin", model_.origin());
}

Json Explorer::explore(const JsonCursor& evidence) const {
  const auto observed = read(evidence);
  const auto answer = posteriors(observed);
  Json nodes;
  for (std::size_t at = 0; at < observed.size(); ++at) {
    const bool is_sampled = answer.sampling && !answer.sampling->standard_errors[at].empty();
    Json texts;
    for (std::size_t state = 0; state < answer.marginals[at].size(); ++state)
      texts.push(concat(
          {is_sampled ? "≈" : "", percent_of(model_, at, state, answer.marginals[at][state])}));
    nodes.push(Json()
                   .set("observed", observed[at])
                   .set("posterior", answer.marginals[at])
                   .set("texts", texts));
  }
  Json informative;
  if (!answer.sampling) {
    for (const auto [node, bits, share] :
         bayes::most_informative(reasoner_, model_.target, observed, answer)) {
      if (bits > 1e-12)
        informative.push(Json().set("node", node).set("bits", bits).set("share", share));
    }
  }
  return Json()
      .set("nodes", nodes)
      .set("sampling", answer.sampling.transform(sampling_json))
      .set("evidence_probability", std::exp(answer.log_evidence_probability))
      .set("blanket", Json(bayes::markov_blanket(network(), model_.target)).or_else("[]"))
      .set("separated", Json(bayes::d_separated(network(), model_.target, observed)).or_else("[]"))
      .set("informative", informative.or_else("[]"));
}

Json Explorer::look_up() const {
  const auto blanket = bayes::markov_blanket(network(), model_.target);
  const double cells = bayes::combinations(bayes::variables_of(network()), blanket);
  Json risks;
  Json texts;
  Observed observed(model_.nodes.size());
  for (std::size_t cell = 0; cells <= most_look_up_cells && double(cell) < cells; ++cell) {
    std::size_t rest = cell;
    for (const auto axis : std::views::reverse(blanket)) {
      observed[axis] = rest % model_.nodes[axis].states.size();
      rest /= model_.nodes[axis].states.size();
    }
    const auto answer = reasoner_.marginal(model_.target, observed);
    const double risk = answer ? (*answer)[model_.event] : expression::missing;
    risks.push(risk);
    texts.push(answer ? percent_of(model_, model_.target, model_.event, risk) : "");
  }
  return Json()
      .set("nodes", Json(blanket).or_else("[]"))
      .set("risks", risks.or_else("[]"))
      .set("texts", texts.or_else("[]"));
}

}  // namespace gynrisk::network_study
