#include "physics/earthmoving/earthworks.hpp"

#include <algorithm>

#include "physics/earthmoving/aggregates.hpp"
#include "physics/earthmoving/burial.hpp"
#include "physics/earthmoving/cutting.hpp"
#include "physics/earthmoving/device/soil_pipeline.hpp"
#include "physics/earthmoving/grains.hpp"
#include "physics/earthmoving/particle_limit.hpp"
#include "physics/earthmoving/penetration.hpp"
#include "physics/earthmoving/settling.hpp"
#include "physics/earthmoving/terrain_views.hpp"
#include "physics/earthmoving/wedge_guide.hpp"
#include "physics/earthmoving/zone.hpp"

namespace berm {
namespace {

constexpr double kStillTool = 0.001;  // a tool that has moved less than this stands still, m
constexpr int kStepsToSleep = 30;

std::vector<Tool> makeTools(std::span<const ToolShape> shapes) {
    std::vector<Tool> tools(shapes.size());
    for (int k = 0; k < std::ssize(tools); ++k) {
        tools[k].number = k;
        tools[k].geometry = std::make_shared<ToolGeometry>(shapes[k]);
    }
    return tools;
}

double largestLoad(const std::vector<Tool>& tools) {
    // With no tools, particles come only from walls that fall.
    constexpr double kWithNoTools = 2;  // m^3
    double largest = tools.empty() ? kWithNoTools : 0;
    for (const Tool& tool : tools) largest = std::max(largest, tool.geometry->fullLoad());
    return largest;
}

double narrowestWidth(const std::vector<Tool>& tools) {
    double width = kInfinity;
    for (const Tool& tool : tools) {
        if (const ToolShape& shape = tool.geometry->shape(); shape.shanks == 0) width = std::min(width, shape.width);
    }
    return width;
}

void guideWedge(const WedgeGuide& wedge, Particles& particles) {
    for (std::size_t k = 0; k < particles.size() && wedge.guidesAny(); ++k) {
        if (wedge.guides(particles.tag[k]))
            wedge.guide(particles.position(k), particles.radius[k], particles.vx[k], particles.vy[k]);
    }
}

// The ground that particles meet: the terrain, and the soil at rest in beds.
class AllFloors final : public Floor {
public:
    AllFloors(const Terrain& terrain, const Beds& beds) : terrain_(terrain), beds_(beds) {}

