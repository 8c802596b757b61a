// All the soil of a site, resting and moving, and the tools that work it. A step calls the stages in the order given.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/earthmoving/bearing.hpp"
#include "physics/earthmoving/beds.hpp"
#include "physics/earthmoving/cave_ins.hpp"
#include "physics/earthmoving/device/device_soil.hpp"
#include "physics/earthmoving/fluid.hpp"
#include "physics/earthmoving/tool_contact.hpp"
#include "physics/particles/solver.hpp"
#include "physics/particles/substeps.hpp"
#include "physics/terrain/slopes.hpp"

namespace berm {

class Earthworks {
public:
    // `particleBudget` times `detail` particles make up the full load of the largest of `shapes`.
    Earthworks(std::shared_ptr<const Site> site, const Strata& strata, const Vec3& gravity,
               std::span<const ToolShape> shapes, int particleBudget, double detail = 1,
               Backend backend = Backend::cpu);

    // Mounts the tool made from shapes[number] on a body, and appends the bodies of its aggregates.
    void mountTool(int number, BodyId body, const Pose& inBody, double zoneMargin, std::vector<Body>& bodies);

    void mountBed(const BedShape& shape, BodyId body, const Pose& inBody, std::vector<Body>& bodies) {
        beds_.mount(shape, body, inBody, terrain_.strata(), bodies);
    }

    void predictZones(std::span<const Body> bodies);
    void exchangeMass(std::span<const Body> bodies);
    void addRows(std::span<Body> bodies, BodySolver& solver, Workers& workers);
    void readForces(std::span<const Body> bodies, const BodySolver& solver);  // after the solve
    void moveParticles(std::span<const Body> bodies, std::span<const Plate> obstacles,
                       Workers& workers);  // before the bodies move; obstacles are boxes or lumps
    void settleGround(std::span<const Footprint> footprints, Workers& workers);

    // Between steps. The soil must keep its density.
    void changeSoil(int kind, const Soil& soil);

    // Between steps. The highest wall within `radius` of a point gives way. Returns its crest, if there is one.
    std::optional<Vec3> bringDownWall(const Vec2& near, double radius) {
        return caveIns_.bringDown(terrain_, slopes_, near, radius, glm::length(gravity_));
    }

    const Terrain& terrain() const { return terrain_; }
    const LooseSoil& loose() const { return loose_; }  // on a device, it is replaced in settleGround()
    BackendState backend() const { return device_.state(); }
    std::span<const Tool> tools() const { return tools_; }
    const Beds& beds() const { return beds_; }
    const Bearing& bearing() const { return bearing_; }
    void forgetTerrainChanges() { terrain_.forgetChanges(); }

    // The soil of each kind, counted afresh, less what there was at the start.
    Earth massError() const;
    void hash(Hasher& hasher) const;

private:
    bool particlesSleep();
    void solveParticles(std::span<const Body> bodies, Workers& workers);

    Vec3 gravity_;
    Terrain terrain_;
    Slopes slopes_;
    Bearing bearing_;
    CaveIns caveIns_;
    Beds beds_;
    std::vector<Tool> tools_;
    LooseSoil loose_;

    ParticleSettings settings_;
    Substeps substeps_;
    ParticleSolver particleSolver_;
    DeviceSoil device_;
    std::vector<Plate> obstacles_;  // of the last step
    int quietSteps_ = 0;
    std::uint32_t idsWhenQuiet_ = 0;

    // Working memory.
    std::array<Wall, 4> rim_;
    std::vector<Plate> plates_;
    std::vector<ToolSight> sights_;
    std::vector<SoilTotals> totals_;
    FluidFlow fluid_;
    ToolContact contact_;
};

}  // namespace berm
