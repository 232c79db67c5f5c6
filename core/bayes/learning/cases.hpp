#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bayes/inference/network.hpp"

namespace gynrisk::bayes {

/// The index of one of a variable's states, or `missing`.
using State = std::uint8_t;
inline constexpr State missing = 255;

struct Variable {
  std::string name;
  /// Every state that can occur, whether or not a case has it.
  std::vector<std::string> states;

  bool operator==(const Variable&) const = default;
};

using Variables = std::span<const Variable>;

inline constexpr std::size_t max_variables = 256;
inline constexpr std::size_t max_states_in_all = 2'048;

/// Throws Error `invalid_cases` unless names are distinct, each variable has from 1 to 255 distinct
/// states, and together they keep to the limits above.
void check_variables(Variables variables);

/// Throws Error `invalid_cases`, naming the first difference in names, states or their order.
void check_same_variables(Variables of_cases, Variables of_network);

std::vector<Variable> variables_of(const Network& network);

/// Discrete data, a column for each variable. Variable i is node i of every structure, prior and
/// network that it meets.
class Cases {
 public:
  /// Throws Error `invalid_cases`.
  Cases(std::vector<Variable> variables, std::vector<std::vector<State>> columns);

  [[nodiscard]] Variables variables() const { return variables_; }
  [[nodiscard]] std::span<const State> column(std::size_t node) const { return columns_[node]; }
  [[nodiscard]] std::size_t size() const { return columns_.front().size(); }
  [[nodiscard]] bool is_complete() const;

  /// One case, as a JunctionTree takes it.
  [[nodiscard]] std::vector<std::optional<std::size_t>> evidence(std::size_t row) const;
  /// Puts one case's states in `states`, which has room for them.
  void copy_row(std::size_t row, std::span<State> states) const {
    for (std::size_t node = 0; node < states.size(); ++node) states[node] = columns_[node][row];
  }
  /// These rows, in this order. They may repeat.
  [[nodiscard]] Cases select(std::span<const std::uint32_t> rows) const;

 private:
  std::vector<Variable> variables_;
  std::vector<std::vector<State>> columns_;
};

}  // namespace gynrisk::bayes
