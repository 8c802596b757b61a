#include "app/school/lesson.hpp"

#include <algorithm>

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr double kLeverLag = 0.3;  // of the levers that are named, so that their names can be read, s
constexpr std::size_t kMostFreshFaults = 2;

}  // namespace

Lesson::Lesson(const Scenario& scenario, LessonMode mode, const World& world, const Attempt* earlier)
    : exercise_(scenario.exercise),
      mode_(mode),
      attempt_(earlier != nullptr ? *earlier : Attempt(exercise_, world)),
      walk_(world.model(), exercise_->machine),
      faultsNoticed_(attempt_.faults().size(), -kInfinity) {
    if (mode == LessonMode::ghost) ghost_.emplace(scenario);
    renewScore(world);
}

void Lesson::observe(const World& world, const Controls& controls, bool byTrainee) {
    const Readings& readings = world.readings();
    attempt_.observe(world);
    const bool newFault = attempt_.faults().size() > faultsNoticed_.size();
    faultsNoticed_.resize(attempt_.faults().size(), readings.time());
    if (newFault || readings.steps % kStepsPerSecond == 0) renewScore(world);
    if (controls.switches[exercise_->machine].horn) hornAt_ = readings.time();

    if (ghost_) ghost_->follow(world, attempt_.coach(), controls);
    const Levers levers = !byTrainee ? controls.machines[exercise_->machine] : ghost_ ? ghost_->levers() : Levers{};
    for (std::size_t k = 0; k < levers.size(); ++k) shown_[k] += (levers[k] - shown_[k]) * kStep / kLeverLag;
}

void Lesson::renewScore(const World& world) {
    score_ = std::make_shared<const Score>(attempt_.score(world));
}

LessonStatus Lesson::status(const World& world, const Switches& switches) const {
    const Coach& coach = attempt_.coach();
    const double now = world.readings().time();
    LessonStatus status{.exercise = exercise_,
                        .mode = mode_,
                        .step = std::min(coach.step(), exercise_->steps.size() - 1),
                        .stepProgress = coach.stepProgress(),
                        .stepAge = now - (coach.doneAt().empty() ? 0 : coach.doneAt().back()),
                        .hornHeard = now - hornAt_ < exercise_->rules.limits.hornTime,
                        .leverNames = world.model().machines[exercise_->machine].model->levers};
    const WalkStatus walk = walk_.status(world, switches);
    if (!attempt_.over() && (walk.onFoot || status.now().kind == Step::Kind::walkRound)) status.walk = walk;
    if (mode_ != LessonMode::exam) addAids(status, world);
    return status;
}

void Lesson::addAids(LessonStatus& status, const World& world) const {
    const Coach& coach = attempt_.coach();
    Aids aids{.design = !world.model().worksite.design.empty(),
              .services = true,
              .clearance = exercise_->rules.limits.serviceClearance};
    if (!attempt_.over()) {
        status.hint = coach.hint();
        aids.markers = coach.markers(world);
    }
    for (std::size_t k = faultsNoticed_.size(); k-- > 0 && status.freshFaults.size() < kMostFreshFaults;) {
        if (world.readings().time() - faultsNoticed_[k] > kFaultShownFor) break;
        const Fault& fault = status.freshFaults.emplace_back(attempt_.faults()[k]);
        aids.markers.push_back({.kind = Marker::Kind::fault, .at = fault.place});
    }
    if (ghost_) aids.ghost = ghost_->pose();
    status.ghostWaits = ghost_ && ghost_->waiting();
    status.shown = shown_;
    status.aids = std::make_shared<const Aids>(std::move(aids));
}

}  // namespace berm
