#include "studies/network/files.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <utility>

#include "error.hpp"
#include "findings/reading.hpp"
#include "scoring/model_file.hpp"
#include "scoring/model_writer.hpp"
#include "scoring/network_step.hpp"
#include "stats/random.hpp"
#include "studies/network/safeguards.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::network_study {
namespace {

using text::concat;
using text::Json;
using text::JsonCursor;

constexpr std::string_view teaching_comment =
    "gynrisk:rests-on-the-assumptions-of-the-teaching-network";
constexpr std::string_view synthetic_comment = "gynrisk:learned-from-synthetic-patients";
/// Where a model file's `extensions` hold what `history_json` gives.
constexpr std::string_view history_key = "network_history";

/// Small letters and digits, with one `joint` for each run of anything else.
std::string slug(std::string_view words, char joint) {
  std::string made;
  for (const char given : words) {
    const char letter = given >= 'A' && given <= 'Z' ? char(given - 'A' + 'a') : given;
    if (text::is_digit(letter) || (letter >= 'a' && letter <= 'z')) {
      made += letter;
    } else if (!made.empty() && made.back() != joint) {
      made += joint;
    }
  }
  if (made.ends_with(joint)) made.pop_back();
  return made;
}

std::string usual_event_text(const NetworkModel& model) {
  const auto& target = model.nodes[model.target];
  return concat({target.title(), " “", target.states[model.event], "”"});
}

JsonCursor network_in(const JsonCursor& file) {
  for (const auto& step : file["steps"].items()) {
    if (step["network"]) return step["network"];
  }
  throw Error("not_a_network", concat({text::in_quotes(file["name"].text()),
                                       " has no step that is a Bayesian network."}));
}

/// Undoes `declare_findings` for one finding.
void release_nodes(NetworkModel& model, const JsonCursor& finding) {
  const auto options = finding["options"].items();
  for (auto& node : model.nodes) {
    if (node.finding != finding["id"].text()) continue;
    node.finding.clear();
    for (auto& state : node.states) {
      const auto option = std::ranges::find_if(options, [&](const JsonCursor& one) {
        return one["value"].is_text() && one["value"].text() == state;
      });
      if (option != options.end()) state = (*option)["label"].text_or(state);
    }
  }
}

NetworkModel from_model_file(std::string_view source, const scoring::Library& library) {
  const auto compiled = scoring::read_model(source, library);
  const text::Document document(compiled.source, "invalid_model");
  const JsonCursor file = document.root();
  NetworkModel model = read_network_model(network_in(file));
  model.name = compiled.name;
  model.illustrative = compiled.illustrative;
  model.on_teaching = model.on_teaching || compiled.id == teaching_network;
  model.question = compiled.question;
  model.extensions = without(file["extensions"], {history_key});
  model.checked = file["checked"].text();
  model.provenance = copy_of(file["provenance"]);
  model.population = without(file["population"], {"exclusions"})
                         .set("exclusions", without_safeguards(file["population"]["exclusions"],
                                                               model, *compiled.catalogue));
  model.checks = copy_of(file["checks"]);
  for (const auto& finding : file["findings"].items()) {
    if (finding["for_node"].flag()) {
      release_nodes(model, finding);
    } else {
      model.findings.push(copy_of(finding));
    }
  }
  read_history(file["extensions"][history_key], model);
  // A threshold and figures of performance are the network's only if the risk is the probability of
  // one of the target's states, as it is not in a recalibrated model.
  const auto first = compiled.networks.front()->posterior;
  if (compiled.score || !compiled.risk || *compiled.risk < first ||
      *compiled.risk - first >= model.nodes[model.target].states.size())
    return model;
  model.event = *compiled.risk - first;
  model.decision.performance = copy_of(file["performance"]);
  if (compiled.event != usual_event_text(model)) model.decision.event_text = compiled.event;
  const auto bands = file["bands"].items();
  if (bands.size() == 2 && bands[1]["from"].is_number())
    model.decision.threshold = bands[1]["from"].number();
  return model;
}

/// A calculator trims a value, and takes `-` or `NA` for "not recorded". A state that would be
/// misread so is put in brackets, and keeps its name as the option's label.
Json declare_options(ModelNode& node) {
  Json options;
  for (auto& state : node.states) {
    const auto is_alike = [&](const auto& other) { return text::same_words(other, state); };
    if (std::ranges::count_if(node.states, is_alike) > 1)
      throw Error("invalid_model",
                  concat({"A calculator cannot tell ", text::in_quotes(state),
                          " from another state of ", text::in_quotes(node.title()),
                          ", as it ignores case, hyphens and underscores. Rename one."}));
    const bool misread = findings::means_missing(state) || text::trimmed(state) != state;
    const std::string label = misread ? std::exchange(state, concat({"(", state, ")"})) : "";
    options.push(Json().set("value", state).set("label", label));
  }
  return options;
}

/// Gives every node but the target a finding, and returns all the file's own. One that is made
/// here is marked `for_node`, and is made again whenever the network is saved.
Json declare_findings(NetworkModel& model) {
  Json findings = model.findings;
  std::set<std::string> taken;
  for (const auto& node : model.nodes) taken.insert(node.finding);
  model.nodes[model.target].finding.clear();
  for (auto& node : model.nodes) {
    if (!node.finding.empty() || &node == &model.nodes[model.target]) continue;
    const std::string stem = concat({"node_", slug(node.name, '_')});
    node.finding = stem;
    for (int copy = 2; !taken.insert(node.finding).second; ++copy)
      node.finding = concat({stem, "_", std::to_string(copy)});
    Json finding = Json().set("id", node.finding).set("label", node.title()).set("for_node", true);
    if (node.cuts.empty()) finding.set("type", "choice").set("options", declare_options(node));
    findings.push(finding);
  }
  return findings;
}

Json statements(const std::vector<std::string>& lines) {
  return Json::list(lines, [](const auto& line) { return Json().set("text", line); });
}

Json threshold_bands(double threshold) {
  return scoring::write_bands(std::to_array<scoring::WrittenBand>(
      {{.id = "below", .label = "Below its threshold"},
       {.id = "above", .label = "At or above its threshold", .from = threshold}}));
}

/// The name's words and a hash of the computation, so that two networks of one name can be open
/// side by side. No built-in id ends as this does.
std::string id_of(const NetworkModel& model, const Json& steps) {
  std::uint64_t hash = model.event;
  for (const char byte : steps.text()) hash = stats::Random(hash + std::uint8_t(byte)).next();
  std::string id = slug(model.name, '-');
  if (!id.empty()) id += '-';
  for (int digit = 0; digit < 8; ++digit, hash /= 16) id += "0123456789abcdef"[hash % 16];
  return id + "-local";
}

}  // namespace

