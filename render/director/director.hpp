// Places the camera for each view.
#pragma once

#include <memory>

#include "physics/world/model.hpp"
#include "render/cab/cab_head.hpp"
#include "render/director/framing.hpp"
#include "render/director/walker_view.hpp"
#include "render/director/widening.hpp"
#include "render/machines/machine_extent.hpp"
#include "render/plan/orbit.hpp"

namespace berm::render {

// The subject is the machine that is sat in, or the machines that work with the first; or failing that the rigs, beds,
// blocks and props; or the ground that is moving or steepest; or the whole site. The outside views follow it with a lag
// in simulated time, so that a picture does not depend on the clock.
class Director {
public:
    explicit Director(std::shared_ptr<const Model> model);

    void follow(const Readings& readings, const GroundImage& ground);

    // `shown` is `share` of the way from the readings followed before last to those followed last. The chase and
    // top views take in the markers of `aids` that are near, once the simulation has begun.
    Camera camera(View view, const CameraAdjustment& adjustment, const Readings& shown, double share,
                  const GroundImage& ground, const Aids* aids = nullptr) const;

private:
    struct Mark {
        Vec3 position{0};
        double heading = 0;  // rad, not wrapped

        void approach(const Mark& aim, double share);
    };
    struct Track {
        Mark mark;             // of an excavator's swing axis, or of the middle of a machine that drives
        double radius = 0;     // of a ball round one that drives, m
        Vec3 position{0};      // where the machine was
        double workSwing = 0;  // the swing at which it is taken to be digging, rad
        std::size_t tool = 0;  // among its own, the one that is working
        Head head;
        Gaze gaze;
    };
    // All the machines that work with the first.
    struct Crew {
        Orbit chase, top;
    };
    struct Marks {
        std::vector<Track> machines;
        std::vector<Mark> tools;
        std::optional<Crew> crew;        // none for an excavator on its own
        std::optional<Framing> framing;  // only with no machine
    };

    Camera freeCamera(const CameraAdjustment& adjustment, const Readings& shown, double share,
                      const GroundImage& ground) const;
    void followMachine(std::size_t k, const Readings& readings, double elapsed);
    void followWalker(std::size_t k, const Readings& readings, double elapsed);
    void followCrew(const Readings& readings, double elapsed);
    Orbit machineOrbit(View view, std::size_t k, double zoom, const Readings& shown, double share) const;
    Mark toolMark(std::size_t k, double share) const;
    Orbit toolOrbit(View view, std::size_t k, const Vec3* machine, double share, const GroundImage& ground) const;

    std::shared_ptr<const Model> model_;
    std::vector<MachineExtent> extents_;           // one for each machine
    std::vector<std::vector<CheckPoint>> points_;  // of each machine, once its operator has been on foot
    std::optional<Framing> steepest_;              // only with no tools or beds
    Marks before_, now_;
    double time_ = -kInfinity;

    // The free camera stays by the subject until it is moved, and is then flown from where it was.
    mutable std::optional<Mark> takeOff_;
    mutable Widening chaseWidening_, topWidening_;
};

}  // namespace berm::render
