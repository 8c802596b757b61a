#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment wheelExperiment();

}  // namespace berm::lab
