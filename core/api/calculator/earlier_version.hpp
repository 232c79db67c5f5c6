#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gynrisk::calculator {

/// If `saved` is an earlier version of the built-in model `current`, the same file with its version
/// added to its id and its name: `orads-1-0-0`. It then still opens, and is not taken for today's.
std::optional<std::string> as_earlier_version(std::string_view saved, std::string_view current);

}  // namespace gynrisk::calculator
