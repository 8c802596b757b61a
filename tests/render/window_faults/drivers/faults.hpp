// What the fickle and the blind driver are to do wrong, and what they have seen. The drivers lie beneath the validation
// layer, so it judges the renderer by the same answers that the renderer gets.
#pragma once

#include <map>
#include <string>

namespace berm {

struct Faults {
    // Of the fickle driver. A swapchain that has gone out of date or suboptimal stays so, as a real one does.
    int outOfDateAcquires = 0, outOfDatePresents = 0, outOfDateCreations = 0;  // so many more times
    int suboptimalSwapchains = 0;                                              // this one and those after it
    bool suboptimalOnPresent = false;                                          // rather than on acquiring
    bool lost = false, lostOnPresent = false;                                  // until there is a new surface
    bool hidden = false;                                                       // no image is ever free
    bool minimised = false;                                                    // the surface is 0 x 0, as on Windows
    bool sizeless = false;   // the surface has the size of its swapchain, as on Wayland
    bool odd = false;        // the surface is turned, is never opaque, and has just two images
    bool dirty = false;      // new memory holds rubbish, as a graphics card's does
    bool slowImage = false;  // an image is named at once, but the display does not let go of it
    static constexpr unsigned kLargestSizeless = 300;

    // How the blind driver, which passes for a discrete GPU, shows that it cannot present.
    enum class Blindness { none, saysNo, fails, noSwapchains, noFormats };
    Blindness blindness = Blindness::none;

    int swapchainsMade = 0, surfacesMade = 0, presented = 0;
    bool upright = false;               // the newest swapchain was made to be drawn in unturned
    std::map<std::string, long> alive;  // objects of each kind, and bytes of memory
};

[[gnu::visibility("default")]] Faults& faults();

}  // namespace berm
