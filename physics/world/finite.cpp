#include "physics/world/finite.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <string>

#include "physics/world/readings.hpp"
#include "physics/world/state.hpp"

namespace berm {
namespace {

[[noreturn]] void fail(std::int64_t steps, const std::string& what) {
    std::array<char, 32> time{};
    std::snprintf(time.data(), time.size(), "%.3f", static_cast<double>(steps) * kStep);
    throw NotFinite("the simulation stopped being finite at " + std::string(time.data()) + " s, in " + what);
}

// A sum is finite only if each of its terms is.
double sum(const Vec3& v) {
    return v.x + v.y + v.z;
}

// An exponent of all ones carries into the sign bit. Unlike a sum of floats, this the compiler may vectorise.
bool allFinite(const std::vector<float>& values) {
    std::uint32_t carries = 0;
    for (const float value : values) carries |= (std::bit_cast<std::uint32_t>(value) & 0x7F80'0000U) + 0x0080'0000U;
    return carries >> 31U == 0;
}

std::string nameOfBody(const Model& model, const State& state, std::size_t body) {
    if (body >= state.things.size()) return "the soil in a tool or a bed";
    constexpr std::array kKinds{"rig ", "bed ", "block ", "prop ", "machine "};
    const Thing& thing = state.things[body];
    std::string name = kKinds.at(static_cast<std::size_t>(thing.kind)) + std::to_string(thing.number);
    if (thing.kind != Thing::Kind::machine) return name;
    const MachineModel& machine = *model.machines[thing.number].model;
    return name + " (" + machine.name + ", its " + machine.bodies[thing.body].name + ")";
}

}  // namespace

void checkControls(const Controls& controls, const State& state) {
    for (std::size_t k = 0; k < controls.machines.size(); ++k) {
        if (!std::isfinite(std::accumulate(controls.machines[k].begin(), controls.machines[k].end(), 0.0)))
            fail(state.steps, "the levers of machine " + std::to_string(k));
    }
    for (std::size_t k = 0; k < controls.switches.size(); ++k) {
        if (!std::isfinite(controls.switches[k].throttle + controls.switches[k].gradeOffset))
            fail(state.steps, "the switches of machine " + std::to_string(k));
    }
}

void checkZones(const Model& model, const State& state) {
    for (const Tool& tool : state.soil.tools()) {
        if (tool.zone.active && !std::isfinite(tool.zone.wedges.angle + tool.zone.length))
            fail(state.steps, "the failure plane of " + nameOfBody(model, state, tool.body));
    }
}

void checkBodies(const Model& model, const State& state) {
    for (std::size_t k = 0; k < state.bodies.size(); ++k) {
        const Body& body = state.bodies[k];
        const Quat& turn = body.pose.rotation;
        if (!std::isfinite(sum(body.pose.position + body.velocity + body.spin) + glm::dot(turn, turn) + body.mass))
            fail(state.steps, "the motion of " + nameOfBody(model, state, k));
    }
    for (const Tool& tool : state.soil.tools()) {
        if (!std::isfinite(sum(tool.force) + tool.load))
            fail(state.steps, "the soil's force on " + nameOfBody(model, state, tool.body));
    }
    for (const Footprint& print : state.footprints) {
        if (!std::isfinite(sum(Vec3(print.centre + print.along + print.halfSize, print.load))))
            fail(state.steps, "a load on the ground");
    }
}

void checkLooseSoil(const State& state) {
    const Particles& all = state.soil.loose().particles;
    for (const std::vector<float>* values : {&all.x, &all.y, &all.z, &all.vx, &all.vy, &all.vz}) {
        if (!allFinite(*values)) fail(state.steps, "the motion of the particles");
    }
    Vec3 total(0);
    for (const Parcel& parcel : state.soil.loose().parcels) total += parcel.position;
    if (!std::isfinite(sum(total))) fail(state.steps, "the place of the fluidized soil");
    if (!state.grains) return;
    for (const dem::Grain& grain : state.grains->bed().grains) total += grain.position + grain.velocity;
    if (!std::isfinite(sum(total))) fail(state.steps, "the motion of the grains");
}

void checkReadings(const Readings& readings) {
    for (std::size_t k = 0; k < readings.machines.size(); ++k) {
        const MachineReading& machine = readings.machines[k];
        if (!std::isfinite(machine.power + machine.fuel + machine.revs + machine.pressure))
            fail(readings.steps, "the engine or the pumps of machine " + std::to_string(k));
        if (!std::isfinite(machine.heading + machine.pitch + machine.roll + machine.swing + machine.slip))
            fail(readings.steps, "the motion of machine " + std::to_string(k));
    }
}

}  // namespace berm
