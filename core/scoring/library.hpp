#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "findings/catalogue.hpp"
#include "text/document.hpp"

namespace gynrisk::scoring {

/// What a model file may refer to without containing it.
struct Library {
  std::shared_ptr<const findings::Catalogue> catalogue;
  /// A built-in model's file; empty if there is none with that id.
  std::function<std::string_view(std::string_view id)> model_source;
  std::vector<std::shared_ptr<const text::Document>> questions;

  /// A question's file; null if there is none with that id.
  [[nodiscard]] const text::Document* question(std::string_view id) const {
    for (const auto& file : questions) {
      if (file->root()["id"].text() == id) return file.get();
    }
    return nullptr;
  }
};

}  // namespace gynrisk::scoring
