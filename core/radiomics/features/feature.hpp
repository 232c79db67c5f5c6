#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace gynrisk::radiomics {

/// Why a feature has no value for a region.
enum class Undefined {
  no_neighbours,
  no_variation,
  zero_denominator,
  too_few_voxels,
  too_many_voxels,
  crowded_top
};

/// The enumerator's name, which is stable, and a sentence for people.
struct Reason {
  std::string_view code;
  std::string_view message;
};

constexpr Reason reason(Undefined undefined) {
  switch (undefined) {
    case Undefined::no_neighbours:
      return {"no_neighbours", "No two voxels of the region lie at this distance and direction."};
    case Undefined::no_variation:
      return {"no_variation", "The voxels that it compares all have the same intensity or level."};
    case Undefined::zero_denominator:
      return {"zero_denominator", "Its formula divides by zero for this region."};
    case Undefined::too_few_voxels:
      return {"too_few_voxels", "No voxel lies between the 10th and the 90th percentile."};
    case Undefined::too_many_voxels:
      return {"too_many_voxels",
              "The region spans too many voxels for it. Resample to a coarser grid."};
    case Undefined::crowded_top:
      return {"crowded_top", "More than that share of the voxels is at the highest intensity."};
  }
  return {};
}

template <class Result>
using Maybe = std::expected<Result, Undefined>;

/// A finite number, or the reason that there is none.
using Value = Maybe<double>;

struct Feature {
  std::string name;
  Value value;
};

using Features = std::vector<Feature>;

inline Value ratio(double numerator, double denominator,
                   Undefined otherwise = Undefined::zero_denominator) {
  if (denominator == 0) return std::unexpected(otherwise);
  return numerator / denominator;
}

/// What a feature set calls one member of a family of features.
template <class Family>
struct Named {
  const char* name;
  Value Family::* member;

  [[nodiscard]] Value of(const Maybe<Family>& family) const {
    return family ? (*family).*member : std::unexpected(family.error());
  }
};

/// Adds the named members of a family.
void add_features(Features& features, const auto& names, const auto& family,
                  const std::string& prefix = "", const char* suffix = "") {
  for (const auto& named : names)
    features.push_back({prefix + named.name + suffix, named.of(family)});
}

}  // namespace gynrisk::radiomics
