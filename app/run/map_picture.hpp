// A site's map as a sheet to print or send, with its key, scale and coordinates.
#pragma once

#include "app/site/landform.hpp"

namespace berm {

// Of cut and fill if there is a design, which is lined up with the ground, and otherwise of heights. `longestSide` is
// the map's, in pixels. The PNG appears whole or not at all.
void saveMapPicture(const Landform& ground, const Landform* design, const std::optional<SiteBox>& crop, int longestSide,
                    const std::filesystem::path& file, const OnProgress& progress = {});

}  // namespace berm
