#pragma once

#include <string>
#include <vector>

#include "scoring/model_writer.hpp"
#include "studies/definition/remarks.hpp"

namespace gynrisk::definition {

/// A definition's bands, with their advice and, for a score, the risk in each.
class Bands {
 public:
  Bands(const text::JsonCursor& definition, bool of_score, Remarks& remarks);

  [[nodiscard]] bool give_risk() const { return !risks_.empty(); }
  /// `measure` is the formula that the bands divide.
  void write(const std::string& measure, scoring::ModelParts& file) const;

 private:
  void read_band(const text::JsonCursor& item, bool of_score);
  void read_risks(const text::JsonCursor& definition, Remarks& remarks);
  void read_advice(const std::vector<text::JsonCursor>& items, Remarks& remarks);

  std::vector<scoring::WrittenBand> bands_;
  /// Each has one for every band, or none. A risk is a formula.
  std::vector<text::Json> advice_;
  std::vector<std::string> risks_;
};

}  // namespace gynrisk::definition
