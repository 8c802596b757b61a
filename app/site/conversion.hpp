// Writes a survey's surface in another format.
#pragma once

#include "app/site/landform.hpp"

namespace berm {

// In the format that the extension names, and in the coordinates that the surface answers in. With no `cell`, a grid
// keeps its samples, and a TIN that stays one keeps those of its faces that touch the crop. Throws an InputError.
void convertSurface(const Landform& surface, const std::optional<SiteBox>& crop, std::optional<double> cell,
                    const std::filesystem::path& file, const OnProgress& progress = {});

}  // namespace berm
