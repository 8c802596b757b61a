#include "app/operator/loader_cycle.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kLongestV = 30;   // m
constexpr double kStandOff = 12;   // from a pile or heap, where a haul ends, m
constexpr double kBeside = 7;      // from one, where its floor shows, m
constexpr double kHandOver = 2.5;  // before the end of a haul, m
constexpr double kInLine = radians(45);
constexpr int kBearings = 16;

Vec2 bearing(int k) {
    return facing(2 * kPi * k / kBearings);
}

}  // namespace

LoaderCycle::LoaderCycle(LoaderHands& hands, const Job& job, const Dumping& dumping, std::vector<Vec2> via)
    : hands_(hands), job_(job), via_(std::move(via)), dumping_(dumping) {}

void LoaderCycle::takeOver() {
    laden_ = hands_.fill() > std::max(0.3, enough_);
    hauled_ = false;
    stage_ = Stage::back;
    backing_ = BackingOut();
}

void LoaderCycle::backOut(double clearing) {
    stage_ = Stage::back;
    backing_ = BackingOut(clearing);
    hands_.beginPhase();
}

// The nearest flat ground from which the place is straight ahead on the same floor.
std::optional<Gate> LoaderCycle::standNear(const Vec2& place) const {
    const World& world = hands_.world();
    std::optional<Gate> best;
    double least = kInfinity;
    for (int k = 0; k < kBearings; ++k) {
        const Vec2 at = place + kStandOff * bearing(k);
        const WorkFloor floor = floorUnder(world, {at, 0});
        if (!withinRim(world, at, 4) || !hands_.isFree(at)) continue;
        const double uneven =
            std::abs(floor.rise(world, place + kBeside * bearing(k))) + 5 * glm::length(floor.gradient);
        const double below =
            std::max(world.groundHeight(place + kBeside / 2 * bearing(k)) - floor.through.z - 1.5, 0.0);
        const double cost = glm::distance(at, hands_.course().at) + 100 * (uneven + below);
        if (cost < least) best = Gate{at, kHandOver};
        least = std::min(least, cost);
    }
    return best;
}

// None if the next stroke can begin from here.
std::vector<Gate> LoaderCycle::haulGates() const {
    const Vec2 &start = laden_ ? job_.from : job_.to, &end = laden_ ? job_.to : job_.from;
    std::vector<Gate> gates;
    if (!via_.empty()) {
        const std::vector<Vec2> way = laden_ ? via_ : std::vector<Vec2>(via_.rbegin(), via_.rend());
        for (const Vec2& point : stillAhead(start, way, end, hands_.course().at)) gates.push_back({point, kHandOver});

        // It joins the way in line with it, as a ramp needs.
        if (gates.size() > 1 && gates.size() == way.size()) {
            const Vec2 onward = gates[1].at - gates[0].at;
            gates[0].heading = std::atan2(onward.y, onward.x);
            gates[0].headingWithin = kInLine;
        }
        return gates;
    }
    bool sameFloor = false;
    for (int k = 0; k < kBearings; ++k) {
        const Vec2 beside = end + kBeside * bearing(k);
        const bool nearSide = glm::dot(bearing(k), hands_.course().at - end) > 0;
        sameFloor = sameFloor || (nearSide && hands_.isLevel(beside));
    }
    if (sameFloor && glm::distance(end, hands_.course().at) < kLongestV) return gates;
    if (const std::optional<Gate> stand = standNear(end)) gates.push_back(*stand);
    return gates;
}

void LoaderCycle::back() {
    if (!hauled_) {
        std::vector<Gate> gates = haulGates();
        hauled_ = gates.empty();
        if (!hauled_) {
            if (!backing_.clear(hands_, laden_)) return;
            haulEnd_ = gates.back().at;
            haul_.emplace(hands_, std::move(gates), false);
            stage_ = Stage::haul;
            return;
        }
    }
    if (BackingOut::wantsAim(hands_)) {
        const bool ready = laden_ ? dumping_.aim(hands_, job_) : filling_.aim(hands_, job_);
        backing_.aim(hands_, laden_ ? dumping_.goal() : filling_.goal(), ready);
    }
    if (!backing_.work(hands_, laden_)) return;
    stage_ = laden_ ? Stage::dump : Stage::fill;
    laden_ ? dumping_.start(hands_) : filling_.start(hands_);
}

void LoaderCycle::work() {
    const double reach = hands_.shape().reach();
    const bool forward = stage_ == Stage::dump || (stage_ == Stage::fill && !filling_.breakingOut());
    if (forward && hands_.leaning()) {
        laden_ = hands_.fill() > enough_;
        backOut(2 * reach);
    }
    if (stage_ == Stage::back) return back();
    if (stage_ == Stage::haul) {
        if (haul_ && !haul_->work() && glm::distance(hands_.course().at, haulEnd_) > kHandOver) return;
        hauled_ = true;
        hands_.takeFloor();
        return backOut(0);
    }

    const bool wasLaden = laden_;
    const Outcome outcome = laden_ ? dumping_.work(hands_, job_) : filling_.work(hands_);
    if (outcome == Outcome::working) return;
    laden_ = hands_.fill() > enough_ && !(wasLaden && outcome == Outcome::done);
    hauled_ = laden_ == wasLaden;
    backOut(wasLaden ? dumping_.clearing() : outcome == Outcome::done ? reach : 2 * reach);
}

bool LoaderCycle::finish() {
    if ((stage_ == Stage::fill && hands_.fill() > 0.1) || (stage_ == Stage::dump && dumping_.pouring())) {
        work();
        return false;
    }
    if (stage_ != Stage::back) backOut(0);
    if (!backing_.clear(hands_, hands_.fill() > 0.1)) return false;
    hands_.cab().travel(0);
    return hands_.stalled() > 0 && (hands_.offCarry() < LoaderHands::kBounce || hands_.stalled() > 6);
}

}  // namespace berm
