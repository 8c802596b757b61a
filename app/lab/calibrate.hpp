#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment calibrateExperiment();

}  // namespace berm::lab
