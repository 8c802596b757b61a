// The steps that are done alike in every machine.
#include <algorithm>
#include <cmath>

#include "app/operator/cab_routines.hpp"
#include "app/operator/skill.hpp"
#include "physics/machine/actuators.hpp"
#include "physics/worksite/check_points.hpp"

namespace berm {
namespace {

constexpr double kLookTime = 1.5;    // at a check point, s
constexpr double kReadingTime = 1;   // that a watcher is given for the prompt before a lever moves, s
constexpr double kHoot = 0.6;        // s
constexpr double kPedal = 0.55;      // of a lever that travels or steers
constexpr double kLeastFlow = 0.15;  // at which a part is plainly moving, as a share of full flow
constexpr double kMostFlow = 0.35;
constexpr int kStepsBetweenLooks = 6;  // at the room that a part has

class Starting : public Skill {
public:
    explicit Starting(std::size_t machine) : startUp_(machine) {}

    void work(const World& world, Controls& controls) override { ready_ = startUp_.work(world, controls); }
    bool busy() const override { return !ready_; }

private:
    StartUp startUp_;
    bool ready_ = false;
};

class Stopping : public Skill {
public:
    explicit Stopping(const Assignment& task) : shutDown_(task.model, task.machine()) {}

    void work(const World& world, Controls& controls) override { shutDown_.work(world, controls); }

private:
    ShutDown shutDown_;
};

class Waiting : public Skill {
public:
    explicit Waiting(const Assignment& task) : machine_(task.machine()), horn_(task.step().horn) {}

    void work(const World& world, Controls& controls) override {
        brakeToRest(world, machine_, controls);
        if (horn_) controls.switches[machine_].horn = (age_ += kStep) < kHoot;
    }
    bool busy() const override { return horn_ && age_ > 0 && age_ < kHoot; }

private:
    std::size_t machine_;
    bool horn_;
    double age_ = 0;  // s
};

class Walking : public Skill {
public:
    explicit Walking(const Assignment& task)
        : machine_(task.machine()),
          points_(static_cast<int>(checkPoints(*task.model.machines[machine_].model).size())),
          shutDown_(task.model, machine_) {}

    void work(const World& world, Controls& controls) override {
        Switches& switches = controls.switches[machine_];
        const WalkReading& walk = world.readings().worksite.walks[machine_];
        parked_ = parked_ || walk.onFoot || !switches.ignition || shutDown_.work(world, controls);
        if (!parked_) return;
        switches.belt = false;

        // What was checked before it took over is not walked to again.
        while (next_ < points_ && walk.at != next_ && (walk.checked & 1U << next_) != 0) ++next_;
        switches.inspect = next_ < points_;
        if (!switches.inspect) return;
        switches.station = next_;
        looked_ = walk.at == next_ ? looked_ + kStep : 0;
        if (looked_ < kLookTime) return;

        // The switch acts as it comes on, so it is let go between two uses.
        const std::uint32_t bit = 1U << next_;
        const bool wrong = seesDefect(world) != ((walk.reported & bit) != 0);
        switches.report = wrong && !switches.report;
        if (!wrong && (walk.checked & bit) != 0) ++next_;
    }

private:
    // Only where the walker stands.
    bool seesDefect(const World& world) const {
        const std::vector<Defect>& defects = world.model().worksite.defects;
        const int at = world.readings().worksite.walks[machine_].at;
        return std::any_of(defects.begin(), defects.end(),
                           [&](const Defect& defect) { return defect.machine == machine_ && defect.station == at; });
    }

    std::size_t machine_;
    int points_, next_ = 0;
    ShutDown shutDown_;
    bool parked_ = false;
    double looked_ = 0;  // s
};

class TryingLever : public Skill {
public:
    explicit TryingLever(const Assignment& task)
        : machine_(task.machine()),
          step_(task.step()),
          limits_(task.exercise.rules.limits),
          hands_(task.model, machine_),
          startUp_(machine_) {
        const MachineModel& model = *task.model.machines[machine_].model;
        for (const Actuator& actuator : model.actuators) {
            const bool works = actuator.kind == Actuator::Kind::cylinder || actuator.joint == model.swingBody;
            if (works && actuator.lever == step_.lever && !actuator.twin) actuator_ = &actuator;
        }
    }

