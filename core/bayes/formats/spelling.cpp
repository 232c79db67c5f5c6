#include "bayes/formats/spelling.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <utility>

#include "bayes/formats/limits.hpp"
#include "text/strings.hpp"

namespace gynrisk::bayes::formats {
namespace {

constexpr const char* name_key = "gynrisk_name";
constexpr const char* label_key = "gynrisk_label";
constexpr const char* state_key = "gynrisk_state_";

bool is_word_part(char c) { return text::is_letter(c) || text::is_digit(c) || c == '_'; }

/// Signs are spelled out, since they are often all that tells two states apart.
std::string_view consume_sign(std::string_view& name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> signs{
      {{"<=", "le"},
       {">=", "ge"},
       {"≤", "le"},
       {"≥", "ge"},
       {"<", "lt"},
       {">", "gt"},
       {"+", "plus"},
       {"−", "minus"}}};
  for (const auto& [sign, word] : signs) {
    if (text::consume(name, sign)) return word;
  }
  return {};
}

std::string identifier_like(std::string_view name) {
  std::string identifier;
  while (!name.empty()) {
    const bool after_gap = identifier.empty() || identifier.ends_with('_');
    if (const std::string_view word = consume_sign(name); !word.empty()) {
      identifier += text::concat({after_gap ? "" : "_", word, "_"});
    } else if (after_gap && text::consume(name, "-")) {
      if (!name.empty() && text::is_digit(name.front())) identifier += "minus_";
    } else {
      if (is_word_part(name.front())) {
        identifier += name.front();
      } else if (!after_gap) {
        identifier += '_';
      }
      name.remove_prefix(1);
    }
  }
  if (identifier.ends_with('_')) identifier.pop_back();
  return is_identifier(identifier) ? identifier : "x" + identifier;
}

/// The names that fit are kept, and the others become identifiers that are not yet taken.
std::vector<std::string> respelled(std::vector<std::string> names, Fits fits) {
  std::set<std::string> taken(names.begin(), names.end());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (fits(names[i])) continue;
    names[i] = identifier_like(names[i]);
    while (!taken.insert(names[i]).second) names[i] += "_" + std::to_string(i + 1);
  }
  return names;
}

/// A tilde and two hexadecimal digits for each byte that is not plain. Releases up to 0.4.0 wrote a
/// percent sign, which bnlearn takes for the start of a comment in NET.
std::string encoded(std::string_view name) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string value;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_word_part(c) || c == '.' || c == '-') {
      value += c;
    } else {
      value += {'~', digits[byte / 16], digits[byte % 16]};
    }
  }
  return value;
}

std::string decoded(std::string_view value) {
  std::string name;
  for (std::size_t i = 0; i < value.size(); ++i) {
    unsigned char byte = 0;
    const bool escaped =
        (value[i] == '~' || value[i] == '%') && i + 2 < value.size() &&
        std::from_chars(&value[i + 1], &value[i + 2] + 1, byte, 16).ptr == &value[i + 2] + 1;
    name += escaped ? static_cast<char>(byte) : value[i];
    if (escaped) i += 2;
  }
  return name;
}

}  // namespace

bool is_identifier(std::string_view name) {
  return !name.empty() && text::is_letter(name.front()) && std::ranges::all_of(name, is_word_part);
}

bool is_plain_state(std::string_view name) {
  return is_identifier(name) || (!name.empty() && std::ranges::all_of(name, text::is_digit));
}

std::vector<SpelledNode> spell(const Network& network, Labels labels, Spelling spelling) {
  const auto [node_fits, state_fits, shown_label] = spelling;
  std::vector<std::string> names;
  for (const Node& node : network.nodes()) names.push_back(node.name);
  names = respelled(std::move(names), node_fits);

  std::vector<SpelledNode> all;
  for (const Node& node : network.nodes()) {
    SpelledNode spelled{names[all.size()], respelled(node.states, state_fits), {}};
    if (spelled.name != node.name) spelled.properties[name_key] = encoded(node.name);
    const std::string& label = labels.empty() ? node.name : labels[all.size()];
    if (shown_label != nullptr) spelled.label = shown_label(label);
    if (label != (spelled.label.empty() ? node.name : spelled.label))
      spelled.properties[label_key] = encoded(label);
    for (std::size_t state = 0; state < node.states.size(); ++state) {
      if (spelled.states[state] == node.states[state]) continue;
      spelled.properties[state_key + spelled.states[state]] = encoded(node.states[state]);
    }
    all.push_back(std::move(spelled));
  }
  return all;
}

void keep(Properties& properties, const Word& key, const std::string& value) {
  if (key.text != name_key && key.text != label_key && !key.text.starts_with(state_key)) return;
  limits::states.check(properties.size() - properties.count(label_key), key.line);
  properties[key.text] = value;
}

void restore_names(Node& node, std::string& label, const Properties& properties) {
  const auto restore = [&](std::string& name, const std::string& key) {
    if (const auto kept = properties.find(key); kept != properties.end()) {
      name = decoded(kept->second);
    }
  };
  restore(node.name, name_key);
  restore(label, label_key);
  for (std::string& state : node.states) restore(state, state_key + state);
}

std::vector<std::string> parent_names(std::span<const SpelledNode> spelled, const Node& node) {
  std::vector<std::string> names;
  names.reserve(node.parents.size());
  for (const std::size_t parent : node.parents) names.push_back(spelled[parent].name);
  return names;
}

std::string joined(std::span<const std::string> names, std::string_view separator) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) list.append(i > 0 ? separator : "") += names[i];
  return list;
}

std::string spell(std::span<const double> numbers, std::string_view separator) {
  std::string spelled;
  for (const double number : numbers) {
    std::array<char, 32> digits{};
    if (!spelled.empty()) spelled += separator;
    spelled.append(digits.data(),
                   std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  }
  return spelled;
}

}  // namespace gynrisk::bayes::formats
