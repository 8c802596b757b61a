#include "physics/particles/solver.hpp"

#include <algorithm>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "physics/particles/stages.hpp"
#include "physics/particles/tuning.hpp"
#include "physics/particles/waves.hpp"

namespace berm {
namespace {

using namespace meso;

// With fewer particles than this to a thread, calling it up costs more than it saves.
constexpr std::size_t kParticlesPerThread = 1500;

// Idle particles lie this far apart, so that no two blocks write to one cache line.
constexpr Index kIdleSpacing = 8;

// Once its last particle has gone, a solver that has had more than this many gives it all back. So a rare large spill
// does not set the memory for the rest of the day, and an ordinary dig does not allocate again.
// The excavator's usual bucketful peaks at up to 2,400. No result depends on it.
constexpr std::size_t kKeptRoom = 2600;

void giveBack(Workspace& work) {
    work = {};
#ifdef __GLIBC__
    malloc_trim(0);  // or the pages stay with the process
#endif
}

std::span<Block> blocksOf(Workspace& work) {
    return {work.blocks.data(), work.blockCount};
}

// The owner only appends and removes, so one pass over both lists of ids pairs them up.
void recognise(Workspace& work, const Particles& particles) {
    const Ledger& last = work.last;
    makeRoom(work.unsortedFormer, particles.size());
    Index at = 0;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        while (at < last.particleCount && last.id[at] != particles.id[i]) ++at;
        work.unsortedFormer[i] = at;
    }
}

// Each block ends past the last neighbour of the block before it. Nothing here depends on the number of threads.
void cutIntoBlocks(Workspace& work, Index particleCount, bool onlyOne) {
    const CellSort& cells = work.cells;
    const std::uint64_t* keys = cells.cellKey.data();
    const Index* firsts = cells.cellFirst.data();
    work.blockCount = 0;
    for (Index cell = 0; cell < cells.cellCount;) {
        auto end = std::lower_bound(firsts + cell, firsts + cells.cellCount, firsts[cell] + kBlockSize) - firsts;
        if (cell > 0) {
            const std::uint64_t lastNeighbour = keys[cell - 1] + cells.strideX + cells.strideY + 1;
            end = std::upper_bound(keys + end, keys + cells.cellCount, lastNeighbour) - keys;
        }
        if (onlyOne || particleCount - firsts[end] < kBlockSize / 2) end = cells.cellCount;

        makeRoom(work.blocks, work.blockCount + 1);
        Block& block = work.blocks[work.blockCount];
        block.firstCell = cell;
        block.endCell = cell = static_cast<Index>(end);
        block.begin = firsts[block.firstCell];
        block.end = block.reach = firsts[block.endCell];
        if (work.blockCount > 0) work.blocks[work.blockCount - 1].reach = block.end;
        block.idle = particleCount + ++work.blockCount * kIdleSpacing;
    }
}

// There is room past the end for the idle particles, and for loading a whole vector at the last particle.
void makeRoomForParticles(Workspace& work, std::size_t count) {
    const std::size_t room = count + (work.blockCount + 1) * kIdleSpacing + kBatch;
    for (auto* array : {&work.x, &work.y, &work.z, &work.radius, &work.endX, &work.endY, &work.endZ}) {
        makeRoom(*array, room);
    }
    for (auto* array : {&work.spheres, &work.moves, &work.floor}) makeRoom(*array, room);
    for (auto* array :
         {&work.kind, &work.age, &work.clod, &work.tag, &work.next.id, &work.next.firstPair, &work.next.firstTouch}) {
        makeRoom(*array, room);
    }
    work.former.resize(std::max(work.former.size(), room));  // exactly, so that it tells the most there have been
    makeRoom(work.bodies, room);
    if (work.bonds) makeRoom(work.grains, room);
    makeRoom(work.mass, room);
    makeRoom(work.unsortedFloor, room);
}

// Closes a ledger with one more particle that has no contacts, which stands for all the new ones in the next step.
void sizeLedger(Ledger& ledger, Index particles, Index pairs, Index slots) {
    ledger.particleCount = particles;
    ledger.slotCount = slots;
    makeRoom(ledger.firstPair, particles + 2);
    makeRoom(ledger.firstTouch, particles + 1);
    makeRoom(ledger.partner, pairs + kBatch);
    makeRoom(ledger.slot, pairs + kBatch);
    makeRoom(ledger.impulses, slots);
    makeRoom(ledger.links, slots);
    ledger.firstPair[particles] = ledger.firstPair[particles + 1] = pairs;
    ledger.firstTouch[particles] = 0;
}

// Shares out the next ledger among the blocks.
void openLedger(Workspace& work, Index particleCount) {
    Index pairs = 0;
    Index slots = kBatch;
    work.contactCount = 0;
    for (Block& block : blocksOf(work)) {
        block.pairOffset = std::exchange(pairs, pairs + block.pairCount);
        block.slotOffset = std::exchange(slots, slots + (block.batchCount + block.surfaceBatchCount) * kBatch);
        work.contactCount += block.pairCount - block.colourSize[kMaxColours] + block.touchCount;
    }
    sizeLedger(work.next, particleCount, pairs, slots);
}

float livelinessLimit(Workspace& work) {
    float limit = work.leastLivelinessLimit();
    for (const Block& block : blocksOf(work)) limit = std::max(limit, block.liveliest);
    return limit;
}

// What is done to each block once its contacts are known, in order.
class Passes {
public:
    Passes(int sweeps, bool bonds) : swept_(1 + sweeps), worn_(swept_ + (bonds ? 1 : 0)) {}

