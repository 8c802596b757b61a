// Reads an orthophoto: a GeoTIFF, or a JPEG or PNG with a world file.
#pragma once

#include "app/site/survey_file.hpp"
#include "physics/terrain/orthophoto.hpp"

namespace berm {

// The part that lies over `box`, north up in the ground's site metres, and `most` pixels a side or fewer. It reads no
// more than it needs. A picture that says nothing of its place is stretched over `unplaced`. What was assumed is added
// to `notes`. Throws an InputError, also for one that lies off the box.
PhotoLayer readPhoto(const std::filesystem::path& file, const Georeference& ground, const SiteBox& box, int most,
                     const SiteBox& unplaced, std::vector<std::string>& notes);

// Whether it is a picture in colour or 8-bit grey, and so no height grid. It throws nothing.
bool looksLikePhoto(const std::filesystem::path& file);

}  // namespace berm
