// The Gauss-Seidel sweeps: over velocities, then over the moves that undo overlap.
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

// The compiler drops the loads that a caller does not use.
HWY_INLINE Contact<Lanes> loadContacts(const Batch& batch, Index lane) {
    return {load(batch.normal, lane), load(batch.leastSpeed, lane), load(batch.leastOpening, lane),
            load(batch.mass, lane),   load(batch.inertia, lane),    load(batch.rollingArm, lane),
            load(batch.push, lane),   load(batch.friction, lane),   load(batch.rolling, lane)};
}

HWY_INLINE Bond<Lanes> loadBonds(const BondBatch& batch, Index lane) {
    return {load(batch.friction, lane), load(batch.hold, lane), load(batch.radius, lane), load(batch.life, lane)};
}

template <bool kRolling>
HWY_INLINE void storeImpulses(const Contact<Lanes>& c, Batch& batch, Index lane) {
    store(c.push, batch.push, lane);
    store(c.friction, batch.friction, lane);
    if constexpr (kRolling) store(c.rolling, batch.rolling, lane);
}

// A large scene's batches do not fit in the cache, so a sweep asks for the rows that it needs a little ahead.
template <bool kRolling>
HWY_INLINE void prefetch(const Batch& batch) {
    const auto* bytes = reinterpret_cast<const char*>(&batch);
    constexpr std::size_t kUsed = kRolling ? sizeof(Batch) : offsetof(Batch, leastOpening);
    for (std::size_t at = 0; at < kUsed; at += sizeof(Row)) hwy::Prefetch(bytes + at);
}

template <bool kRolling, bool kBonds = false>
void sweepPairs(Workspace& work, Block& block) {
    Octet* bodies = work.bodies.data();
    const Lanes friction(work.laws[0].friction);
    for (Index k = 0; k < block.batchCount; ++k) {
        Batch& batch = block.batches[k];
        if (k + 3 < block.batchCount) prefetch<kRolling>(block.batches[k + 3]);
        for (Index lane = 0; lane < kBatch; lane += kLanes) {
            Body<Lanes> a = gatherBodies(bodies, &batch.a[lane]);
            Body<Lanes> b = gatherBodies(bodies, &batch.b[lane]);
            Contact<Lanes> c = loadContacts(batch, lane);
            if constexpr (kBonds) {
                solveBonded(c, loadBonds(block.bonds[k], lane), a, b);
            } else {
                solveSliding(c, a, b, friction, kOverRelaxation);
                if constexpr (kRolling) solveRolling(c, a, b, b.rim * b.inverseRadius, c.rollingArm * c.push);
            }
            storeImpulses<kRolling>(c, batch, lane);
            scatterBodies(a, bodies, &batch.a[lane]);
            scatterBodies(b, bodies, &batch.b[lane]);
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
            const Body<Lanes> a = gatherBodies(work.bodies.data(), &batch.a[lane]);
            const Body<Lanes> b = gatherBodies(work.bodies.data(), &batch.b[lane]);
            store(lifeLeft(loadContacts(batch, lane), loadBonds(block.bonds[k], lane), a, b), block.bonds[k].life,
                  lane);
        }
    }
}

// `bonds` may be null.
void record(Workspace& work, const Batch& batch, const BondBatch* bonds, Index firstSlot) {
    for (Index lane = 0; lane < kBatch; lane += kLanes) {
        const Lanes3 rolling = work.rolls ? load(batch.rolling, lane) : spread<Lanes>({});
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

HWY_INLINE Move<Lanes> gatherMoves(const Quad* moves, const Index* at) {
    const QuadLanes move = gather(moves, at);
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
