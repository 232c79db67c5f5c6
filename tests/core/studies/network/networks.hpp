#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <deque>

#include "api/calculator/engine.hpp"
#include "refusal.hpp"
#include "studies/network/exploring.hpp"
#include "studies/network/files.hpp"

namespace gynrisk::network_study::testing {

using gynrisk::testing::refusal;
using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;

inline calculator::Engine& built_in() {
  static calculator::Engine engine;
  return engine;
}

inline const scoring::Library& library() { return built_in().library(); }

inline text::JsonCursor parsed(std::string_view json) {
  static std::deque<text::Document> documents;
  return documents.emplace_back(json, "invalid_test").root();
}

inline bool near(const Numbers& found, const Numbers& expected) {
  return std::ranges::equal(found, expected,
                            [](double a, double b) { return std::abs(a - b) < 1e-12; });
}

/// T -> X. P(T = y) is 0.27 / 0.41 given X's first state, and 0.03 / 0.59 given its second.
inline NetworkModel pair_with(std::string_view members_of_x) {
  return read_network_model(parsed(std::string(R"({"target": "T", "event": "y", "nodes": [
      {"name": "T", "states": ["y", "n"], "table": [[0.3, 0.7]]},
      {"name": "X", "parents": ["T"], "table": [[0.9, 0.1], [0.2, 0.8]], )")
                                       .append(members_of_x)
                                       .append("}]}")));
}

inline constexpr double given_first = 0.27 / 0.41;
inline constexpr double given_second = 0.03 / 0.59;

inline double risk_of(const NetworkModel& model, std::string_view evidence) {
  const auto answer = Explorer(model, library().catalogue).infer(parsed(evidence));
  return parsed(answer.text())["posteriors"]["T"]["y"].number();
}

}  // namespace gynrisk::network_study::testing
