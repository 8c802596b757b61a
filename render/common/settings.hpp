// How much work goes into a frame.
#pragma once

#include "render/common/devices.hpp"
#include "render/common/picture.hpp"

namespace berm::render {

struct Settings {
    int level = 2;            // of detail: 0 light, 1 medium, 2 full, 3 ultra. It is kLevel in the shaders
    bool rich = true;         // the level is above 0
    int cascades = 3;         // of shadows, up to 4
    int shadowSize = 2048;    // texels a side, of each
    bool occlusion = true;    // from the depth of what is on the screen
    int samples = 1;          // to a pixel, by multisampling
    double scale = 1;         // of the drawn image to the shown one
    double mostPixels = 2e7;  // the scale drops to keep the drawn image within this
    int longestSide = 16384;  // and its sides within this, which is the device's
    int insetsAtOnce = 8;     // that are redrawn in one frame. They take turns
    int finestLevel = 0;      // of the ground's patches

    // A patch is split when the eye is within this many of its widths.
    double groundDetail = 4, workedDetail = 14;

    PixelSize drawnSize(PixelSize shown) const;
};

enum class Destination { picture, window };

enum class DeviceClass { cpu, integrated, discrete };

Settings chooseSettings(Quality quality, Destination destination, DeviceClass device);

}  // namespace berm::render
