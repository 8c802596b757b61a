#include "physics/world/world.hpp"

#include <utility>

#include "physics/world/step.hpp"

namespace berm {
namespace {

std::shared_ptr<const TileImage> imageOf(const Tile& tile) {
    auto image = std::make_shared<TileImage>();
    image->x = tile.x;
    image->y = tile.y;
    for (int k = 0; k < kTileArea; ++k) {
        const Levels& levels = tile.columns[k].now;
        image->height[k] = static_cast<float>(levels.surface);
        image->loose[k] = static_cast<float>(levels.surface - levels.bank);
    }
    return image;
}

}  // namespace

struct World::Inside {
    Inside(std::shared_ptr<const Model> loaded, int threads)
        : model(std::move(loaded)), state(*model), workers(threads) {
        readings.tools.resize(model->toolCount());
        readings.machines.resize(model->machines.size());
        read();
    }

    void read() {
        readings.steps = state.steps;
        readings.particles = state.soil.loose().particles.size();
        readings.moved = kilograms(state.soil.terrain().loosened());
        for (const Tool& tool : state.soil.tools()) {
            const Body& body = state.bodies[tool.body];
            const Pose pose = body.pose * tool.inBody;
            readings.tools[tool.number] = {pose, body.velocityAt(pose.position), tool.force, tool.load};
        }
        for (std::size_t k = 0; k < state.machines.size(); ++k) {
            readMachine(*model->machines[k].model, state.machines[k], state.bodies, readings.machines[k]);
        }
    }

    std::shared_ptr<const Model> model;
    State state;
    Workers workers;
    Readings readings;
};

World::World(std::shared_ptr<const Model> model, int threads)
    : inside_(std::make_unique<Inside>(std::move(model), threads)) {}

World::~World() = default;

void World::step(const Controls& controls) {
    Profile& profile = inside_->readings.profile = {};
    berm::step(*inside_->model, controls, inside_->state, inside_->workers, profile);
    profile.time(Stage::machines, [&] { inside_->read(); });
}

const Model& World::model() const {
    return *inside_->model;
}

const Readings& World::readings() const {
    return inside_->readings;
}

double World::sampleHeight(int i, int j) const {
    return inside_->state.soil.terrain().height({i, j});
}

double World::groundHeight(const Vec2& point) const {
    return inside_->state.soil.terrain().surface(point).height;
}

Snapshot World::takeSnapshot() {
    State& state = inside_->state;
    const Particles& particles = state.soil.loose().particles;
    Snapshot snapshot{.readings = inside_->readings, .particleOrigin = particles.origin};
    snapshot.particles.reserve(particles.size());
    for (std::size_t k = 0; k < particles.size(); ++k) {
        snapshot.particles.push_back({{particles.x[k], particles.y[k], particles.z[k]},
                                      particles.radius[k],
                                      {particles.vx[k], particles.vy[k], particles.vz[k]},
                                      particles.id[k]});
    }
    for (const Tool& tool : state.soil.tools()) viewZone(tool, state.bodies, state.solver, snapshot.zones);
    for (const Tile& tile : state.soil.terrain().tiles()) {
        if (tile.changed) snapshot.tiles.push_back(imageOf(tile));
    }
    state.soil.forgetTerrainChanges();
    return snapshot;
}

double World::massError() const {
    return kilograms(inside_->state.soil.massError());
}

std::uint64_t World::stateHash() const {
    return inside_->state.hash();
}

}  // namespace berm
