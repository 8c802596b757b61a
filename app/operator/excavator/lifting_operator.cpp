#include "app/operator/excavator/lifting_operator.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/excavator/bucket_path.hpp"
#include "app/operator/machine_sense.hpp"
#include "app/training/in_plan.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {
namespace {

constexpr double kNearJob = 1;                                            // m
constexpr double kTuckedRake = radians(-75);                              // the bucket is curled out of the sling's way
constexpr double kClearance = 0.8;                                        // of the load over the ground on its way, m
constexpr double kFreeSpeed = 1.2, kLadenSpeed = 0.8, kHoistSpeed = 0.4;  // m/s
constexpr double kCarefulSpeed = 0.5;                                     // m/s
constexpr double kPatience = 30;                                          // s, for any one phase

// With the eye's speed = kGain * (target - eye) + kSwayGain * (load - eye), a swing dies away in about two periods.
constexpr double kGain = 0.7, kSwayGain = 1.2;  // 1/s
constexpr double kSwingLag = 0.3;               // s

constexpr double kStraightest = 0.96;    // of the arm's whole length, from the boom's foot to the wrist
constexpr double kBoomMargin = 0.03;     // from its top stop, rad
constexpr double kStalled = 0.95;        // of the force at relief
constexpr double kSafeShare = 0.85;      // of the way to the tipping line that the joint centre of mass may go
constexpr double kLeastClearance = 0.1;  // with which a load is carried when the arm can lift no higher, m

struct Load {
    Thing thing;
    double reach = 0;  // from its centre, m
};

std::optional<Load> loadAt(const Model& model, const Vec2& place) {
    std::optional<Load> found;
    double nearest = kNearJob;
    const auto consider = [&](const Vec2& at, const Load& load) {
        if (glm::distance(at, place) >= nearest) return;
        nearest = glm::distance(at, place);
        found = load;
    };
    for (int k = 0; k < std::ssize(model.props); ++k) {
        const Prop& prop = model.props[k];
        if (!prop.depth) consider(prop.at, {{Thing::Kind::prop, k}, prop.shape->solid->reach});
    }
    for (int k = 0; k < std::ssize(model.blocks); ++k)
        consider(model.blocks[k].at, {{Thing::Kind::block, k}, glm::length(model.blocks[k].size) / 2});
    return found;
}

Vec2 noLongerThan(double most, const Vec2& vector) {
    return vector * (most / std::max(glm::length(vector), most));
}

const Actuator& boomOf(const MachineModel& model) {
    return *std::find_if(model.actuators.begin(), model.actuators.end(),
                         [&](const Actuator& a) { return model.levers[a.lever] == "boom"; });
}

// How much farther from the swing axis the wrist can go at its height, m.
double roomInArm(const MachineModel& model, const MachineReading& machine, const Arm& arm) {
    const Vec3 pin = machine.parts[boomOf(model).joint].position;
    const double foot = glm::dot(Vec2(pin) - arm.axis(), Vec2(std::cos(arm.bearing()), std::sin(arm.bearing())));
    const double length = kStraightest * (arm.longestReach() - foot - arm.tipRadius());
    return foot + std::sqrt(std::max(square(length) - square(arm.wrist().y - pin.z), 0.0)) - arm.wrist().x;
}

// Half the length and half the gauge of the tracks: the lines about which the machine tips, m.
Vec2 tippingLines(const MachineModel& model, const MachineReading& machine) {
    Vec2 half(0);
    for (const Track& track : model.tracks) {
        const Vec2 sprocket = Vec2(machine.parts[track.sprocket].position - machine.position);
        const double across = glm::dot(sprocket, Vec2(-std::sin(machine.heading), std::cos(machine.heading)));
        half = glm::max(half, Vec2(track.length / 2, std::abs(across)));
    }
    return half;
}

// How much farther out a load can go before the machine nears tipping over its narrower side, m. The arm goes out too,
// and counts as a tenth of the machine.
double roomInBalance(const MachineModel& model, const MachineReading& machine, const Arm& arm,
                     const SlingReading& sling) {
    const Vec2 out(std::cos(arm.bearing()), std::sin(arm.bearing())), lines = tippingLines(model, machine);
    const double line = kSafeShare * std::min(lines.x, lines.y);
    double spare = sling.mass * (line - glm::dot(Vec2(sling.eye) - arm.axis(), out)), mass = 0;
    for (std::size_t k = 0; k < model.bodies.size(); ++k) {
        const BodyModel& body = model.bodies[k];
        spare += body.mass * (line - glm::dot(Vec2(machine.parts[k].toParent(body.centre)) - arm.axis(), out));
        mass += body.mass;
    }
    return spare / (sling.mass + mass / 10);
}

class Crane : public Rigger {
public:
    Crane(std::size_t machine, std::size_t tool, Arm arm, const Load& load, const Vec2& to)
        : machine_(machine), tool_(tool), arm_(std::move(arm)), load_(load), to_(to) {}

