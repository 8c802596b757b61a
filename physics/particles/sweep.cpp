// The Gauss-Seidel sweeps: over velocities, then over the moves that undo overlap.
#include <type_traits>

#include "physics/particles/solver.hpp"
#include "physics/particles/stages.hpp"
#include "physics/particles/tuning.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/particles/sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After highway.h, which picks the instruction set.
#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace berm::meso::HWY_NAMESPACE {
namespace {

#include "physics/particles/lanes.inl"
// Builds on the above.
#include "physics/particles/twins.inl"

template <class Real>
HWY_INLINE Triple<Real> readRows(const Rows& rows, Index lane) {
    return {Part<Real>::read(rows[0], lane), Part<Real>::read(rows[1], lane), Part<Real>::read(rows[2], lane)};
}

template <class Real>
HWY_INLINE void writeRows(const Triple<Real>& value, Rows& rows, Index lane) {
    Part<Real>::write(value.x, rows[0], lane);
    Part<Real>::write(value.y, rows[1], lane);
    Part<Real>::write(value.z, rows[2], lane);
}

// The compiler drops the loads that a caller does not use.
template <class Real = Lanes>
HWY_INLINE Contact<Real> loadContacts(const Batch& batch, Index lane) {
    using P = Part<Real>;
    return {
        readRows<Real>(batch.normal, lane), P::read(batch.leastSpeed, lane),      P::read(batch.leastOpening, lane),
        P::read(batch.mass, lane),          P::read(batch.inertia, lane),         P::read(batch.rollingArm, lane),
        P::read(batch.push, lane),          readRows<Real>(batch.friction, lane), readRows<Real>(batch.rolling, lane)};
}

template <class Real = Lanes>
HWY_INLINE Bond<Real> loadBonds(const BondBatch& batch, Index lane) {
    using P = Part<Real>;
    return {P::read(batch.friction, lane), P::read(batch.hold, lane), P::read(batch.radius, lane),
            P::read(batch.life, lane)};
}

template <bool kRolling, class Real>
HWY_INLINE void storeImpulses(const Contact<Real>& c, Batch& batch, Index lane) {
    Part<Real>::write(c.push, batch.push, lane);
    writeRows(c.friction, batch.friction, lane);
    if constexpr (kRolling) writeRows(c.rolling, batch.rolling, lane);
}

template <bool kRolling, bool kBonds = false>
void sweepPairs(Workspace& work, Block& block) {
    using P = Part<Widest>;
    Octet* bodies = work.bodies.data();
    Batch* batches = block.batches.data();
    const BondBatch* bonds = block.bonds.data();
    const Widest friction(work.laws[0].friction);
    for (Index k = 0, count = block.batchCount; k < count; ++k) {
        Batch& batch = batches[k];
        if (k + kAhead < count) prefetch(batches[k + kAhead], kRolling ? sizeof(Batch) : offsetof(Batch, leastOpening));
        for (Index lane = 0; lane < kBatch; lane += P::kWidth) {
            Body<Widest> a = P::bodies(bodies, &batch.a[lane]);
            Body<Widest> b = P::bodies(bodies, &batch.b[lane]);
            Contact<Widest> c = loadContacts<Widest>(batch, lane);
            if constexpr (kBonds) {
                solveBonded(c, loadBonds<Widest>(bonds[k], lane), a, b);
            } else {
                solveSliding(c, a, b, friction, kOverRelaxation);
                if constexpr (kRolling) solveRolling(c, a, b, b.rim * b.inverseRadius, c.rollingArm * c.push);
            }
            storeImpulses<kRolling>(c, batch, lane);
            P::put(a, bodies, &batch.a[lane]);
            P::put(b, bodies, &batch.b[lane]);
        }
    }
}

template <bool kRolling>
void sweepTouches(Workspace& work, Block& block) {
    Octet* bodies = work.bodies.data();
    for (SurfaceBatch& batch : std::span(block.surfaceBatches.data(), block.surfaceBatchCount)) {
        for (Index lane = 0; lane < kBatch; lane += kLanes) {
            Body<Lanes> a = gatherBodies(bodies, &batch.contacts.a[lane]);
            Body<Lanes> b = surfaceBody(load(batch.velocity, lane));
            Contact<Lanes> c = loadContacts(batch.contacts, lane);
            solveSliding(c, a, b, load(batch.friction, lane), 1);
            if constexpr (kRolling) solveRolling(c, a, b, spread<Lanes>(batch.spin), c.rollingArm * c.push);
            storeImpulses<kRolling>(c, batch.contacts, lane);
            scatterBodies(a, bodies, &batch.contacts.a[lane]);
        }
    }
}

void sweepBlock(Workspace& work, Block& block) {
    if (work.bonds) {
        sweepPairs<true, true>(work, block);
    } else {
        (work.rolls ? sweepPairs<true> : sweepPairs<false>)(work, block);
    }
    (work.rolls ? sweepTouches<true> : sweepTouches<false>)(work, block);
}

void wearBlock(const Workspace& work, Block& block) {
    for (Index k = 0; k < block.batchCount; ++k) {
        const Batch& batch = block.batches[k];
        for (Index lane = 0; lane < kBatch; lane += kLanes) {
            Body<Lanes> a = gatherBodies(work.bodies.data(), &batch.a[lane]);
            Body<Lanes> b = gatherBodies(work.bodies.data(), &batch.b[lane]);
            store(lifeLeft(loadContacts(batch, lane), loadBonds(block.bonds[k], lane), a, b), block.bonds[k].life,
                  lane);
        }
    }
}

// `bonds` may be null.
void record(Workspace& work, const Batch& batch, const BondBatch* bonds, Index firstSlot) {
    for (Index lane = 0; lane < kBatch; lane += kLanes) {
        Lanes3 rolling = work.rolls ? load(batch.rolling, lane) : spread<Lanes>({});
        const Lanes life = bonds != nullptr ? load(bonds->life, lane) : Lanes(0.0F);
        const auto slots = consecutive(0, kLanes, 0);
        scatter(OctetLanes{{load(batch.friction, lane), load(batch.push, lane)}, {rolling, life}},
                &work.next.impulses[firstSlot + lane], slots.data());
    }
}

void finishBlock(Workspace& work, Block& block) {
    (work.rolls ? sweepTouches<true> : sweepTouches<false>)(work, block);

    for (Index k = 0; k < block.batchCount; ++k) {
        record(work, block.batches[k], work.bonds ? &block.bonds[k] : nullptr, block.slotOffset + k * kBatch);
    }
    for (Index k = 0; k < block.surfaceBatchCount; ++k) {
        record(work, block.surfaceBatches[k].contacts, nullptr, block.slotOffset + (block.batchCount + k) * kBatch);
    }

    for (Index i = block.begin; i < block.end; i += kLanes) {
        const auto at = consecutive(i, block.end, block.idle);
        Body<Lanes> body = gatherBodies(work.bodies.data(), at.data());
        limitLiveliness(body, Lanes(work.livelinessLimit));
        scatterBodies(body, work.bodies.data(), at.data());
        scatter(QuadLanes{body.velocity * Lanes(kH), body.inverseMass}, work.moves.data(), at.data());
    }
}

HWY_INLINE Move<Lanes> gatherMoves(const Quad* moves, const Spot* at) {
    QuadLanes move = gather(moves, at);
    return {move.vector, move.scalar};
}

void separateBlock(Workspace& work, Block& block) {
    Quad* moves = work.moves.data();
    for (Index k = 0; k < block.batchCount; ++k) {
        const Batch& batch = block.batches[k];
        for (Index lane = 0; lane < kBatch; lane += kLanes) {
            Move<Lanes> a = gatherMoves(moves, &batch.a[lane]);
            Move<Lanes> b = gatherMoves(moves, &batch.b[lane]);
            if (work.bonds) {
                separateBonded(loadContacts(batch, lane), loadBonds(block.bonds[k], lane), a, b);
            } else {
                separate(loadContacts(batch, lane), a, b);
            }
            scatter(QuadLanes{a.by, a.inverseMass}, moves, &batch.a[lane]);
            scatter(QuadLanes{b.by, b.inverseMass}, moves, &batch.b[lane]);
        }
    }
    for (const SurfaceBatch& batch : std::span(block.surfaceBatches.data(), block.surfaceBatchCount)) {
        for (Index lane = 0; lane < kBatch; lane += kLanes) {
            Move<Lanes> a = gatherMoves(moves, &batch.contacts.a[lane]);
            Move<Lanes> b{load(batch.velocity, lane) * Lanes(kH), Lanes(0.0F)};
            separate(loadContacts(batch.contacts, lane), a, b);
            scatter(QuadLanes{a.by, a.inverseMass}, moves, &batch.contacts.a[lane]);
        }
    }
}

const char* targetName() {
    return HWY_TARGET == HWY_AVX3 ? "AVX-512" : hwy::TargetName(HWY_TARGET);
}

}  // namespace
}  // namespace berm::meso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm::meso {

HWY_EXPORT(sweepBlock);
HWY_EXPORT(wearBlock);
HWY_EXPORT(finishBlock);
HWY_EXPORT(separateBlock);
HWY_EXPORT(targetName);

void sweepContacts(Workspace& work, Block& block) {
    HWY_DYNAMIC_DISPATCH(sweepBlock)(work, block);
}

void wearBonds(const Workspace& work, Block& block) {
    HWY_DYNAMIC_DISPATCH(wearBlock)(work, block);
}

void finishVelocities(Workspace& work, Block& block) {
    HWY_DYNAMIC_DISPATCH(finishBlock)(work, block);
}

void separateContacts(Workspace& work, Block& block) {
    HWY_DYNAMIC_DISPATCH(separateBlock)(work, block);
}

}  // namespace berm::meso

std::string berm::vectorInstructions() {
    using namespace meso;
    return HWY_DYNAMIC_DISPATCH(targetName)();
}
#endif
