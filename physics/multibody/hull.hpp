// A solid that a body carries.
#pragma once

#include <memory>

#include "physics/collision/solid.hpp"
#include "physics/multibody/body.hpp"

namespace berm {

struct Hull {
    std::shared_ptr<const Solid> solid;  // from the body's centre of mass, in its axes
    BodyId body = kNoBody;               // with none, it is fixed in the world
    double friction = 0.5;               // two hulls have the root of their product

    // Hulls of one family, such as a machine's, meet only where Collider::allow() says so. -1 is no family.
    int family = -1;

    // A track's surface runs round the hull as fast as the rim of this wheel turns against the hull's body.
    BodyId beltWheel = kNoBody;
    double beltRadius = 0;  // m
};

// A hull's body, or one at rest at the origin.
inline const Body& carrier(const Hull& hull, std::span<const Body> bodies) {
    static const Body kWorld;
    return hull.body == kNoBody ? kWorld : bodies[hull.body];
}

}  // namespace berm
