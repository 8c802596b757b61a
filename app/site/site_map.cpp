#include "app/site/site_map.hpp"

#include <algorithm>
#include <cmath>

#include "app/site/survey_text.hpp"

namespace berm {
namespace {

// sRGB, 0 to 255. Red and blue stay apart for those who confuse red and green.
constexpr Vec3 kOnGrade{246, 246, 240};
constexpr std::array<Vec3, 4> kCut{kOnGrade, {248, 188, 150}, {222, 98, 72}, {150, 22, 36}};
constexpr std::array<Vec3, 4> kFill{kOnGrade, {170, 208, 230}, {72, 144, 198}, {22, 66, 134}};
constexpr std::array<Vec3, 4> kLand{{{128, 158, 118}, {188, 196, 142}, {212, 190, 148}, {236, 226, 210}}};
constexpr Vec3 kOffDesign{198, 196, 188}, kGap{250, 250, 250}, kHatch{170, 170, 176}, kEdge{60, 60, 64};

Vec3 along(const std::array<Vec3, 4>& ramp, double share) {
    const double place = 3 * std::clamp(share, 0.0, 1.0);
    const auto stop = std::min(static_cast<std::size_t>(place), std::size_t{2});
    return glm::mix(ramp.at(stop), ramp.at(stop + 1), place - static_cast<double>(stop));
}

Vec3 depthColour(double share) {
    return along(share > 0 ? kCut : kFill, std::abs(share));
}

std::array<std::uint8_t, 3> bytesOf(const Vec3& colour) {
    const glm::ivec3 whole(glm::clamp(colour, 0.0, 255.0) + 0.5);
    return {static_cast<std::uint8_t>(whole.r), static_cast<std::uint8_t>(whole.g), static_cast<std::uint8_t>(whole.b)};
}

// The value below which this share of them lie, so that a wild height does not wash the colours out.
double quantile(std::vector<double>& values, double share) {
    if (values.empty()) return 0;
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

template <class Value>
std::vector<double> someOf(std::size_t count, const Value& value) {
    std::vector<double> some;
    for (std::size_t k = 0; k < count; k += count / 400'000 * 2 + 1) {
        if (const double one = value(k); !std::isnan(one)) some.push_back(one);
    }
    return some;
}

double roundedUp(double depth) {
    const double decade = std::pow(10.0, std::floor(std::log10(depth)));
    for (const double step : {1, 2, 3, 4, 5, 6, 8}) {
        if (depth <= 1.001 * step * decade) return step * decade;
    }
    return 10 * decade;
}

// About 1 on level ground, with the light from the north-west.
double shade(const HeightGrid& ground, int i, int j) {
    const auto near = [&](int column, int row) {
        const double height = ground.at(std::clamp(column, 0, ground.columns - 1), std::clamp(row, 0, ground.rows - 1));
        return std::isnan(height) ? ground.at(i, j) : height;
    };
    const Vec2 gradient =
        Vec2(near(i + 1, j) - near(i - 1, j), near(i, j + 1) - near(i, j - 1)) / (2.0 * ground.spacing);
    return 1 + 0.3 * std::tanh(2 * (gradient.x - gradient.y));
}

bool atEdge(const HeightGrid& design, int i, int j) {
    return (i > 0 && std::isnan(design.at(i - 1, j))) || (j > 0 && std::isnan(design.at(i, j - 1))) ||
           (i + 1 < design.columns && std::isnan(design.at(i + 1, j))) ||
           (j + 1 < design.rows && std::isnan(design.at(i, j + 1)));
}

}  // namespace

std::array<std::uint8_t, 3> cutFillColour(double share) {
    return bytesOf(depthColour(share));
}

SiteMap drawSiteMap(const Landform& ground, const Landform* design, const SiteBox& box, int longestSide,
                    const OnProgress& progress) {
    const glm::ivec2 size(glm::max(box.size() * (longestSide / std::max(box.size().x, box.size().y)) + 0.5, Vec2(1)));
    const Vec2 pixel = box.size() / Vec2(size);
    const Lattice pixels{size.x, size.y, box.low + pixel / 2.0, pixel};
    const HeightGrid start = ground.sample(pixels, design != nullptr ? progressBetween(progress, 0, 0.5) : progress);
    const HeightGrid aim = design != nullptr ? design->sample(pixels, progressBetween(progress, 0.5, 1)) : HeightGrid();

    SiteMap map{.width = size.x, .height = size.y, .box = box};
    std::vector<double> heights = someOf(pixels.count(), [&](std::size_t k) { return start.heights[k]; });
    map.lowest = quantile(heights, 0.002);
    map.highest = std::max(quantile(heights, 0.998), map.lowest + 0.01);
    std::vector<double> depths =
        someOf(aim.heights.size(), [&](std::size_t k) { return std::abs(start.heights[k] - aim.heights[k]); });
    if (design != nullptr) map.range = roundedUp(std::max(quantile(depths, 0.99), 0.05));

    const auto colourAt = [&](int i, int j) {
        const double height = start.at(i, j), wanted = design != nullptr ? aim.at(i, j) : std::nan("");
        if (!std::isnan(wanted) && atEdge(aim, i, j)) return kEdge;
        if (std::isnan(height)) return (i + j) % 8 == 0 ? kHatch : kGap;
        const double light = shade(start, i, j);
        if (design == nullptr) return light * along(kLand, (height - map.lowest) / (map.highest - map.lowest));
        if (std::isnan(wanted)) return light * kOffDesign;
        return (0.75 + 0.25 * light) * depthColour((height - wanted) / map.range);
    };
    map.rgb.reserve(3 * pixels.count());
    for (int j = size.y - 1; j >= 0; --j) {
        for (int i = 0; i < size.x; ++i) {
            for (const std::uint8_t byte : bytesOf(colourAt(i, j))) map.rgb.push_back(byte);
        }
    }
    return map;
}

std::array<std::uint8_t, 3> offDesignColour() {
    return bytesOf(kOffDesign);
}

std::array<std::uint8_t, 3> landColour(double share) {
    return bytesOf(along(kLand, share));
}

}  // namespace berm
