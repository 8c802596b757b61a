// The world of a run, with whoever works it, marks it and records it.
#pragma once

#include <optional>

#include "app/recording/playback.hpp"
#include "app/recording/recorder.hpp"
#include "app/recording/replay.hpp"
#include "app/run/run.hpp"

namespace berm {

// A step that could not be taken, as when the state has stopped being finite. The world is of no further use.
class Breakdown : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Where a run begins, if not as the scenario has it.
struct Outset {
    std::shared_ptr<const World::Checkpoint> checkpoint;  // a run from one cannot be recorded
    std::shared_ptr<const Attempt> attempt;               // as it stood then
    std::vector<Soil> soils;                              // by kind, in place of the site's
};

class TrialRun {
public:
    // The controls come from `driver`, or if that is null from `recording`. The driver and the plan must outlive this.
    // Throws an InputError if the plan's recording cannot be begun.
    TrialRun(const Scenario& scenario, Operator* driver, std::shared_ptr<const Recording> recording,
             const RunPlan& plan, const Outset& outset = {});

    const World& world() const { return world_; }
    World& world() { return world_; }
    const Attempt* attempt() const { return attempt_ ? &*attempt_ : nullptr; }
    const Controls& controls() const { return controls_; }  // of the last step

    // A replay goes to its end, whatever now comes of the exercise.
    bool over() const { return !replay_ && attempt_ && attempt_->over(); }

    // Returns the time that the physics took, s. Throws a Breakdown.
    double step();

    // Fills in the world's figures, the score and the replay's outcome, and ends the recording.
    void finish(const Scenario& scenario, Summary& summary);

    // For a run that broke down: a sentence, after a space, on how to get a recording if there is none.
    std::string adviceToRecord() const;

    // Throws if the recording is not whole.
    void checkRecording() const;

    // For pictures.
    Snapshot snapshot();
    void adjust(Shot& shot);

private:
    void beginRecording(const Scenario& scenario);
    void watchRecording();

    const RunPlan& plan_;
    Operator* driver_;
    std::shared_ptr<const Recording> recording_;
    World world_;
    Controls controls_;
    std::optional<Attempt> attempt_;
    std::optional<Recorder> recorder_;
    bool troubleTold_ = false;  // with the recording
    std::optional<Replay> replay_;
    std::optional<Playback> playback_;
};

}  // namespace berm