    // Among people and things, it moves more slowly and sets down more exactly.
    void takeCare(double clearance, double standing) {
        arm_.keepOffStops();
        careful_ = true;
        setDown_ = false;
        clearance_ = clearance;
        standing_ = standing;
    }

    void aim(const Vec2& place, bool setDown) override {
        if (phase_ > Phase::carry) return;
        if (setDown != setDown_ && phase_ == Phase::carry) age_ = 0;
        to_ = place;
        setDown_ = setDown;
    }

    bool hoisted() const override { return phase_ == Phase::carry; }
    bool reaches(const Vec2& place) const override { return glm::distance(nearestTo(place), place) < 0.05; }
    bool done() const override { return phase_ == Phase::done; }

    void work(const World& world, Controls& controls) override {
        world_ = &world;
        const Readings& readings = world.readings();
        arm_.look(readings.machines[machine_], readings.tools[tool_]);
        if (readings.steps != lastStep_ + 1) takeOver();
        lastStep_ = readings.steps;
        age_ += kStep;
        speed_ = glm::distance(centre(), before_) / kStep;
        before_ = centre();
        curling_ = std::abs(arm_.rake() - lastRake_) > kStep * radians(3) || age_ < 1;
        lastRake_ = arm_.rake();
        switch (phase_) {
            case Phase::reach:
                reach();
                break;
            case Phase::hoist:
                hoist();
                break;
            case Phase::carry:
                carry();
                break;
            case Phase::lower:
                lower();
                break;
            case Phase::clear:
                clear();
                break;
            case Phase::done:
                break;
        }
        if (controls.machines.size() <= machine_) controls.machines.resize(machine_ + 1);
        while (controls.switches.size() <= machine_)
            controls.switches.push_back(world.model().machines[controls.switches.size()].switches);
        controls.machines[machine_] = hasOverturned(machine()) ? Levers{} : arm_.levers();
        controls.switches[machine_].hook = hook_;
    }

private:
    enum class Phase { reach, hoist, carry, lower, clear, done };

    const SlingReading& sling() const { return world_->readings().slings[machine_]; }
    const MachineModel& model() const { return *world_->model().machines[machine_].model; }
    const MachineReading& machine() const { return world_->readings().machines[machine_]; }
    bool borne() const { return sling().tension > 0.5 * sling().mass * -world_->model().gravity.z; }
    Vec3 centre() const {
        const Readings& readings = world_->readings();
        const int number = load_.thing.number;
        return (load_.thing.kind == Thing::Kind::block ? readings.blocks[number] : readings.props[number].pose)
            .position;
    }

    void begin(Phase phase) {
        phase_ = phase;
        age_ = 0;
    }

    void takeOver() {
        hook_ = sling().hooked;
        if (hook_) return begin(Phase::hoist);
        begin(!careful_ && glm::distance(Vec2(centre()), to_) < kNearJob / 2 ? Phase::done : Phase::reach);
    }

    // From one direction to another, rad.
    double turnTo(const Vec2& to, const Vec2& from) const {
        if (!careful_) return std::remainder(bearingOf(to) - bearingOf(from), 2 * kPi);
        return wayRound(*world_, arm_, arm_.bearing() + bearingOf(to) - bearingOf(from));
    }

