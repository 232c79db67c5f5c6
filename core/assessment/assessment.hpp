#pragma once

#include <optional>
#include <vector>

#include "assessment/conclusion.hpp"
#include "assessment/panel.hpp"
#include "assessment/sheet.hpp"

namespace gynrisk::assessment {

struct Assessment {
  std::vector<Sheet> sheets;
  std::size_t worst = 0;
  /// Absent where there is no question.
  std::optional<Conclusion> conclusion;
};

inline constexpr std::size_t most_masses = 2;

/// `of_models` is the panel's pathway, or null where no model gives an action.
Assessment assess(const Panel& panel, const Pathway* of_models, const Case& given);

}  // namespace gynrisk::assessment