NetworkModel open_network(std::string_view text, const scoring::Library& library) {
  if (const auto start = text.find_first_not_of(" \t\r\n");
      start != std::string_view::npos && text[start] == '{')
    return from_model_file(text, library);
  const auto file = bayes::read_network(text);
  NetworkModel model{.name = "Network",
                     .on_teaching = text.contains(teaching_comment),
                     .on_synthetic = text.contains(synthetic_comment)};
  for (const auto& node : file.network.nodes()) {
    const auto& label = file.labels[model.nodes.size()];
    model.nodes.push_back({{node, label == node.name ? "" : label}});
  }
  return model;
}

std::string export_network(const NetworkModel& model, bayes::Format format) {
  std::vector<std::string> labels;
  labels.reserve(model.nodes.size());
  for (const auto& node : model.nodes) labels.push_back(node.title());
  std::string file = bayes::write_network(model.network(), format, labels);
  const auto comment = [&](std::string_view words) {
    if (format == bayes::Format::bif || format == bayes::Format::net) {
      file += concat({format == bayes::Format::bif ? "// " : "% ", words, "\n"});
    } else {
      file += concat({"<!-- ", words, " -->\n"});
    }
  };
  if (model.on_teaching) comment(teaching_comment);
  if (model.on_synthetic) comment(synthetic_comment);
  return file;
}

std::string model_file_of(NetworkModel model, const scoring::Library& library) {
  const Json history = history_json(model);
  const Json findings = declare_findings(model);
  const auto& target = model.nodes[model.target];
  const auto formula = [](std::size_t state) {
    return concat({"network.state.", std::to_string(state + 1)});
  };
  Json probabilities;
  for (std::size_t state = 0; state < target.states.size(); ++state)
    probabilities.push(Json().set("outcome", target.states[state]).set("value", formula(state)));

  // One note, with what is assumed at its start: a calculator's table shows only a model's first.
  std::vector<std::string> notes;
  const auto origin = model.origin();
  for (const auto& line : std::views::reverse(origin)) {
    if (notes.empty()) {
      notes.push_back(line);
    } else {
      notes.front() += " " + line;
    }
  }
  for (auto& note : safety_notes(model)) notes.push_back(std::move(note));
  const bool illustrative =
      model.illustrative || model.on_synthetic || (model.on_teaching && !model.fitted());
  const Json steps = Json().push(Json().set("name", "network").set("network", network_json(model)));
  const text::Document extensions(model.extensions.or_else("{}").text(), "invalid_model");
  const text::Document earlier(model.population.or_else("{}").text(), "invalid_model");
  const JsonCursor population = earlier.root();
  scoring::ModelParts file{
      .id = id_of(model, steps),
      .name = model.name,
      .summary = concat({"A Bayesian network of ", std::to_string(model.nodes.size()), " nodes."}),
      .illustrative = illustrative,
      .question = model.question,
      .event =
          model.decision.event_text.empty() ? usual_event_text(model) : model.decision.event_text,
      .citation = "A local network, saved by gynrisk.",
      .checked =
          model.checked.empty() ? "It has not been checked against patients." : model.checked,
      .description = population["description"].text_or("Not stated."),
      .cautions = copy_of(population["cautions"]),
      .findings = findings,
      .checks = model.checks,
      .steps = steps,
      .result = Json().set("risk", formula(model.event)).set("probabilities", probabilities),
      .bands = model.decision.threshold ? threshold_bands(*model.decision.threshold) : Json(),
      .notes = statements(notes),
      .performance = model.decision.performance,
      .provenance = model.provenance,
      .extensions = without(extensions.root(), {history_key}).set(history_key, history)};
  try {
    model.findings = findings;
    file.exclusions =
        with_safeguards(population["exclusions"], model, *catalogue_of(model, library));
    const auto compiled = scoring::read_model(write_model(file).text(), library);
    if (file.question.empty()) file.question = plain_question(compiled, library);
  } catch (const Error& error) {
    throw Error(error.code(),
                concat({"A model file is a calculator, and this network cannot be one. ",
                        error.what(), " Another tool’s format can still hold it."}));
  }
  return concat({write_model(file).text(), "\n"});
}

std::shared_ptr<const findings::Catalogue> catalogue_of(const NetworkModel& model,
                                                        const scoring::Library& library) {
  const Json own = Json().set("findings", model.findings).set("checks", model.checks).or_else("{}");
  if (own.text() == "{}") return library.catalogue;
  auto catalogue = std::make_shared<findings::Catalogue>(*library.catalogue);
  catalogue->extend(text::Document(own.text(), "invalid_model").root(), library.catalogue->size());
  return catalogue;
}

}  // namespace gynrisk::network_study
