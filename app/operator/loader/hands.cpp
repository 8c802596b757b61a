#include "app/operator/loader/hands.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/excavator/haulage.hpp"
#include "app/operator/machine_sense.hpp"
#include "app/training/survey.hpp"

namespace berm {
namespace {

constexpr double kCarryHeight = 0.6;  // of the bucket's hinge, m
constexpr double kSlowing = 1.2;      // m/s^2
constexpr double kCreep = 0.6;        // m/s
constexpr double kKerb = 0.45;        // higher or lower ground than this is not driven on, m
constexpr double kBerth = 2.6;        // from the way driven to any part of another machine, m
constexpr double kConeBerth = 1.7;    // m
constexpr double kMostLean = radians(9), kMostCrossFall = radians(5);
constexpr double kSteepestRamp = 0.25;  // gradient
constexpr double kSmoothing = 0.3;      // s

double beyond(double error, double slack) {
    return error - std::clamp(error, -slack, slack);
}

}  // namespace

LoaderHands::LoaderHands(const Model& model, std::size_t machine, LoaderCab cab, const std::optional<Limits>& limits)
    : machine_(machine),
      tool_(model.toolOf(machine).value_or(0)),
      cab_(std::move(cab)),
      limits_(limits),
      shape_(model.tool(tool_)),
      fullLoad_(shape_.capacity() * model.soil.looseDensity()) {
    if (careful()) cab_.easeIntoStops();
}

bool LoaderHands::look(const World& world) {
    world_ = &world;
    cab_.look(machine(), bucket());
    const bool fresh = world.readings().steps != lastStep_ + 1;
    lastStep_ = world.readings().steps;
    if (fresh || hasLeftFloor(world, course(), floor_)) takeFloor();
    if (fresh) beginPhase();
    ++steps_;
    stalled_ = std::abs(cab_.speed()) < 0.1 ? stalled_ + kStep : 0;
    relieved_ = machine().relieving ? relieved_ + kStep : std::max(relieved_ - kStep, 0.0);
    if (careful()) {
        const double below = belowCarry();
        sag_ = fresh || std::abs(below) > 2 * kBounce ? below : std::lerp(sag_, below, kStep / kSmoothing);
    }
    if (hasOverturned(machine())) lastStep_ = -2;
    return fresh;
}

void LoaderHands::act(Controls& controls) const {
    if (controls.machines.size() <= machine_) controls.machines.resize(machine_ + 1);
    controls.machines[machine_] = hasOverturned(machine()) ? Levers{} : cab_.levers();
    if (machine_ < controls.switches.size()) controls.switches[machine_].gear = cab_.gear();
}

void LoaderHands::beginPhase() {
    steps_ = 0;
    stalled_ = 0;
    began_ = course().at;
}

bool LoaderHands::isLevel(const Vec2& point) const {
    return std::abs(floor_.rise(*world_, point)) < kKerb;
}

bool LoaderHands::isFree(const Vec2& point) const {
    const Model& model = world_->model();
    for (std::size_t other = 0; other < model.machines.size(); ++other) {
        const std::vector<Pose>& parts = world_->readings().machines[other].parts;
        for (std::size_t k = 0; other != machine_ && k < model.machines[other].model->bodies.size(); ++k) {
            if (glm::distance(point, Vec2(parts[k].position)) < kBerth) return false;
        }
    }
    return true;
}

bool LoaderHands::isOpen(const Vec2& point) const {
    const WorksiteReading& site = world_->readings().worksite;
    const auto stands = [&](const StandingReading& one) {
        return !one.knocked && glm::distance(point, Vec2(one.pose.position)) < kConeBerth;
    };
    const auto isNear = [&](const PersonReading& person) {
        return person.present && glm::distance(point, Vec2(person.position)) < kBerth;
    };
    return withinRim(*world_, point, 1.8) && isLevel(point) && isFree(point) &&
           std::none_of(site.cones.begin(), site.cones.end(), stands) &&
           std::none_of(site.stakes.begin(), site.stakes.end(), stands) &&
           std::none_of(site.people.begin(), site.people.end(), isNear);
}

// A floor's own fall is allowed for, up to a point.
bool LoaderHands::leaning() const {
    const Vec2 ahead = course().ahead();
    const double fall = std::atan(glm::dot(floor_.gradient, Vec2(-ahead.y, ahead.x)));
    return std::abs(machine().roll - std::clamp(fall, -kMostCrossFall, kMostCrossFall)) > kMostLean;
}

bool LoaderHands::bucketIsClear() const {
    const Vec2 ahead = course().ahead(), tyres = course().at + cab_.nose() * ahead;
    const Vec2 side = shape_.shape().width / 2 * Vec2(-ahead.y, ahead.x);
    for (const double out : {0.5, 1.0, 1.5}) {
        for (const double across : {-1, 0, 1}) {
            const Vec2 point = tyres + out * shape_.reach() * ahead + across * side;
            if (heightToClear(*world_, point) > floor_.at(point) + kSteepestRamp * (1 + out * shape_.reach()))
                return false;
        }
    }
    return true;
}

// A careful operator leaves the bucket short of its stop, where the arms would force oil over the port relief.
void LoaderHands::rackBack() {
    const double rake = careful() ? std::max(kCarryRake, cab_.rake() - cab_.rackLeft() + radians(5)) : kCarryRake;
    cab_.tiltTo(cab_.rake() + beyond(rake - cab_.rake(), radians(2)));
}

// Levers that chased every bounce of the tyres would feed it.
void LoaderHands::hold(double pinHeight) {
    cab_.liftBy(beyond(pinHeight - cab_.pinHeight(), kBounce));
    rackBack();
}

double LoaderHands::belowCarry() const {
    if (!limits_) return floorAhead() + kCarryHeight - cab_.pinHeight();
    return (limits_->carryLow + limits_->carryHigh) / 2 - toolHeight(*world_, machine_);
}

double LoaderHands::offCarry() const {
    return std::abs(careful() ? sag_ : belowCarry());
}

void LoaderHands::carry() {
    if (!careful()) return hold(floorAhead() + kCarryHeight);
    cab_.liftBy((sag_ > 0 ? 0.8 : 0.45) * beyond(sag_, 0.02));
    rackBack();
}

void LoaderHands::level() {
    cab_.tiltTo(kDigRake - std::atan(glm::dot(floor_.gradient, course().ahead())));
}

void LoaderHands::skim(double clearance) {
    level();
    const double heel = cab_.pinHeight() - 0.3 + shape_.reach() * glm::dot(floor_.gradient, course().ahead());
    cab_.liftBy(floorAhead() + clearance - std::min(edge().z, heel));
}

void LoaderHands::travel(double speed) {
    const bool high = careful() && offCarry() > 2 * kBounce;
    cab_.travel(high ? std::clamp(speed, -kCreep, kCreep) : speed);
}

double LoaderHands::speedFor(double distance) {
    return std::min(kTravelSpeed, 0.2 + std::sqrt(2 * kSlowing * std::max(distance - 0.15, 0.0)));
}

}  // namespace berm