    void work(const World& world, Controls& controls) override {
        if (!startUp_.work(world, controls)) return;
        reading_ += kStep;
        if (reading_ < kReadingTime) {
            brakeToRest(world, machine_, controls);
            return;
        }
        hands_.look(world);
        Levers& levers = controls.machines[machine_];
        if (actuator_ != nullptr) {
            brakeToRest(world, machine_, controls);
            return movePart(levers);
        }

        // It travels, so the tools are first lifted to where they are carried.
        bool clear = true;
        for (std::size_t tool = 0; tool < hands_.tools() && move_ != Move::go; ++tool) {
            const double lacking = (limits_.carryLow + limits_.carryHigh) / 2 - hands_.height(tool);
            if (lacking > 0.04 && hands_.raise(tool, std::min(2.5 * lacking, 0.5), levers)) clear = false;
        }
        if (!clear) return;
        move_ = Move::go;
        levers[step_.lever] = kPedal * step_.way;
    }

private:
    enum class Move { none, lift, back, go };

    // Slow enough for the time asked to fit into the stroke.
    double speed(double way) const {
        const double full = actuator_->speed.toward(way);
        const double stroke = actuator_->kind == Actuator::Kind::cylinder ? actuator_->cylinder.stroke : kInfinity;
        return std::clamp(0.5 * stroke / (step_.seconds + 1), kLeastFlow * full, kMostFlow * full);
    }

    void choose(double way, Levers& levers) {
        const double wanted = speed(way) * (1.1 * step_.seconds + 0.6), runOn = 0.3 * speed(way);
        const ToolHands::Room room = hands_.room(*actuator_, way, wanted, limits_.lineClearance);
        if (room.travel > (move_ == Move::go ? runOn : 0.99 * wanted)) {
            move_ = Move::go;
        } else if (room.grounded >= 0 && hands_.lift(room.grounded) != actuator_ &&
                   hands_.raise(room.grounded, 0.5, levers)) {
            move_ = Move::lift;
            lifted_ = room.grounded;
        } else {
            const ToolHands::Room behind = hands_.room(*actuator_, -way, 2 * runOn, limits_.lineClearance);
            const bool lift = behind.grounded >= 0 && hands_.lift(behind.grounded) != actuator_;
            move_ = behind.travel > runOn ? Move::back : lift ? Move::lift : Move::go;
            if (lift) lifted_ = behind.grounded;
        }
    }

    void movePart(Levers& levers) {
        const double way = step_.way * actuator_->sense;
        if (age_++ % kStepsBetweenLooks == 0) choose(way, levers);
        if (move_ == Move::lift) {
            hands_.raise(lifted_, 0.5, levers);
        } else {
            levers[step_.lever] = leverFor(*actuator_, (move_ == Move::go ? way : -way) * speed(way));
        }
    }

    std::size_t machine_;
    const Step& step_;
    const Limits& limits_;
    ToolHands hands_;
    StartUp startUp_;
    const Actuator* actuator_ = nullptr;  // null for a lever that travels, brakes or steers by the tracks
    Move move_ = Move::none;
    std::size_t lifted_ = 0;  // the tool that is in the way
    double reading_ = 0;      // s
    int age_ = 0;             // steps
};

}  // namespace

std::unique_ptr<Skill> makeCabSkill(const Assignment& task) {
    switch (task.step().kind) {
        case Step::Kind::walkRound:
            return std::make_unique<Walking>(task);
        case Step::Kind::startUp:
            return std::make_unique<Starting>(task.machine());
        case Step::Kind::shutDown:
            return std::make_unique<Stopping>(task);
        case Step::Kind::lever:
            return std::make_unique<TryingLever>(task);
        case Step::Kind::wait:
            return std::make_unique<Waiting>(task);
        default:
            return nullptr;
    }
}

}  // namespace berm
