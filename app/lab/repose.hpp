#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment reposeExperiment();

}  // namespace berm::lab
