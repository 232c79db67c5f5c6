#include "findings/finding_set.hpp"

#include <algorithm>

namespace gynrisk::findings {

void FindingSet::add(std::size_t finding) {
  if (empty()) members_.reserve(16);
  const auto place = std::ranges::lower_bound(members_, finding);
  if (place == members_.end() || *place != finding) members_.insert(place, finding);
}

void FindingSet::add(const FindingSet& other) {
  for (const auto finding : other) add(finding);
}

bool FindingSet::contains(std::size_t finding) const {
  return std::ranges::binary_search(members_, finding);
}

bool FindingSet::meets(const FindingSet& other) const {
  return std::ranges::any_of(other, [&](std::size_t finding) { return contains(finding); });
}

}  // namespace gynrisk::findings
