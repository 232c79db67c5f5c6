#pragma once

#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

/// How many slices between the first and the last that are drawn on are empty.
int skipped_slices(const Region& region);

/// Draws those slices, by blending the distance maps of the drawn slices on either side while the
/// centre moves from one's to the other's. Drawn slices stay as they are.
void fill_between_slices(Region& region);

}  // namespace gynrisk::radiomics
