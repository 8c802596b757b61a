// Dust from soil that pours and lands and from running gear, smoke from exhausts, and streams of sand.
#pragma once

#include <deque>

#include "render/loose/clod_tracker.hpp"
#include "render/plan/element.hpp"

namespace berm::render {

// It drifts, swells and fades by its age alone.
struct Puff {
    Vec3 origin{0};
    glm::vec3 velocity{0};                  // at first, m/s
    glm::vec3 colour{0};                    // linear
    double born = 0;                        // s
    float life = 0;                         // s
    float firstRadius = 0, lastRadius = 0;  // m
    float opacity = 0;                      // at its thickest
    float seed = 0;                         // 0..1
    bool smoke = false;                     // rain does not lay it
};

class Dust {
public:
    explicit Dust(const Setting& setting);

    // The tracker has taken in the snapshot.
    void accept(const Snapshot& snapshot, const ClodTracker& tracker);
    void plan(const Moment& moment, FramePlan& plan) const;

    const std::deque<Puff>& puffs() const { return puffs_; }

private:
    void raiseFromClods(const ClodTracker& tracker, std::int64_t step, double elapsed);
    void raiseFromMachine(const MachineModel& model, const MachineReading& machine, std::uint32_t seed, double elapsed);
    void addStreaks(const FramePlan& plan, std::vector<Instance>& cards) const;
    void add(Puff puff, std::uint32_t seed);

    const Setting& setting_;
    std::shared_ptr<const Mesh> card_;
    std::shared_ptr<const Texture> billow_;
    std::deque<Puff> puffs_;
    std::vector<TrackedClod> pouring_;  // the sand that is in the air
    Vec3 origin_{0};                    // of its positions
    double time_ = -kInfinity;
    double plenty_;  // the share of the puffs that this level of detail raises
};

}  // namespace berm::render
