// The contact mathematics on vectors of lanes. Included once for each instruction set, inside Highway's namespace.

#include "physics/core/lanes.inl"
// Builds on the above.
#include "physics/particles/contact_math.inl"
// Builds on the above.
#include "physics/particles/bond_math.inl"

template <class At>
BERM_INLINE Body<Lanes> gatherBodies(const Octet* bodies, const At* at) {
    OctetLanes body = gather(bodies, at);
    return {body.first.vector, body.first.scalar, body.second.vector, body.second.scalar};
}
template <class At>
BERM_INLINE void scatterBodies(const Body<Lanes>& body, Octet* bodies, const At* at) {
    scatter(OctetLanes{{body.velocity, body.inverseMass}, {body.rim, body.inverseRadius}}, bodies, at);
}

// A surface that moves at `velocity`.
BERM_INLINE Body<Lanes> surfaceBody(const Lanes3& velocity) {
    return {velocity, Lanes(0.0F), spread<Lanes>({}), Lanes(0.0F)};
}

// A large scene's batches do not fit in the cache, so a stage asks for those that it will need this far ahead.
inline constexpr Index kAhead = 6;

BERM_INLINE void prefetch(const Batch& batch, std::size_t bytes) {
    for (std::size_t at = 0; at < bytes; at += sizeof(Row)) hwy::Prefetch(reinterpret_cast<const char*>(&batch) + at);
}

#undef BERM_INLINE
