#pragma once

#include <map>
#include <memory>
#include <string>
#include <typeindex>
#include <vector>

#include "api/calculator/engine.hpp"
#include "api/workbench/offers.hpp"
#include "api/workbench/operation.hpp"
#include "cohort/cohort.hpp"
#include "cohort/files/delimited.hpp"

namespace gynrisk::workbench {

struct Scan;

/// What one worker holds between requests: the models, the open tables and its latest results.
class Session {
 public:
  /// Never throws; see reply_with. An operation that is not the workbench's is passed to the
  /// calculator's engine.
  std::string respond(std::string_view operation, std::string_view request, std::string_view input,
                      std::string& output, const cohort::Progress& progress);

  calculator::Engine& engine() { return engine_; }
  /// Open tables, by the number that JavaScript gave each.
  std::map<std::size_t, std::shared_ptr<cohort::Table>> tables;
  /// The readers of the tables whose text is still coming.
  std::map<std::size_t, cohort::DelimitedReader> text_readers;
  /// Open scans, likewise.
  std::map<std::size_t, std::shared_ptr<Scan>> scans;
  /// The ids of the models that were added, in order.
  [[nodiscard]] const std::vector<std::string>& added_models() const { return added_; }

  /// The open table that a request's `table` names. Throws Error `closed`.
  [[nodiscard]] std::shared_ptr<const cohort::Table> table(const text::JsonCursor& request) const;
  /// That table as a cohort, read as the request's `recipe` says.
  std::shared_ptr<const cohort::Cohort> cohort(const text::JsonCursor& request);

  /// A cache with one slot per type: returns the cached value if its key matches, else calls
  /// `make`.
  template <class T>
  std::shared_ptr<const T> kept(std::string key, auto make) {
    auto& slot = kept_[typeid(T)];
    if (!slot.second || slot.first != key) {
      slot.second.reset();
      slot.second = std::make_shared<const T>(make());
      slot.first = std::move(key);
    }
    return std::static_pointer_cast<const T>(slot.second);
  }
  /// Clears the cache. Call it when a table or model that cached results may refer to is removed.
  void forget_results() { kept_.clear(); }

 private:
  calculator::Engine engine_;
  std::vector<std::string> added_;
  std::map<std::type_index, std::pair<std::string, std::shared_ptr<const void>>> kept_;
};

/// A key for `kept` that stands for a request's table and recipe.
std::string recipe_key(const text::JsonCursor& request);

/// Throws Error `unknown_finding` if the choices name one that no model of the session has.
void require_known_findings(Session& session, const cohort::Cohort& cohort);

/// The models that a request's recipe names; the usual ones if it names no predictor at all.
ChosenModels chosen_models(Session& session, const text::JsonCursor& request);

/// The built-in models, then the added ones.
std::vector<const scoring::Model*> all_models(Session& session);

}  // namespace gynrisk::workbench