    void touch(const Particles& particles, std::size_t first, std::span<FloorContact> contacts) const override {
        terrain_.touch(particles, first, contacts);
        beds_.touch(particles, first, contacts);
    }

private:
    TerrainFloor terrain_;
    const Beds& beds_;
};

}  // namespace

Earthworks::Earthworks(std::shared_ptr<const Site> site, const Strata& strata, const Vec3& gravity,
                       std::span<const ToolShape> shapes, int particleBudget, double detail, Backend backend)
    : gravity_(gravity),
      terrain_(std::move(site), strata),
      slopes_(terrain_, glm::length(gravity)),
      tools_(makeTools(shapes)),
      loose_{ParticleSizes(strata, largestLoad(tools_), particleBudget, detail),
             mostParticlesFor(particleBudget * detail, shapes.size())},
      settings_(particleSettingsFor(strata, loose_.sizes, narrowestWidth(tools_))),
      substeps_(settings_, loose_.sizes.substeps()),
      device_(backend) {
    const Vec2 extent = terrain_.site().extent();
    rim_ = {{{{1, 0, 0}, 0}, {{0, 1, 0}, 0}, {{-1, 0, 0}, -extent.x}, {{0, -1, 0}, -extent.y}}};
}

void Earthworks::mountTool(int number, BodyId body, const Pose& inBody, double zoneMargin, std::vector<Body>& bodies) {
    Tool& tool = tools_[number];
    tool.body = body;
    tool.inBody = inBody;
    tool.zone.margin = zoneMargin;
    tool.stance.set(*tool.geometry, bodies[body].pose * inBody);
    tool.before = tool.stance;
    for (Aggregate* aggregate : {&tool.wedge, &tool.carried}) {
        aggregate->body = static_cast<BodyId>(bodies.size());
        bodies.emplace_back();
    }
}

void Earthworks::predictZones(std::span<const Body> bodies) {
    terrain_.beginStep();
    for (Tool& tool : tools_) {
        std::swap(tool.before, tool.stance);
        tool.stance.set(*tool.geometry, bodies[tool.body].pose * tool.inBody);
        tool.wedge = {tool.wedge.body};
        tool.carried = {tool.carried.body};
        predictZone(tool, terrain_, glm::length(gravity_), bridgedGap(loose_.sizes));
    }
}

void Earthworks::exchangeMass(std::span<const Body> bodies) {
    for (Tool& tool : tools_) {
        cutSoil(tool, terrain_, loose_);
        contact_.meetGround(tool, bodies[tool.body], terrain_, glm::length(gravity_));
        buryTool(tool, terrain_, loose_, glm::length(gravity_));
        meetSoilWithTeeth(tool, terrain_, glm::length(gravity_));
        meetSoilWithPlug(tool, glm::length(gravity_));
        meetRock(tool, bodies[tool.body], terrain_.site().rock);
    }
    beds_.exchangeMass(bodies, gravity_, loose_);
    sights_.clear();
    for (const Tool& tool : tools_) sights_.emplace_back(tool, bodies[tool.body], terrain_.strata());

    const auto onDevice = [&](SoilPipeline& pipeline) {
        settleParticles(loose_, terrain_, settings_.materials, obstacles_, pipeline.grounded());
        pipeline.exchange(loose_, terrain_, beds_, sights_);
    };
    if (device_.attempt(loose_, onDevice)) return;
    fluid_.step(loose_, terrain_, sights_);
    settleParticles(loose_, terrain_, settings_.materials, obstacles_);
    loose_.particles.removeEmpty();
}

void Earthworks::addRows(std::span<Body> bodies, BodySolver& solver, Workers& workers) {
    const auto onDevice = [&](SoilPipeline& pipeline) {
        pipeline.gather(tools_, loose_.particles, substeps_, gravity_, workers);
    };
    if (!device_.attempt(loose_, onDevice)) gatherSoil(tools_, sights_, loose_, totals_);
    for (Tool& tool : tools_) {
        tool.firstRow = solver.rowCount();
        addAggregateRows(tool, loose_.sizes.diameter(), bodies, solver);
        for (SoilContact& contact : tool.groundContacts) addSoilContact(contact, tool.number, bodies, solver);
        tool.endRow = solver.rowCount();
    }
    beds_.addRows(bodies, solver);
}

void Earthworks::readForces(std::span<const Body> bodies, const BodySolver& solver) {
    beds_.readForces(bodies, solver);
    for (Tool& tool : tools_) {
        finishAggregates(tool, bodies, solver);
        finishGroundContacts(tool, bodies, solver);
        tool.force = Vec3(0);
        for (int k = tool.firstRow; k < tool.endRow; ++k) {
            if (solver.row(k).a == tool.body) tool.force += solver.force(k) * solver.row(k).linearA;
        }
    }
}

void Earthworks::moveParticles(std::span<const Body> bodies, std::span<const Plate> obstacles, Workers& workers) {
    obstacles_.assign(obstacles.begin(), obstacles.end());
    if (particlesSleep()) {
        device_.attempt(
            loose_, [&](SoilPipeline& pipeline) { pipeline.rest(quietSteps_ == kStepsToSleep, !obstacles.empty()); });
        return;
    }
    plates_.clear();
    for (const Tool& tool : tools_) tool.geometry->appendPlates(tool.stance.pose, bodies[tool.body], plates_);
    beds_.appendPlates(bodies, plates_);
    plates_.insert(plates_.end(), obstacles.begin(), obstacles.end());

    const auto onDevice = [&](SoilPipeline& pipeline) {
        pipeline.move(tools_, bodies, beds_, loose_.particles.origin, {gravity_, rim_, plates_}, substeps_,
                      !obstacles.empty());
    };
    if (!device_.attempt(loose_, onDevice)) solveParticles(bodies, workers);
}

void Earthworks::solveParticles(std::span<const Body> bodies, Workers& workers) {
    Particles& particles = loose_.particles;
    const AllFloors floor(terrain_, beds_);
    substeps_.slow(particles);
    for (int k = 0; k < substeps_.count(); ++k) {
        for (const Tool& tool : tools_) guideWedge({tool, bodies[tool.wedge.body], substeps_.count()}, particles);
        particleSolver_.step(particles, substeps_.surroundings({gravity_, rim_, plates_, &floor}, k),
                             substeps_.settings(), workers);
    }
    substeps_.quicken(particles);
}

void Earthworks::settleGround(std::span<const Footprint> footprints, Workers& workers) {
    bearing_.step(terrain_, footprints, glm::length(gravity_));
    for (const Tool& tool : tools_) slopes_.approach(terrain_, Vec2(tool.stance.pose.position));
    for (const Footprint& footprint : footprints) slopes_.approach(terrain_, footprint.centre);
    slopes_.relax(terrain_);
    device_.attempt(loose_, [&](SoilPipeline& pipeline) { pipeline.receive(loose_, terrain_, workers); });
    caveIns_.step(terrain_, slopes_, loose_, footprints, glm::length(gravity_));
    beds_.relaxSlopes();
}

void Earthworks::changeSoil(int kind, const Soil& soil) {
    terrain_.changeSoil(kind, soil);
    slopes_.review(terrain_);
    caveIns_.review(terrain_, slopes_);
    beds_.changeSoil(kind, soil);
    loose_.sizes.weigh(terrain_.strata());
    settings_ = particleSettingsFor(terrain_.strata(), loose_.sizes, narrowestWidth(tools_));
    substeps_ = {settings_, substeps_.count()};
    quietSteps_ = 0;
}

// Ten sweeps leave a heap of particles creeping. So while all of them lie in tools that stand still, they sleep.
bool Earthworks::particlesSleep() {
    Particles& particles = loose_.particles;
    bool quiet = particles.nextId == idsWhenQuiet_ && std::all_of(obstacles_.begin(), obstacles_.end(), standsStill);
    for (Tool& tool : tools_) {
        if (farthestMove(tool.restingAt, tool.stance.pose, tool.geometry->reach()) < kStillTool) continue;
        tool.restingAt = tool.stance.pose;
        quiet = false;
    }
    for (std::size_t k = 0; k < particles.size() && quiet; ++k) {
        quiet = particles.tag[k] != 0 && glm::length(particles.velocity(k)) < kStillSoil;
    }
    idsWhenQuiet_ = particles.nextId;
    quietSteps_ = quiet ? std::min(quietSteps_ + 1, kStepsToSleep + 1) : 0;
    if (quietSteps_ == kStepsToSleep) {
        for (std::vector<float>* speeds : {&particles.vx, &particles.vy, &particles.vz})
            std::fill(speeds->begin(), speeds->end(), 0.0F);
    }
    return quietSteps_ >= kStepsToSleep;
}

Earth Earthworks::massError() const {
    Earth error = terrain_.massGained();
    const Particles& particles = loose_.particles;
    for (std::size_t k = 0; k < particles.size(); ++k) error.of[particles.kind[k]] += particles.mass[k];
    for (const Parcel& parcel : loose_.parcels) error.of[parcel.kind] += parcel.mass;
    beds_.addMass(error);
    return error;
}

void Earthworks::hash(Hasher& hasher) const {
    terrain_.hash(hasher);
    beds_.hash(hasher);
    bearing_.hash(hasher);
    caveIns_.hash(hasher);
    loose_.particles.hash(hasher);
    particleSolver_.hash(hasher);
    device_.hash(hasher);
    hasher.add(loose_.parcels);
    hasher.add(quietSteps_);
    hasher.add(idsWhenQuiet_);
    for (const Tool& tool : tools_) {
        const ActiveZone& zone = tool.zone;
        hasher.add(std::array{zone.active, zone.shearing, zone.withdrawing});
        hasher.add(std::array{zone.travel.x, zone.travel.y, zone.wedges.angle, zone.length, zone.spread.back,
                              zone.spread.toe, zone.restingMass, zone.takenMass, zone.looseMass, tool.fill});
        hasher.add(zone.section.loose);
        hasher.add(tool.pressings);
        hasher.add(tool.restingAt);
        hasher.add(zone.gaps);
        hasher.add(zone.crossCompliances);
    }
}

}  // namespace berm
