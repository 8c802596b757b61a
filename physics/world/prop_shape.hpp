// All that is worked out once from a prop's solid.
#pragma once

#include <memory>
#include <vector>

#include "physics/collision/solid.hpp"
#include "physics/world/lumps.hpp"

namespace berm {

// Its frame has its origin at the centre of mass.
struct PropShape {
    struct Look {
        Vec3 colour{0.6};    // sRGB, 0 to 1
        bool stone = false;  // mottled and rough
        double bore = 0;     // a pipe's inner diameter, as a share of the outer one; 0 for anything else
    };

    // A point of the outside that can touch the ground: the centre of a sphere, which may have no radius.
    struct Tip {
        Vec3 centre{0};
        double radius = 0;  // m
    };

    PropShape(const Solid& given, double density);

    // The same shape and density, `factor` times as long.
    PropShape scaled(double factor) const;
    void setMass(double kg);

    Vec3 size() const { return solid->high - solid->low; }

    // Its farthest point along `direction` when it lies at `pose`, in that pose's parent axes.
    Vec3 farthest(const Pose& pose, const Vec3& direction) const {
        return pose.toParent(farthestPoint(*solid, glm::conjugate(pose.rotation) * direction));
    }

    std::shared_ptr<const Solid> solid;
    double volume = 0;  // m^3
    double mass = 0;    // kg
    Mat3 inertia{1};    // kg m^2
    double girth = 0;   // the middle one of its three sizes: its width B as a footing or an anchor, m
    double friction = 0.6;
    Look look;

    std::vector<SurfacePoint> patches;  // of the outside, as it is seen along its three axes
    std::vector<Tip> tips;
    Lumps lumps;

private:
    void survey();
};

}  // namespace berm
