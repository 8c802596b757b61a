// Makes the nonsmooth solver's batches of contacts, and carries their forces from one search to the next.
#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "physics/collision/separation.hpp"
#include "physics/dem/sphere_work.hpp"

namespace berm::dem::spheres {
namespace {

// A pair that finds all taken lies in a heap of grains inside each other, and is left out.
constexpr Index kColours = 64;

// The order within a colour changes no result. By rank of gap, most pairs that do nothing are in batches of their own.
constexpr Index kRanks = 8;
constexpr float kFirstRank = 0.004F;  // radii; rank k ends at (k + 1)^2 times this
constexpr float kStepsForeseen = 2;

struct Pair {
    Index a, b;
    Index colour, rank;
};

struct Near {
    Index barrier, piece, grain;
};

// Its lanes join the idle grain to itself, across a gap that never closes.
ContactBatch emptyBatch(Index idle) {
    ContactBatch batch{};
    batch.a.fill(idle);
    batch.b.fill(idle);
    batch.branch[0].fill(1e3F);
    batch.stiffness.fill(1);
    return batch;
}

const Memory* recall(const Ledger& ledger, Index owner, Index partner) {
    return spheres::recall(ledger.first, ledger.memories.data(), owner, partner);
}

// A block has much the same grains as at the last search, and will ask for their memories in no order.
void fetchMemories(const Ledger& ledger, const Block& block) {
    const std::size_t end = std::min<std::size_t>(ledger.memories.size(), block.firstMemory + block.bearing);
    for (std::size_t k = block.firstMemory; k < end; ++k) hwy::Prefetch(&ledger.memories[k]);
}

// `sense` is -1 if the grains have changed ends.
void startFrom(const Memory& memory, float sense, float step, ContactBatch& batch, Index lane) {
    batch.push[lane] = memory.push * step;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        batch.shear[axis][lane] = sense * memory.shear[axis] * step;
        batch.twist[axis][lane] = sense * memory.twist[axis] * step;
    }
}

void putLaw(const ContactLaw& law, ContactBatch& batch, Index lane) {
    batch.stiffness[lane] = law.stiffness;
    batch.hold[lane] = law.hold;
    batch.friction[lane] = law.friction;
    batch.rollingArm[lane] = law.rollingArm;
}

void fillPair(const Work& work, const Grain& a, const Grain& b, ContactBatch& batch, Index lane) {
    put(batch.branch, lane, a.position - b.position);
    putLaw(lawOfPair(a.radius, work.materials[a.kind], b.radius, work.materials[b.kind], work.step), batch, lane);
    if (const Memory* memory = recall(work.ledger, a.id, b.id)) {
        startFrom(*memory, 1, work.step, batch, lane);
    } else if (const Memory* turned = recall(work.ledger, b.id, a.id)) {
        startFrom(*turned, -1, work.step, batch, lane);
    }
}

Index rankOf(const Work& work, const Pair& pair) {
    float squared = 1e-30F, parting = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float apart = work.reaches[pair.a].vector[axis] - work.reaches[pair.b].vector[axis];
        squared += apart * apart;
        parting += apart * (work.bodies[pair.a].first.vector[axis] - work.bodies[pair.b].first.vector[axis]);
    }
    const float radii = work.shifts[pair.a].scalar + work.shifts[pair.b].scalar;
    const float gap = std::sqrt(squared) - radii + kStepsForeseen * work.step * std::min(parting, 0.0F) / radii;
    const float ranks = std::sqrt(std::max(0.0F, 2 / kFirstRank * gap * work.bodies[pair.a].second.scalar));
    return static_cast<Index>(std::min(kRanks - 1.0F, ranks));
}

// Each pair gets the first colour that neither of its grains has, so that a batch of one colour shares none.
void batchPairs(Work& work, std::size_t number, const Grains& grains) {
    thread_local std::vector<Pair> pairs;
    thread_local std::vector<std::uint64_t> taken;
    Block& block = work.blocks[number];
    std::size_t count = 0;
    const Quad* reaches = work.reaches.data();
    work.cells.forNeighbours(number, [&](Index a, Index first, Index end) {
        if (pairs.size() < count + end - first) pairs.resize(2 * (count + end - first));
        Pair* found = pairs.data();
        const Quad own = reaches[a];
        for (Index b = first; b < end; ++b) {
            const bool near = withinReach(own, reaches[b]);
            found[count] = {a, b, 0, 0};
            count += near ? 1 : 0;
        }
    });

    taken.assign(block.reach - block.begin, 0);
    std::array<std::array<Index, kRanks>, kColours + 1> next{};
    for (Pair& pair : std::span(pairs.data(), count)) {
        std::uint64_t &atA = taken[pair.a - block.begin], &atB = taken[pair.b - block.begin];
        const std::uint64_t free = ~(atA | atB) & ((atA | atB) + 1);
        atA |= free;
        atB |= free;
        pair.colour = std::countr_zero(free);
        pair.rank = rankOf(work, pair);
        ++next[pair.colour][pair.rank];
    }
    Index slots = 0;
    for (Index colour = 0; colour < kColours; ++colour) {
        for (Index& start : next[colour]) start = std::exchange(slots, slots + start);
        slots = (slots + kBatch - 1) / kBatch * kBatch;
    }

    makeRoom(block.pairs, slots / kBatch);
    block.pairs.assign(slots / kBatch, emptyBatch(block.idle));
    block.live.resize(block.pairs.size());
    for (const Pair& pair : std::span(pairs.data(), count)) {
        if (pair.colour == kColours) continue;
        const Index slot = next[pair.colour][pair.rank]++, lane = slot % kBatch;
        ContactBatch& batch = block.pairs[slot / kBatch];
        batch.a[lane] = pair.a;
        batch.b[lane] = pair.b;
        fillPair(work, grains[pair.a], grains[pair.b], batch, lane);
    }
    block.candidates = static_cast<Index>(count);
}

