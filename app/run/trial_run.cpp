#include "app/run/trial_run.hpp"

#include <chrono>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/recording/marks.hpp"
#include "app/run/terrain_writer.hpp"

namespace berm {

TrialRun::TrialRun(const Scenario& scenario, Operator* driver, std::shared_ptr<const Recording> recording,
                   const RunPlan& plan, const Outset& outset)
    : plan_(plan),
      driver_(driver),
      recording_(std::move(recording)),
      world_(outset.checkpoint ? World(*outset.checkpoint, plan.threads) : World(scenario.model, plan.threads)),
      controls_{std::vector<Levers>(scenario.model->machines.size())} {
    for (int kind = 0; kind < std::ssize(outset.soils); ++kind) world_.changeSoil(kind, outset.soils[kind]);
    if (outset.attempt) {
        attempt_.emplace(*outset.attempt);
    } else if (scenario.exercise) {
        attempt_.emplace(scenario.exercise, world_);
    }
    if (recording_) replay_.emplace(recording_);
    if (recording_ && plan.asRecorded) playback_.emplace(recording_);
    if (!plan.record.empty()) beginRecording(scenario);
}

void TrialRun::beginRecording(const Scenario& scenario) {
    const Shot& shot = plan_.pictures.shot;
    const RecordingHeader header{.mode = plan_.mode, .seat = shot.adjustment.seat.value_or(0), .weather = shot.weather};
    recorder_.emplace(RecorderOptions{.file = plan_.record, .header = header, .waitForDisk = true}, scenario, world_,
                      attempt());
    if (!recorder_->opened()) throw InputError(recorder_->problem());
    // Whoever takes it over must not pass on the program's work.
    if (attempt_ && plan_.mode == "pipe")
        recorder_->note({.kind = Event::Kind::help, .text = "A program had the levers."});
}

double TrialRun::step() {
    if (replay_) {
        controls_ = replay_->prepare(world_);
    } else {
        driver_->work(world_, controls_);
        if (attempt_) controls_.hazards = attempt_->coach().hazardsDue(world_);
    }
    const auto start = std::chrono::steady_clock::now();
    try {
        world_.step(controls_);
    } catch (const InputError&) {
        throw;
    } catch (const std::runtime_error& error) {
        throw Breakdown(error.what());
    }
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    if (attempt_) attempt_->observe(world_);
    if (recorder_) recorder_->step(world_, controls_, attempt());
    if (recorder_ && world_.readings().steps % kStepsPerSecond == 0) watchRecording();
    if (replay_) replay_->check(world_);
    return spent.count();
}

// While there is still time to make room.
void TrialRun::watchRecording() {
    const std::string problem = recorder_->problem();
    if (problem.empty() || std::exchange(troubleTold_, true) || !plan_.tell) return;
    plan_.tell(problem + "; the run goes on");
}

std::string TrialRun::adviceToRecord() const {
    if (recorder_ || replay_ || world_.grainGround() != nullptr) return "";
    return " The same run with --record FILE keeps a recording up to there.";
}

void TrialRun::finish(const Scenario& scenario, Summary& summary) {
    if (recorder_) fetchGround(*world_.model().site, windowToWrite(world_, scenario));
    if (attempt_) summary.exercise = attempt_->score(world_);
    if (recorder_) recorder_->finish(world_, summary.exercise);
    if (replay_ && world_.readings().steps == recording_->steps) replay_->conclude(world_);
    summary.steps = world_.readings().steps;
    summary.simulated = world_.readings().time();
    summary.moved = world_.readings().moved;
    summary.massError = world_.massError();
    summary.stateHash = world_.stateHash();
    if (!replay_) return;
    ReplayOutcome& outcome = summary.replay.emplace();
    outcome.ending = Recording::kEndingNames.at(static_cast<std::size_t>(recording_->ending));
    outcome.recorded = recording_->score;
    outcome.backend = recording_->header.backend;
    if (recording_->ending != Recording::Ending::finished) outcome.notices.push_back(endingNotice(*recording_));
    if (const std::optional<Mismatch>& mismatch = replay_->mismatch()) {
        outcome.differsFrom = static_cast<double>(mismatch->differs) / kStepsPerSecond;
        outcome.notices.push_back(mismatchNotice(*recording_, *mismatch) +
                                  " Without --out it is shown as it happened.");
    }
}

void TrialRun::checkRecording() const {
    if (recorder_ && !recorder_->problem().empty()) throw std::runtime_error(recorder_->problem());
}

Snapshot TrialRun::snapshot() {
    return playback_ ? playback_->snapshotAt(world_.readings().steps) : world_.takeSnapshot();
}

void TrialRun::adjust(Shot& shot) {
    const std::int64_t step = world_.readings().steps;
    if (recording_ && plan_.recordedWeather) shot.weather = recording_->weatherAt(step);
    if (recording_ && plan_.recordedSeat && recording_->seatAt(step) != shot.adjustment.seat.value_or(0))
        shot.adjustment.seat = recording_->seatAt(step);
    if (!attempt_ || plan_.exam) return;
    shot.aids = std::make_shared<const Aids>(
        Aids{.markers = playback_ ? playback_->markersAt(step) : attempt_->coach().markers(world_),
             .design = true,
             .services = true,
             .clearance = attempt_->coach().exercise().rules.limits.serviceClearance});
}

}  // namespace berm
