// Finds what each particle may run into in this step.
#include <algorithm>

#include "physics/particles/stages.hpp"
#include "physics/particles/tuning.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/particles/search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After highway.h, which picks the instruction set.
#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace berm::meso::HWY_NAMESPACE {
namespace {

#include "physics/particles/lanes.inl"

// Consecutive particles.
struct Run {
    Index begin, end;
};

// Half of a cell's 26 neighbours come after it: the one above, and three each in four columns. Each column's cells
// are consecutive, and as the cell moves on so do they.
class Neighbourhood {
public:
    Neighbourhood(const CellSort& cells, Index firstCell)
        : keys_(cells.cellKey.data()),
          firsts_(cells.cellFirst.data()),
          offsets_{cells.strideY, cells.strideX - cells.strideY, cells.strideX, cells.strideX + cells.strideY} {
        for (std::size_t k = 0; k < offsets_.size(); ++k) {
            cursors_[k] = std::lower_bound(keys_, keys_ + cells.cellCount, keys_[firstCell] + offsets_[k] - 1) - keys_;
        }
    }

    // The first run starts with the cell itself.
    HWY_INLINE std::array<Run, 5> runsOf(Index cell) {
        const std::uint64_t key = keys_[cell];
        std::array<Run, 5> runs;
        runs[0] = {firsts_[cell], firsts_[cell + 1 + atMost(cell + 1, key + 1)]};
        for (std::size_t k = 0; k < offsets_.size(); ++k) {
            const std::uint64_t middle = key + offsets_[k];
            std::size_t at = cursors_[k];
            do {
                at += countAtMost(at, middle - 2);
            } while (atMost(at, middle - 2) != 0);
            cursors_[k] = at;
            runs[k + 1] = {firsts_[at], firsts_[at + countAtMost(at, middle + 1)]};
        }
        return runs;
    }

private:
    HWY_INLINE std::size_t atMost(std::size_t cell, std::uint64_t key) const { return keys_[cell] <= key ? 1 : 0; }

    // Of three cells. Counting is cheaper than a branch that cannot be predicted.
    HWY_INLINE std::size_t countAtMost(std::size_t cell, std::uint64_t key) const {
        return atMost(cell, key) + atMost(cell + 1, key) + atMost(cell + 2, key);
    }

    const std::uint64_t* keys_;
    const Index* firsts_;
    std::array<std::uint64_t, 4> offsets_;
    std::array<std::size_t, 4> cursors_{};
};

// Particles in lanes, at the start of the step and at its end if nothing interferes.
struct Paths {
    Lanes3 start, end;
    Lanes radius;
};

class PathArrays {
public:
    explicit PathArrays(const Workspace& w)
        : arrays_{w.x.data(), w.y.data(), w.z.data(), w.endX.data(), w.endY.data(), w.endZ.data(), w.radius.data()} {}

    HWY_INLINE Paths from(std::size_t i) const {
        return {{load(arrays_[0] + i), load(arrays_[1] + i), load(arrays_[2] + i)},
                {load(arrays_[3] + i), load(arrays_[4] + i), load(arrays_[5] + i)},
                load(arrays_[6] + i)};
    }

    HWY_INLINE Paths only(std::size_t i) const {
        return {{Lanes(arrays_[0][i]), Lanes(arrays_[1][i]), Lanes(arrays_[2][i])},
                {Lanes(arrays_[3][i]), Lanes(arrays_[4][i]), Lanes(arrays_[5][i])},
                Lanes(arrays_[6][i])};
    }

private:
    std::array<const float*, 7> arrays_;
};

#if HWY_TARGET != HWY_SCALAR && HWY_MAX_BYTES <= 32

// Highway 1.0's Compress copies its table to the stack at each call on these targets, which takes far longer than
// the search itself. This is the same table: for each mask, the lanes that it chooses.
constexpr auto kChosenLanes = [] {
    std::array<std::array<Index, kLanes>, 1U << kLanes> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        for (Index lane = 0, count = 0; lane < kLanes; ++lane) {
            if ((mask >> lane & 1U) != 0) table[mask][count++] = lane;
        }
    }
    return table;
}();

HWY_INLINE hn::Vec<IndexTag> packIndices(Index first, hn::Mask<IndexTag> chosen) {
    const IndexTag tag;
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, chosen, bits.data());
    return hn::Add(hn::LoadU(tag, kChosenLanes[bits[0]].data()), hn::Set(tag, first));
}

#else

HWY_INLINE hn::Vec<IndexTag> packIndices(Index first, hn::Mask<IndexTag> chosen) {
    const IndexTag tag;
    return hn::Compress(hn::Add(hn::Iota(tag, 0), hn::Set(tag, first)), chosen);
}

#endif

// Writes first + k for each lane k that is chosen and comes before `end`. It may overwrite a whole vector.
HWY_INLINE Index listChosen(Mask chosen, Index first, Index end, Index* list) {
    const IndexTag tag;
    const auto indices = hn::Add(hn::Iota(tag, 0), hn::Set(tag, first));
    const auto listed = hn::And(hn::RebindMask(tag, chosen), hn::Lt(indices, hn::Set(tag, end)));
    hn::StoreU(packIndices(first, listed), tag, list);
    return static_cast<Index>(hn::CountTrue(tag, listed));
}

