#pragma once

#include <cstdint>

#include "radiomics/imaging/acquisition.hpp"
#include "radiomics/imaging/image.hpp"
#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

/// An invented case for the example study: an unenhanced CT of one cystic mass in fat, 96 x 96 x 7
/// voxels. A malignant mass tends to be larger, more lobulated and more solid, and its patient
/// older, with a higher CA-125 and more ascites. The two kinds overlap. No number here comes from
/// patients, so a model fitted to phantoms says nothing about them.
struct Phantom {
  Image image;
  /// Two simulated readers, who each stray a little from the true edge.
  Region first_reader;
  Region second_reader;
  Acquisition acquisition;
  bool malignant;
  /// In years, in U/mL, and from 0 (none) to 3 (large).
  int age;
  int ca125;
  int ascites;
};

/// Case `number` of a study; odd numbers are malignant. It depends on nothing but the arguments,
/// and is the same in every browser.
Phantom make_phantom(std::uint64_t seed, std::uint32_t number);

}  // namespace gynrisk::radiomics
