#pragma once

#include "stats/fitting/design.hpp"

namespace gynrisk::stats {

/// The lower triangle of X' diag(weights) X. Most of a fit's time is spent here.
Matrix cross_products(const Matrix& x, const Vector& weights);

}  // namespace gynrisk::stats
