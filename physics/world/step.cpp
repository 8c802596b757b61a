#include "physics/world/step.hpp"

#include "physics/earthmoving/terrain_views.hpp"
#include "physics/world/finite.hpp"
#include "physics/world/rig.hpp"

namespace berm {
namespace {

double timeAfter(const State& state) {
    return static_cast<double>(state.steps + 1) / kStepsPerSecond;
}

bool workAutoBlade(const Model& model, std::size_t k, const Switches& switches, const Ground& ground, State& state,
                   Levers& levers) {
    const std::optional<std::size_t> number = model.toolOf(k);
    if (!number) return false;
    const Tool& tool = state.soil.tools()[*number];
    const MachineView machine{*model.machines[k].model, state.machines[k], state.bodies};
    const Vec3& force = state.grains ? state.grains->report().forces[*number] : tool.force;
    const double load = state.grains ? state.grains->report().loads[*number] : tool.load;
    return state.autoBlades[k].work({model, machine, ground, force, load}, switches, levers);
}

void driveRigsAndMachines(const Model& model, const Controls& controls, State& state) {
    driveCarriages(model, state);
    state.blocks.addRows(state.soil.terrain(), model.gravity, state.bodies, state.solver);
    const TerrainGround ground(state.soil.terrain(), &state.soil.bearing());
    driveMachines(model, controls, ground, ground, state);
}

void holdPropsAndLoads(const Model& model, const Controls& controls, State& state) {
    state.props.wakeDisturbed(state.soil.terrain(), state.collider, state.steps, state.bodies);
    for (std::size_t k = 0; k < state.slings.size(); ++k) {
        Sling& sling = state.slings[k];
        sling.setHook(switchesOf(model, controls, k).hook, state.collider, state.things,
                      TerrainGround(state.soil.terrain()), state.bodies);
        if (sling.load() != kNoBody && state.things[sling.load()].kind == Thing::Kind::prop)
            state.props.wake(state.things[sling.load()].number, state.bodies);
        sling.addRow(state.bodies, state.solver);
    }
    state.props.enableHulls(state.bodies, state.collider);
    state.props.addRows(model, state.soil, state.bodies, state.solver);
}

void solveBodies(const Model& model, State& state) {
    state.collider.addRows(state.bodies, state.solver);
    state.solver.solve(state.bodies, model.gravity);
    state.collider.readStrikes(state.solver);
    state.soil.readForces(state.bodies, state.solver);
    for (Sling& sling : state.slings) sling.readForce(state.solver);
    state.footprints.clear();
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        appendFootprints(*model.machines[k].model, state.machines[k], state.bodies, state.solver, state.footprints);
    }
    state.blocks.appendFootprints(state.solver, state.footprints);
    checkBodies(model, state);
}

void moveParticles(State& state, Workers& workers) {
    state.obstacles.clear();
    state.blocks.appendPlates(state.bodies, state.obstacles);
    state.props.appendPlates(state.soil.loose(), state.bodies, state.obstacles);
    state.soil.moveParticles(state.bodies, state.obstacles, workers);
    checkLooseSoil(state);
}

void moveBodies(const Model& model, State& state) {
    advance(state.bodies);
    state.props.finishStep(state.solver, state.bodies);
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        finishMachineStep(*model.machines[k].model, state.bodies, state.solver, state.machines[k]);
    }
}

}  // namespace

void driveCarriages(const Model& model, State& state) {
    state.solver.clear();
    BodyId carriage = 0;
    for (const Rig& rig : model.rigs)
        driveCarriage(rig.path, rig.forceLimit, timeAfter(state), carriage++, state.bodies, state.solver);
    for (const BedRig& bed : model.beds)
        driveCarriage(bed.path, kInfinity, timeAfter(state), carriage++, state.bodies, state.solver);
}

void driveMachines(const Model& model, const Controls& controls, const Ground& surface, const Ground& ground,
                   State& state) {
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        const bool seated = !state.worksite.onFoot(k);
        Levers levers = seated && k < controls.machines.size() ? controls.machines[k] : Levers{};
        Switches switches = switchesOf(model, controls, k);
        switches.lock = switches.lock || !seated;
        state.machines[k].onAuto = workAutoBlade(model, k, switches, surface, state, levers);
        addMachineRows(*model.machines[k].model, levers, switches, ground, state.bodies, state.machines[k],
                       state.solver);
    }
}

void step(const Model& model, const Controls& controls, State& state, Workers& workers, Profile& profile) {
    profile.time(Stage::machines, [&] { state.worksite.step(model, controls, state); });
    profile.time(Stage::machines, [&] { driveRigsAndMachines(model, controls, state); });
    profile.time(Stage::zones, [&] { state.soil.predictZones(state.bodies); });
    checkZones(model, state);
    profile.time(Stage::exchange, [&] { state.soil.exchangeMass(state.bodies); });
    profile.time(Stage::aggregates, [&] { state.soil.addRows(state.bodies, state.solver, workers); });
    profile.time(Stage::bodies, [&] { holdPropsAndLoads(model, controls, state); });
    profile.time(Stage::bodies, [&] { solveBodies(model, state); });
    profile.time(Stage::particles, [&] { moveParticles(state, workers); });
    profile.time(Stage::bodies, [&] { moveBodies(model, state); });
    profile.time(Stage::slopes, [&] { state.soil.settleGround(state.footprints, workers); });
    ++state.steps;
}

}  // namespace berm
