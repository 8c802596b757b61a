// Runs a scenario with no window, as fast as it can, and writes the results.
#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>

#include "app/operator/operator.hpp"
#include "app/run/pictures.hpp"
#include "app/run/summary.hpp"
#include "app/scenario/scenario.hpp"

namespace berm {

class Recording;

// The message says when, and what is kept.
class RunStopped : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct RunPlan {
    std::filesystem::path folder;
    double duration = 0;  // s; rounded to whole steps. An exercise may end sooner
    int threads = 0;      // 0 takes one for each core
    PicturePlan pictures;
    std::function<bool()> abandoned;  // asked before each step, if given; true ends the run with a RunStopped
    std::function<void()> accepted;   // called, if given, once nothing has been found wrong beforehand
    std::filesystem::path sound;      // a WAV file; empty for none
    bool exam = false;                // an exercise's pictures show no aids
    std::vector<std::filesystem::path> asBuilt;    // files for the final surface, in the survey's own coordinates
    std::string backendReason;                     // why the model has the back end that it has
    std::function<void(const std::string&)> tell;  // is given notes for the user that cannot wait

    std::filesystem::path record;  // a recording to make; empty for none
    std::string mode;              // who works the levers, for its header

    // For a run on grains.
    bool resume = false;             // from the folder's checkpoint, if it has one
    double checkpointEvery = 300;    // s of wall time
    std::optional<double> vtkEvery;  // s

    // For a replay's pictures: whether they follow the recording in these, and not the shot.
    bool recordedWeather = true, recordedSeat = true;
    bool asRecorded = false;  // they show what was stored, and not the new simulation
};

// Writes trace.csv, terrain.asc and summary.json, which replace an earlier run's only once all three are whole.
// What can be seen to be wrong beforehand is an InputError. A picture's failure is thrown after the results are
// written. docs/failures.md says what a run that breaks down leaves.
Summary runScenario(const Scenario& scenario, Operator& driver, const RunPlan& plan);

// The same, with the recording's scenario and controls, for at most the plan's duration.
Summary runReplay(const std::shared_ptr<const Recording>& recording, const RunPlan& plan);

}  // namespace berm