HWY_INLINE Index listPartners(const PathArrays& paths, Index i, const std::array<Run, 5>& runs, Index* list) {
    const Paths own = paths.only(i);
    Index count = 0;
    HWY_UNROLL(5)
    for (const Run& run : runs) {
        Index j = run.begin;
        do {
            const Paths other = paths.from(j);
            const Mask close = mayMeet(own.start - other.start, own.end - other.end, own.radius + other.radius);
            count = std::min(count + listChosen(close, j, run.end, list + count), kMaxPartners);
            j += kLanes;
        } while (j < run.end && count < kMaxPartners);
    }
    return count;
}

void findPairs(const Workspace& work, Block& block) {
    const PathArrays paths(work);
    Neighbourhood neighbourhood(work.cells, block.firstCell);
    makeRoom(block.firstPair, block.end - block.begin);
    Index count = 0;
    for (Index cell = block.firstCell; cell < block.endCell; ++cell) {
        std::array<Run, 5> runs = neighbourhood.runsOf(cell);
        const Run own{runs[0].begin, work.cells.cellFirst[cell + 1]};
        const std::size_t room = count + std::size_t{own.end - own.begin} * kMaxPartners + 2 * kBatch;
        makeRoom(block.partner, room);
        makeRoom(block.owner, room);
        for (Index i = own.begin; i < own.end; ++i) {
            runs[0].begin = i + 1;
            block.firstPair[i - block.begin] = count;
            Index* owners = &block.owner[count];
            for (Index k = 0; k < kMaxPartners; k += kLanes) hn::StoreU(hn::Set(IndexTag(), i), IndexTag(), owners + k);
            count += listPartners(paths, i, runs, &block.partner[count]);
        }
    }
    block.pairCount = count;
}

// Batches the first `count` particles of block.touching.
void batchTouches(Block& block, Index count, Index surface, float friction, const Float3& spin) {
    std::fill_n(&block.touching[count], kBatch, block.idle);
    makeRoom(block.surfaceBatches, block.surfaceBatchCount + count / kBatch + 1);
    for (Index k = 0; k < count; k += kBatch) {
        SurfaceBatch& batch = block.surfaceBatches[block.surfaceBatchCount++];
        std::transform(&block.touching[k], &block.touching[k] + kBatch, batch.contacts.a.begin(), lanes::spotOf);
        batch.surface = surface;
        batch.friction.fill(friction);
        batch.spin = spin;
    }
    block.touchCount += count;
}

Index listTouches(const Workspace& work, Block& block) {
    const PathArrays paths(work);
    Index count = 0;
    for (Index i = block.begin; i < block.end; i += kLanes) {
        const Paths path = paths.from(i);
        const auto at = consecutive(i, block.end, block.idle);
        const QuadLanes floor = gather(work.floor.data(), at.data());
        const Nearness<Lanes> nearness{floor.vector, floor.scalar, spread<Lanes>({})};
        count +=
            listChosen(mayTouch(nearness, path.end - path.start, path.radius), i, block.end, &block.touching[count]);
    }
    return count;
}

HWY_INLINE Mask withinRange(const WallSurface& /*wall*/, const Paths& /*path*/) {
    return hn::FirstN(Tag(), kLanes);
}
HWY_INLINE Mask withinRange(const PlateSurface& plate, const Paths& path) {
    return inRange(plate, path.start, path.end - path.start, path.radius);
}

template <class Surface>
Index listTouches(const Workspace& work, Block& block, const Surface& surface) {
    const PathArrays paths(work);
    Index count = 0;
    for (Index i = block.begin; i < block.end; i += kLanes) {
        const Paths path = paths.from(i);
        const Mask near = withinRange(surface, path);
        if (hn::AllFalse(Tag(), near)) continue;
        const Mask close = mayTouch(nearSurface(surface, path.start, path.radius), path.end - path.start, path.radius);
        count += listChosen(both(near, close), i, block.end, &block.touching[count]);
    }
    return count;
}

void findTouches(const Workspace& work, Block& block) {
    makeRoom(block.touching, block.end - block.begin + kBatch);
    block.surfaceBatchCount = block.touchCount = 0;
    if (work.hasFloor) batchTouches(block, listTouches(work, block), 0, work.laws[0].floorFriction, {});
    Index surface = 1;
    for (const WallSurface& wall : work.walls) {
        batchTouches(block, listTouches(work, block, wall), surface++, wall.friction, {});
    }
    for (const PlateSurface& plate : work.plates) {
        batchTouches(block, listTouches(work, block, plate), surface++, plate.friction, plate.spin);
    }
}

void find(const Workspace& work, Block& block) {
    findPairs(work, block);
    findTouches(work, block);
}

}  // namespace
}  // namespace berm::meso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm::meso {

HWY_EXPORT(find);

void findContacts(const Workspace& work, Block& block) {
    HWY_DYNAMIC_DISPATCH(find)(work, block);
}

}  // namespace berm::meso
#endif
