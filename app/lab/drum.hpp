#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment drumExperiment();

}  // namespace berm::lab