    int count() const { return worn_ + kSeparationSweeps + 2; }

    void take(int pass, Workspace& work, Block& block, Particles& particles) const {
        if (pass == 0) return prepareContacts(work, block);
        if (pass < swept_) return sweepContacts(work, block);
        if (pass < worn_) return wearBonds(work, block);
        if (pass == worn_) return finishVelocities(work, block);
        if (pass <= worn_ + kSeparationSweeps) return separateContacts(work, block);
        storeParticles(work, block, particles);
    }

private:
    int swept_, worn_;  // the passes taken by then
};

}  // namespace

void ParticleSolver::step(Particles& particles, const Surroundings& surroundings, const ParticleSettings& settings,
                          Workers& workers) {
    Workspace& work = work_;
    const auto count = static_cast<Index>(particles.size());
    if (count == 0 && work.former.size() > kKeptRoom) giveBack(work);
    if (count == 0 || work.last.particleCount == 0) sizeLedger(work.last, 0, 0, kBatch);
    work.contactCount = 0;
    if (count == 0) return;

    const Workers::Hold hold(workers, count / kParticlesPerThread);
    const auto everyBlock = [&](const auto& stage) {
        workers.forEach(work.blockCount, [&](std::size_t k) { stage(work.blocks[k]); });
    };

    work.describe(particles.origin, surroundings, settings);
    recognise(work, particles);
    work.cells.sort(particles);
    cutIntoBlocks(work, count, settings.deviceOrder);
    makeRoomForParticles(work, count);
    if (work.hasFloor) {
        everyBlock([&](const Block& block) {
            surroundings.floor->touch(particles, block.begin,
                                      {&work.unsortedFloor[block.begin], block.end - block.begin});
        });
    }
    everyBlock([&](Block& block) { loadParticles(work, block, particles); });
    everyBlock([&](Block& block) {
        findContacts(work, block);
        settings.deviceOrder ? colourPairsAsDevice(work, block) : colourPairs(block);
    });
    openLedger(work, count);
    work.livelinessLimit = livelinessLimit(work);

    const Passes passes(settings.sweeps, work.bonds);
    inWaves(workers, hold.threads(), static_cast<int>(work.blockCount), passes.count(),
            [&](int pass, int k) { passes.take(pass, work, work.blocks[k], particles); });
    std::swap(work.last, work.next);
}

std::size_t ParticleSolver::contactCount() const {
    return work_.contactCount;
}

void ParticleSolver::hash(Hasher& hasher) const {
    const Ledger& ledger = work_.last;
    if (ledger.particleCount == 0) return;
    hasher.addBytes(ledger.firstPair.data(), ledger.particleCount * sizeof(Index));
    hasher.addBytes(ledger.partner.data(), ledger.firstPair[ledger.particleCount] * sizeof(Index));
    hasher.addBytes(ledger.firstTouch.data(), ledger.particleCount * sizeof(Index));
    hasher.addBytes(ledger.impulses.data(), ledger.slotCount * sizeof(Octet));
}

}  // namespace berm
