// A scenario for one of the two reference engines. docs/engineer/engines.md describes what they take.
#pragma once

#include "app/scenario/scenario.hpp"

namespace berm {

struct Reference {
    bool continuum = false;  // or else grains
    double activeReach = 1;  // as in sph::Settings
};

// As readScenario(), but gravity may be tilted, so the real-time model must not be given the result.
Scenario readTiltedScenario(const JsonValue& top);

// With its soil made of grains, and a note of how many. Throws an InputError for what the engine cannot do, or has no
// memory for. See GrainPlan::laidLater.
Scenario readGrainScenario(const JsonValue& top, bool laidLater = false, Reference reference = {});
Scenario loadGrainScenario(const std::string& nameOrPath, bool laidLater = false, Reference reference = {});

// Such as "the soil is about 22,400 spheres of 0.03 m".
std::string describeGrains(const Model& model);

}  // namespace berm
