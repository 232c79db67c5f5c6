#pragma once

#include <span>
#include <vector>

#include "findings/examination.hpp"
#include "scoring/scores.hpp"

namespace gynrisk::scoring {

/// One patient with some of her findings at other values. Only what lies between those findings and
/// the status, measure and band is worked out again. It keeps views of its arguments.
class Variation {
 public:
  /// `actual` is the model on the examination as it is.
  Variation(const Model& model, const findings::Examination& examination, const Scores& actual,
            expression::Inputs varied);

  /// The model on a block of rows. `recorded` is the examination's, but for the varied findings.
  struct Rows {
    Rows(const Variation& variation, std::span<const expression::Column> recorded,
         std::size_t rows);
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;

    findings::Resolved resolved;
    Scores scores;
  };

 private:
  const findings::Examination* examination_;
  const Scores* actual_;
  std::vector<Ref> in_catalogue_;
  std::vector<Ref> in_model_;
};

}  // namespace gynrisk::scoring
