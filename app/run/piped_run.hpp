// A run that another program works through the pipe. docs/engineer/pipe.md describes it.
#pragma once

#include <chrono>
#include <map>

#include "app/pipe/answer.hpp"
#include "app/pipe/channel.hpp"
#include "app/pipe/request.hpp"
#include "app/run/recording_place.hpp"
#include "app/run/results.hpp"
#include "app/run/step_tally.hpp"
#include "app/run/trace.hpp"
#include "app/run/trace_spool.hpp"
#include "app/run/trial_run.hpp"

namespace berm {

// Its owner keeps the pace: with no window as fast as it can, and in the window by the clock. One thread at a time.
class PipedRun {
public:
    enum class Turn {
        waiting,  // no request has come
        served,   // one has been answered
        stepDue,  // call step()
        jumped,   // a reset or a restore has put another world in place of the last
        closed,   // call finish()
    };

    // The plan's duration is that of an episode. If it has no folder, no results are written. The channel must outlive
    // this. Throws an InputError.
    PipedRun(Scenario scenario, RunPlan plan, Channel& channel);

    // Greets the program, or deals with one of its lines.
    Turn serve(std::chrono::milliseconds patience);

    // It answers, if that is the last that was asked for.
    void step();

    // Writes the results, which are of the world as it now is and of the way that led there.
    Summary finish();

    World& world() { return run_->world(); }
    const Attempt* attempt() const { return run_->attempt(); }
    const Controls& controls() const { return run_->controls(); }

private:
    // All that a reset begins, bar the world and its attempt.
    struct Episode {
        std::shared_ptr<RemoteOperator> remote;
        RunningScore score;
        std::optional<std::uint64_t> seed;
    };

    struct Saved {
        Outset outset;
        Episode episode;
        std::shared_ptr<const TraceSpool::Way> rows;
        std::size_t bytes = 0;
    };

    // Each returns why it cannot be done, and has then changed nothing; empty if it can.
    std::string obstacleTo(const Request& request) const;
    std::string save(const std::string& name);

    Turn obey();
    void reset(const std::optional<Variation>& variation);
    void restore(const Saved& saved);
    bool terminated() const;
    bool truncated() const;
    void greet();
    void answer();
    void refuse();
    void beginAnswer();
    void addState();
    void watchDevice();
    void writeTrace(OutputFile& file);

    Scenario scenario_;
    RunPlan plan_;
    Channel& channel_;
    std::size_t seat_;
    std::int64_t lastStep_;  // of an episode
    std::optional<Results> results_;
    std::optional<TraceSpool> spool_;
    Trace trace_;
    Episode episode_;
    RecordingPlace place_;
    std::optional<TrialRun> run_;
    Pictures pictures_;
    std::map<std::string, Saved> saved_;

    bool greeted_ = false;
    Request request_;
    int stepped_ = 0, stepsOwed_ = 0;  // of that request
    JsonLine json_;

    Summary summary_;
    PipeSummary tally_;
    StepTally times_;
    std::chrono::steady_clock::time_point start_;
};

// With no window, until the pipe closes.
Summary runPiped(const Scenario& scenario, const RunPlan& plan, Channel& channel);

}  // namespace berm
