#include "physics/world/world.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "physics/soil/soil_values.hpp"
#include "physics/world/checkpoint.hpp"
#include "physics/world/finite.hpp"
#include "physics/world/grain_plan.hpp"
#include "physics/world/grain_step.hpp"
#include "physics/world/grain_view.hpp"
#include "physics/world/step.hpp"

namespace berm {
namespace {

// What is costly to work out is taken from the tile's last image, if it has one, wherever the ground has not moved.
std::shared_ptr<const TileImage> imageOf(const Tile& tile, const Terrain& terrain, const TileImage* last) {
    auto image = last != nullptr ? std::make_shared<TileImage>(*last) : std::make_shared<TileImage>();
    image->x = tile.x;
    image->y = tile.y;
    const auto byte = [](double value) { return static_cast<std::uint8_t>(255 * std::clamp(value, 0.0, 1.0)); };
    for (int k = 0; k < kTileArea; ++k) {
        const Levels& levels = tile.columns[k].now;
        const auto height = static_cast<float>(levels.surface),
                   loose = static_cast<float>(levels.surface - levels.bank);
        image->crack[k] = byte(tile.columns[k].crack);
        if (last != nullptr && image->height[k] == height && image->loose[k] == loose) continue;
        image->height[k] = height;
        image->loose[k] = loose;
        const Cell cell = cellInTile(tile, k);
        if (!terrain.contains(cell)) continue;
        image->sunk[k] = static_cast<float>(terrain.site().height(cell.i, cell.j) - levels.datum);
        const Vec3 colour = tile.columns[k].stacked > 0 ? terrain.strata().colour(terrain.topSoil(cell)) : Vec3(0);
        image->looseColour[k] = {byte(colour.r), byte(colour.g), byte(colour.b)};
        image->compaction[k] = static_cast<float>(terrain.topCompaction(cell));
    }
    return image;
}

}  // namespace

struct World::Checkpoint {
    Checkpoint(std::shared_ptr<const Model> loaded, State now, Readings read, std::vector<std::uint64_t> counted)
        : model(std::move(loaded)), state(std::move(now)), readings(std::move(read)), editions(std::move(counted)) {}

    std::shared_ptr<const Model> model;
    State state;
    Readings readings;
    std::vector<std::uint64_t> editions;
};

struct World::Inside {
    Inside(const Checkpoint& from, int threads)
        : model(from.model), state(from.state), workers(threads), readings(from.readings), editions(from.editions) {}

    Inside(std::shared_ptr<const Model> loaded, int threads)
        : model(std::move(loaded)), state(*model), workers(threads) {
        readings.tools.resize(model->toolCount());
        readings.machines.resize(model->machines.size());
        readings.beds.resize(model->bedCount());
        readings.blocks.resize(model->blocks.size());
        readings.props.resize(model->props.size());
        readings.slings.resize(model->machines.size());
        if (state.grains && !model->grains->laidLater) state.grains->lay(workers);
        read({});
    }

    void read(const Controls& controls) {
        readings.steps = state.steps;
        readings.particles = state.soil.loose().particles.size();
        readings.particleDiameter = state.soil.loose().sizes.diameter();
        readings.moved = kilograms(state.soil.terrain().loosened());
        for (const Tool& tool : state.soil.tools()) {
            const Body& body = state.bodies[tool.body];
            const Pose pose = body.pose * tool.inBody;
            readings.tools[tool.number] = {pose, body.velocityAt(pose.position), tool.force, tool.load};
        }
        for (int k = 0; k < std::ssize(readings.beds); ++k) readings.beds[k] = state.soil.beds().read(k, state.bodies);
        for (int k = 0; k < std::ssize(readings.blocks); ++k) readings.blocks[k] = state.blocks.pose(k, state.bodies);
        for (std::size_t k = 0; k < state.machines.size(); ++k) {
            readMachine(*model->machines[k].model, state.machines[k], state.bodies, readings.machines[k]);
            readings.machines[k].levers = k < controls.machines.size() ? controls.machines[k] : Levers{};
            readings.machines[k].switches = switchesOf(*model, controls, k);
            readings.slings[k] = state.slings[k].read(state.things, state.bodies);
        }
        for (int k = 0; k < std::ssize(readings.props); ++k) readings.props[k] = state.props.read(k, state.bodies);
        if (state.grains) readGrains(*model, state, readings);
        readings.worksite = state.worksite.reading();
        readings.strikes.clear();
        for (const Strike& strike : state.collider.strikes()) {
            readings.strikes.push_back(
                {state.things[strike.a], state.things[strike.b], strike.point, strike.force, strike.speed});
        }
    }

