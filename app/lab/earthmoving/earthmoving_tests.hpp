// The bulldozing and the excavation of Servin, Berglund and Nystedt (2021), measured by one code on any engine.
#pragma once

#include <string>
#include <vector>

#include "app/lab/earthmoving/soil_bin.hpp"
#include "app/lab/placement.hpp"
#include "app/lab/progress.hpp"
#include "app/lab/result.hpp"

namespace berm::lab {

// The tool goes along x, down the middle of the bin.
struct EarthmovingTest {
    std::string name;
    SoilBin bin;          // as deep as the cut
    double duration = 0;  // s
    Vec2 cutting{0};      // the times between which forces are averaged, s
    double loadTime = 0;  // at which the tool's load is read, s
    Vec2 trench{0};       // the stretch of x whose mean cross-section is taken, m
    double pileFrom = 0;  // x, m

    // Diameters, m: the quick size's, the paper's size's, and that size's for a soil with no strength.
    double quickGrain = 0;
    std::vector<double> paperGrains;
    double liquidGrain = 0;

    // The same two sizes for the continuum, m.
    double quickSpacing = 0;
    std::vector<double> paperSpacings;

    // With soil enough under the cut. `grain` is 0 for the real-time model.
    std::shared_ptr<const Model> model(const Soil& soil, double grain) const;
    std::shared_ptr<const Model> continuum(const Soil& soil, double spacing) const;
};

EarthmovingTest bulldozing();
EarthmovingTest excavation();

// What a run leaves to be measured.
struct Earthmoved {
    double particles = 0, cpuTime = 0;       // the most at once; s for the steps
    double force = 0;                        // the mean against the travel, N
    double separation = 0;                   // the part of that which the real-time model's failure planes bear
    double downForce = 0;                    // N
    double work = 0;                         // by the tool, J
    double loosened = 0, load = 0;           // kg
    std::vector<double> resistance, weight;  // N, in means of kMeanTime
    std::vector<double> change;              // of the ground's height at each sample, by rows, m
};

inline constexpr double kMeanTime = 0.25;  // s

// Each step adds the bin's grains or particles to the progress. It runs on the model's back end, unless a device has
// failed.
Earthmoved runEarthmoving(const EarthmovingTest& test, const Model& model, Placement& placement, int threads,
                          Progress& progress);

}  // namespace berm::lab
