#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "expression/program.hpp"
#include "text/document.hpp"

namespace gynrisk::expression {

/// A condition also serves as a number. A choice can only be compared with one of its options.
enum class Type : std::uint8_t { number, condition, choice };

struct Term {
  Ref ref = 0;
  Type type = Type::number;
  /// A choice's value is a position in this list, which the scope keeps.
  std::span<const std::string> options;
};

/// Compiles formulas such as `min(solid_diameter, 50)` into a program. The language is described
/// in docs/model-file.md.
struct Scope {
  Program& program;
  std::function<std::optional<Term>(std::string_view name)> find;

  /// Throws Error `invalid_formula`, with the column and the cause.
  [[nodiscard]] Term compile(std::string_view formula) const;
  /// A formula or a plain number in a file; refused with its place unless it has the type.
  [[nodiscard]] Term compile(const text::JsonCursor& formula, Type type) const;

  [[nodiscard]] Ref number(const text::JsonCursor& formula) const {
    return compile(formula, Type::number).ref;
  }
  /// True where the file gives none.
  [[nodiscard]] Ref condition(const text::JsonCursor& formula) const {
    return formula ? compile(formula, Type::condition).ref : program.constant(1);
  }
};

/// Whether a formula can refer to something by this name.
bool is_name(std::string_view name);

/// 1 / (1 + exp(-z))
Ref logistic(Program& program, Ref z);

}  // namespace gynrisk::expression
