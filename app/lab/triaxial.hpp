#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment triaxialExperiment();

}  // namespace berm::lab
