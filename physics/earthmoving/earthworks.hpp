// All the soil of a site, resting and moving, and the tools that work it. A step calls the stages in the order given.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/earthmoving/fluid.hpp"
#include "physics/earthmoving/tool_contact.hpp"
#include "physics/earthmoving/zone.hpp"
#include "physics/earthmoving/zone_view.hpp"
#include "physics/particles/solver.hpp"
#include "physics/terrain/slopes.hpp"

namespace berm {

class Earthworks {
public:
    // `particleBudget` particles make up the full load of the largest of `shapes`.
    Earthworks(std::shared_ptr<const Site> site, const Soil& soil, const Vec3& gravity,
               std::span<const ToolShape> shapes, int particleBudget);

    // Mounts the tool made from shapes[number] on a body, and appends the bodies of its aggregates.
    void mountTool(int number, BodyId body, const Pose& inBody, std::vector<Body>& bodies);

    void predictZones(std::span<const Body> bodies);
    void exchangeMass(std::span<const Body> bodies);
    void addRows(std::span<Body> bodies, BodySolver& solver);
    void readForces(std::span<const Body> bodies, const BodySolver& solver);  // after the solve
    void moveParticles(std::span<const Body> bodies, Workers& workers);       // before the bodies move
    void relaxSlopes() { slopes_.relax(terrain_); }

    const Terrain& terrain() const { return terrain_; }
    const LooseSoil& loose() const { return loose_; }
    std::span<const Tool> tools() const { return tools_; }
    void forgetTerrainChanges() { terrain_.forgetChanges(); }

    // The soil's mass counted afresh, less its mass at the start.
    Mass massError() const;
    void hash(Hasher& hasher) const;

private:
    void settleParticles();
    bool particlesSleep(std::span<const Body> bodies);

    Vec3 gravity_;
    Terrain terrain_;
    Slopes slopes_;
    std::vector<Tool> tools_;
    LooseSoil loose_;
    std::size_t mostParticles_;
    ParticleSettings settings_;
    ParticleSolver particleSolver_;
    int quietSteps_ = 0;
    std::uint32_t idsWhenQuiet_ = 0;

    // Working memory.
    std::array<Wall, 4> rim_;
    std::vector<Plate> plates_;
    std::vector<Membership> members_;
    FluidFlow fluid_;
    ToolContact contact_;
};

}  // namespace berm
