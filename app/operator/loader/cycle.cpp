#include "app/operator/loader/cycle.hpp"
#include "app/training/in_plan.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kLongestV = 30;   // m
constexpr double kStandOff = 12;   // from a pile or heap, where a haul ends, m
constexpr double kBeside = 7;      // from one, where its floor shows, m
constexpr double kHandOver = 2.5;  // before the end of a haul, m
constexpr double kInLine = radians(45);
constexpr double kLongestBacking = 45;                         // m
constexpr double kTurnWithin = 0.8, kTurnAskew = radians(20);  // m and rad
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
    turning_ = hands_.careful() && via_.empty() && (laden_ || facesDump());
}

bool LoaderCycle::facesDump() const {
    const LoaderCourse& course = hands_.course();
    const auto toward = [&](const Vec2& place) {
        return glm::dot(course.ahead(), place - course.at) / (glm::distance(place, course.at) + 0.1);
    };
    return toward(job_.to) > std::max(toward(job_.from), 0.9);
}

void LoaderCycle::backOut(double clearing) {
    stage_ = Stage::back;
    backing_ = BackingOut(clearing);
    turning_ = false;
    hands_.beginPhase();
}

// The nearest flat ground from which the place is straight ahead on the same floor, and not up a bank.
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

// It joins a marked way in line with it, as a ramp needs. An empty machine backs along a short one, and does not turn.
void LoaderCycle::setOff(std::vector<Gate> gates) {
    const LoaderCourse& course = hands_.course();
    bool reverse = false;
    if (gates.size() > 1) {
        const Vec2 onward = glm::normalize(gates[1].at - gates[0].at);
        reverse = !laden_ && glm::dot(onward, course.ahead()) < 0 &&
                  glm::distance(course.at, gates.back().at) < kLongestBacking;
        if (gates.size() == via_.size()) gates[0].heading = std::atan2(onward.y, onward.x) + (reverse ? kPi : 0);
        gates[0].headingWithin = kInLine;
    }
    haulEnd_ = gates.back().at;
    haul_.emplace(hands_, std::move(gates), reverse);
    stage_ = Stage::haul;
}

// Where the two legs of the V meet: on the line square to a truck, or as far from a heap as from the pile.
Vec2 LoaderCycle::pointOfV() const {
    const LoaderGoal& dump = dumping_.goal();
    const double radius = 1 / hands_.cab().tightest();
    if (dump.heading) return dump.at - (dump.standOff + 1.8 * radius) * facing(*dump.heading);
    const Vec2 middle = (job_.from + job_.to) / 2.0, half = job_.to - middle, aside(-half.y, half.x);
    const double legs = std::max(kStandOff + radius, 1.5 * glm::length(half));
    const double out = std::sqrt(square(legs) - glm::dot(half, half)) / std::max(glm::length(half), 0.1);
    return middle + std::copysign(out, glm::dot(aside, hands_.course().at - middle)) * aside;
}

// A careful operator plans the whole turn, so as to be straight before the pile or before the load goes up. False if
// there is no room for one, or nowhere to go.
bool LoaderCycle::planTurn() {
    if (!dumping_.aim(hands_, job_) && laden_) return false;
    const Vec2 point = pointOfV();
    if (!laden_ && !filling_.aim(hands_, job_, point)) return false;
    const LoaderGoal& goal = laden_ ? dumping_.goal() : filling_.goal();
    const double heading = goal.heading.value_or(std::atan2(goal.at.y - point.y, goal.at.x - point.x));
    const double shortOf = laden_ ? 2 * hands_.shape().reach() : hands_.shape().reach();
    haulEnd_ = goal.at - (goal.standOff + shortOf) * facing(heading);
    haul_.emplace(hands_, std::vector<Gate>{{haulEnd_, kTurnWithin, heading, kTurnAskew}}, false);
    return haul_->findsWayAhead();
}

void LoaderCycle::back() {
    if (!hauled_) {
        std::vector<Gate> gates = haulGates();
        hauled_ = gates.empty();
        if (!hauled_) {
            if (backing_.clear(hands_, laden_)) setOff(std::move(gates));
            return;
        }
    }
    if (turning_) {
        if (!backing_.clear(hands_, laden_)) return;
        turning_ = false;
        if (planTurn()) stage_ = Stage::turn;
        return;
    }
    if (BackingOut::wantsAim(hands_)) {
        const bool ready = laden_ ? dumping_.aim(hands_, job_) : filling_.aim(hands_, job_, hands_.course().at);
        backing_.aim(hands_, laden_ ? dumping_.goal() : filling_.goal(), ready);
    }
    if (backing_.work(hands_, laden_)) goForward();
}

void LoaderCycle::goForward() {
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
    if (stage_ == Stage::haul || stage_ == Stage::turn) {
        const bool arriving = glm::distance(hands_.course().at, haulEnd_) <= kHandOver &&
                              (stage_ == Stage::haul || (hands_.cab().speed() > 0.3 && haul_ && haul_->onLastLeg()));
        if (haul_ && !haul_->work() && !arriving) return;
        if (stage_ == Stage::turn) return goForward();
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
    turning_ = hands_.careful() && via_.empty() && outcome == Outcome::done;
}

bool LoaderCycle::finish() {
    if ((stage_ == Stage::fill && hands_.fill() > 0.1) || (stage_ == Stage::dump && dumping_.pouring())) {
        work();
        return false;
    }
    if (stage_ != Stage::back) backOut(0);
    if (!backing_.clear(hands_, hands_.fill() > 0.1)) return false;
    hands_.cab().travel(0);
    return true;
}

}  // namespace berm
