// Measures the table of trials that physics/dem chooses spheres from.
#pragma once

#include <string>
#include <vector>

#include "app/lab/calibration/triaxial_cell.hpp"
#include "physics/dem/sphere_family.hpp"

namespace berm::lab {

// The spheres of the table's row. However many rows are taken from the first on, they cover the family evenly.
dem::SphereChoice tableSpheres(std::size_t row);

// Each row is `pattern` with its own spheres, and a sample of its own.
std::vector<dem::SphereTrial> measureTable(std::size_t rows, const TriaxialTest& pattern, int threads,
                                           Progress& progress);

// The text of physics/dem/sphere_trials.inc.
std::string tableSource(const std::vector<dem::SphereTrial>& trials, const std::string& command);

}  // namespace berm::lab
