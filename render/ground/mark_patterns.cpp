#include "render/ground/mark_patterns.hpp"

#include <algorithm>
#include <cmath>

#include "render/plan/field.hpp"

namespace berm::render {
namespace {

constexpr int kLength = 256;  // texels along a row

// `u` counts pitches along a mark, and `v` runs across it from -1 to 1.
struct Spot {
    float u = 0, v = 0;
    float rough = 0, streak = 0;  // noise: even, and drawn out along the mark
};

struct Relief {
    float height = 0;  // m
    float cover = 0;
};

// 1 within `half` of 0, and 0 beyond that by `edge`.
float band(float x, float half, float edge) {
    return 1 - glm::smoothstep(half, half + edge, std::abs(x));
}

float fromWhole(float x) {
    return x - std::round(x);
}

// A pressed strip with `dent` in it, and squeezed soil along each side.
Relief tread(const Spot& spot, float dent) {
    const float side = std::abs(spot.v) + 0.07F * spot.rough, within = band(side, 0.93F, 0.08F);
    const float berm = band(side - 1.07F, 0.01F, 0.08F) * (0.007F + 0.014F * spot.rough);
    return {berm - within * (0.002F + dent) + 0.003F * spot.rough, band(side, 1.0F, 0.16F)};
}

Relief grouser(const Spot& spot) {
    const float u = fromWhole(spot.u + 0.06F * spot.rough);
    return tread(spot, 0.03F * band(u, 0.1F, 0.13F) - 0.006F * band(u - 0.33F, 0.03F, 0.12F));
}

Relief threeBars(const Spot& spot) {
    const float u = std::abs(fromWhole(spot.u + 0.04F * spot.rough));
    const float bars = band(u, 0.04F, 0.06F) + band(u - 0.22F, 0.04F, 0.06F);
    return tread(spot, 0.012F * std::min(bars, 1.0F) + 0.017F * band(u, 0.27F, 0.1F) - 0.005F);
}

Relief lugs(const Spot& spot) {
    const float u = fromWhole(spot.u + (spot.v > 0 ? 0 : 0.5F) + 0.55F * std::abs(spot.v) + 0.06F * spot.rough);
    return tread(spot, 0.026F * band(u, 0.18F, 0.12F) * (1 - band(spot.v, 0.02F, 0.1F)) - 0.003F);
}

Relief furrow(const Spot& spot) {
    const float v = std::abs(spot.v + 0.3F * spot.rough);
    return {0.02F * band(v - 0.7F, 0, 0.35F) - 0.07F * band(v, 0.1F, 0.4F) + 0.02F * spot.rough, band(v, 0.45F, 0.5F)};
}

Relief scrape(const Spot& spot, int teeth) {
    float groove = 0;
    if (teeth > 0) {
        // The outer teeth are flush with the bucket's sides.
        const float half = std::min(0.075F, 0.4F / static_cast<float>(teeth));
        const float spacing = teeth > 1 ? 2 * (1 - half) / static_cast<float>(teeth - 1) : 9;
        const float v = spot.v + 0.025F * spot.rough + (teeth > 1 ? 1 - half : 0);
        groove = band(spacing * fromWhole(v / spacing), 0.4F * half, 1.2F * half);
    }
    return {0.007F * spot.streak + 0.002F * spot.rough - 0.042F * groove,
            band(spot.v, 1.0F, 0.08F) * (0.8F + 0.2F * groove)};
}

Relief reliefOf(int pattern, int teeth, const Spot& spot) {
    switch (pattern) {
        case kGrouserPattern:
            return grouser(spot);
        case kThreeBarPattern:
            return threeBars(spot);
        case kLugPattern:
            return lugs(spot);
        case kSkidPattern:
            return tread(spot, 0.008F + 0.012F * spot.streak);
        case kFurrowPattern:
            return furrow(spot);
        default:
            return scrape(spot, teeth);
    }
}

void drawPattern(Texture& sheet, int pattern, int teeth, const Field& rough, const Field& streaks) {
    // The size of a texel on a common machine, m.
    const glm::vec2 texel = pattern >= kSmearPattern ? glm::vec2(0.008F, 0.012F) : glm::vec2(0.0035F, 0.006F);
    std::vector<Relief> reliefs;
    reliefs.reserve(static_cast<std::size_t>(kLength) * kPatternRows);
    for (int y = 0; y < kPatternRows; ++y) {
        for (int x = 0; x < kLength; ++x) {
            const float u = (static_cast<float>(x) + 0.5F) * kPatternRepeats / kLength;
            const float v = kPatternReach * ((2 * static_cast<float>(y) + 1) / kPatternRows - 1);
            reliefs.push_back(reliefOf(pattern, teeth, {u, v, rough(2 * x, 3 * y), streaks(2 * x, 4 * y)}));
        }
    }
    const auto at = [&](int x, int y) {
        return reliefs[std::clamp(y, 0, kPatternRows - 1) * kLength + (x + kLength) % kLength];
    };
    for (int y = 0; y < kPatternRows; ++y) {
        for (int x = 0; x < kLength; ++x) {
            const glm::vec2 rise(at(x + 1, y).height - at(x - 1, y).height, at(x, y + 1).height - at(x, y - 1).height);
            const float tone = std::max(0.2F, 0.54F + 9 * at(x, y).height);
            sheet.set(x, pattern * kPatternRows + y, {0.5F + rise / (8.0F * texel), tone, at(x, y).cover});
        }
    }
}

}  // namespace

int MarkPatterns::patternOf(const ToolShape& tool) {
    if (tool.shanks > 0) return kFurrowPattern;
    if (tool.teeth == 0) return kSmearPattern;
    const int row =
        kTeethPattern + static_cast<int>(std::find(teeth_.begin(), teeth_.end(), tool.teeth) - teeth_.begin());
    if (row >= kPatternCount) return kSmearPattern;
    if (row == kTeethPattern + static_cast<int>(teeth_.size())) teeth_.push_back(tool.teeth);
    return row;
}

std::shared_ptr<const Texture> MarkPatterns::sheet() const {
    auto sheet = std::make_shared<Texture>(PixelSize{kLength, kPatternCount * kPatternRows}, Texture::Sampling::tiled);
    Field rough, streaks;
    rough.addClouds(8, 64, 0.9F, 0.75F, 21);
    streaks.addNoise({2, 20}, 1, 22).addNoise({3, 64}, 0.9F, 23);
    for (int pattern = kGrouserPattern; pattern < kTeethPattern + static_cast<int>(teeth_.size()); ++pattern) {
        drawPattern(*sheet, pattern, pattern >= kTeethPattern ? teeth_[pattern - kTeethPattern] : 0, rough, streaks);
    }
    sheet->touchAll();
    return sheet;
}

}  // namespace berm::render
