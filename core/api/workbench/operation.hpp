#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cohort/scored.hpp"
#include "error.hpp"
#include "text/document.hpp"
#include "text/json.hpp"

namespace gynrisk::workbench {

class Session;

/// One request, whose options have been checked and completed by api::completed_request. Bulk data
/// travels beside the JSON, as bytes in each direction.
struct Call {
  Session& session;
  text::JsonCursor request;
  std::string_view input;
  std::string& output;
  const cohort::Progress& progress;
};

/// Long work is a job of three operations, which the pool in wasm/src/workbench drives:
///   NAME.plan   replies `{"units": n}`, and outputs all that a worker needs to know;
///   NAME.run    gets that as input and `{"first", "last"}`, on any worker, and outputs its part;
///   NAME.merge  gets the plan's request again, and the parts as one input in the order of units.
struct Operation {
  std::string_view name;
  text::Json (*perform)(Call& call);
};

// Each group of operations has its own file in this folder, and is listed here and in session.cpp.
std::span<const Operation> network_operations();
std::span<const Operation> definition_operations();
std::span<const Operation> sheet_operations();
std::span<const Operation> xlsx_operations();
std::span<const Operation> table_operations();
std::span<const Operation> join_operations();
std::span<const Operation> scan_operations();
std::span<const Operation> mask_operations();
std::span<const Operation> region_operations();
std::span<const Operation> radiomics_operations();
std::span<const Operation> validation_operations();
std::span<const Operation> imputation_operations();
std::span<const Operation> pooling_operations();
std::span<const Operation> size_operations();
std::span<const Operation> study_operations();

template <class T>
void append_bytes(std::string& bytes, std::span<const T> values) {
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

/// Removes `count` values from the front of the bytes.
template <class T>
std::vector<T> take_bytes(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size() / sizeof(T)) throw Error("invalid_request", "The input is too short.");
  std::vector<T> values(count);
  bytes.copy(reinterpret_cast<char*>(values.data()), count * sizeof(T));
  bytes.remove_prefix(count * sizeof(T));
  return values;
}

/// A position or a count in a request.
std::size_t position(const text::JsonCursor& place);

}  // namespace gynrisk::workbench
