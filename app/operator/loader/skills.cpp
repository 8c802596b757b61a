// A wheel loader's answer to each kind of step.
#include <algorithm>
#include <cmath>

#include "app/operator/loader/cycle.hpp"
#include "app/operator/machine_sense.hpp"
#include "app/operator/skill.hpp"

namespace berm {
namespace {

class LoaderSkill : public Skill {
public:
    LoaderSkill(const Assignment& task, LoaderCab cab)
        : task_(task), hands_(task.model, task.machine(), std::move(cab), task.exercise.rules.limits) {}

    void work(const World& world, Controls& controls) final {
        if (hands_.look(world)) takeOver();
        if (!hasOverturned(hands_.machine())) act();
        hands_.act(controls);
    }

protected:
    virtual void takeOver() = 0;
    virtual void act() = 0;

    const Step& step() const { return task_.step(); }

    // Where the step before left the machine, as far as the exercise says.
    Vec2 setOffFrom() const {
        if (task_.index == 0) return task_.model.machines[task_.machine()].at;
        for (std::size_t k = task_.index; k-- > 0;) {
            const Step& before = task_.exercise.steps[k];
            if (before.kind == Step::Kind::drive || before.kind == Step::Kind::place) return before.at;
            if (before.to || before.from) return before.to.value_or(before.from.value_or(Vec2(0)));
        }
        return task_.model.machines[task_.machine()].at;
    }

    Assignment task_;
    LoaderHands hands_;
};

class DriveSkill : public LoaderSkill {
public:
    using LoaderSkill::LoaderSkill;

private:
    // It looks on through the steps that follow with no stop, so that it passes this one's goal well placed for them.
    void takeOver() override {
        const std::vector<Step>& steps = task_.exercise.steps;
        std::vector<Gate> gates;
        for (std::size_t k = task_.index; k < steps.size(); ++k) {
            const Step& leg = steps[k];
            if (leg.kind != Step::Kind::drive || leg.reverse != step().reverse) break;
            for (const Vec2& point :
                 k == task_.index ? stillAhead(setOffFrom(), leg.via, leg.at, hands_.course().at) : leg.via)
                gates.push_back({point, 2.5});
            gates.push_back({leg.at, leg.within, leg.heading, leg.headingWithin});
            if (leg.stop) break;
        }
        drive_.emplace(hands_, std::move(gates), step().reverse);
    }

    void act() override {
        if (drive_) drive_->work();
    }

    std::optional<LoaderDrive> drive_;
};

class PlaceSkill : public LoaderSkill {
public:
    using LoaderSkill::LoaderSkill;

private:
    static constexpr double kNear = 4;  // from where the bucket is posed, m
    static constexpr double kFar = 25;  // m

    // Of the point from the cutting edge: ahead, and to the left.
    Vec2 offset() const {
        const Vec2 line = step().at - Vec2(hands_.edge());
        const Vec2 left = glm::normalize(Vec2(hands_.bucket().pose.rotation * Vec3(0, 1, 0)));
        return {line.x * left.y - line.y * left.x, glm::dot(line, left)};
    }

    void takeOver() override {
        const Vec2 line = step().at - hands_.course().at;
        lined_ = std::abs(offset().x) < kNear && std::abs(offset().y) < 1;
        backing_ = BackingOut();
        drive_.reset();
        if (glm::length(line) > kFar)
            drive_.emplace(hands_, std::vector<Gate>{{step().at - kFar / 2 * glm::normalize(line), 3}}, false);
    }

    void act() override {
        const LoaderGoal goal{step().at, std::nullopt, hands_.cab().nose() + 1.6 * hands_.shape().reach()};
        if (drive_) {
            if (drive_->work()) drive_.reset(), hands_.beginPhase();
        } else if (!lined_) {
            if (BackingOut::wantsAim(hands_)) backing_.aim(hands_, goal, true);
            lined_ = backing_.work(hands_, true) && hands_.steps() > 0;
        } else if (const double left = distanceLeft(hands_.course(), goal);
                   left > (step().height < 1 ? kNear / 2 : kNear)) {
            hands_.carry();
            hands_.cab().steer(curvatureTo(hands_.course(), goal, hands_.cab().tightest()));
            hands_.travel(LoaderHands::speedFor(left - kNear / 3));
        } else {
            closeIn();
        }
    }

