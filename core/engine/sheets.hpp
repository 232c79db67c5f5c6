#pragma once

#include <string>
#include <vector>

#include "assessment/assessment.hpp"
#include "text/json.hpp"

namespace gynrisk::engine {

/// An assessment, and the models whose tipping points were asked for.
struct Sheets {
  /// Null where there is none.
  const assessment::Question* question = nullptr;
  assessment::Assessment assessment;
  std::vector<std::string> explained;
};

/// The lead and any network come with their reasons. A field or a result that is known to be as it
/// was in `before` is written as null.
text::Json json_of(const Sheets& now, const Sheets& before);

}  // namespace gynrisk::engine
