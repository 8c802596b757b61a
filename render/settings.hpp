// How much work goes into a frame.
#pragma once

#include "render/devices.hpp"
#include "render/picture.hpp"

namespace berm::render {

struct Settings {
    bool rich = true;         // soft shadows, finer clods, and more layers of texture
    int shadowSize = 2048;    // texels a side
    int samples = 1;          // to a pixel, by multisampling
    double scale = 1;         // of the drawn image to the shown one
    double mostPixels = 2e7;  // the scale drops to keep the drawn image within this
    int finestLevel = 0;      // of the ground's patches

    double smallestCrumb = 5e-4;  // that is drawn on the ground, as its radius over its distance

    // A patch is split when the eye is within this many of its widths.
    double groundDetail = 4, workedDetail = 14;

    PixelSize drawnSize(PixelSize shown) const;
};

enum class Destination { picture, window };

Settings chooseSettings(Quality quality, Destination destination, bool deviceIsCpu);

}  // namespace berm::render
