// The contact mathematics on vectors of lanes. Included once for each instruction set, inside Highway's namespace.

#include "physics/core/lanes.inl"
// Builds on the above.
#include "physics/particles/contact_math.inl"
// Builds on the above.
#include "physics/particles/bond_math.inl"

BERM_INLINE Body<Lanes> gatherBodies(const Octet* bodies, const Index* at) {
    const OctetLanes body = gather(bodies, at);
    return {body.first.vector, body.first.scalar, body.second.vector, body.second.scalar};
}
BERM_INLINE void scatterBodies(const Body<Lanes>& body, Octet* bodies, const Index* at) {
    scatter(OctetLanes{{body.velocity, body.inverseMass}, {body.rim, body.inverseRadius}}, bodies, at);
}

// A surface that moves at `velocity`.
BERM_INLINE Body<Lanes> surfaceBody(const Lanes3& velocity) {
    return {velocity, Lanes(0.0F), spread<Lanes>({}), Lanes(0.0F)};
}

#undef BERM_INLINE
