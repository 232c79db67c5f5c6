#pragma once

#include <cstddef>
#include <vector>

namespace gynrisk::findings {

/// A set of findings, by their positions in a catalogue. They are visited in that order.
class FindingSet {
 public:
  void add(std::size_t finding);
  void add(const FindingSet& other);
  [[nodiscard]] bool contains(std::size_t finding) const;
  [[nodiscard]] bool meets(const FindingSet& other) const;

  [[nodiscard]] const std::size_t* begin() const { return members_.data(); }
  [[nodiscard]] const std::size_t* end() const { return members_.data() + members_.size(); }
  [[nodiscard]] bool empty() const { return members_.empty(); }
  bool operator==(const FindingSet&) const = default;

 private:
  std::vector<std::size_t> members_;
};

}  // namespace gynrisk::findings
