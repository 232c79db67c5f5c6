#pragma once

#include <new>
#include <string>

#include "error.hpp"
#include "text/json.hpp"

namespace gynrisk::calculator {

/// `{"value": ...}` or `{"error": {"code", "message"}}`. An exception would reach JavaScript with
/// no message, so none crosses the boundary.
std::string reply_with(auto perform) {
  using text::Json;
  const auto refusal = [](const Error& error) {
    return std::string(
        Json().set("error", Json().set("code", error.code()).set("message", error.what())).text());
  };
  try {
    return std::string(Json().set("value", perform().or_else("null")).text());
  } catch (const Error& error) {
    return refusal(error);
  } catch (const std::bad_alloc&) {
    return refusal({"out_of_memory", "There is not enough memory for this."});
  }
}

}  // namespace gynrisk::calculator
