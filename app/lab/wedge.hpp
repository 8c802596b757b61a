#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment wedgeExperiment();

}  // namespace berm::lab
