// Fills the batches, and warm-starts each contact from the impulse that it ended the last step with.
#include <algorithm>
#include <bit>

#include "physics/particles/stages.hpp"
#include "physics/particles/tuning.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/particles/prepare.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After highway.h, which picks the instruction set.
#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace berm::meso::HWY_NAMESPACE {
namespace {

#include "physics/particles/lanes.inl"

// With more particles than this, a block's arrays have left the cache by the time that it is prepared.
constexpr Index kMostInCache = 8000;

// Finds pairs in a ledger. It holds plain pointers, which the compiler need not load again after each store.
class PairFinder {
public:
    explicit PairFinder(const Ledger& ledger)
        : firstPair_(ledger.firstPair.data()), partner_(ledger.partner.data()), slot_(ledger.slot.data()) {}

    // Or 0. A match past the end of low's partners is another particle's.
    HWY_INLINE Index slotOf(Index low, Index high) const {
        const hn::CappedTag<Index, 8> tag;
        constexpr Index kAtOnce = hn::MaxLanes(tag);
        const Index end = firstPair_[low + 1];
        for (Index pair = firstPair_[low];; pair += kAtOnce) {
            std::array<std::uint8_t, 8> same{};
            hn::StoreMaskBits(tag, hn::Eq(hn::LoadU(tag, partner_ + pair), hn::Set(tag, high)), same.data());
            const Index at = pair + std::countr_zero(same[0] | 1U << kAtOnce);
            if (HWY_LIKELY(pair + kAtOnce >= end) || same[0] != 0) return slot_[at] & (at < end ? ~0U : 0U);
        }
    }

private:
    const Index *firstPair_, *partner_, *slot_;
};

Index slotOfTouch(const Ledger& ledger, Index particle, Index surface) {
    Index slot = ledger.firstTouch[particle];
    while (slot != 0 && ledger.links[slot].surface != surface) slot = ledger.links[slot].next;
    return slot;
}

// Returns the first lane of each colour, counted through the block's batches, and fills the lanes left over.
std::array<Index, kMaxColours> layOutColours(Block& block) {
    makeRoom(block.batches, block.batchCount);
    makeRoom(block.source, block.batchCount * kBatch);
    makeRoom(block.sense, block.batchCount * kBatch);
    std::array<Index, kMaxColours> firstLane{};
    Index lane = 0;
    for (Index colour = 0; colour < kMaxColours && block.colourSize[colour] > 0; ++colour) {
        firstLane[colour] = lane;
        const Index last = (lane + block.colourSize[colour] - 1) / kBatch;
        block.batches[last].a.fill(lanes::spotOf(block.idle));
        block.batches[last].b.fill(lanes::spotOf(block.idle));
        std::fill_n(&block.source[last * kBatch], kBatch, 0);
        std::fill_n(&block.sense[last * kBatch], kBatch, 1.0F);
        lane = (last + 1) * kBatch;
    }
    return firstLane;
}

// Inlined, since GCC drops a call that does nothing but prefetch.
template <class T>
HWY_INLINE void prefetchPart(const std::vector<T>& items, std::size_t first, std::size_t count) {
    const std::size_t end = std::min(first + count, items.size());
    for (std::size_t k = first; k < end; k += sizeof(Row) / sizeof(T)) hwy::Prefetch(&items[k]);
}

// placePairs() goes through these out of order, so the processor does not see them coming. A pair lies at about the
// same place in both ledgers.
HWY_INLINE void prefetchForPlacing(const Workspace& work, const Block& block) {
    prefetchPart(work.former, block.begin, block.reach - block.begin);
    prefetchPart(work.last.firstPair, block.begin, block.reach - block.begin);
    prefetchPart(work.last.partner, block.pairOffset, block.pairCount);
    prefetchPart(work.last.slot, block.pairOffset, block.pairCount);
    prefetchPart(block.source, 0, std::size_t{block.batchCount} * kBatch);
    prefetchPart(block.sense, 0, std::size_t{block.batchCount} * kBatch);
}

// Gives each pair its lane, finds it in the last ledger and enters it in the next.
template <bool kLarge>
void placePairs(Workspace& work, Block& block) {
    std::array<Index, kMaxColours> nextLane = layOutColours(block);
    if constexpr (kLarge) prefetchForPlacing(work, block);
    for (Index i = block.begin; i < block.end; ++i) {
        work.next.firstPair[i] = block.pairOffset + block.firstPair[i - block.begin];
    }
    std::copy_n(block.partner.data(), block.pairCount, &work.next.partner[block.pairOffset]);
    // Locals, since a store could change any member for all that the compiler knows.
    Index* slots = &work.next.slot[block.pairOffset];
    const std::uint8_t* colours = block.colour.data();
    const Index *owners = block.owner.data(), *partners = block.partner.data(), *former = work.former.data();
    const PairFinder last(work.last);
    const Octet* impulses = work.last.impulses.data();
    const Quad* spheres = work.spheres.data();
    const Octet* bodies = work.bodies.data();
    Batch* batches = block.batches.data();
    Index* sources = block.source.data();
    float* senses = block.sense.data();
    for (Index k = 0; k < block.batchCount; ++k) prefetch(batches[k], offsetof(Batch, normal));
    for (Index pair = 0, count = block.pairCount, offset = block.slotOffset; pair < count; ++pair) {
        const Index colour = colours[pair];
        if (HWY_UNLIKELY(colour == kMaxColours)) {
            slots[pair] = 0;
            continue;
        }
        const Index lane = nextLane[colour]++;
        const Index a = owners[pair], b = partners[pair];
        const Index formerA = former[a], formerB = former[b];
        const Index source = last.slotOf(std::min(formerA, formerB), std::max(formerA, formerB));
        hwy::Prefetch(impulses + source);  // these three for preparePairs()
        if constexpr (kLarge) {
            hwy::Prefetch(spheres + b);
            hwy::Prefetch(bodies + b);
        }
        Batch& batch = batches[lane / kBatch];
        batch.a[lane % kBatch] = lanes::spotOf(a);
        batch.b[lane % kBatch] = lanes::spotOf(b);
        sources[lane] = source;
        senses[lane] = formerA < formerB ? 1.0F : -1.0F;
        slots[pair] = offset + lane;
    }
}

// Prepares the contacts in these lanes, applies their impulses and stores them.
HWY_INLINE void begin(const Workspace& work, const Lanes& rollingResistance, Batch& batch, Index lane,
                      const OctetLanes& last, const Lanes& sense, const Nearness<Lanes>& nearness, const Lanes& radius,
                      Body<Lanes>& a, Body<Lanes>& b) {
    Contact<Lanes> c;
    c.push = last.first.scalar;
    c.friction = last.first.vector * sense;
    c.rolling = last.second.vector * sense;
    prepare(c, nearness, radius, a, b, rollingResistance, work.maxSeparation);
    applyImpulse(a, b, c.normal, c.push, c.friction);
    store(c.normal, batch.normal, lane);
    store(c.leastSpeed, batch.leastSpeed, lane);
    store(c.leastOpening, batch.leastOpening, lane);
    store(c.mass, batch.mass, lane);
    store(c.push, batch.push, lane);
    store(c.friction, batch.friction, lane);
    if (work.rolls) {
        applyTorque(a, b, c.rolling);
        store(c.inertia, batch.inertia, lane);
        store(c.rollingArm, batch.rollingArm, lane);
        store(c.rolling, batch.rolling, lane);
    }
}

HWY_INLINE Grain<Lanes> gatherGrains(const Workspace& work, const Spot* at) {
    OctetLanes grain = gather(work.grains.data(), at);
    return {grain.first.vector.x, grain.first.vector.y,  grain.first.vector.z,
            grain.first.scalar,   grain.second.vector.z, grain.second.scalar};
}

void preparePairs(Workspace& work, Block& block) {
    if (work.bonds) makeRoom(block.bonds, block.batchCount);
    Octet* bodies = work.bodies.data();
    for (Index first = 0; first < block.batchCount * kBatch; first += kLanes) {
        Batch& batch = block.batches[first / kBatch];
        const Index lane = first % kBatch;
        if (lane == 0 && first / kBatch + kAhead < block.batchCount)
            prefetch((&batch)[kAhead], work.rolls ? sizeof(Batch) : offsetof(Batch, inertia));
        QuadLanes sphereA = gather(work.spheres.data(), &batch.a[lane]);
        QuadLanes sphereB = gather(work.spheres.data(), &batch.b[lane]);
        Nearness<Lanes> nearness = nearParticle(sphereA.vector - sphereB.vector, sphereA.scalar + sphereB.scalar);
        Body<Lanes> a = gatherBodies(bodies, &batch.a[lane]);
        Body<Lanes> b = gatherBodies(bodies, &batch.b[lane]);
        OctetLanes last = gather(work.last.impulses.data(), &block.source[first]);
        const Lanes radius = lesser(sphereA.scalar, sphereB.scalar);
        Lanes rollingResistance(work.laws[0].rollingResistance);
        if (work.bonds) {
            Grain<Lanes> grainA = gatherGrains(work, &batch.a[lane]);
            Grain<Lanes> grainB = gatherGrains(work, &batch.b[lane]);
            const Lanes life = last.second.scalar;
            Bond<Lanes> bond = bondOf(grainA, grainB, nearness.gap, radius, life);
            if (!hn::AllFalse(Tag(), bond.life > life)) {  // seldom, so most pairs never look at the plates
                for (const PlateSurface& plate : work.plates) {
                    keepApart(plate, sphereA.vector, sphereB.vector, radius, grainA, grainB);
                }
                bond = bondOf(grainA, grainB, nearness.gap, radius, life);
            }
            BondBatch& bonds = block.bonds[first / kBatch];
            store(bond.friction, bonds.friction, lane);
            store(bond.hold, bonds.hold, lane);
            store(bond.radius, bonds.radius, lane);
            store(bond.life, bonds.life, lane);
            rollingResistance = lesser(grainA.rollingResistance, grainB.rollingResistance);
        }
        begin(work, rollingResistance, batch, lane, last, load(&block.sense[first]), nearness, radius, a, b);
        scatterBodies(a, bodies, &batch.a[lane]);
        scatterBodies(b, bodies, &batch.b[lane]);
    }
}

HWY_INLINE Nearness<Lanes> nearAny(const Workspace& work, std::size_t surface, const QuadLanes& sphere,
                                   const Spot* at) {
    if (surface == 0) {
        QuadLanes floor = gather(work.floor.data(), at);
        return {floor.vector, floor.scalar, spread<Lanes>({})};
    }
    if (surface <= work.walls.size()) return nearSurface(work.walls[surface - 1], sphere.vector, sphere.scalar);
    return nearSurface(work.plates[surface - 1 - work.walls.size()], sphere.vector, sphere.scalar);
}

// Finds the batch's contacts in the last ledger, and enters them in the next.
std::array<Index, kBatch> placeTouches(Workspace& work, const SurfaceBatch& batch, Index firstSlot, Index idle) {
    std::array<Index, kBatch> sources{};
    for (Index lane = 0; lane < kBatch && batch.contacts.a[lane] != lanes::spotOf(idle); ++lane) {
        const Index i = lanes::indexOf(batch.contacts.a[lane]);
        sources[lane] = slotOfTouch(work.last, work.former[i], batch.surface);
        work.next.links[firstSlot + lane] = {batch.surface, work.next.firstTouch[i]};
        work.next.firstTouch[i] = firstSlot + lane;
    }
    return sources;
}

// Returns the rolling resistance of the particles in these lanes, and gives each its own friction on the floor.
HWY_INLINE Lanes fitToKinds(const Workspace& work, SurfaceBatch& batch, Index lane) {
    const bool onFloor = batch.surface == 0;
    if (!work.bonds) return Lanes(onFloor ? work.laws[0].floorRollingResistance : work.laws[0].rollingResistance);
    OctetLanes grain = gather(work.grains.data(), &batch.contacts.a[lane]);
    if (!onFloor) return grain.first.vector.y;
    store(grain.second.vector.x, batch.friction, lane);
    return grain.second.vector.y;
}

void prepareTouches(Workspace& work, Block& block) {
    std::fill(&work.next.firstTouch[block.begin], &work.next.firstTouch[block.end], 0);
    for (Index k = 0; k < block.surfaceBatchCount; ++k) {
        SurfaceBatch& batch = block.surfaceBatches[k];
        const auto sources = placeTouches(work, batch, block.slotOffset + (block.batchCount + k) * kBatch, block.idle);
        for (Index lane = 0; lane < kBatch; lane += kLanes) {
            const Spot* at = &batch.contacts.a[lane];
            QuadLanes sphere = gather(work.spheres.data(), at);
            Nearness<Lanes> nearness = nearAny(work, batch.surface, sphere, at);
            Body<Lanes> a = gatherBodies(work.bodies.data(), at);
            Body<Lanes> b = surfaceBody(nearness.velocity);
            begin(work, fitToKinds(work, batch, lane), batch.contacts, lane,
                  gather(work.last.impulses.data(), &sources[lane]), Lanes(1.0F), nearness, sphere.scalar, a, b);
            store(nearness.velocity, batch.velocity, lane);
            scatterBodies(a, work.bodies.data(), at);
        }
    }
}

void prepareBlock(Workspace& work, Block& block) {
    (work.next.particleCount > kMostInCache ? placePairs<true> : placePairs<false>)(work, block);
    preparePairs(work, block);
    prepareTouches(work, block);
}

}  // namespace
}  // namespace berm::meso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm::meso {

HWY_EXPORT(prepareBlock);

void prepareContacts(Workspace& work, Block& block) {
    HWY_DYNAMIC_DISPATCH(prepareBlock)(work, block);
}

}  // namespace berm::meso
#endif
