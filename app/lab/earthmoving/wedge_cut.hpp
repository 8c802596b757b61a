// A blade that spans a bin and cuts along the ground, and the plane on which the soil fails ahead of it.
#pragma once

#include <memory>
#include <vector>

#include "app/lab/experiment.hpp"
#include "physics/core/math.hpp"

namespace berm {
struct Model;
}

namespace berm::lab {

inline constexpr double kCutDepth = 0.2;     // m
inline constexpr double kCutSpeed = 0.25;    // m/s
inline constexpr double kCutStretch = 0.05;  // of the blade's way, for each reading, m
inline constexpr double kBladeFriction = radians(20);

// Angles are to the ground, in rad.
struct Cut {
    double slope = 0, rake = 0;
    int stretches = 0;

    int steps() const;  // of a world, with the lead-in that forms the wedge

    // Another seed gives another bed.
    std::shared_ptr<const Model> onGrains(const Soil& soil, double grain, std::uint64_t seed) const;
    std::shared_ptr<const Model> inRealTime(const Soil& soil) const;
};

// Equation 22 of Servin, Berglund and Nystedt (2021).
double papersAngle(const Soil& soil, double rake);

// The grains in one stretch.
struct Failure {
    double travel = 0;                   // of the blade, at the middle of it, m
    double plane = 0;                    // NaN if nothing moved
    double heading = 0;                  // of the wedge's own motion
    std::vector<Point> moving, resting;  // along the ground and up from it, from the edge, m
};

// Each gives a reading for each stretch. Only the middle one keeps its points. The progress is in grain-steps.
std::vector<Failure> watchGrains(const Cut& cut, const Model& model, Placement& placement, int threads,
                                 Progress& progress);
std::vector<double> leastForcePlanes(const Cut& cut, const Soil& soil);

// How a grain moved in a stretch, and where it was halfway, in the axes of Failure's points.
struct GrainMove {
    Vec2 place{0}, shift{0};
};

// `way` is the blade's, m.
Failure readFailure(const std::vector<GrainMove>& moves, double way, double rake);

}  // namespace berm::lab
