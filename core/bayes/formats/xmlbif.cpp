#include "bayes/formats/xmlbif.hpp"

#include "text/strings.hpp"

namespace gynrisk::bayes::formats {
namespace {

using text::concat;

Words words_of(const std::vector<const Element*>& elements) {
  Words words;
  words.reserve(elements.size());
  for (const Element* element : elements) words.push_back(element->word());
  return words;
}

Declaration read_variable(const Element& variable) {
  Declaration node{.name = variable.one("NAME").word(),
                   .states = words_of(variable.all("OUTCOME"))};
  const std::string type = variable.attribute("TYPE").text;
  if (!type.empty() && !text::same_words(type, "nature")) {
    refuse(variable.line,
           {"only discrete chance nodes are supported, and ", text::in_quotes(node.name.text),
            " is declared as ", text::in_quotes(type)});
  }
  for (const auto& [property, line] : words_of(variable.all("PROPERTY"))) {
    const std::size_t equals = property.find('=');
    if (equals == std::string::npos) continue;
    keep(node.properties, {std::string(text::trimmed(property.substr(0, equals))), line},
         std::string(text::trimmed(property.substr(equals + 1))));
  }
  return node;
}

std::string line_of(std::string_view tag, std::string_view content) {
  return concat({"      <", tag, ">", escaped_for_xml(content), "</", tag, ">\n"});
}

}  // namespace

Draft read_xmlbif(const Element& root) {
  const Element& network = root.one("NETWORK");
  Draft draft;
  for (const Element* variable : network.all("VARIABLE")) draft.declare(read_variable(*variable));
  for (const Element* definition : network.all("DEFINITION")) {
    const std::size_t node =
        draft.open_table(definition->one("FOR").word(), words_of(definition->all("GIVEN")));
    const Element& table = definition->one("TABLE");
    draft.set_table(node, table.scan().numbers(), table.line);
  }
  return draft;
}

std::string write_xmlbif(const Network& network, Labels labels) {
  const std::vector<SpelledNode> spelled = spell(network, labels, {fits_xml, fits_xml});
  std::string out =
      concat({xml_declaration, "<BIF VERSION=\"0.3\">\n  <NETWORK>\n    <NAME>gynrisk</NAME>\n"});
  for (const auto& [name, states, properties, label] : spelled) {
    out += "    <VARIABLE TYPE=\"nature\">\n" + line_of("NAME", name);
    for (const std::string& state : states) out += line_of("OUTCOME", state);
    for (const auto& [key, value] : properties) {
      out += line_of("PROPERTY", concat({key, " = ", value}));
    }
    out += "    </VARIABLE>\n";
  }
  for (std::size_t index = 0; index < spelled.size(); ++index) {
    const Node& node = network.nodes()[index];
    out += "    <DEFINITION>\n" + line_of("FOR", spelled[index].name);
    for (const std::string& parent : parent_names(spelled, node)) out += line_of("GIVEN", parent);
    out += line_of("TABLE", spell(node.table, " ")) + "    </DEFINITION>\n";
  }
  return out + "  </NETWORK>\n</BIF>\n";
}

}  // namespace gynrisk::bayes::formats
