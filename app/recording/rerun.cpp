#include "app/recording/rerun.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/recording/marks.hpp"

namespace berm {

Rerun::Rerun(std::shared_ptr<const Recording> recording, int threads, std::shared_ptr<SavedStates> states)
    : recording_(std::move(recording)), threads_(threads), states_(std::move(states)), replay_(recording_) {}

void Rerun::rest() {
    world_.reset();
    attempt_.reset();
}

void Rerun::startFrom(const std::optional<SavedState>& saved) {
    rest();
    const Scenario& scenario = recording_->scenario;
    if (saved) {
        world_ = std::make_unique<World>(*saved->world, threads_);
        if (saved->attempt) attempt_ = std::make_unique<Attempt>(*saved->attempt);
    } else {
        world_ = std::make_unique<World>(scenario.model, threads_);
        if (scenario.exercise) attempt_ = std::make_unique<Attempt>(scenario.exercise, *world_);
    }
    replay_ = Replay(recording_, step());
}

bool Rerun::approach(std::int64_t goal) {
    if (mismatch_ && goal >= mismatch_->differs) return false;
    const std::optional<SavedState> nearest = states_->atOrBefore(goal);
    if (!world_ || step() > goal || (nearest && nearest->step > step())) {
        startFrom(nearest);
        return true;
    }
    if (step() == goal) return false;
    world_->step(replay_.prepare(*world_));
    ++simulated_;
    if (attempt_) attempt_->observe(*world_);
    replay_.check(*world_);
    if (!replay_.mismatch() && step() % SavedStates::kSpacing == 0) states_->add(savedStateOf(*world_, attempt_.get()));
    if (step() == recording_->steps) replay_.conclude(*world_);
    if (replay_.mismatch()) {
        mismatch_ = replay_.mismatch();
        rest();
    }
    return true;
}

TakeOver Rerun::takeOver(std::int64_t step) {
    if (mismatch_ && step >= mismatch_->differs) {
        throw TakeOverRefused(
            fmt::format("It cannot be taken over at {}: the simulation no longer matches the recording from {} on.",
                        playingTime(static_cast<double>(step) / kStepsPerSecond),
                        playingTime(static_cast<double>(mismatch_->differs) / kStepsPerSecond)));
    }
    if (attempt_ && attempt_->over()) throw TakeOverRefused("The attempt was over by then. Take over earlier.");
    replay_.changeSoils(*world_);
    const SavedState saved = savedStateOf(*world_, attempt_.get());
    rest();
    Controls controls = replay_.controlsOf(step);
    controls.hazards.clear();
    return {.recording = recording_,
            .step = step,
            .checkpoint = saved.world,
            .attempt = saved.attempt,
            .controls = std::move(controls),
            .seat = recording_->seatAt(step),
            .weather = recording_->weatherAt(step),
            .helped = recording_->header.mode == "demo" || recording_->has(Event::Kind::help, step + 1) ||
                      (saved.attempt && recording_->header.detail != 1),
            .states = states_->copyUpTo(step)};
}

std::int64_t takeOverStep(const Recording& recording, double time) {
    std::int64_t last = recording.steps;
    if (recording.score && recording.ending == Recording::Ending::finished)
        last = std::llround(std::clamp(recording.score->time, 0.0, recording.duration()) * kStepsPerSecond) - 1;
    const std::int64_t wanted = std::llround(std::clamp(time, 0.0, recording.duration()) * kStepsPerSecond);
    return std::max<std::int64_t>(0, std::min(wanted, last)) / rec::kStretch * rec::kStretch;
}

TakeOver takeOver(const std::shared_ptr<const Recording>& recording, double time, int threads,
                  const std::shared_ptr<SavedStates>& states) {
    const std::int64_t step = takeOverStep(*recording, time);
    Rerun rerun(recording, threads, states ? states : std::make_shared<SavedStates>());
    while (rerun.approach(step)) {
    }
    return rerun.takeOver(step);
}

}  // namespace berm
