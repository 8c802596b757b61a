#include "app/guidance/section.hpp"

#include <cmath>

namespace berm {

Vec2 designEdge(const Model& model, Vec2 on, Vec2 off) {
    constexpr int kHalvings = 6;
    for (int k = 0; k < kHalvings; ++k) {
        const Vec2 middle = (on + off) / 2.0;
        (designHeight(model.worksite.design, *model.site, middle) ? on : off) = middle;
    }
    return on;
}

std::vector<SectionPoint> cutSection(const Model& model, const LiveGround& ground, const Vec2& origin, const Vec2& way,
                                     double from, double to) {
    constexpr int kSpans = 70;
    const Site& site = *model.site;
    const auto pointAt = [&](const Vec2& at) {
        return SectionPoint{glm::dot(at - origin, way), ground.height(at), startingHeight(site, at),
                            designHeight(model.worksite.design, site, at), inGap(site, at)};
    };
    std::vector<SectionPoint> points;
    for (int k = 0; k <= kSpans; ++k) {
        const Vec2 at = origin + way * std::lerp(from, to, static_cast<double>(k) / kSpans);
        if (!onSite(site, at)) continue;
        const SectionPoint point = pointAt(at);
        if (!points.empty() && points.back().design.has_value() != point.design.has_value()) {
            const Vec2 before = origin + way * points.back().along;
            points.push_back(pointAt(point.design ? designEdge(model, at, before) : designEdge(model, before, at)));
        }
        points.push_back(point);
    }
    return points;
}

}  // namespace berm
