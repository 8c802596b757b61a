// What changes in a machine, beside its bodies.
#pragma once

#include <span>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/multibody/ground_contact.hpp"
#include "physics/multibody/joints.hpp"

namespace berm {

// In metres and newtons for a cylinder, radians and newton metres for a motor.
struct ActuatorState {
    double opening = 0;   // of the valve: the signed share of full flow
    double position = 0;  // the length or angle
    double speed = 0;     // that the oil was to give it in the last step
    double owed = 0;      // travel that the oil has paid for and the steps have not yet made
    double force = 0;
    std::int64_t row = -1;  // in the solver
};

struct MachineState {
    int number = 0;  // among the simulation's machines: its owner number in row keys
    BodyId toolBody = kNoBody;
    Pose toolInBody;  // the tool's frame in that body's

    BodyId firstBody = 0;        // the rest follow, in the model's order
    std::vector<double> angles;  // of each body's hinge, rad, not wrapped
    std::vector<ActuatorState> actuators;
    double demand = 0;  // the power that the open valves ask for, smoothed, W
    double power = 0;   // delivered, W

    std::vector<Stand> stands;  // this step's contacts with the ground

    void hash(Hasher& hasher) const;
};

// Finds a model's bodies among the simulation's.
struct MachineView {
    const MachineModel& model;
    const MachineState& state;
    std::span<const Body> bodies;

    // Row keys come in groups, so that a contact that comes or goes does not renumber the others.
    enum class Rows { hinges, loops, actuators, tracks, guards, rim };

    std::uint64_t key(Rows group, int number) const {
        return rowKey(RowOwner::machine, state.number, static_cast<int>(group) << 20U | number);
    }

    BodyId id(int body) const { return state.firstBody + body; }
    Anchor anchor(const Mount& mount) const { return {id(mount.body), mount.point - model.bodies[mount.body].centre}; }
    Pose frame(int body) const { return bodies[id(body)].pose * Pose{-model.bodies[body].centre}; }

    Hinge hinge(int body) const {
        const BodyModel& child = model.bodies[body];
        return {anchor({body, Vec3(0)}), anchor({child.parent, child.pivot}), child.axis};
    }
};

}  // namespace berm
