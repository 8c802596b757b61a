#include "physics/earthmoving/earthworks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "physics/earthmoving/aggregates.hpp"
#include "physics/earthmoving/cutting.hpp"
#include "physics/earthmoving/terrain_views.hpp"
#include "physics/soil/laws.hpp"
#include "physics/terrain/heap.hpp"

namespace berm {
namespace {

constexpr double kRestingSpeed = 0.3;  // below it, a particle on the ground and in no zone becomes resting soil, m/s
constexpr double kStillTool = 0.005;   // m/s
constexpr double kStillSoil = 0.05;    // m/s
constexpr int kStepsToSleep = 30;
constexpr std::size_t kMostLoads = 8;  // particles stop being made at this many budgets for each tool

std::vector<Tool> makeTools(std::span<const ToolShape> shapes) {
    std::vector<Tool> tools(shapes.size());
    for (int k = 0; k < std::ssize(tools); ++k) {
        tools[k].number = k;
        tools[k].geometry = std::make_shared<ToolGeometry>(shapes[k]);
    }
    return tools;
}

double largestLoad(const std::vector<Tool>& tools) {
    double largest = 0;
    for (const Tool& tool : tools) largest = std::max(largest, tool.geometry->fullLoad());
    return largest;
}

ParticleSettings settingsFor(const Soil& soil) {
    const GrainFriction grain = grainFriction(soil);
    ParticleSettings settings;
    settings.friction = grain.sliding;
    settings.rollingResistance = grain.rolling;
    // The heightfield is smooth, and stands for a surface of grains on which a clod lodges at the angle of repose.
    settings.floorFriction = settings.floorRollingResistance = 1.2 * std::tan(soil.frictionAngle);
    return settings;
}

}  // namespace

Earthworks::Earthworks(std::shared_ptr<const Site> site, const Soil& soil, const Vec3& gravity,
                       std::span<const ToolShape> shapes, int particleBudget)
    : gravity_(gravity),
      terrain_(std::move(site), soil),
      slopes_(terrain_, glm::length(gravity)),
      tools_(makeTools(shapes)),
      loose_{ParticleSizes(soil, largestLoad(tools_), particleBudget)},
      mostParticles_(kMostLoads * particleBudget * shapes.size()),
      settings_(settingsFor(soil)) {
    const Vec2 extent = terrain_.site().extent();
    rim_ = {{{{1, 0, 0}, 0}, {{0, 1, 0}, 0}, {{-1, 0, 0}, -extent.x}, {{0, -1, 0}, -extent.y}}};
}

void Earthworks::mountTool(int number, BodyId body, const Pose& inBody, std::vector<Body>& bodies) {
    Tool& tool = tools_[number];
    tool.body = body;
    tool.inBody = inBody;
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
    }
    fluid_.step(loose_, terrain_, tools_, bodies, mostParticles_);
    settleParticles();
    loose_.particles.removeEmpty();
}

void Earthworks::addRows(std::span<Body> bodies, BodySolver& solver) {
    gatherSoil(tools_, bodies, terrain_.soil(), loose_, members_);
    for (Tool& tool : tools_) {
        tool.firstRow = solver.rowCount();
        addAggregateRows(tool, terrain_.soil(), loose_.sizes.diameter(), bodies, solver);
        for (SoilContact& contact : tool.groundContacts) addSoilContact(contact, tool.number, bodies, solver);
        tool.endRow = solver.rowCount();
    }
}

void Earthworks::readForces(std::span<const Body> bodies, const BodySolver& solver) {
    for (Tool& tool : tools_) {
        finishAggregates(tool, bodies, solver);
        tool.force = Vec3(0);
        for (int k = tool.firstRow; k < tool.endRow; ++k) {
            if (solver.row(k).a == tool.body) tool.force += solver.force(k) * solver.row(k).linearA;
        }
    }
}

void Earthworks::moveParticles(std::span<const Body> bodies, Workers& workers) {
    if (particlesSleep(bodies)) return;
    plates_.clear();
    for (const Tool& tool : tools_) {
        guideWedge(tool, bodies[tool.wedge.body], loose_.particles);
        tool.geometry->appendPlates(tool.stance.pose, bodies[tool.body], plates_);
    }
    const TerrainFloor floor(terrain_);
    particleSolver_.step(loose_.particles, {gravity_, rim_, plates_, &floor}, settings_, workers);
}

// Particles that have come to rest outside every zone become loose resting soil, and so do any that the ground has
// risen over.
void Earthworks::settleParticles() {
    Particles& particles = loose_.particles;
    for (std::size_t k = 0; k < particles.size(); ++k) {
        if ((particles.tag[k] & Tag::kOverTool) != 0 || particles.mass[k] == 0) continue;
        const Vec3 position = particles.position(k);
        const double radius = particles.radius[k];
        const double above = position.z - terrain_.surface(Vec2(position)).height;
        if (particles.tag[k] != 0) {
            if (above < -radius) loose_.fluidize(position, particles.tag[k], particles.mass[k], particles.mass[k]);
            continue;
        }
        // A frictionless soil never slows down, and would otherwise never come to rest.
        const bool slow = glm::length(particles.velocity(k)) < kRestingSpeed || settings_.floorFriction < 0.05;
        if (above < 0 || (above < 1.2 * radius && slow))
            heapUp(terrain_, Vec2(position), 4 * radius, particles.mass[k]);
    }
}

// Ten sweeps leave a heap of particles creeping. So while all of them lie in tools that stand still, they sleep.
bool Earthworks::particlesSleep(std::span<const Body> bodies) {
    Particles& particles = loose_.particles;
    const auto moves = [&](const Tool& tool) {
        const Body& body = bodies[tool.body];
        return glm::length(body.velocityAt(tool.stance.pose.position)) +
                   glm::length(body.spin) * tool.geometry->reach() >
               kStillTool;
    };
    bool quiet = std::none_of(tools_.begin(), tools_.end(), moves) && particles.nextId == idsWhenQuiet_;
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

Mass Earthworks::massError() const {
    Mass error = std::accumulate(loose_.particles.mass.begin(), loose_.particles.mass.end(), terrain_.massGained());
    for (const Parcel& parcel : loose_.parcels) error += parcel.mass;
    return error;
}

void Earthworks::hash(Hasher& hasher) const {
    terrain_.hash(hasher);
    loose_.particles.hash(hasher);
    particleSolver_.hash(hasher);
    hasher.add(loose_.parcels);
    hasher.add(quietSteps_);
    for (const Tool& tool : tools_) {
        const ActiveZone& zone = tool.zone;
        hasher.add(std::array{zone.active, zone.shearing});
        hasher.add(std::array{zone.travel.x, zone.travel.y, zone.wedges.angle, zone.length, zone.toe, zone.restingMass,
                              zone.takenMass, zone.looseMass, tool.fill});
        hasher.add(zone.gaps);
        hasher.add(zone.crossCompliances);
    }
}

}  // namespace berm
