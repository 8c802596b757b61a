// A shipped machine that is driven straight along a level track, through its own controls.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/lab/placement.hpp"
#include "physics/sph/settings.hpp"
#include "physics/world/world.hpp"

namespace berm::lab {

// The machine starts this far along, with room behind it, m.
inline constexpr double kTrackStart = 5;

// The track runs along x, with its surface at z = 0. Each of its sizes is made a whole number of spacings, so tracks of
// any length have one lattice. A continuum is made on demand, however short its track.
std::shared_ptr<const Model> realTimeTrack(const std::string& machine, const Soil& soil, const Vec3& size,
                                           double spacing);
std::shared_ptr<const Model> continuumTrack(const std::string& machine, const Soil& soil, const Vec3& size,
                                            double spacing, sph::Boundary markers = sph::Boundary::adami);

// Refuses a continuum whose soil round the machine cannot fit in memory, and chooses its back end.
void prepareForTrack(const Model& model, const std::string& experiment, Placement& placement);

struct DriveSample {
    double time = 0;     // s
    double travel = 0;   // along the track, m
    double rolled = 0;   // the mean way that the tyres or tracks have turned through, m
    double sinkage = 0;  // of their undersides, below the starting surface, were they rigid, m
    double borne = 0;    // the share of the machine's weight that a continuum bore in the step
    Vec2 rear{0};        // the rearmost axle's x, and how far its wheels are from the middle, m
    double live = 0;     // a continuum's particles that are being solved
    double made = 0;     // and that it has ever made
};

class Drive {
public:
    Drive(const Model& model, Placement& placement, int threads);

    // At full throttle in first gear, or with the brakes on.
    DriveSample step(bool going);
    DriveSample sample() const;

    const World& world() const { return *world_; }

    // Processor time on all threads, s.
    double setUpTime() const { return setUpTime_; }
    double stepTime() const { return stepTime_; }

private:
    Placement* placement_;
    std::optional<World> world_;
    double start_ = 0;
    double setUpTime_ = 0, stepTime_ = 0;
};

}  // namespace berm::lab
