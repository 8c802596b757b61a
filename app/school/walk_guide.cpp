#include "app/school/walk_guide.hpp"

#include <algorithm>
#include <bit>

namespace berm {

WalkGuide::WalkGuide(const Model& model, std::size_t machine)
    : machine_(machine),
      points_(std::make_shared<const std::vector<CheckPoint>>(checkPoints(*model.machines[machine].model))) {
    for (const Defect& defect : model.worksite.defects) {
        if (defect.machine == machine) defects_ |= 1U << defect.station;
    }
}

void WalkGuide::make(WalkMove move, const World& world, Switches& switches) const {
    const WalkStatus now = status(world, switches);
    const auto count = static_cast<int>(points_->size());
    const int firstMissed = std::countr_one(now.checked);
    if (move == WalkMove::sit) {
        switches.inspect = false;
    } else if (!switches.inspect) {
        switches.inspect = true;
        switches.station = firstMissed < count ? firstMissed : 0;
    } else if (move == WalkMove::report) {
        switches.report = now.looked;
    } else if (move == WalkMove::back) {
        switches.station = std::max(switches.station - 1, 0);
    } else if (switches.station + 1 < count) {
        ++switches.station;
    } else {
        switches.inspect = firstMissed < count;
        if (switches.inspect) switches.station = firstMissed;
    }
}

WalkStatus WalkGuide::status(const World& world, const Switches& switches) const {
    const std::vector<WalkReading>& walks = world.readings().worksite.walks;
    const WalkReading walk = machine_ < walks.size() ? walks[machine_] : WalkReading();
    const int station = std::min(std::max(switches.station, 0), static_cast<int>(points_->size()) - 1);
    const bool looked = switches.inspect && walk.at == station && (walk.checked >> station & 1U) != 0;
    return {.points = points_,
            .onFoot = walk.onFoot || switches.inspect,
            .returning = walk.onFoot && !switches.inspect,
            .station = static_cast<std::size_t>(station),
            .looked = looked,
            .faulty = looked && (defects_ >> station & 1U) != 0,
            .checked = walk.checked,
            .reported = walk.reported};
}

}  // namespace berm
