// Joins loose points into a surface.
#pragma once

#include "app/site/measured_points.hpp"

namespace berm {

// Sets the survey's TIN from points in site metres, and says what was assumed. Those with no height leave holes.
// Throws an InputError if they cover no area.
void triangulate(MeasuredPoints measured, const SurveyOptions& options, SurveyFile& survey, const OnProgress& progress);

}  // namespace berm
