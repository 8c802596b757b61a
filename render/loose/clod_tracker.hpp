// Follows each particle from snapshot to snapshot, so that its clod can swell into being, tumble as it falls, and sink
// away once it has merged with the ground.
#pragma once

#include <span>
#include <vector>

#include "physics/world/snapshot.hpp"

namespace berm::render {

struct TrackedClod {
    ParticleImage particle;                      // as it was last seen
    double born = -kInfinity, died = kInfinity;  // s
    float turned = 0;                            // about an axis of its own, rad
    float spin = 0;                              // rad/s
    float fall = 0;                              // how long it has been in the air, s
    float landing = 0;  // the speed that it has lost since the snapshot before, if it has just hit something, m/s

    // The share of its size at which it is drawn.
    float presence(double time) const;
    glm::vec3 positionAt(double time, double lastSnapshot) const;
};

class ClodTracker {
public:
    static constexpr double kSwelling = 0.15, kSinking = 0.7;  // s

    void accept(const Snapshot& snapshot);

    // In order of id. Those that have gone from the physics stay until they have sunk.
    std::span<const TrackedClod> clods() const { return clods_; }
    const Vec3& origin() const { return origin_; }  // of their positions
    double time() const { return time_; }

private:
    std::vector<TrackedClod> clods_;
    Vec3 origin_{0};
    double time_ = -kInfinity;
};

}  // namespace berm::render
