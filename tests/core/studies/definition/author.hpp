#pragma once

#include <deque>
#include <string>
#include <vector>

#include "api/calculator/engine.hpp"
#include "studies/definition/assembly.hpp"
#include "studies/definition/table_reading.hpp"
#include "text/copying.hpp"
#include "text/strings.hpp"

namespace gynrisk::definition {

using Lines = std::vector<std::string>;

inline calculator::Engine& shared_engine() {
  static calculator::Engine engine;
  return engine;
}

/// Pastes tables and assembles definitions, and keeps the replies alive.
class Author {
 public:
  text::JsonCursor parsed(std::string_view json) {
    return documents_.emplace_back(json, "invalid_request").root();
  }

  text::JsonCursor read(std::string_view pasted, std::string_view request = "{}") {
    const auto& built_in = *shared_engine().library().catalogue;
    return parsed(read_table(cells_of(pasted), parsed(request), built_in).text());
  }

  text::JsonCursor assembled(std::string_view definition) {
    return parsed(assemble(parsed(definition), shared_engine().library()).text());
  }

  /// From a table, and any further members of the definition.
  text::JsonCursor define(std::string_view pasted, std::string_view members = {}) {
    const auto found =
        text::without(read(pasted), {"columns", "notes", "left_out"}).set("name", "Test");
    return assembled(
        text::concat({"{", members, members.empty() ? "" : ",", found.text().substr(1)}));
  }

  /// Each term as "number: formula", where the intercept's formula is empty.
  Lines understood(std::string_view pasted) {
    auto lines = define(pasted)["formulas"].texts();
    const auto terms = read(pasted)["terms"].items();
    for (std::size_t at = 0; at < lines.size(); ++at)
      lines[at].insert(0, terms[at]["values"].texts()[0] + ": ");
    return lines;
  }

 private:
  std::deque<text::Document> documents_;
};

/// The messages of a reply's errors.
inline Lines faults_of(const text::JsonCursor& reply) {
  Lines faults;
  for (const auto& problem : reply["problems"].items()) {
    if (problem["severity"].text() == "error") faults.push_back(problem["message"].text());
  }
  return faults;
}

}  // namespace gynrisk::definition
