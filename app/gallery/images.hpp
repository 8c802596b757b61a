// Scales, joins and encodes pictures.
#pragma once

#include <span>
#include <string>

#include "render/common/picture.hpp"

namespace berm {

Picture resized(const Picture& picture, PixelSize size);

// In rows of `across`, with the shape of the first, `width` pixels wide in all.
Picture joined(std::span<const Picture> pictures, int across, int width);

// The bytes of a file. The animation is a WebP that loops, and its frames are of one size.
std::string encodeJpeg(const Picture& picture);
std::string encodeAnimation(std::span<const Picture> frames, double frameRate);

}  // namespace berm