// Appends them piece by piece.
void listNear(const Work& work, const Block& block, const Barrier& barrier, Index number, std::vector<Near>& near) {
    const BarrierState& state = work.barriers[number];
    const Placement placement(state.pose);
    const bool solid = barrier.kind == Barrier::Kind::solid;
    const auto first = static_cast<std::ptrdiff_t>(near.size());
    for (Index k = block.begin; k < block.end; ++k) {
        const Vec3 point = placement.toLocal(work.centres[k]);
        const double reach = work.reaches[k].scalar + state.margin;
        if (solid && !nearBox(point, barrier.solid->low, barrier.solid->high, reach)) continue;
        for (Index piece = 0; piece < barrier.pieceCount(); ++piece) {
            if (solid && !nearBox(point, barrier.solid->pieces[piece].low, barrier.solid->pieces[piece].high, reach))
                continue;
            if (clearance(barrier, piece, point).distance < reach) near.push_back({number, piece, k});
        }
    }
    if (!solid) return;
    std::sort(near.begin() + first, near.end(),
              [](const Near& a, const Near& b) { return std::pair(a.piece, a.grain) < std::pair(b.piece, b.grain); });
}

void batchTouches(const Work& work, Block& block, const Grains& grains, const Enclosure& enclosure) {
    thread_local std::vector<Near> near;
    near.clear();
    for (Index k = 0; k < enclosure.barriers.size(); ++k) listNear(work, block, enclosure.barriers[k], k, near);

    block.touches.clear();
    for (const auto& [number, piece, place] : near) {
        const TouchBatch* last = block.touches.empty() ? nullptr : &block.touches.back();
        if (last == nullptr || last->barrier != number || last->piece != piece || last->count == kBatch) {
            block.touches.push_back({emptyBatch(block.idle), {}, number, piece, 0});
            block.touches.back().gap.fill(1e3F);
        }
        ContactBatch& batch = block.touches.back().contacts;
        const Index lane = block.touches.back().count++;
        const Barrier& barrier = enclosure.barriers[number];
        const Grain& grain = grains[place];
        batch.a[lane] = place;
        putLaw(lawOfTouch(grain.radius, work.materials[grain.kind], barrier, work.step), batch, lane);
        if (const Memory* memory =
                recall(work.ledger, grain.id, Memory::kPiece | (work.barriers[number].firstPiece + piece)))
            startFrom(*memory, 1, work.step, batch, lane);
    }
    block.candidates += static_cast<Index>(near.size());
    block.given.assign(enclosure.barriers.size(), {});
}

}  // namespace

void searchBlock(Work& work, std::size_t block, const Grains& grains, const Enclosure& enclosure) {
    fetchMemories(work.ledger, work.blocks[block]);
    batchPairs(work, block, grains);
    batchTouches(work, work.blocks[block], grains, enclosure);
}

void rememberBlock(Work& work, const Block& block, const Grains& grains) {
    Index slot = block.firstMemory;
    const float scale = 1 / work.step;
    const auto remember = [&](const ContactBatch& batch, Index lane, Index partner) {
        Index& first = work.ledger.first[grains[batch.a[lane]].id];
        const auto force = [&](const Rows& rows) {
            return Float3{rows[0][lane] * scale, rows[1][lane] * scale, rows[2][lane] * scale};
        };
        work.ledger.memories[slot] = {partner, first, batch.push[lane] * scale, force(batch.shear), force(batch.twist)};
        first = slot++;
    };
    for (const ContactBatch& batch : block.pairs) {
        for (Index lane = 0; lane < kBatch; ++lane) {
            if (bears(batch, lane)) remember(batch, lane, grains[batch.b[lane]].id);
        }
    }
    for (const TouchBatch& touches : block.touches) {
        for (Index lane = 0; lane < kBatch; ++lane) {
            if (bears(touches.contacts, lane))
                remember(touches.contacts, lane,
                         Memory::kPiece | (work.barriers[touches.barrier].firstPiece + touches.piece));
        }
    }
}

void measureTouches(const Work& work, Block& block, const Enclosure& enclosure) {
    for (TouchBatch& touches : block.touches) {
        const Placement placement(work.barriers[touches.barrier].pose);
        for (Index lane = 0; lane < touches.count; ++lane) {
            const Index k = touches.contacts.a[lane];
            const auto& [shift, radius] = work.shifts[k];
            const Vec3 centre = work.centres[k] + Vec3(shift[0], shift[1], shift[2]);
            const Clearance clear =
                clearance(enclosure.barriers[touches.barrier], touches.piece, placement.toLocal(centre));
            const Vec3 normal = placement.axes * clear.normal;
            put(touches.contacts.normal, lane, normal);
            put(touches.contacts.branch, lane, centre - double{radius} * normal - placement.position);
            touches.gap[lane] = static_cast<float>(clear.distance - radius);
        }
    }
}

}  // namespace berm::dem::spheres
