// All that was loaded. It never changes during a run.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "physics/collision/bed_shape.hpp"
#include "physics/collision/tool_shape.hpp"
#include "physics/core/backend.hpp"
#include "physics/machine/controls.hpp"
#include "physics/soil/soil.hpp"
#include "physics/terrain/site.hpp"
#include "physics/worksite/worksite.hpp"

namespace berm {

struct GrainPlan;
struct MachineModel;
struct PropShape;

struct Waypoint {
    double time = 0;  // s, rising along the path
    Vec3 edge{0};
    double heading = 0, rake = 0;  // rad
};

// A tool on a carriage that follows a set path.
struct Rig {
    ToolShape tool;
    std::vector<Waypoint> path;     // one or more; the first and last are held
    double forceLimit = kInfinity;  // the most that the carriage pushes or pulls along its heading, N
};

// A bed on a carriage. Its waypoints place its frame; a rake below 0 tips it, front up.
struct BedRig {
    BedShape shape;
    std::vector<Waypoint> path;  // one or more
};

// A free rigid box, which starts level and at rest.
struct Block {
    Vec3 size{0};     // m
    double mass = 0;  // kg
    Vec2 at{0};
    double heading = 0;  // rad
    double drop = 0;     // how far above the ground it starts, m
};

// A rock, pipe or other loose solid, which starts at rest.
struct Prop {
    std::shared_ptr<const PropShape> shape;
    Vec2 at{0};  // of its centre of mass
    Quat turn{1, 0, 0, 0};
    std::optional<double> depth;  // of its centre below the ground, m. With none, it starts on the ground or above it
    double drop = 0;              // how far above, m
};

// Where a machine is to move soil from, and to. Only operators read it.
struct Job {
    Vec2 from{0}, to{0};
};

struct PlacedMachine {
    std::shared_ptr<const MachineModel> model;
    Vec2 at{0};
    double heading = 0;  // rad
    Switches switches;   // at the start
    std::optional<Job> job;
};

// Positions are in local axes, whose (0, 0) is the site's first sample.
struct Model {
    std::string name;
    Vec3 origin{0};  // add this to a local position to get the scenario's coordinates
    Vec3 gravity{0, 0, -kGravity};
    Soil soil;                      // beneath the layers
    std::vector<SoilLayer> layers;  // from the starting surface down
    std::shared_ptr<const Site> site;
    std::vector<Rig> rigs;
    std::vector<PlacedMachine> machines;
    std::vector<BedRig> beds;
    std::vector<Block> blocks;
    std::vector<Prop> props;
    Worksite worksite;
    int particleBudget = 1600;  // particles in a full load of the largest tool, which sets their size
    double detail = 1;          // multiplies that number. It is the user's setting, where the budget is the scenario's
    Backend backend = Backend::cpu;

    double grain = 0;                         // the grains' diameter for the reference engines, m; 0 if none is given
    std::shared_ptr<const GrainPlan> grains;  // if the soil is to be grains, in place of the real-time model

    double zoneMargin = 1;  // scales how far an active zone reaches past its soil. No result should depend on it

    const Soil& surfaceSoil() const { return layers.empty() ? soil : layers.front().soil; }  // at the start

    // Tools are numbered through the rigs, then the machines. So are beds.
    std::size_t toolCount() const;
    const ToolShape& tool(std::size_t k) const;
    std::optional<std::size_t> toolOf(std::size_t machine) const;  // its bucket or blade; its other tools follow
    std::size_t bedCount() const;
    const BedShape& bed(std::size_t k) const;
    std::optional<std::size_t> bedOf(std::size_t machine) const;
};

// All that an operator, human or not, can do in one step.
struct Controls {
    std::vector<Levers> machines;    // a machine with no entry has its levers at rest
    std::vector<Switches> switches;  // a machine with no entry has them as they started
    std::vector<Hazard> hazards;     // that begin in this step
};

// As the operator has them, or as they started.
const Switches& switchesOf(const Model& model, const Controls& controls, std::size_t machine);

}  // namespace berm
