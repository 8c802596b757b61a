// Slot dozing: the same lane again and again, so that its walls keep the load on the blade.
#include <algorithm>
#include <cmath>

#include "app/operator/dozer/work.hpp"

namespace berm {
namespace {

constexpr double kUsualPush = 16;     // where the step does not say where the soil comes from, m
constexpr double kShortestPush = 6;   // m
constexpr double kDeepestSlot = 0.5;  // from which it starts another, m
constexpr double kRib = 0.6;          // between slots, m

class SlotDozing : public LaneWork {
public:
    SlotDozing(const Assignment& task, const DozerHands& hands) : LaneWork(task, hands), cut_(task.model, hands) {}

private:
    // The slots fan out from the heap, to the left and right in turn.
    Lane slot(int number) const {
        const Vec2 to = task_.step().to.value_or(task_.step().at);
        const int side = number % 2 == 0 ? -number / 2 : (number + 1) / 2;
        const Vec2 from = middle_.at(0, side * (hands_.bladeShape().width + kRib));
        return clearOfRim({from, glm::normalize(to - from), glm::distance(from, to)});
    }

    void layOut() {
        const Step& step = task_.step();
        const Vec2 to = step.to.value_or(step.at), way = to - step.from.value_or(hands_.edge());
        const double length = std::clamp(glm::length(way), kShortestPush, step.from ? kInfinity : kUsualPush);
        const Vec2 along = glm::length(way) > 1 ? glm::normalize(way) : hands_.facing();
        middle_ = {to - length * along, along, length};
    }

    double depthOf(const World& world, const Lane& lane) const {
        double depth = 0;
        for (int metre = 0; metre < lane.length; ++metre) {
            const Vec2 point = lane.at(metre);
            depth = std::max(depth, startingHeight(*task_.model.site, point) - world.groundHeight(point));
        }
        return depth;
    }

    std::optional<Lane> nextLane(const World& world) override {
        constexpr int kMostSlots = 7;
        if (middle_.length == 0) layOut();
        for (int number = 0; number < kMostSlots; ++number) {
            const Lane lane = slot(number);
            if (lane.length > kShortestPush / 2 && depthOf(world, lane) < kDeepestSlot) return lane;
        }
        return std::nullopt;
    }

    void beginPass(const World& world) override { cut_.begin(world, hands_, lane_); }

    bool pass(const World& /*world*/) override {
        hands_.stow();
        return cut_.work(hands_, headway_);
    }

    Lane middle_;
    SlotCut cut_;
};

}  // namespace

std::unique_ptr<Skill> makeSlotDozing(const Assignment& task, const DozerHands& hands) {
    return std::make_unique<SlotDozing>(task, hands);
}

}  // namespace berm
