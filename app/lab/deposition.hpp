#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment depositionExperiment();

}  // namespace berm::lab
