#include <fmt/core.h>

#include <algorithm>

#include "app/training/watchers.hpp"
#include "physics/worksite/check_points.hpp"

namespace berm {
namespace {

// On stopping the engine or leaving the seat.
void judgeParking(const Scrutiny& now, Referee& referee, const char* deed) {
    if (!now.machine.switches.lock)
        referee.observe(now, Rule::lockLever, now.machine.position,
                        fmt::format("You {} with the lock lever open.", deed));
    if (now.toolHeight > now.limits.groundedHeight) {
        referee.observe(now, Rule::toolRaised, now.toolPlace(),
                        fmt::format("You {} with the tool {:.1f} m off the ground.", deed, now.toolHeight));
    }
}

}  // namespace

void CabWatcher::watch(const Scrutiny& now, Referee& referee) {
    const Switches& switches = now.machine.switches;
    const Vec3& place = now.machine.position;
    if (switches.horn) hootedAt_ = now.readings.time();
    if (switches.ignition && !before_.ignition) {
        ran_ = true;
        if (now.readings.time() - hootedAt_ > now.limits.hornTime) {
            referee.charge(
                now, Rule::horn, place,
                fmt::format("You started the engine with no horn in the {:g} s before.", now.limits.hornTime));
        }
        if (!switches.lock)
            referee.charge(now, Rule::lockLever, place, "You started the engine with the lock lever open.");
    }
    if (!switches.ignition && before_.ignition) judgeParking(now, referee, "stopped the engine");
    if (now.onFoot && !wasOnFoot_ && ran_) {
        judgeParking(now, referee, "left the seat");
        if (switches.ignition)
            referee.charge(now, Rule::engineLeft, place, "You left the seat with the engine running.");
    }
    if (!switches.belt && now.working && now.moving)
        referee.observe(now, Rule::belt, place, "You moved the machine with the belt undone.", 60);
    for (const BurstHose& hose : now.readings.worksite.hoses) {
        const double since = now.readings.time() - hose.since;
        if (hose.machine == now.number && since > now.limits.hoseTime && now.working)
            referee.observe(now, Rule::burstHose, hose.place,
                            fmt::format("You were still working {:.0f} s after a hose burst.", since), 30);
    }
    before_ = switches;
    wasOnFoot_ = now.onFoot;
}

void CabWatcher::judgeWalk(const Scrutiny& now, Referee& referee) {
    const std::vector<CheckPoint> points = checkPoints(now.model);
    const std::vector<Defect>& defects = now.world.model().worksite.defects;
    for (int k = 0; k < std::ssize(points); ++k) {
        const bool faulty = std::any_of(defects.begin(), defects.end(), [&](const Defect& defect) {
            return defect.machine == now.number && defect.station == k;
        });
        const bool reported = (now.readings.worksite.walks[now.number].reported >> static_cast<unsigned>(k) & 1U) != 0;
        const CheckPoint& point = points[k];
        const Vec3 place = now.machine.parts[point.place.body].toParent(point.place.point);
        if (faulty && !reported)
            referee.charge(now, Rule::missedDefect, place, fmt::format("{}: {}.", point.name, point.defect));
        if (reported && !faulty) referee.charge(now, Rule::falseDefect, place, point.name + ": nothing was wrong.");
    }
}

}  // namespace berm
