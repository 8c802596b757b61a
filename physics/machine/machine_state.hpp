// What changes in a machine, beside its bodies.
#pragma once

#include <span>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/machine/gear_state.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/machine/power_state.hpp"
#include "physics/multibody/ground_contact.hpp"
#include "physics/multibody/joints.hpp"

namespace berm {

struct MachineState {
    int number = 0;              // among the simulation's machines: its owner number in row keys
    BodyId firstBody = 0;        // the rest follow, in the model's order
    std::vector<double> angles;  // of each body's hinge, rad, not wrapped
    PowerState power;
    GearState gear;
    bool onAuto = false;  // the automatic blade has the valves in this step

    std::vector<Stand> stands;  // this step's contacts with the ground

    void hash(Hasher& hasher) const;
};

// Finds a model's bodies among the simulation's.
struct MachineView {
    const MachineModel& model;
    const MachineState& state;
    std::span<const Body> bodies;

    // Row keys come in groups, so that a contact that comes or goes does not renumber the others.
    enum class Rows { hinges, loops, actuators, tracks, guards, rim, tyres, stops, drive };

    std::uint64_t key(Rows group, int number) const {
        return rowKey(RowOwner::machine, state.number, static_cast<int>(group) << 20U | number);
    }

    BodyId id(int body) const { return state.firstBody + body; }
    Anchor anchor(const Mount& mount) const { return {id(mount.body), mount.point - model.bodies[mount.body].centre}; }
    Pose frame(int body) const { return bodies[id(body)].pose * Pose{-model.bodies[body].centre}; }

    // A frame in one of the model's bodies, as seen from that body's centre of mass.
    Pose inBody(int body, const Pose& pose) const { return Pose{-model.bodies[body].centre} * pose; }
    Pose tool(int number = 0) const { return frame(model.tools[number].body) * model.tools[number].frame; }

    Hinge hinge(int body) const {
        const BodyModel& child = model.bodies[body];
        return {anchor({body, Vec3(0)}), anchor({child.parent, child.pivot}), child.axis};
    }
};

}  // namespace berm
