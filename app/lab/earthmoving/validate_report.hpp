// The runs of `berm lab validate`, and the tables and plots that set them side by side.
#pragma once

#include "app/lab/earthmoving/cut_survey.hpp"

namespace berm::lab {

// One test in one soil, on one engine.
struct EngineRun {
    std::shared_ptr<const Model> model;
    Earthmoved found;
    CutSurvey ground;
    bool readBack = false;
};

struct Comparison {
    EarthmovingTest test;
    Soil soil;
    std::vector<EngineRun> runs;      // first the real-time model, and then ever finer grains
    std::vector<EngineRun> continua;  // ever finer; there may be none

    std::vector<EngineRun*> everyRun() {
        std::vector<EngineRun*> every;
        for (std::vector<EngineRun>* some : {&runs, &continua}) {
            for (EngineRun& run : *some) every.push_back(&run);
        }
        return every;
    }
};

// A soil with no strength is a liquid, which the real-time model is not meant for.
inline bool exempt(const Soil& soil) {
    return soil.frictionAngle == 0 && soil.cohesion == 0;
}

Result reportOf(const std::vector<Comparison>& all);

}  // namespace berm::lab
