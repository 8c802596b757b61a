// What a device keeps for the nonsmooth solver. An index is a grain's place in the order of the last search.
#pragma once

#include "physics/dem/device/enclosure_view.hpp"
#include "physics/dem/sphere_ledger.hpp"
#include "physics/dem/sphere_rules.hpp"
#include "physics/device/colouring.hpp"

namespace berm::dem::spheres {

namespace scalar {

#define BERM_INLINE BERM_SHARED inline
#include "physics/device/scalar.inl"
// Builds on the above.
#include "physics/dem/sphere_math.inl"
#undef BERM_INLINE

}  // namespace scalar

// See GrainMaterial.
struct MaterialRecord {
    BERM_SHARED double compliance() const { return ownCompliance; }

    double density, friction, rollingResistance, cohesion, ownCompliance;
};

// What the host says of one advance().
struct Setting {
    Vec3 origin;         // the low corner of the box round the grains
    double span;         // its diagonal, m
    double leastMargin;  // m
    float step, tolerance;
    Float3 fall;  // gravity * step
    Index steps, sweeps;
    Index ids;  // the last grain's, and one
};

// How far it has got. Every step launches the same kernels, and those that have nothing to do find a count of 0 here.
struct Progress {
    static constexpr Index kStripes = 64;

    Index grains;          // none once the lists have overflowed
    Index searching;       // the grains, from the end of a step whose lists serve no more to the next search
    Index clearing;        // likewise the ids
    Index colouring;       // the pairs, in a search
    Index pairs, touches;  // that are solved
    Index ledgerIds, memories;
    Index pairsWanted, touchesWanted;  // by the last search

    double horizon;  // that the margins are for, s
    Index largest;   // the rank of a reach
    Index strayed;   // 1 if a grain or a barrier may leave its margin in the next step
    Index lastPass;  // that is wanted in this step. Pass 0 applies the last step's impulses, and the rest are sweeps

    // See GrainEffort. The last is summed over the sweeps.
    std::int64_t steps, contacts, candidates, searches, grainsSwept;

    std::array<std::int64_t, kStripes> strides;  // parts of their sum
};

// Sweeps pass over a contact unless one of its grains is in a region that is awake. A region is a run of this many.
inline constexpr Index kRegion = 512;

constexpr Index regionsOf(Index grains) {
    return (grains + kRegion - 1) / kRegion;
}

// Counts of its contacts.
struct Region {
    Index own, shared;  // that bore a force in the last step, and of which it has the grain a, or only b
    Index restless;     // that this sweep has changed by more than the tolerance
};

struct BarrierTrack {
    double reach;           // of its farthest contact from its origin, m
    double margin, travel;  // how far it may move before the next search, and how far it has, m
    float give, spinGive;   // see SharedGive
};

// A touch's b is its piece's number in the count through all the barriers.
struct alignas(8) Ends {
    Index a, b;
};

struct View {
    using Point = scalar::Triple<float>;
    using Sphere = scalar::Sphere<float>;
    using Impulses = scalar::Impulses<float>;

    BERM_SHARED static Point point(const Float3& value) { return scalar::spread<float>(value); }
    BERM_SHARED static Float3 float3(const Point& value) { return {value.x, value.y, value.z}; }

    // Records are copied whole, so that a GPU moves 16 bytes at a time.
    BERM_SHARED Sphere sphere(Index i) const {
        const Octet body = bodies[i];
        return {point(body.first.vector), body.first.scalar, point(body.second.vector), body.second.scalar};
    }
    BERM_SHARED void put(Index i, const Sphere& s) const {
        bodies[i] = {{float3(s.velocity), s.inverseMass}, {float3(s.rim), s.inverseRadius}};
    }

    BERM_SHARED static Impulses impulsesOf(Quad push, Quad twist) {
        return {push.scalar, point(push.vector), point(twist.vector)};
    }
    BERM_SHARED Impulses impulses(Index contact) const { return impulsesOf(pushes[contact], twists[contact]); }
    BERM_SHARED void put(Index contact, const Impulses& p, float rollingArm) const {
        pushes[contact] = {float3(p.shear), p.push};
        twists[contact] = {float3(p.twist), rollingArm};
    }
    BERM_SHARED bool bears(Index contact) const { return pushes[contact].scalar != 0 || aims[contact].scalar > 0; }

    BERM_SHARED Index contactOf(Index touch) const { return pairRoom + touch; }

    BERM_SHARED double speedOf(const BarrierRecord& barrier, const BarrierTrack& track) const {
        return closingSpeed(barrier, enclosure.poseOf(barrier), enclosure.motionOf(barrier), track.reach);
    }

    const Setting* setting;
    Progress* progress;
    const MaterialRecord* materials;
    EnclosureView enclosure;
    BarrierTrack* tracks;

    // By grain. `held` are the owner's, and `sorted` the same at the last search. See Work for the next three.
    Grain *held, *sorted;
    Quad *reaches, *shifts;
    Octet* bodies;
    Index *firstPair, *firstTouch;  // and one more

    Region* regions;
    Index* awake;  // by region

    // By pair, in the order of their grains a.
    Index *owners, *partners;
    Index* slots;  // its number as a contact. It has none if that is past the last

    // By contact: the pairs colour after colour, and then from `pairRoom` on the touches, grain after grain. See
    // ContactBatch.
    Ends* ends;
    Quad* branches;  // and the stiffness
    Quad* facings;   // the normal, and the bias
    Quad* aims;      // mass, keep and holdBias, and the hold in this step
    Quad* pushes;    // the shear, and the push
    Quad* twists;    // and the rolling arm
    float *frictions, *holds;
    Index* barrierOf;  // by touch
    device::Colours* colours;
    Index pairRoom, touchRoom;

    // See Ledger.
    Index* firstMemory;
    Memory* memories;
};

}  // namespace berm::dem::spheres
