#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "error.hpp"
#include "text/json.hpp"
#include "text/strings.hpp"

namespace gynrisk::definition {

/// The entry of a definition that a remark is about.
struct Entry {
  /// The member that holds it, such as `bands`.
  std::string_view part;
  std::optional<std::size_t> at;
  /// As the user knows it; empty for a whole part.
  std::string name;
};

/// All that is wrong with a definition, so that a form can show each fault beside its field.
class Remarks {
 public:
  void fault(const Entry& entry, std::string_view message) {
    ++faults_;
    add(entry, message, "error");
  }
  void warn(const Entry& entry, std::string_view message) { add(entry, message, "warning"); }

  /// Runs `work`, and notes any refusal as a fault of the entry.
  void attempt(const Entry& entry, auto work) {
    try {
      work();
    } catch (const Error& error) {
      fault(entry, error.what());
    }
  }

  [[nodiscard]] bool has_faults() const { return faults_ > 0; }
  [[nodiscard]] text::Json json() const { return all_.or_else("[]"); }

 private:
  void add(const Entry& entry, std::string_view message, const char* severity) {
    all_.push(text::Json()
                  .set("part", entry.part)
                  .set("at", entry.at)
                  .set("name", entry.name)
                  .set("severity", severity)
                  .set("message", message));
  }

  text::Json all_;
  std::size_t faults_ = 0;
};

}  // namespace gynrisk::definition
