#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "api/calculator/engine.hpp"
#include "cohort/gate.hpp"

namespace gynrisk::cohort::testing {

using Texts = std::vector<std::string>;
using Numbers = std::vector<double>;

/// Stands for a missing value in an expected list, where NaN would equal nothing.
inline constexpr double gap = -1234.5;

inline const std::shared_ptr<const findings::Catalogue>& built_in() {
  static calculator::Engine engine;
  return engine.library().catalogue;
}

/// From lines of cells parted by semicolons, and the members of a recipe.
inline Cohort ward(std::string lines, const std::string& recipe = "") {
  std::ranges::replace(lines, ';', cell_end);
  std::ranges::replace(lines, '\n', row_end);
  const auto table = std::make_shared<Table>();
  table->append(lines);
  (void)table->finish(1, ';', {});
  const text::Document choices("{" + recipe + "}", "invalid_recipe");
  return {table, read_choices(choices.root()), built_in()};
}

/// A table whose first column has this header and these cells, parted by spaces or else by bars.
inline Cohort column(const std::string& header, std::string_view cells,
                     const std::string& recipe = "") {
  std::string lines = header + ";other\n";
  const char between = cells.contains('|') ? '|' : ' ';
  for (const char c : cells) lines += c == between ? std::string(";x\n") : std::string(1, c);
  return ward(lines + ";x\n", recipe);
}

inline Numbers with_gaps(Numbers values) {
  std::ranges::replace_if(values, [](double value) { return std::isnan(value); }, gap);
  return values;
}

inline Numbers numbers_in(const Cohort& cohort) { return with_gaps(cohort.numbers(0).values); }

/// A gate that has read every column.
inline Gate gate_of(const Cohort& cohort, Purpose purpose = Purpose::analysis) {
  Gate gate(cohort, purpose);
  for (std::size_t at = 0; at < cohort.table().names().size(); ++at) {
    const auto numbers = cohort.numbers(at);
    gate.read(
        at, numbers.remarks.of_words() ? cohort.categories(at, numbers).remarks : numbers.remarks);
  }
  return gate;
}

inline Texts caution_codes(const Cohort& cohort, Purpose purpose = Purpose::analysis) {
  Texts codes;
  for (const auto& caution : gate_of(cohort, purpose).cautions()) codes.push_back(caution.code);
  return codes;
}

}  // namespace gynrisk::cohort::testing
