#include "app/lab/experiment.hpp"

namespace berm::lab {

std::vector<Experiment> experiments() {
    std::vector<Experiment> all;
    return all;
}

}  // namespace berm::lab
