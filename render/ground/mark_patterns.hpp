// The shapes that tracks, tyres and tools leave in the ground.
#pragma once

#include <memory>
#include <vector>

#include "physics/collision/tool_shape.hpp"
#include "render/plan/texture.hpp"

namespace berm::render {

// Rows of the sheet. Those from `kTeethPattern` on are for buckets, one for each number of teeth.
enum Pattern : int {
    kNoPattern,
    kGrouserPattern,   // one tall bar to a shoe
    kThreeBarPattern,  // three low ones
    kLugPattern,       // a tyre's chevron
    kSkidPattern,      // of a track or tyre that spins
    kFurrowPattern,    // of a ripper's shank
    kSmearPattern,     // of a plain edge
    kTeethPattern,
    kPatternCount = 16,
};

inline constexpr int kPatternRepeats = 4;      // pitches along a row
inline constexpr int kPatternRows = 128;       // texels across each pattern
inline constexpr float kPatternReach = 1.25F;  // to each side, in half widths of what made the mark

class MarkPatterns {
public:
    // Add every tool before asking for the sheet.
    int patternOf(const ToolShape& tool);

    // Red and green are the slope along and across the mark, blue is its tone (0.5 is the soil's own), and alpha is how
    // far it takes the place of the ground's own surface.
    std::shared_ptr<const Texture> sheet() const;

private:
    std::vector<int> teeth_;
};

}  // namespace berm::render
