#include "render/director/framing.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/camera.hpp"
#include "render/machines/tool_shapes.hpp"

#include "render/common/daylight.hpp"

namespace berm::render {
namespace {

constexpr double kLeastRadius = 1.5;  // m
constexpr double kBlockMargin = 1.2;  // m

struct Bounds {
    Vec3 low{kInfinity}, high{-kInfinity};

    void add(const Vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void addBox(const Pose& pose, const Vec3& corner, const Vec3& size) {
        for (int k = 0; k < 8; ++k) add(pose.toParent(corner + size * Vec3(glm::ivec3(k % 2, k / 2 % 2, k / 4))));
    }
    Framing framing(double bearing) const {
        return {(low + high) / 2.0, std::max(glm::distance(low, high) / 2, kLeastRadius), bearing};
    }
};

double clampedHeight(const Site& site, const glm::ivec2& sample) {
    return site.height(std::clamp(sample.x, 0, site.columns - 1), std::clamp(sample.y, 0, site.rows - 1));
}

// How much the starting ground rises along x and along y, from `reach` samples before a sample to as many after it.
Vec2 climbAt(const Site& site, const glm::ivec2& sample, int reach) {
    const glm::ivec2 east(reach, 0), north(0, reach);
    return {clampedHeight(site, sample + east) - clampedHeight(site, sample - east),
            clampedHeight(site, sample + north) - clampedHeight(site, sample - north)};
}

}  // namespace

std::optional<Framing> frameBodies(const Model& model, const Readings& readings, const GroundImage& ground) {
    Bounds bounds;
    for (std::size_t k = 0; k < std::min(model.rigs.size(), readings.tools.size()); ++k) {
        const double size = toolSize(model.rigs[k].tool);
        bounds.addBox({readings.tools[k].pose.position}, {-size, -size, 0}, {2 * size, 2 * size, size});
    }
    for (std::size_t k = 0; k < readings.beds.size(); ++k) {
        // Soil that is tipped out lands behind it.
        const Vec3& size = model.bed(k).size;
        bounds.addBox(readings.beds[k].pose, {-0.2 * size.x, -size.y / 2, 0}, size * Vec3(1.3, 1, 1));
    }
    for (std::size_t k = 0; k < readings.blocks.size(); ++k) {
        bounds.addBox(readings.blocks[k], -0.5 * model.blocks.at(k).size, model.blocks[k].size);
        // The ground that it started on stays in sight, since that is what gives way.
        const Vec2& start = model.blocks[k].at;
        bounds.addBox({{start, ground.startHeight(start)}}, {-kBlockMargin, -kBlockMargin, 0},
                      {2 * kBlockMargin, 2 * kBlockMargin, 0});
    }
    for (const auto& prop : readings.props) {
        // One that is buried shows only the ground over it.
        const Vec3& at = prop.pose.position;
        const Vec3 shown(at.x, at.y, std::max(at.z, ground.height(at)));
        bounds.addBox({shown}, Vec3(-kBlockMargin), Vec3(2 * kBlockMargin));
    }
    if (bounds.low.x > bounds.high.x) return std::nullopt;
    const Vec2 middle((bounds.low + bounds.high) / 2.0);
    bounds.add({middle, ground.startHeight(middle)});

    // A bed is seen from its rear quarter, where it opens.
    const bool bed = !model.beds.empty() && !model.beds[0].path.empty();
    return bounds.framing(bed ? model.beds[0].path[0].heading + radians(62) : radians(120));
}

std::optional<Framing> frameSteepest(const Site& site) {
    if (site.flat() || site.wide || site.photo) return std::nullopt;
    const int reach = std::max(1, static_cast<int>(std::lround(0.3 / site.cell)));
    const Vec2 middle = Vec2(site.columns - 1, site.rows - 1) / 2.0, sun(keyLightDirection({}));
    glm::ivec2 steepest(0);
    double best = 0;
    for (int j = 0; j < site.rows; j += reach) {
        for (int i = 0; i < site.columns; i += reach) {
            // Of faces that are about as steep, one that is sunlit and near the middle wins.
            const Vec2 climb = climbAt(site, {i, j}, reach);
            const double offCentre = glm::distance(Vec2(i, j), middle) / glm::length(middle);
            const double score = (glm::length(climb) - 0.05 * glm::dot(climb, sun)) * (1 - 0.05 * offCentre);
            if (score <= best) continue;
            best = score;
            steepest = {i, j};
        }
    }
    if (best == 0) return std::nullopt;

    // Seen aslant, a face shows its profile, and a trench's far wall is not hidden by its near one.
    const Vec2 climb = climbAt(site, steepest, reach);
    double low = kInfinity, high = -kInfinity;
    for (int k = -6; k <= 6; ++k) {
        const double height = clampedHeight(site, steepest + glm::ivec2(glm::normalize(climb) * (1.0 * k * reach)));
        low = std::min(low, height);
        high = std::max(high, height);
    }
    return Framing{{Vec2(steepest) * site.cell, (low + high) / 2},
                   std::max(1.5 * (high - low), 2 * kLeastRadius),
                   std::atan2(climb.y, climb.x) + radians(60)};
}

Framing frameMoved(const Framing& steepest, const GroundImage& ground) {
    const std::optional<SampleRange>& moved = ground.moved();
    if (!moved) return steepest;
    const Vec2 low = Vec2(moved->low) * ground.site().cell, high = Vec2(moved->high) * ground.site().cell;
    const Vec2 nearest = glm::clamp(Vec2(steepest.centre), low, high);
    const double reach = 1.2 * steepest.radius;
    Bounds bounds;
    for (const Vec2& corner : {glm::max(low, nearest - reach), glm::min(high, nearest + reach)}) {
        bounds.add({corner, ground.startHeight(corner)});
    }
    Framing framing = bounds.framing(steepest.bearing);
    if (glm::distance(nearest, Vec2(steepest.centre)) < steepest.radius) framing.centre.z = steepest.centre.z;
    framing.radius = std::max(framing.radius, steepest.radius);
    return framing;
}

}  // namespace berm::render
