#include "app/lab/calibrate.hpp"
#include "app/lab/deposition.hpp"
#include "app/lab/drum.hpp"
#include "app/lab/experiment.hpp"
#include "app/lab/triaxial.hpp"

namespace berm::lab {

std::vector<Experiment> experiments() {
    std::vector<Experiment> all;
    all.push_back(triaxialExperiment());
    all.push_back(calibrateExperiment());
    all.push_back(depositionExperiment());
    all.push_back(drumExperiment());
    return all;
}

}  // namespace berm::lab
