// Corrects the table's spheres for a soil by testing them, and then measures what they reach.
#pragma once

#include <span>
#include <vector>

#include "app/lab/calibration/triaxial_cell.hpp"
#include "physics/dem/soil_spheres.hpp"

namespace berm::lab {

struct Refinement {
    TriaxialTest pattern;  // for the sample's size and the seed
    int rounds = 1;        // of correction
    int samples = 1;       // in each round, and in the check
};

// For each soil, the spheres of each round and what they reached. The last is the check, on samples that had no part
// in the choice. A soil's do not depend on the others.
std::vector<std::vector<dem::SoilSpheres>> refine(std::span<const Soil> soils, const Refinement& refinement,
                                                  int threads, Progress& progress);

// The values to ask of the table for the next round, in view of how it has erred in these.
dem::BulkValues nextAim(std::span<const dem::SoilSpheres> rounds, int samples);

}  // namespace berm::lab