    // The level velocity that takes the eye to a place, round the machine and not across it.
    Vec2 toward(const Vec2& place, double gain, double most) const {
        const Vec2 from = Vec2(sling().eye) - arm_.axis(), to = place - arm_.axis(), out = glm::normalize(from);
        const double turn = careful_ ? turnTo(to, from) : std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to));
        const Vec2 way = out * (glm::length(to) - glm::length(from)) + Vec2(-from.y, from.x) * turn;
        return noLongerThan(most, gain * way);
    }

    void moveEye(const Vec2& level, double rise) {
        const Vec2 from = Vec2(sling().eye) - arm_.axis(), out = glm::normalize(from);
        const double outward = std::min(glm::dot(level, out), 2 * roomInArm(model(), machine(), arm_));
        arm_.moveWrist({outward, rise}, std::clamp(2 * (kTuckedRake - arm_.rake()), -0.8, 0.8));
        arm_.swingBy(kSwingLag * glm::dot(level, Vec2(-out.y, out.x)) / glm::length(from));
    }

    Vec2 goal() const { return nearestTo(to_); }

    // Within the arm's reach and the machine's balance, and clear of its tracks.
    Vec2 nearestTo(const Vec2& place) const {
        const Vec2 to = place - arm_.axis();
        const double room =
            std::min(roomInArm(model(), machine(), arm_), roomInBalance(model(), machine(), arm_, sling()));
        const double farthest = glm::distance(Vec2(sling().eye), arm_.axis()) + room;
        const double nearest = glm::length(tippingLines(model(), machine())) + load_.reach;
        const double bearing = std::atan2(to.y, to.x);
        return arm_.axis() +
               std::max(std::min(glm::length(to), farthest), nearest) * Vec2(std::cos(bearing), std::sin(bearing));
    }

    // How much higher the boom can take the eye. Beyond that only the stick lifts it, and takes it outward. m
    double headroom() const {
        const Actuator& boom = boomOf(model());
        return (boom.mostAngle - kBoomMargin - machine().angles[boom.joint]) * arm_.wrist().x;
    }

    Vec2 steadying() const { return kSwayGain * Vec2(centre() - sling().eye); }

    // The height for the load's centre, from here to where it goes.
    double travelHeight() const {
        double highest = -kInfinity;
        Vec2 at(sling().eye);
        const Vec2 from = at - arm_.axis(), to = goal() - arm_.axis();
        const double start = std::atan2(from.y, from.x), turn = turnTo(to, from);
        const bool passes = careful_ && glm::distance(from, to) > 0.3;  // over whatever stands near its way
        for (int k = 0; k <= 16; ++k) {
            const double share = k / 16.0, bearing = start + turn * share;
            at = arm_.axis() +
                 glm::mix(glm::length(from), glm::length(to), share) * Vec2(std::cos(bearing), std::sin(bearing));
            highest = std::max(highest, passes ? heightNear(*world_, at, load_.reach) : world_->groundHeight(at));
        }
        return highest + standing_ + clearance_;
    }

    // Over the load, high enough to pass it, and then down until the sling reaches.
    void reach() {
        const Vec2 place(centre());
        standing_ = centre().z - world_->groundHeight(place);
        const double off = glm::distance(place, Vec2(sling().eye));
        // Far out or high up, the bucket comes to its stop before it is tucked.
        hook_ = off < (hook_ ? 0.3 : 0.1) && (hook_ || !curling_ || std::abs(arm_.rake() - kTuckedRake) < radians(25));
        const double height = centre().z + sling().length + (hook_ ? 0 : standing_ + 0.4 * load_.reach);
        const double rise = std::clamp(2 * (height - sling().eye.z), hook_ ? -kHoistSpeed : -kFreeSpeed, kFreeSpeed);
        const bool high = arm_.lowest() > centre().z + standing_;
        moveEye(toward(place, 1.5, high ? kFreeSpeed : 0.2), std::min(rise, 2 * headroom()));
        if (sling().hooked) {
            hook_ = true;
            return begin(Phase::hoist);
        }
        if (age_ > kPatience) begin(Phase::done);
    }

    // Gently until the rope is taut.
    void hoist() {
        // Close in, the boom comes to its stop, and the eye can rise only by going out.
        const bool cramped = headroom() < 0 && centre().z < travelHeight() - clearance_ + kLeastClearance;
        const Vec2 out = glm::normalize(Vec2(sling().eye) - arm_.axis());
        moveEye(cramped ? kHoistSpeed / 2 * out : steadying(), borne() ? kHoistSpeed : kHoistSpeed / 2);
        const bool atTop = age_ > 2 && speed_ < kHoistSpeed / 10;
        if (centre().z > travelHeight() - (atTop ? clearance_ - kLeastClearance : clearance_ / 2))
            return begin(Phase::carry);
        if (age_ < 2 * kStep) tilt_ = {machine().pitch, machine().roll};
        // A load that lifts the machine instead is left where it is.
        if (age_ > kPatience / 2 || glm::distance(tilt_, Vec2(machine().pitch, machine().roll)) > radians(3)) {
            to_ = Vec2(centre());
            begin(Phase::lower);
        }
    }

    void carry() {
        const bool low = careful_ && centre().z < travelHeight() - clearance_;
        if (low) age_ = std::min(age_, 0.5);
        const double speed = (careful_ ? kCarefulSpeed : kLadenSpeed) * std::min(age_ / 3, 1.0);
        // Close in, it gives up half of the clearance before it gives up its way.
        const double below = travelHeight() - centre().z;
        double rise = std::max(std::min(below, headroom()), below - clearance_ / 2);
        // A boom at relief does not rise, and the stick alone would take the load farther out.
        if (arm_.strain() > kStalled || roomInBalance(model(), machine(), arm_, sling()) < 0)
            rise = std::min(rise, 0.0);
        moveEye(toward(goal(), kGain, speed) + steadying(), std::clamp(rise, -kHoistSpeed, kHoistSpeed));
        if (!setDown_) return;
        const double care = careful_ ? 0.4 : 1, patience = kPatience / care;
        const bool there = glm::distance(Vec2(centre()), goal()) < 0.2 * care && speed_ < 0.15 * care;
        const bool atStop = age_ > 3 && headroom() < 0 && speed_ < 0.03;
        if (there || atStop || age_ > patience) {
            to_ = age_ > patience ? Vec2(sling().eye) : goal();
            begin(Phase::lower);
        }
    }

    void lower() {
        const double gap = centre().z - standing_ - world_->groundHeight(Vec2(centre()));
        const double care = careful_ ? std::clamp(0.3 + 2 * gap, 0.3, 1.0) : 1;
        moveEye(toward(to_, kGain, kLadenSpeed) + steadying(), -0.75 * care * kHoistSpeed);
        const bool slack = glm::distance(sling().eye, sling().end) < sling().length - 0.1;
        if (slack || age_ > kPatience) begin(Phase::clear);
    }

    void clear() {
        hook_ = false;
        moveEye({0, 0}, kHoistSpeed);
        if (age_ > 2) begin(Phase::done);
    }

    std::size_t machine_, tool_;
    Arm arm_;
    Load load_;
    Vec2 to_;
    bool setDown_ = true, careful_ = false;
    double clearance_ = kClearance;  // m

    const World* world_ = nullptr;  // during work()
    std::int64_t lastStep_ = -2;
    Phase phase_ = Phase::reach;
    double age_ = 0;  // of the phase, s
    bool hook_ = false;
    bool curling_ = true;    // the bucket is still turning
    double lastRake_ = 0;    // rad
    double standing_ = 0.5;  // the height of the load's centre over the ground that it stands on, m
    Vec3 before_{0};         // where the load was a step ago
    double speed_ = 0;       // of the load, m/s
    Vec2 tilt_{0};           // the machine's pitch and roll before it took the load, rad
};

}  // namespace

