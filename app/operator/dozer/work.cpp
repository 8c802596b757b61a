#include "app/operator/dozer/work.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "app/operator/dozer/sheet.hpp"
#include "app/operator/machine_sense.hpp"

namespace berm {
namespace {

constexpr double kStowTime = 3;   // s
constexpr double kRunIn = 0.6;    // in which the blade comes down, m
constexpr double kOnLane = 0.25;  // m
constexpr double kClosing = 2.5;  // the run that it takes to come a metre nearer to a lane, m
constexpr double kSquare = radians(4), kAskew = radians(10);
constexpr double kSecondGearFrom = 2.5;  // of reversing still to do, m

Vec2 middleOf(const std::vector<Vec2>& outline) {
    Vec2 sum(0);
    for (const Vec2& corner : outline) sum += corner;
    return sum / static_cast<double>(outline.size());
}

}  // namespace

void DozerSkill::work(const World& world, Controls& controls) {
    hands_.look(world);
    headway_.watch(hands_);
    gear_ = 1;
    autoBlade_ = false;
    act(world);
    hands_.spareEndStops();

    const std::size_t machine = task_.machine();
    controls.machines.resize(std::max(controls.machines.size(), machine + 1));
    controls.machines[machine] = hasOverturned(hands_.machine()) ? Levers{} : hands_.levers();
    for (std::size_t k = controls.switches.size(); k <= machine; ++k)
        controls.switches.push_back(world.readings().machines[k].switches);
    controls.switches[machine].gear = gear_;
    controls.switches[machine].floating = false;
    controls.switches[machine].autoBlade = autoBlade_;
    if (autoBlade_) controls.switches[machine].gradeOffset = 0;
}

bool DozerSkill::stow() {
    const bool clear = hands_.stow();
    const bool ripping = hands_.hasRipper() && hands_.overGround(hands_.ripper()) < 0;
    return clear || headway_.elapsed() > kStowTime || (std::abs(hands_.machine().speed) > 1 && !ripping);
}

Lane LaneWork::clearOfRim(const Lane& lane) const {
    return lane.within(*task_.model.site, 2 * hands_.bladeReach() + 1.5, SlotCut::kOverrun + 1.5,
                       hands_.bladeShape().width / 2 + 0.1);
}

void LaneWork::act(const World& world) {
    switch (phase_) {
        case Phase::lift:
            if (stow() && hands_.machine().speed < 0.1) begin(Phase::plan);
            break;
        case Phase::plan:
        case Phase::done:
            plan(world);
            break;
        case Phase::cross:
            cross();
            break;
        case Phase::back:
            back();
            break;
        case Phase::close:
            close();
            break;
        case Phase::lineUp:
            lineUp(world);
            break;
        case Phase::pass:
            if (pass(world) || headway_.stuck()) begin(Phase::lift);
            break;
        case Phase::escape:
            escape();
            break;
    }
    if (wary_) watchForTrouble();
}

// Tracks that spin only dig the machine in.
void LaneWork::watchForTrouble() {
    constexpr double kSpinning = 0.55, kLongestSpin = 0.9, kTurning = 0.06;  // slip, s and rad/s
    const MachineReading& machine = hands_.machine();
    const double turn = std::remainder(machine.heading - std::exchange(heading_, machine.heading), 2 * kPi);
    const bool underWay = phase_ != Phase::lift && phase_ != Phase::done && headway_.elapsed() > kLongestSpin;
    const bool spins = underWay && machine.slip > kSpinning && std::abs(turn) < kTurning * kStep;
    spinning_ = spins ? spinning_ + kStep : std::max(spinning_ - kStep, 0.0);
    if (spinning_ < kLongestSpin) return;
    spinning_ = 0;
    wayBack_ = (hands_.drive() != 0 ? hands_.drive() : machine.pitch) > 0 ? -1 : 1;
    begin(phase_ == Phase::escape ? Phase::lift : Phase::escape);
}

void LaneWork::escape() {
    constexpr double kEscapeTime = 4;  // s
    if (stow()) hands_.driveTo(hands_.position() + wayBack_ * hands_.facing(), wayBack_);
    if (headway_.elapsed() > kEscapeTime) begin(Phase::lift);
}

void LaneWork::begin(Phase phase) {
    phase_ = phase;
    headway_.begin();
}

// Where the machine is, in the lane's terms, from the place at which it begins a pass.
Vec2 LaneWork::fromStart() const {
    return lane_.place(hands_.position()) + Vec2(hands_.bladeReach() + kRunIn, 0);
}

bool LaneWork::roomToTurn(const World& world) const {
    const double sweep = std::hypot(hands_.bladeReach(), hands_.bladeShape().width / 2) + 0.5;
    return std::ranges::none_of(obstaclesOf(world, task_.machine()), [&](const Obstacle& obstacle) {
        return glm::distance(obstacle.at, hands_.position()) < sweep + obstacle.radius;
    });
}

void LaneWork::plan(const World& world) {
    constexpr double kThinkAgain = 2;  // s
    stow();
    if (phase_ == Phase::done && headway_.elapsed() < kThinkAgain) return;
    if (wary_ && retreats_ > 0 && !roomToTurn(world)) {
        --retreats_;
        wayBack_ = -1;
        return begin(Phase::escape);
    }
    retreats_ = 0;
    const std::optional<Lane> next = nextLane(world);
    if (!next || next->length <= 0) return begin(Phase::done);
    lane_ = *next;
    const Vec2 place = fromStart();
    const double run = kClosing * std::max(std::abs(place.y) - kOnLane, 0.0);
    if (place.x < -run) return begin(Phase::close);
    wayOut_ = wayOut(world);
    begin(place.x + 3 > run ? Phase::back : Phase::cross);
}

// The line on which it stands, from the first heap or wall that lies between that and the lane.
Lane LaneWork::wayOut(const World& world) const {
    constexpr double kGrid = 0.5, kClimbable = 0.4;  // m
    const Vec2 place = lane_.place(hands_.position());
    const double beside = hands_.bladeShape().width / 3;
    const Lane own = lane_.shifted(place.y);
    if (std::abs(place.y) < 3 * kOnLane) return {hands_.position(), lane_.along};
    const double first = -hands_.bladeReach(), right = std::min(place.y, 0.0) - beside;
    for (int k = 0; first + k * kGrid < place.x; ++k) {
        const double station = first + k * kGrid, floor = world.groundHeight(own.at(station));
        for (int across = 0; across * kGrid < std::abs(place.y) + 2 * beside; ++across) {
            const double offset = right + across * kGrid;
            const double allowed = kClimbable + 0.05 * std::abs(offset - place.y);
            if (std::abs(world.groundHeight(lane_.at(station, offset)) - floor) > allowed)
                return {own.at(station), lane_.along, place.x - station};
        }
    }
    return {hands_.position(), lane_.along};
}

// From well to one side, it makes straight for the start.
void LaneWork::cross() {
    const Vec2 goal = lane_.at(-hands_.bladeReach() - kRunIn), way = goal - hands_.position();
    if (stow()) hands_.driveTo(goal, glm::dot(way, hands_.facing()) < -0.5 * glm::length(way) ? -1 : 1);
    if (glm::length(way) < kOnLane + 0.15 || headway_.stuck()) begin(Phase::lineUp);
}

void LaneWork::back() {
    const Vec2 place = fromStart();
    const double left = place.x + kClosing * std::max(std::abs(place.y) - kOnLane, 0.0);
    const bool hemmedIn = wayOut_.length > 0 && wayOut_.place(hands_.position()).x > -1;
    if (stow()) hands_.follow(hemmedIn ? wayOut_ : lane_, -1);
    // In second gear it cannot straighten up in time, and would swing past the lane.
    const bool straight = glm::dot(hands_.facing(), lane_.along) > std::cos(kAskew);
    if (left > kSecondGearFrom && straight && std::abs(hands_.machine().pitch) < kAskew) gear_ = 2;
    const Vec2 tail = hands_.position() - (hands_.bladeReach() + 1.5) * hands_.facing();
    const bool atRim = tail != glm::clamp(tail, Vec2(0), task_.model.site->extent());
    if (left < 0 || (atRim && place.x < 0) || headway_.stuck()) begin(Phase::close);
}

void LaneWork::close() {
    const bool clear = stow();
    if (fromStart().x > -kRunIn || headway_.stuck()) return begin(Phase::lineUp);
    if (clear) hands_.follow(lane_, 1);
}

void LaneWork::lineUp(const World& world) {
    stow();
    const bool square = hands_.turnTo(lane_.at(3) - hands_.position()) < kSquare;
    if ((!square || hands_.machine().speed < -0.1) && !headway_.stuck()) return;
    if (wary_ && std::abs(lane_.place(hands_.edge()).y) > hands_.bladeShape().width / 2) {
        wayBack_ = hands_.machine().pitch > 0 ? -1 : 1;
        return begin(headway_.stuck() ? Phase::escape : Phase::plan);
    }
    retreats_ = 2;
    begin(Phase::pass);
    beginPass(world);
}

Field fieldOf(const std::vector<Vec2>& outline, const std::optional<Vec2>& wanted, const Vec2& near) {
    Vec2 along(1, 0);
    double best = 0;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const Vec2 edge = outline[(k + 1) % outline.size()] - outline[k];
        const double length = glm::length(edge);
        if (length < 1e-6) continue;
        const double merit = wanted ? std::pow(glm::dot(edge, *wanted) / length, 8) * length : length;
        if (merit <= best) continue;
        best = merit;
        along = edge / length;
    }
    if (glm::dot(along, wanted.value_or(middleOf(outline) - near)) < 0) along = -along;

    const Lane axis{outline.front(), along};
    Vec2 least(kInfinity), most(-kInfinity);
    for (const Vec2& corner : outline) {
        least = glm::min(least, axis.place(corner));
        most = glm::max(most, axis.place(corner));
    }
    return {{axis.at(least.x, least.y), along, most.x - least.x}, most.y - least.y};
}

std::optional<Vec2> wayOf(const Step& step, const std::vector<Vec2>& outline) {
    const Vec2 middle = middleOf(outline), way = step.to.value_or(middle) - step.from.value_or(middle);
    if (glm::length(way) < 0.5) return std::nullopt;
    return glm::normalize(way);
}

}  // namespace berm
