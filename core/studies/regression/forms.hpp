#pragma once

#include "studies/regression/sample.hpp"

namespace gynrisk::regression_study {

/// The recommended form of each measurement for which none was asked. It looks at the predictors
/// and at the number of events, but never at how they go together, so resampling need not repeat
/// it.
///
/// One with ten values or more is logged if it is skewed; if it has a 0, after adding the power of
/// ten at or below its least other value. The logged ones then become splines of 3 knots, if that
/// leaves 10 patients of the rarer outcome for each parameter, and likewise the rest. Every
/// spline's knots are fixed here, from the recorded values.
void choose_forms(Sample& sample);

}  // namespace gynrisk::regression_study
