#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "text/document.hpp"

namespace gynrisk::scoring {

/// What happens to the woman next, from the least to the most serious.
enum class Action : std::uint8_t { none, follow_up, review, urgent, emergency };

inline constexpr std::array<std::string_view, 5> action_names{"none", "follow_up", "review",
                                                              "urgent", "emergency"};

inline std::string_view name_of(Action action) { return action_names[std::to_underlying(action)]; }

inline Action read_action(const text::JsonCursor& place) {
  return static_cast<Action>(place.one_of({"none", "follow_up", "review", "urgent", "emergency"}));
}

}  // namespace gynrisk::scoring
