#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <string>

#include "engine/engine.hpp"

namespace {

/// Each instance of the module has one engine, so that JavaScript has nothing to free. The reply is
/// a view of UTF-8, good until the next call: Embind would walk a string twice in JavaScript.
emscripten::val respond(const std::string& operation, const std::string& request) {
  static gynrisk::engine::Engine engine;
  static std::string reply;
  reply = engine.respond(operation, request);
  return emscripten::val(emscripten::typed_memory_view(reply.size(), reply.data()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(calculator) { emscripten::function("respond", &respond); }
