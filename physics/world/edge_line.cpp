#include "physics/world/edge_line.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr int kMiddle = kEachSideOfEdge;

// Of a string that is stretched over the points.
double tautAt(const UnderEdge& heights, int place) {
    double highest = heights[place];
    for (int right = 0; right < place; ++right) {
        for (int left = place + 1; left < std::ssize(heights); ++left) {
            if (std::isinf(heights[right]) || std::isinf(heights[left])) continue;
            const double share = static_cast<double>(place - right) / (left - right);
            highest = std::max(highest, heights[right] + share * (heights[left] - heights[right]));
        }
    }
    return highest;
}

}  // namespace

std::optional<EdgeLine> lineOver(const UnderEdge& heights) {
    if (std::isinf(heights[kMiddle])) return std::nullopt;
    const int right = std::isinf(tautAt(heights, kMiddle - 1)) ? kMiddle : kMiddle - 1;
    const int left = std::isinf(tautAt(heights, kMiddle + 1)) ? kMiddle : kMiddle + 1;
    const double step = (tautAt(heights, left) - tautAt(heights, right)) / std::max(left - right, 1);
    EdgeLine line{heights[kMiddle], step * kEachSideOfEdge};
    for (int k = 0; k < std::ssize(heights); ++k)
        line.height = std::max(line.height, heights[k] - (k - kMiddle) * step);
    return line;
}

std::optional<EdgeLine> lineOnDesign(const Design& design, const Site& site, const Vec2& middle, const Vec2& half) {
    UnderEdge heights{};
    for (int k = 0; k < std::ssize(heights); ++k) {
        const Vec2 point = middle + half * (static_cast<double>(k - kMiddle) / kEachSideOfEdge);
        heights[k] = designHeight(design, site, point).value_or(-kInfinity);
    }
    return lineOver(heights);
}

}  // namespace berm
