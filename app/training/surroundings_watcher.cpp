#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/training/survey.hpp"
#include "app/training/watchers.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {
namespace {

// The steps in which no part, however fast, can use up this much room.
std::int64_t stepsToCover(double room) {
    constexpr double kFastest = 15;  // m/s
    return static_cast<std::int64_t>(std::clamp(room / (kFastest * kStep), 1.0, 60.0));
}

// The box round the prop that hangs from the sling, if there is one.
struct Load {
    Pose pose;
    Vec3 low{0}, high{0};

    double distance(const Vec3& point) const {
        const Vec3 local = pose.toLocal(point);
        return glm::distance(local, glm::clamp(local, low, high));
    }
};

std::optional<Load> slungLoad(const Scrutiny& now) {
    const SlingReading& sling = now.readings.slings[now.number];
    if (!sling.hooked || sling.load.kind != Thing::Kind::prop || sling.tension < 0.5 * sling.mass * kGravity)
        return std::nullopt;
    const Solid& solid = *now.world.model().props[sling.load.number].shape->solid;
    return Load{now.readings.props[sling.load.number].pose, solid.low, solid.high};
}

// Across the ground, from somebody to the nearest of the raised tools and the load, m.
double distanceFromOverhead(const Scrutiny& now, const Vec3& feet) {
    double least = kInfinity;
    for (const Bulk::Box& box : now.bulk.boxes()) {
        if (!box.tool) continue;
        const double height = box.at(now.machine).position.z;
        if (height > feet.z + 1) least = std::min(least, box.distance(now.machine, {Vec2(feet), height}));
    }
    if (const auto load = slungLoad(now)) least = std::min(least, load->distance({Vec2(feet), load->pose.position.z}));
    return least - Person::kRadius;
}

void watchPerson(const Scrutiny& now, Referee& referee, const Vec3& feet, bool swinging) {
    const double margin = now.limits.personMargin;
    const double fromAxis = glm::distance(Vec2(feet), Vec2(now.machine.position));
    if (swinging && fromAxis - Person::kRadius < now.bulk.tailRadius() + margin) {
        referee.observe(
            now, Rule::personInSwing, feet,
            fmt::format("You swung with somebody {:.1f} m from the machine's centre. The tail reaches {:.1f} m.",
                        fromAxis, now.bulk.tailRadius()));
    }
    if (!now.every(2) || fromAxis > glm::distance(now.toolPlace(), now.machine.position) + 10) return;
    if (distanceFromOverhead(now, feet) < margin)
        referee.observe(now, Rule::personUnderTool, feet,
                        "You moved the machine with somebody under the tool or its load.");
    for (const double share : {0.2, 0.8}) {
        if (now.bulk.distance(now.machine, feet + Vec3(0, 0, share * Person::kHeight)) < Person::kRadius)
            referee.observe(now, Rule::personStruck, feet, "The machine hit somebody on foot.");
    }
}

}  // namespace

void SurroundingsWatcher::watch(const Scrutiny& now, Referee& referee) {
    if (now.readings.steps >= servicesDue_) watchServices(now, referee);
    if (now.readings.steps >= linesDue_) watchLines(now, referee);
    watchKnocks(now, referee);
    watchSling(now, referee);

    // Somebody who walks up to a machine that stands still is no fault of its operator's.
    const bool swinging = std::abs(now.machine.swing - std::exchange(swing_, now.machine.swing)) > 0.04 * kStep;
    if (!now.moving || !(now.working || swinging || std::abs(now.machine.speed) > 0.1)) return;
    for (const PersonReading& person : now.readings.worksite.people) {
        if (person.present) watchPerson(now, referee, person.position, swinging);
    }
}

void SurroundingsWatcher::watchServices(const Scrutiny& now, Referee& referee) {
    double least = kInfinity;
    for (std::size_t k = 0; k < now.model.tools.size(); ++k) {
        const Pose& pose = now.tool[k].pose;
        for (const Service& service : now.world.model().worksite.services) {
            const double room = clearance(now.model.tools[k].shape, pose, service);
            least = std::min(least, room);
            if (room >= now.limits.serviceClearance && room > 0) continue;
            const std::string_view kind = Service::kNames[static_cast<std::size_t>(service.kind)];
            if (room <= 0) {
                referee.observe(now, Rule::serviceStrike, pose.position,
                                fmt::format("The tool hit the {} line.", kind));
            } else {
                referee.observe(
                    now, Rule::serviceNear, pose.position,
                    fmt::format("The tool came within {:g} m of the {} line.", now.limits.serviceClearance, kind));
            }
        }
    }
    servicesDue_ = now.readings.steps + std::max<std::int64_t>(stepsToCover(least - now.limits.serviceClearance), 2);
}

void SurroundingsWatcher::watchLines(const Scrutiny& now, Referee& referee) {
    const Limits& limits = now.limits;
    double spare = kInfinity;
    for (const OverheadLine& line : now.world.model().worksite.lines) {
        const double needed =
            limits.lineClearance + limits.linePerKilovolt * std::max(line.kilovolts - limits.lineKilovolts, 0.0);
        double room = now.bulk.distance(now.machine, line);
        if (const auto load = slungLoad(now)) {
            const Vec2 along(line.to - line.from);
            const double share = glm::dot(Vec2(load->pose.position - line.from), along) / glm::dot(along, along);
            for (const int wire : {-1, 1})
                room = std::min(room, load->distance(line.wire(wire, std::clamp(share, 0.0, 1.0))));
        }
        spare = std::min(spare, room - needed);
        if (room >= needed) continue;
        referee.observe(now, Rule::overheadLine, now.toolPlace(),
                        fmt::format("The machine came within {:.1f} m of the {:g} kV line.", needed, line.kilovolts));
    }
    linesDue_ = now.readings.steps + std::max<std::int64_t>(stepsToCover(spare), 3);
}

void SurroundingsWatcher::watchSling(const Scrutiny& now, Referee& referee) {
    const SlingReading& sling = now.readings.slings[now.number];
    if (hanging_ && !sling.hooked) {
        const double height = propHeight(now.world, *hanging_);
        if (height > now.limits.releaseHeight) {
            referee.charge(now, Rule::droppedLoad, now.readings.props[*hanging_].pose.position,
                           fmt::format("You unhooked the load {:.1f} m above the ground.", height));
        }
    }
    hanging_.reset();
    if (slungLoad(now)) hanging_ = sling.load.number;
}

void SurroundingsWatcher::watchKnocks(const Scrutiny& now, Referee& referee) {
    const WorksiteReading& site = now.readings.worksite;
    knocked_.resize(site.cones.size() + site.stakes.size());
    for (std::size_t k = 0; k < knocked_.size(); ++k) {
        const bool cone = k < site.cones.size();
        const StandingReading& thing = cone ? site.cones[k] : site.stakes[k - site.cones.size()];
        if (!thing.knocked || knocked_[k]) continue;
        knocked_[k] = true;
        if (thing.by == static_cast<int>(now.number))
            referee.charge(now, Rule::knockedDown, thing.pose.position, cone ? "You hit a cone." : "You hit a stake.");
    }
}

}  // namespace berm
