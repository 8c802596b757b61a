#include "app/lab/experiments.hpp"
#include "app/lab/experiment.hpp"

namespace berm::lab {

std::vector<Experiment> experiments() {
    return {triaxialExperiment(),   calibrateExperiment(),  reposeExperiment(), collapseExperiment(),
            hopperExperiment(),     depositionExperiment(), drumExperiment(),   wheelExperiment(),
            wedgeExperiment(),      validateExperiment(),   craterExperiment(), coneExperiment(),
            bucketDrumExperiment(), bafflesExperiment(),    beamExperiment(),   tyreExperiment(),
            vehicleExperiment(),    scalingExperiment(),    levelExperiment()};
}

}  // namespace berm::lab
