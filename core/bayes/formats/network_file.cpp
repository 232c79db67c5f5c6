#include "bayes/formats/network_file.hpp"

#include <algorithm>

#include "bayes/formats/bif.hpp"
#include "bayes/formats/limits.hpp"
#include "bayes/formats/net.hpp"
#include "bayes/formats/scanner.hpp"
#include "bayes/formats/xdsl.hpp"
#include "bayes/formats/xmlbif.hpp"
#include "text/strings.hpp"

namespace gynrisk::bayes {
namespace {

using namespace formats;

void refuse_binary(std::string_view text) {
  const std::size_t zero = text.find('\0');
  if (zero == std::string_view::npos) return;
  refuse(1 + std::ranges::count(text.substr(0, zero), '\n'),
         {"this is not plain text; unpack the file if it is compressed"});
}

std::string written(const Network& network, Format format, Labels labels) {
  switch (format) {
    case Format::bif:
      return write_bif(network, labels);
    case Format::net:
      return write_net(network, labels);
    case Format::xdsl:
      return write_xdsl(network, labels);
    case Format::xmlbif:
      break;
  }
  return write_xmlbif(network, labels);
}

}  // namespace

NetworkFile read_network(std::string_view text) {
  limits::bytes.check(text.size());
  refuse_binary(text);
  text::consume(text, "\ufeff");

  if (text::trimmed(text).starts_with('<')) {
    const Element root = parse_xml(text);
    if (root.is("smile")) return read_xdsl(root).finish(Format::xdsl);
    if (root.is("BIF")) return read_xmlbif(root).finish(Format::xmlbif);
    refuse(root.line, {"XDSL starts with “smile” and XMLBIF with “BIF”, but this starts with ",
                       text::in_quotes(root.name)});
  }
  const Scanner start(text, {.marks = "{", .line_comment = "%", .c_comments = true});
  if (start.at_any({"network", "variable", "probability"})) {
    return read_bif(text).finish(Format::bif);
  }
  if (start.at_any({"net", "class", "node", "discrete", "continuous"})) {
    return read_net(text).finish(Format::net);
  }
  start.expected("a network in BIF, Hugin NET, XDSL or XMLBIF");
}

std::string write_network(const Network& network, Format format,
                          std::span<const std::string> labels) {
  limits::nodes.check(network.nodes().size());
  std::uint64_t states = 0;
  std::uint64_t probabilities = 0;
  for (const Node& node : network.nodes()) {
    limits::states.check(node.states.size());
    limits::all_states.check(states += node.states.size());
    limits::parents.check(node.parents.size());
    limits::probabilities.check(probabilities += node.table.size());
  }
  std::string text = written(network, format, labels);
  limits::bytes.check(text.size());
  if (format == Format::xdsl || format == Format::xmlbif) check_xml_size(text);
  return text;
}

}  // namespace gynrisk::bayes
