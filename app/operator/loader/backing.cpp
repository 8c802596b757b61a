#include "app/operator/loader/strokes.hpp"

namespace berm {
namespace {

constexpr int kStepsPerPlan = 15;
constexpr double kStuck = 3;  // s

Vec2 behind(const LoaderHands& hands) {
    return hands.course().at - (hands.cab().tail() + 1) * hands.course().ahead();
}

}  // namespace

bool BackingOut::wantsAim(const LoaderHands& hands) {
    return hands.steps() % kStepsPerPlan == 1;
}

void BackingOut::aim(const LoaderHands& hands, const LoaderGoal& goal, bool ready) {
    const auto open = [&](const Vec2& point) { return hands.isOpen(point); };
    ready_ = ready;
    way_ = planRetreat(hands.course(), goal, hands.cab().tightest(), hands.cab().tail(), open);
}

bool BackingOut::clear(LoaderHands& hands, bool laden) {
    cleared_ = cleared_ || (hands.gone() >= clearing_ && (!hands.careful() || hands.bucketIsClear())) ||
               hands.stalled() > kStuck || !withinRim(hands.world(), behind(hands), 0);
    if (!cleared_ && !(hands.leaning() && hands.isFree(Vec2(hands.edge())))) {
        laden ? hands.hold(hands.cab().pinHeight()) : hands.level();
    } else {
        laden || hands.careful() ? hands.carry() : hands.skim(0.3);
    }
    if (cleared_) return true;
    hands.cab().steer(0);
    hands.cab().travel(-(hands.careful() ? 0.6 : 1) * LoaderHands::kTravelSpeed);
    return false;
}

bool BackingOut::work(LoaderHands& hands, bool laden) {
    if (!clear(hands, laden)) return false;
    const bool moving = hands.stalled() < kStuck && hands.age() < LoaderHands::kPatience;
    if (ready_ && !way_ && hands.isOpen(behind(hands)) && moving) {
        hands.cab().steer(0);
        hands.travel(-LoaderHands::kTravelSpeed);
    } else if (way_ && way_->length > 0 && moving) {
        hands.cab().steer(way_->curvature);
        hands.travel(-LoaderHands::speedFor(way_->length + 0.5));
    } else if (ready_) {
        return true;
    } else {
        hands.cab().travel(0);
    }
    return false;
}

}  // namespace berm
