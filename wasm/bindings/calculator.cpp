#include <emscripten/bind.h>
#include <emscripten/em_js.h>
#include <emscripten/val.h>

#include <cstdarg>
#include <forward_list>
#include <string>

#include "api/calculator/engine.hpp"

namespace {

/// The module holds no catalogue of its own, so that a page fetches only the files that it needs.
/// They are all handed over before the first request.
gynrisk::catalogue::Files files;

std::string_view kept(const std::string& text) {
  static std::forward_list<std::string> texts;
  return texts.emplace_front(text);
}

void set_findings(const std::string& json) { files.findings = kept(json); }

void add_question(const std::string& id, const std::string& json) {
  files.questions.push_back({kept(id), kept(json)});
}

void add_model(const std::string& id, const std::string& json) {
  files.models.push_back({kept(id), kept(json)});
}

/// Each instance of the module has one engine, so that JavaScript has nothing to free. The reply is
/// a view of UTF-8, good until the next call: Embind would walk a string twice in JavaScript.
emscripten::val respond(const std::string& operation, const std::string& request) {
  static gynrisk::calculator::Engine engine(files);
  static std::string reply;
  reply = engine.respond(operation, request);
  return emscripten::val(emscripten::typed_memory_view(reply.size(), reply.data()));
}

}  // namespace

extern "C" int vsniprintf(char* text, std::size_t size, const char* format, va_list values);

/// The module formats only integers with it, in the JSON library's escapes. The C library's own
/// version would bring 2 kB for floating point.
extern "C" int snprintf(char* text, std::size_t size, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int length = vsniprintf(text, size, format, values);
  va_end(values);
  return length;
}

// clang-format off
EM_JS(double, leading_number, (const char* text, char** end), {
  const digits = UTF8ToString(text).match("^-?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?")?.[0] ?? "";
  HEAPU32[end >> 2] = text + digits.length;
  return Number(digits);
})
// clang-format on

/// In place of strtod, with which the module reads only decimals. JavaScript gives the same nearest
/// double as the C library, whose version would bring 7 kB of arithmetic in 128 bits.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker's name.
extern "C" double __wrap_strtod(const char* text, char** end) { return leading_number(text, end); }

EMSCRIPTEN_BINDINGS(calculator) {
  emscripten::function("setFindings", &set_findings);
  emscripten::function("addQuestion", &add_question);
  emscripten::function("addModel", &add_model);
  emscripten::function("respond", &respond);
}
