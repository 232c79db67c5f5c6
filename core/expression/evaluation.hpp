#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "expression/program.hpp"

namespace gynrisk::expression {

/// A view of one value a row. With a step of 0 every row has the same value, and whatever depends
/// on such columns alone is computed once.
struct Column {
  const double* values = &missing;
  std::size_t step = 0;

  double operator[](std::size_t row) const { return values[row * step]; }
};

/// How many rows to evaluate at a time, so that the working columns stay in the cache.
inline constexpr std::size_t block_rows = 128;

/// An operation of one or two operands, on one row.
double value_of(Op op, double first, double second);

/// Every node of a program, on a block of rows. It keeps views of the program and the inputs.
class Evaluation {
 public:
  Evaluation(const Program& program, std::span<const Column> inputs, std::size_t rows);
  /// Re-evaluates only `nodes`, given in ascending order, on other inputs. The remaining nodes are
  /// views of `base`, which has one row.
  Evaluation(const Evaluation& base, std::span<const Ref> nodes, std::span<const Column> inputs,
             std::size_t rows);

  Column operator[](Ref ref) const { return columns_[ref]; }
  [[nodiscard]] std::size_t rows() const { return rows_; }

  /// The missing inputs that make the roots missing in this row. Branches that were not taken and
  /// the second operand of a `coalesce` are ignored.
  [[nodiscard]] std::vector<std::size_t> wanted_inputs(std::span<const Ref> roots,
                                                       std::size_t row) const;
  /// The first of `wanted_inputs` that the root reads.
  [[nodiscard]] std::optional<std::size_t> first_wanted_input(Ref root, std::size_t row) const;

 private:
  [[nodiscard]] std::span<const Ref> deciding_operands(Ref ref, std::size_t row) const;
  [[nodiscard]] std::optional<Column> shortcut(const Node& node) const;
  /// Computes these nodes, or given none the program's first `count`.
  void compute(const Ref* nodes, std::size_t count, std::span<const Column> inputs);
  double* run_call(Ref ref, std::size_t rows, double* free);

  const Program* program_;
  std::size_t rows_;
  std::unique_ptr<double[]> storage_;
  std::vector<Column> columns_;
};

}  // namespace gynrisk::expression
