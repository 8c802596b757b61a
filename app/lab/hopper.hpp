#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment hopperExperiment();

}  // namespace berm::lab
