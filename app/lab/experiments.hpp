// Each is in a file of its own name.
#pragma once

#include "app/lab/experiment.hpp"

namespace berm::lab {

Experiment bafflesExperiment();
Experiment beamExperiment();
Experiment bucketDrumExperiment();
Experiment calibrateExperiment();
Experiment collapseExperiment();
Experiment coneExperiment();
Experiment craterExperiment();
Experiment depositionExperiment();
Experiment drumExperiment();
Experiment hopperExperiment();
Experiment levelExperiment();
Experiment reposeExperiment();
Experiment scalingExperiment();
Experiment triaxialExperiment();
Experiment tyreExperiment();
Experiment validateExperiment();
Experiment vehicleExperiment();
Experiment wedgeExperiment();
Experiment wheelExperiment();

}  // namespace berm::lab