    // Moves the terrain's one mark of change to where any number of watchers can read it.
    void countEditions() {
        const std::vector<Tile>& tiles = state.soil.terrain().tiles();
        editions.resize(tiles.size());
        for (std::size_t k = 0; k < tiles.size(); ++k) editions[k] += tiles[k].changed ? 1 : 0;
        state.soil.forgetTerrainChanges();
    }

    // All watchers share one for each edition.
    const std::shared_ptr<const TileImage>& imageOfTile(std::size_t k) {
        images.resize(editions.size());
        auto& [edition, image] = images[k];
        const Terrain& terrain = state.soil.terrain();
        if (std::exchange(edition, editions[k]) != editions[k])
            image = imageOf(terrain.tiles()[k], terrain, image.get());
        return image;
    }

    std::shared_ptr<const Model> model;
    State state;
    Workers workers;
    Readings readings;
    std::vector<std::uint64_t> editions;  // of each tile; 0 while it is as the site has it
    std::vector<std::pair<std::uint64_t, std::shared_ptr<const TileImage>>> images;
    TilesSeen drawn;  // by takeSnapshot()
};

World::World(std::shared_ptr<const Model> model, int threads)
    : inside_(std::make_unique<Inside>(std::move(model), threads)) {}

World::World(const Checkpoint& from, int threads) : inside_(std::make_unique<Inside>(from, threads)) {}

World::~World() = default;

std::shared_ptr<const World::Checkpoint> World::checkpoint() const {
    return std::make_shared<const Checkpoint>(inside_->model, inside_->state, inside_->readings, inside_->editions);
}

std::size_t bytesHeld(const World::Checkpoint& checkpoint) {
    // The solvers' working memory is reckoned from the number of particles.
    constexpr std::size_t kFixed = std::size_t{1} << 20U, kForEachParticle = 1500;
    std::size_t bytes = kFixed + kForEachParticle * checkpoint.readings.particles;
    for (const Tile& tile : checkpoint.state.soil.terrain().tiles()) {
        bytes += tile.columns.size() * sizeof(Column);
        for (const LooseLayer& layer : tile.loose)
            bytes += layer.thickness.size() * sizeof(double) + layer.mass.size() * sizeof(Mass);
        for (const std::vector<float>& layer : tile.bank) bytes += layer.size() * sizeof(float);
    }
    return bytes;
}

void World::step(const Controls& controls) {
    Profile& profile = inside_->readings.profile = {};
    const auto advance = inside_->state.grains ? stepOnGrains : berm::step;
    checkControls(controls, inside_->state);
    advance(*inside_->model, controls, inside_->state, inside_->workers, profile);
    profile.time(Stage::machines, [&] {
        checkBodies(*inside_->model, inside_->state);
        checkLooseSoil(inside_->state);
        inside_->read(controls);
        checkReadings(inside_->readings);
    });
}

const Model& World::model() const {
    return *inside_->model;
}

const Readings& World::readings() const {
    return inside_->readings;
}

double World::sampleHeight(int i, int j) const {
    if (grainGround() != nullptr) return groundHeight(Vec2(i, j) * model().site->cell);
    return inside_->state.soil.terrain().height({i, j});
}

double World::groundHeight(const Vec2& point) const {
    if (const GrainGround* grains = grainGround()) return grains->surface().height(point);
    return inside_->state.soil.terrain().surface(point).height;
}

CellReport World::describeCell(int i, int j) const {
    CellReport report = berm::describeCell(inside_->state.soil.terrain(), i, j, glm::length(model().gravity));
    if (grainGround() != nullptr) {
        report.rise = groundHeight(Vec2(report.place)) - report.place.z;
        report.place.z += report.rise;
    }
    return report;
}

ZoneView World::zones() const {
    const State& state = inside_->state;
    ZoneView view;
    for (const Tool& tool : state.soil.tools()) viewZone(tool, state.bodies, state.solver, view);
    viewFluid(state.soil.loose().parcels, view);
    if (state.steps == 0) return view;

    const auto viewStand = [&](const Stand& stand) {
        const Vec3 force = stand.force(state.solver);
        if (force == Vec3(0)) return;
        view.forces.push_back({ForceView::Kind::onSole, {stand.print.centre, groundHeight(stand.print.centre)}, force});
    };
    for (const MachineState& machine : state.machines)
        std::for_each(machine.stands.begin(), machine.stands.end(), viewStand);
    for (int k = 0; k < std::ssize(model().blocks); ++k) viewStand(state.blocks.stand(k));
    for (const Strike& strike : state.collider.strikes())
        view.forces.push_back({ForceView::Kind::onSolid, strike.point, strike.force});
    return view;
}

std::vector<Soil> World::soils() const {
    const Strata& strata = inside_->state.soil.terrain().strata();
    std::vector<Soil> soils(strata.kinds());
    for (int kind = 0; kind < strata.kinds(); ++kind) soils[kind] = strata.soil(kind);
    return soils;
}

void World::changeSoil(int kind, const Soil& soil) {
    State& state = inside_->state;
    const Strata& strata = state.soil.terrain().strata();
    if (kind < 0 || kind >= strata.kinds()) throw std::invalid_argument("the site has no such soil");
    const std::string fault = faultOfChange(strata.soil(kind), soil);
    if (!fault.empty()) throw std::invalid_argument(fault);
    if (soil == strata.soil(kind)) return;
    if (state.grains) throw std::invalid_argument("a soil of grains or of the continuum cannot change during a run");
    state.soil.changeSoil(kind, soil);
    inside_->images.clear();
    if (state.steps == 0) return;
    for (int k = 0; k < std::ssize(model().props); ++k) state.props.wake(k, state.bodies);
}

Snapshot World::takeSnapshot() {
    Snapshot snapshot = look();
    snapshot.tiles = tilesChanged(inside_->drawn);
    return snapshot;
}

std::vector<std::shared_ptr<const TileImage>> World::tilesChanged(TilesSeen& seen) const {
    if (const GrainGround* grains = grainGround()) return grainTilesChanged(model(), *grains, seen);
    inside_->countEditions();
    const std::vector<std::uint64_t>& editions = inside_->editions;
    seen.resize(editions.size());
    std::vector<std::shared_ptr<const TileImage>> images;
    for (std::size_t k = 0; k < editions.size(); ++k) {
        if (std::exchange(seen[k], editions[k]) != editions[k]) images.push_back(inside_->imageOfTile(k));
    }
    return images;
}

Snapshot World::look() const {
    const State& state = inside_->state;
    const Particles& particles = state.soil.loose().particles;
    Snapshot snapshot{.readings = inside_->readings, .particleOrigin = particles.origin};
    snapshot.particles.reserve(particles.size());
    for (std::size_t k = 0; k < particles.size(); ++k) {
        snapshot.particles.push_back({{particles.x[k], particles.y[k], particles.z[k]},
                                      particles.radius[k],
                                      {particles.vx[k], particles.vy[k], particles.vz[k]},
                                      particles.id[k],
                                      particles.kind[k]});
    }
    if (state.grains) appendGrainImages(model(), *state.grains, snapshot);
    snapshot.zones = zones();
    for (int k = 0; k < std::ssize(snapshot.readings.beds); ++k) snapshot.beds.push_back(state.soil.beds().image(k));
    return snapshot;
}

double World::massError() const {
    if (const GrainGround* grains = grainGround()) return grains->massError();
    // One kind's gain must not hide another's loss.
    const Earth error = inside_->state.soil.massError();
    return kilograms(
        *std::max_element(error.of.begin(), error.of.end(), [](Mass a, Mass b) { return std::abs(a) < std::abs(b); }));
}

GrainGround* World::grainGround() {
    return inside_->state.grains ? &*inside_->state.grains : nullptr;
}

const GrainGround* World::grainGround() const {
    return inside_->state.grains ? &*inside_->state.grains : nullptr;
}

BackendState World::backend() const {
    return grainGround() != nullptr ? grainGround()->backend() : inside_->state.soil.backend();
}

std::uint64_t World::stateHash() const {
    return inside_->state.hash();
}

}  // namespace berm
