#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/calculator/results.hpp"
#include "assessment/assessment.hpp"
#include "catalogue/files.hpp"
#include "scoring/library.hpp"
#include "scoring/model.hpp"
#include "text/json.hpp"

namespace gynrisk::calculator {

/// The built-in models and those that the user has added, behind requests and replies in JSON.
/// The typed API in wasm/ describes both.
class Engine {
 public:
  explicit Engine(catalogue::Files files = catalogue::all());
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// Never throws; see reply_with.
  std::string respond(std::string_view operation, std::string_view request);

  /// A built-in model is compiled, and its worked examples are run, when it is first asked for.
  /// Throws Error `unknown_model`.
  const scoring::Model& model(std::string_view id);
  /// Replaces an added model with the same id. A built-in id is refused unless the file is the
  /// built-in one, or an earlier version of it.
  const scoring::Model& add_model(std::string_view source);

  /// The question whose safeguards hold for a model: its own, or else the first that recognises one
  /// of the findings. Null if there is none.
  const assessment::Question* question_for(const scoring::Model& model,
                                           std::span<const std::string> findings);
  /// The model, under the question's exclusions.
  const scoring::Model& under(const assessment::Question* question, const scoring::Model& model);

  [[nodiscard]] const scoring::Library& library() const { return library_; }

 private:
  text::Json perform(std::string_view operation, std::string_view request);
  const assessment::Question& question(std::string_view id);
  /// Null if the models belong to different questions.
  const assessment::Question* shared_question(std::span<const std::string> models,
                                              std::span<const std::string> findings);
  void choose_panel(const text::JsonCursor& request, const assessment::Case& given);
  text::Json calculate(const text::JsonCursor& request, Detail detail);
  text::Json assess(const text::JsonCursor& request);

  catalogue::Files files_;
  scoring::Library library_;
  std::vector<std::unique_ptr<scoring::Model>> models_;
  /// Copies of models, compiled with the exclusions of a question other than their own.
  std::vector<std::unique_ptr<scoring::Model>> guests_;
  std::vector<std::unique_ptr<assessment::Question>> questions_;
  /// The panel that `assess` last used and its pathway, cached because compiling one is slow.
  assessment::Panel panel_;
  std::optional<assessment::Pathway> pathway_;
};

}  // namespace gynrisk::calculator
