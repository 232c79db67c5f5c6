#include <algorithm>
#include <array>

#include "api/workbench/session.hpp"
#include "studies/definition/assembly.hpp"
#include "studies/definition/table_reading.hpp"

namespace gynrisk::workbench {
namespace {

/// More rows than a model's table may have, so that a longer one is refused without being copied.
constexpr std::size_t most_copied_rows = 1000;

definition::Grid grid_of(const cohort::Table& table) {
  definition::Grid grid{table.headers()};
  for (std::size_t row = 0; row < std::min(table.rows(), most_copied_rows); ++row) {
    auto& cells = grid.emplace_back();
    for (std::size_t column = 0; column < table.headers().size(); ++column)
      cells.emplace_back(table.cell(row, column).text);
  }
  return grid;
}

text::Json read_coefficients(Call& call) {
  auto grid = call.request["table"] ? grid_of(*call.session.table(call.request))
                                    : definition::cells_of(call.input);
  return definition::read_table(std::move(grid), call.request,
                                *call.session.engine().library().catalogue);
}

text::Json define_model(Call& call) {
  return definition::assemble(call.request["definition"], call.session.engine().library());
}

}  // namespace

std::span<const Operation> definition_operations() {
  static constexpr auto all =
      std::to_array<Operation>({{"define.read", read_coefficients}, {"define", define_model}});
  return all;
}

}  // namespace gynrisk::workbench
