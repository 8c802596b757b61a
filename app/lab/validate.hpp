#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment validateExperiment();

}  // namespace berm::lab