    // The steering swings the edge aside even when the machine stands.
    void closeIn() {
        LoaderCab& cab = hands_.cab();
        const Vec2 off = offset();
        const double low = startingHeight(*task_.model.site, step().at) + step().height - hands_.edge().z;
        const double slack = step().within / 4, reach = glm::distance(step().at, hands_.course().at);
        cab.liftBy(0.6 * low);
        cab.tiltTo(step().rake.value_or(hands_.fill() > 0.1 ? radians(-35) : 0));
        const double bend = cab.driving().berth(hands_.machine()).bend;
        cab.bendTo(std::abs(off.y) < slack ? bend : bend + 1.5 * off.y / reach);
        const bool waiting = low > 0.5 && std::abs(off.x) < kNear / 2;
        cab.travel(
            std::abs(off.x) < slack || waiting ? 0 : std::copysign(std::min(0.12 + 0.4 * std::abs(off.x), 1.0), off.x));
        if (std::abs(off.y) < step().within || hands_.stalled() < 8) return;
        lined_ = false;
        backing_ = BackingOut(kNear);
        hands_.beginPhase();
    }

    std::optional<LoaderDrive> drive_;
    BackingOut backing_;
    bool lined_ = false;
};

// Fills the bucket, builds a heap or loads a truck.
class CycleSkill : public LoaderSkill {
public:
    using LoaderSkill::LoaderSkill;

    bool busy() const override {
        met_ = true;
        return cycle_ && !finished_;
    }

private:
    std::optional<Job> findJob() const {
        std::optional<Job> job = task_.model.machines[task_.machine()].job;
        if (const std::optional<Vec2>& from = step().from) job = Job{*from, job ? job->to : *from};
        if (!job) job = findLoaderJob(hands_.world(), hands_.course(), hands_.floor());
        if (!job) return job;
        job->to = step().to.value_or(job->to);
        if (step().kind == Step::Kind::fill) job->to = Vec2(-kNowhere);
        if (const auto bed = task_.model.bedOf(step().truck); bed && step().kind == Step::Kind::loadTruck) {
            const std::optional<Job>& its = task_.model.machines[step().truck].job;
            const Pose& pose = hands_.world().readings().beds[*bed].pose;
            job->to = its ? its->from : Vec2(pose.toParent({task_.model.bed(*bed).size.x / 2, 0, 0}));
        }
        return job;
    }

    void takeOver() override {
        const std::optional<Job> job = findJob();
        if (!job) return;
        const bool truck = step().kind == Step::Kind::loadTruck, filling = step().kind == Step::Kind::fill;
        std::vector<Vec2> via = step().via;
        if (filling) std::reverse(via.begin(), via.end());
        cycle_.emplace(hands_, filling && !via.empty() ? Job{job->from, setOffFrom()} : *job,
                       Dumping(truck ? Dumping::Onto::truck : Dumping::Onto::heap, step().truck, step().mass),
                       std::move(via));
        if (filling) cycle_->wantFill(step().mass / hands_.fullLoad());
        cycle_->takeOver();
    }

    void act() override {
        if (!cycle_) return hands_.cab().travel(0);
        if (met_ || (step().kind == Step::Kind::fill && cycle_->laden())) {
            finished_ = cycle_->finish();
            if (finished_ && !met_ && hands_.bucket().load < step().mass) cycle_->takeOver();
        } else {
            cycle_->work();
        }
    }

    static constexpr double kNowhere = 100;  // off the site, m

    std::optional<LoaderCycle> cycle_;
    mutable bool met_ = false;  // it is asked whether it is busy only once the goal is met
    bool finished_ = false;
};

}  // namespace

std::unique_ptr<Skill> makeLoaderSkill(const Assignment& task) {
    std::optional<LoaderCab> cab = LoaderCab::of(*task.model.machines[task.machine()].model);
    if (!cab) return nullptr;
    switch (task.step().kind) {
        case Step::Kind::drive:
            return std::make_unique<DriveSkill>(task, std::move(*cab));
        case Step::Kind::place:
            return std::make_unique<PlaceSkill>(task, std::move(*cab));
        case Step::Kind::fill:
        case Step::Kind::moveSoil:
        case Step::Kind::loadTruck:
            return std::make_unique<CycleSkill>(task, std::move(*cab));
        default:
            return nullptr;
    }
}

}  // namespace berm
