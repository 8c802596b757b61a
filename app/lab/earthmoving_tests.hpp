// The bulldozing and the excavation of Servin, Berglund and Nystedt (2021), measured by one code on either engine.
#pragma once

#include <string>
#include <vector>

#include "app/lab/progress.hpp"
#include "app/lab/result.hpp"
#include "app/lab/soil_bin.hpp"

namespace berm::lab {

// The tool goes along x, down the middle of the bin.
struct EarthmovingTest {
    std::string name;
    SoilBin bin;            // as deep as the cut
    double duration = 0;    // s
    Vec2 cutting{0};        // the times between which forces are averaged, s
    double loadTime = 0;    // at which the tool's load is read, s
    Vec2 trench{0};         // the stretch of x whose mean cross-section is taken, m
    double pileFrom = 0;    // x, m
    double grainScale = 1;  // its grains' size, over the bulldozing's

    // With soil enough under the cut. `grain` is the bulldozing's, or 0 for the real-time model.
    std::shared_ptr<const Model> model(const Soil& soil, double grain) const;
};

EarthmovingTest bulldozing();
EarthmovingTest excavation();

struct Earthmoved {
    double grains = 0, cpuTime = 0;           // the most at once; s for the steps
    double force = 0;                         // the mean against the travel, N
    double separation = 0;                    // the part of that which the real-time model's failure planes bear
    double downForce = 0;                     // N
    double work = 0;                          // by the tool, J
    double moved = 0, load = 0;               // kg
    double cutDepth = 0, pile = 0, berm = 0;  // m
    std::vector<Point> resistance, weight;    // N against time, in means of a quarter of a second
    std::vector<Point> section, profile;      // the ground's change across the trench, and along its middle
};

// Each step adds its particles to the progress, if they are grains.
Earthmoved runEarthmoving(const EarthmovingTest& test, const std::shared_ptr<const Model>& model, int threads,
                          Progress& progress);

}  // namespace berm::lab
