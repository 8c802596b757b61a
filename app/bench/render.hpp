// The cost of a frame, drawn off-screen as the window would draw it, while the demo operator works.
#pragma once

#include <string>

#include "app/scenario/scenario.hpp"
#include "render/common/devices.hpp"
#include "render/common/frame_stats.hpp"
#include "render/common/picture.hpp"
#include "render/common/shot.hpp"

namespace berm {

struct RenderTrial {
    Shot shot;
    Quality quality = Quality::automatic;
    PixelSize size{960, 540};
    int threads = 1;  // of the physics, which is not timed
    int frames = 60;  // a tenth of a second apart
};

struct RenderResult {
    std::string device;
    Quality quality = Quality::automatic;  // as it was chosen
    double frame = 0, slowFrame = 0;  // from the snapshot to the finished picture: the mean, and the 95th centile, s
    FrameStats mean;
    std::size_t mostCalls = 0;
    std::size_t stillBytes = 0;  // of meshes and textures, sent when the last frame is drawn again
};

// Both throw NoVulkanDevice.
RenderResult runRender(const Scenario& scenario, const RenderTrial& trial);

// The median frame, s, with the demo's excavator in the middle of a level square of each side. The two take turns.
struct SiteSizeResult {
    static constexpr double kSmall = 100, kLarge = 4000;  // m
    double small = 0, large = 0;
};
SiteSizeResult runSiteSizes(const RenderTrial& trial);

std::string renderLines(const RenderTrial& trial, const RenderResult& result, const SiteSizeResult& sites);

}  // namespace berm
