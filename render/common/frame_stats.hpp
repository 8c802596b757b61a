// What a frame cost.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace berm {

enum class Pass { upload, shadows, insets, depth, occlusion, scene, output };

inline constexpr std::array<std::string_view, 7> kPassNames{"upload",    "shadows", "insets", "depth",
                                                            "occlusion", "scene",   "output"};

struct PassStats {
    double time = 0;  // on the device, s. It is 0 unless RenderOptions::timed
    std::size_t triangles = 0;
    std::size_t calls = 0;   // draw commands that were recorded
    std::size_t meshes = 0;  // that those drew, each perhaps many times over
};

struct FrameStats {
    std::array<PassStats, kPassNames.size()> passes{};
    double planning = 0, recording = 0;           // on the host, s. Only Photographer::rehearse() gives them
    std::size_t meshBytes = 0, textureBytes = 0;  // sent to the device because they were new or had changed
    std::size_t instanceBytes = 0;                // the places of things, which are sent for every frame

    PassStats& operator[](Pass pass) { return passes.at(static_cast<std::size_t>(pass)); }
    const PassStats& operator[](Pass pass) const { return passes.at(static_cast<std::size_t>(pass)); }

    PassStats total() const {
        PassStats sum;
        for (const PassStats& pass : passes) {
            sum = {sum.time + pass.time, sum.triangles + pass.triangles, sum.calls + pass.calls,
                   sum.meshes + pass.meshes};
        }
        return sum;
    }
};

}  // namespace berm