std::unique_ptr<Operator> makeLiftingOperator(const Model& model, std::size_t machine) {
    const PlacedMachine& placed = model.machines[machine];
    const std::optional<std::size_t> tool = model.toolOf(machine);
    if (!placed.job || !placed.model->liftingEye || !tool) return nullptr;
    const std::optional<Load> load = loadAt(model, placed.job->from);
    std::optional<Arm> arm = Arm::of(*placed.model);
    if (!load || !arm) return nullptr;
    return std::make_unique<Crane>(machine, *tool, std::move(*arm), *load, placed.job->to);
}

std::unique_ptr<Rigger> makeRigger(const Model& model, std::size_t machine, std::size_t prop, double clearance) {
    const MachineModel& kind = *model.machines[machine].model;
    const std::optional<std::size_t> tool = model.toolOf(machine);
    std::optional<Arm> arm = Arm::of(kind);
    if (!kind.liftingEye || !tool || !arm) return nullptr;
    const Prop& lifted = model.props[prop];
    const Load load{{Thing::Kind::prop, static_cast<int>(prop)}, lifted.shape->solid->reach};
    auto crane = std::make_unique<Crane>(machine, *tool, std::move(*arm), load, lifted.at);
    crane->takeCare(clearance, lifted.shape->size().z / 2);
    return crane;
}

}  // namespace berm
