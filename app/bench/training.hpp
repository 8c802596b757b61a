// What scoring and recording add to a step.
#pragma once

#include <string>

#include "app/scenario/scenario.hpp"

namespace berm {

// Times are means for a step, in ms of processor time.
struct TrainingResult {
    double seconds = 0;  // simulated
    double step = 0;     // the physics alone

    // These three are on the physics thread.
    double scoring = 0;  // with a live score each second, as in the window
    double recording = 0;
    double saving = 0;  // of states to take over from, as in the window

    double writing = 0;  // on the recorder's own thread; measured only with one thread for the physics
    double megabytesAMinute = 0;
};

// The demo operator does the whole exercise. Throws an InputError for a scenario that is none.
TrainingResult runTraining(const Scenario& scenario, int threads);

std::string trainingLines(const std::string& name, const TrainingResult& result);

}  // namespace berm
