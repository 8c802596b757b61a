// Models and snapshots built by hand, so that the renderer is tested apart from the physics.
#pragma once

#include <functional>

#include "physics/world/model.hpp"
#include "physics/world/snapshot.hpp"

#include "physics/machine/machine_model.hpp"

namespace berm::sets {

// A level square, with samples 0.1 m apart.
inline std::shared_ptr<Model> bareSite(double side = 24) {
    const int samples = static_cast<int>(side * 10) + 1;
    auto model = std::make_shared<Model>();
    model->soil.density = 1600;
    model->soil.cohesion = 5000;
    model->site = std::make_shared<const Site>(Site{samples, samples, 0.1});
    return model;
}

inline ToolShape bucket() {
    return {.width = 1.2,
            .profile = {{0, 0}, {0.7, 0}, {1.0, 0.15}, {1.15, 0.45}, {1.1, 0.8}, {0.6, 1.15}},
            .sides = true,
            .teeth = 5};
}

// A site with a machine that is one red box, 2 m a side and 2 m over the ground, with the eye just ahead of it.
inline std::shared_ptr<Model> siteWithMachine(double side = 24) {
    std::shared_ptr<Model> model = bareSite(side);
    const Shape box{.pose = {.position = {0, 0, 3}}, .size = Vec3(2), .colour = {0.9, 0.05, 0.05}};
    model->machines.push_back({std::make_shared<const MachineModel>(
        MachineModel{.parts = {{"body", {box}}}, .eye = {1.1, 0, 2.6}, .tools = {{bucket()}}})});
    return model;
}

// That machine, with its bucket held 6 m ahead.
inline Snapshot machineAt(const Vec3& position, double heading = 0, double swing = 0, std::int64_t steps = 1) {
    const Pose body{position, glm::angleAxis(heading + swing, Vec3(0, 0, 1))};
    return {.readings = {.steps = steps,
                         .tools = {{.pose = toolPose(body.toParent({6, 0, 0.6}), heading + swing + kPi, 0)}},
                         .machines = {{.position = position, .heading = heading, .swing = swing, .parts = {body}}}}};
}

// Ground of the given height, which is loose wherever it is above 0.
inline std::shared_ptr<const TileImage> tile(int x, int y, const std::function<double(const Vec2&)>& height) {
    auto image = std::make_shared<TileImage>(TileImage{.x = x, .y = y});
    for (int k = 0; k < kTileSize * kTileSize; ++k) {
        const glm::ivec2 sample(x * kTileSize + k % kTileSize, y * kTileSize + k / kTileSize);
        image->height[k] = static_cast<float>(height(0.1 * Vec2(sample)));
        image->loose[k] = std::max(image->height[k], 0.0F);
        image->compaction[k] = 1;
        image->looseColour[k] = {102, 80, 61};
    }
    return image;
}

// A square pit, 1 m deep and 1.6 m wide, in the middle of its tile.
inline std::shared_ptr<const TileImage> pit(int x, int y) {
    const Vec2 centre = (Vec2(x, y) + 0.5) * (0.1 * kTileSize);
    return tile(x, y, [&](const Vec2& p) {
        return std::max(std::abs(p.x - centre.x), std::abs(p.y - centre.y)) < 0.81 ? -1 : 0;
    });
}

inline std::shared_ptr<const BedImage> levelLoad(const BedShape& bed, float depth, std::array<std::uint8_t, 3> colour) {
    constexpr int kColumns = 20, kRows = 10, kCount = kColumns * kRows;
    const Vec2 spacing = Vec2(bed.size) / Vec2(kColumns - 1, kRows - 1);
    return std::make_shared<const BedImage>(BedImage{kColumns, kRows, Vec2(0, -bed.size.y / 2), spacing,
                                                     std::vector(kCount, depth), std::vector(kCount, colour)});
}

// A cube of touching particles 0.1 m across, `side` along each edge.
inline void addParticles(Snapshot& snapshot, const Vec3& centre, int side) {
    snapshot.particleOrigin = centre - 0.05 * (side - 1);
    for (int k = 0; k < side * side * side; ++k) {
        const glm::vec3 at = 0.1F * glm::vec3(glm::ivec3(k % side, k / side % side, k / side / side));
        snapshot.particles.push_back({{at.x, at.y, at.z}, 0.05F, {}, static_cast<std::uint32_t>(k)});
    }
}

}  // namespace berm::sets
