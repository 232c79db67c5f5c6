#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <string>

#include "api/workbench/session.hpp"

namespace {

std::string& output() {
  static std::string bytes;
  return bytes;
}

/// Each instance of the module has one session, so that JavaScript has nothing to free.
std::string respond(const std::string& operation, const std::string& request,
                    const std::string& input, const emscripten::val& on_progress) {
  static gynrisk::workbench::Session session;
  double told = 0;
  return session.respond(operation, request, input, output(), [&](double fraction) {
    if (fraction - told < 0.01) return;
    on_progress(told = fraction);
  });
}

/// The last reply's bytes. The view is good until the next call.
emscripten::val output_view() {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(output().data());
  return emscripten::val(emscripten::typed_memory_view(output().size(), bytes));
}

}  // namespace

EMSCRIPTEN_BINDINGS(workbench) {
  emscripten::function("respond", &respond);
  emscripten::function("output", &output_view);
}
