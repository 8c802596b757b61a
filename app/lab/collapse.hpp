#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment collapseExperiment();

}  // namespace berm::lab
