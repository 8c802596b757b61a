#include "physics/world/site_life.hpp"

#include <algorithm>

#include "physics/earthmoving/terrain_views.hpp"
#include "physics/world/state.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostVisitors = 32;  // on the site at once
constexpr double kWallsWithin = 12;        // of a machine, m

// The lever's own actuator. For one that has none, such as a brake pedal, the cylinder that lifts the tool.
const Actuator* actuatorOf(const MachineModel& machine, int lever) {
    const Actuator* best = nullptr;
    int most = 0;
    for (const Actuator& actuator : machine.actuators) {
        const bool lifts = !machine.tools.empty() && actuator.joint == machine.tools.front().liftJoint;
        const int merit = actuator.lever == lever ? 3 : lifts ? 2 : 1;
        if (merit > most) best = &actuator;
        most = std::max(most, merit);
    }
    return best;
}

// Half way along a cylinder's barrel, or at a motor.
Vec3 hoseOf(const Actuator& actuator, const MachineReading& reading) {
    if (actuator.kind == Actuator::Kind::motor) return reading.parts[actuator.joint].position + Vec3(0, 0, 0.3);
    const Cylinder& cylinder = actuator.cylinder;
    const Pose& frame = reading.parts[cylinder.base.body];
    const Vec3 base = frame.toParent(cylinder.base.point);
    const Vec3 end = reading.parts[cylinder.rodEnd.body].toParent(cylinder.rodEnd.point);
    return base + 0.6 * cylinder.closed * glm::normalize(end - base) +
           frame.rotation * Vec3(0, (cylinder.count - 1) * cylinder.spacing / 2, 0);
}

void hashPerson(const PersonReading& person, Hasher& hasher) {
    hasher.add(person.position);
    hasher.add(std::array{person.heading, person.speed, person.walked, person.present ? 1.0 : 0.0});
}

}  // namespace

void SiteLife::place(const Model& model, const Ground& ground) {
    const Worksite& site = model.worksite;
    for (const Person& who : site.people) {
        reading_.people.push_back(Rounds::begin(who, ground));
        rounds_.push_back({.wait = who.start});
    }
    const auto stand = [&](const Vec2& at, std::vector<Upright>& things, std::vector<StandingReading>& readings) {
        things.push_back({.level = ground.at(at).height});
        readings.push_back({.pose = {{at, things.back().level}}});
    };
    for (const Vec2& at : site.cones) stand(at, cones_, reading_.cones);
    for (const Stake& stake : site.stakes) stand(stake.at, stakes_, reading_.stakes);
    walks_.resize(model.machines.size());
    reading_.walks.assign(model.machines.size(), {.walker = {.present = false}});
    used_ = !(site.people.empty() && site.cones.empty() && site.stakes.empty());
}

void SiteLife::step(const Model& model, const Controls& controls, State& state) {
    used_ = used_ || !controls.hazards.empty() ||
            std::any_of(controls.switches.begin(), controls.switches.end(), WalkRound::wanted);
    if (!used_) return;
    const TerrainGround resting(state.soil.terrain());
    const Ground& ground = state.grains ? static_cast<const Ground&>(state.grains->surface()) : resting;
    placeMachines(model, state);
    for (const Hazard& hazard : controls.hazards) begin(hazard, model, ground, state);

    for (std::size_t k = 0; k < rounds_.size(); ++k)
        rounds_[k].step(model.worksite.people[k], machines_, ground, reading_.people[k]);
    for (std::size_t k = 0; k < visits_.size(); ++k)
        visits_[k].step(machines_, ground, reading_.people[rounds_.size() + k]);
    for (std::size_t k = 0; k < cones_.size(); ++k)
        cones_[k].step(Upright::kCone, machines_, ground, reading_.cones[k]);
    for (std::size_t k = 0; k < stakes_.size(); ++k)
        stakes_[k].step(Upright::kStake, machines_, ground, reading_.stakes[k]);
    for (std::size_t k = 0; k < walks_.size(); ++k)
        walks_[k].step(switchesOf(model, controls, k), k, machines_, ground, reading_.walks[k]);
    for (BurstHose& hose : reading_.hoses) {
        const Plant& machine = machines_[hose.machine];
        hose.place = hoseOf(*actuatorOf(machine.model(), hose.lever), machine.reading());
    }
}

void SiteLife::placeMachines(const Model& model, const State& state) {
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        const MachineView view{*model.machines[k].model, state.machines[k], state.bodies};
        if (k == machines_.size()) machines_.emplace_back(view.model);
        double speed = 0;
        frames_.clear();
        for (int body = 0; body < std::ssize(view.model.bodies); ++body) {
            frames_.push_back(view.frame(body));
            speed = std::max(speed, glm::length(state.bodies[view.id(body)].velocity));
        }
        machines_[k].place(frames_, speed);
    }
}

void SiteLife::begin(const Hazard& hazard, const Model& model, const Ground& ground, State& state) {
    if (hazard.machine >= machines_.size()) return;
    if (hazard.kind == Hazard::Kind::hose) return burstHose(hazard, state);
    if (hazard.kind == Hazard::Kind::wall) {
        if (state.grains) return;  // their walls fall only by themselves
        if (const auto fall = state.soil.bringDownWall(machines_[hazard.machine].position(), kWallsWithin))
            reading_.wallFalls.push_back(*fall);
        return;
    }
    const auto here = std::count_if(reading_.people.begin(), reading_.people.end(),
                                    [](const PersonReading& person) { return person.present; });
    if (static_cast<std::size_t>(here) < model.worksite.people.size() + kMostVisitors)
        visits_.emplace_back(hazard.machine, machines_, ground, reading_.people.emplace_back());
}

void SiteLife::burstHose(const Hazard& hazard, State& state) {
    const Actuator* actuator = actuatorOf(machines_[hazard.machine].model(), hazard.lever);
    PowerState& power = state.machines[hazard.machine].power;
    if (actuator == nullptr || power.burst(actuator->lever)) return;
    power.burstHoses |= 1U << static_cast<unsigned>(actuator->lever);
    reading_.hoses.push_back(
        {.machine = hazard.machine, .lever = actuator->lever, .since = static_cast<double>(state.steps) * kStep});
}

void SiteLife::hash(Hasher& hasher) const {
    if (!used_) return;
    for (const PersonReading& person : reading_.people) hashPerson(person, hasher);
    hasher.add(rounds_);
    for (const Visit& visit : visits_) visit.hash(hasher);
    hasher.add(cones_);
    hasher.add(stakes_);
    for (const auto* things : {&reading_.cones, &reading_.stakes}) {
        for (const StandingReading& thing : *things) {
            hasher.add(thing.pose);
            hasher.add(thing.knocked ? thing.by : -2);
        }
    }
    for (std::size_t k = 0; k < walks_.size(); ++k) {
        const WalkReading& walk = reading_.walks[k];
        walks_[k].hash(hasher);
        hashPerson(walk.walker, hasher);
        hasher.add(std::array{static_cast<std::uint32_t>(walk.at), walk.checked, walk.reported});
    }
    for (const BurstHose& hose : reading_.hoses) {
        hasher.add(std::array{static_cast<double>(hose.machine), static_cast<double>(hose.lever), hose.since});
    }
    hasher.add(reading_.wallFalls);
}

}  // namespace berm
