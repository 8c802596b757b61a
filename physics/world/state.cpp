#include "physics/world/state.hpp"

#include <algorithm>

#include "physics/earthmoving/terrain_views.hpp"
#include "physics/machine/hulls.hpp"
#include "physics/world/grain_plan.hpp"
#include "physics/world/rig.hpp"

namespace berm {
namespace {

std::vector<ToolShape> toolShapes(const Model& model) {
    std::vector<ToolShape> shapes;
    for (std::size_t k = 0; k < model.toolCount(); ++k) shapes.push_back(model.tool(k));
    return shapes;
}

// A machine is placed as deep as the real-time ground and its tyres give. A continuum would lose a whole layer of
// particles to that, and the machine would drop into the hole.
void liftOntoSurface(const MachineModel& model, const MachineState& state, const Ground& ground,
                     std::span<Body> bodies) {
    const MachineView machine{model, state, bodies};
    double lift = 0;
    const auto clear = [&](const Vec3& axle, double radius) {
        const GroundSample under = ground.at(Vec2(axle));
        lift = std::max(lift, under.height + radius / under.normal.z - axle.z);
    };
    for (const Tyre& tyre : model.tyres) clear(machine.frame(tyre.wheel).position, tyre.radius);
    for (const Track& track : model.tracks) {
        const BodyModel& sprocket = model.bodies[track.sprocket];
        for (const double ahead : {0.0, track.length})
            clear(machine.frame(sprocket.parent).toParent(sprocket.pivot + Vec3(ahead, 0, 0)), track.radius);
    }
    for (Body& body : bodies.subspan(state.firstBody, model.bodies.size())) body.pose.position.z += lift;
}

void mountToolsAndBed(const Model& model, const MachineState& machine, Earthworks& soil, std::vector<Body>& bodies) {
    const MachineModel& built = *model.machines[machine.number].model;
    const MachineView view{built, machine, {}};
    auto number = static_cast<int>(model.toolOf(machine.number).value_or(0));
    for (const MountedTool& tool : built.tools) {
        soil.mountTool(number++, view.id(tool.body), view.inBody(tool.body, tool.frame), model.zoneMargin, bodies);
    }
    if (const auto& bed = built.bed)
        soil.mountBed(bed->shape, view.id(bed->body), view.inBody(bed->body, bed->frame), bodies);
}

void addHulls(const Model& model, State& state) {
    BodyId body = 0;
    for (const Rig& rig : model.rigs) addHull(toolSolid(rig.tool), body++, state.collider);
    for (const BedRig& bed : model.beds) addHull(bedSolid(bed.shape), body++, state.collider);
    // Carriages follow their paths whatever is in the way.
    for (BodyId a = 0; a < body; ++a) {
        for (BodyId b = 0; b < a; ++b) state.collider.ignore(a, b);
    }
    for (const Block& block : model.blocks) addHull(boxSolid(block.size), body++, state.collider);
    for (const MachineState& machine : state.machines)
        addMachineHulls(*model.machines[machine.number].model, machine, state.bodies, state.collider);
}

// In the order in which their bodies were made.
std::vector<Thing> listThings(const Model& model) {
    std::vector<Thing> things;
    const auto add = [&](Thing::Kind kind, std::size_t count) {
        for (int k = 0; k < static_cast<int>(count); ++k) things.push_back({kind, k});
    };
    add(Thing::Kind::rig, model.rigs.size());
    add(Thing::Kind::bed, model.beds.size());
    add(Thing::Kind::block, model.blocks.size());
    for (int k = 0; k < std::ssize(model.machines); ++k) {
        for (int body = 0; body < std::ssize(model.machines[k].model->bodies); ++body)
            things.push_back({Thing::Kind::machine, k, body});
    }
    add(Thing::Kind::prop, model.props.size());
    return things;
}

Sling slingOf(const MachineModel& model, const MachineState& machine) {
    const MachineView view{model, machine, {}};
    return {machine.number, model.liftingEye ? view.anchor(*model.liftingEye) : Anchor{}, slingLengthFor(model.mass())};
}

}  // namespace

State::State(const Model& model)
    : soil(model.site, Strata(model.soil, model.layers), model.gravity, toolShapes(model), model.particleBudget,
           model.detail, model.grains ? Backend::cpu : model.backend) {
    for (const Rig& rig : model.rigs) bodies.push_back(makeCarriage(rig.path));
    for (const BedRig& bed : model.beds) bodies.push_back(makeCarriage(bed.path));
    blocks.place(model.blocks, soil.terrain(), bodies);
    const TerrainGround ground(soil.terrain());
    for (const PlacedMachine& placed : model.machines) {
        const auto number = static_cast<int>(machines.size());
        machines.push_back(
            placeMachine(*placed.model, number, placed.at, placed.heading, ground, bodies, placed.switches));
        if (model.grains && model.grains->continuum) liftOntoSurface(*placed.model, machines.back(), ground, bodies);
        autoBlades.emplace_back(*placed.model);
        slings.push_back(slingOf(*placed.model, machines.back()));
    }
    props.place(model.props, soil.terrain(), bodies, collider);
    things = listThings(model);
    worksite.place(model, ground);

    const auto rigs = static_cast<int>(model.rigs.size());
    for (int k = 0; k < rigs; ++k) soil.mountTool(k, k, Pose{}, model.zoneMargin, bodies);
    for (int k = 0; k < std::ssize(model.beds); ++k) soil.mountBed(model.beds[k].shape, rigs + k, Pose{}, bodies);
    for (const MachineState& machine : machines) mountToolsAndBed(model, machine, soil, bodies);
    addHulls(model, *this);
    if (model.grains) grains.emplace(model, fitOut(model, *this), bodies);
}

std::uint64_t State::hash() const {
    Hasher hasher;
    hasher.add(steps);
    hasher.add(bodies);
    solver.hash(hasher);
    collider.hash(hasher);
    for (const MachineState& machine : machines) machine.hash(hasher);
    for (const AutoBlade& blade : autoBlades) blade.hash(hasher);
    blocks.hash(hasher);
    props.hash(hasher);
    for (const Sling& sling : slings) sling.hash(hasher);
    soil.hash(hasher);
    worksite.hash(hasher);
    if (grains) grains->hash(hasher);
    return hasher.digest();
}

}  // namespace berm
