// The solver's own arrays. An index is a particle's place in this step's cell order, unless it says otherwise.
// Arrays keep their room from step to step, so a size() says nothing of what is in use.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "physics/particles/cell_sort.hpp"
#include "physics/particles/conditions.hpp"

namespace berm::meso {

inline constexpr Index kMaxColours = 64;

// Contacts that share no particle. The fields are those of Contact, in contact_math.inl.
struct alignas(64) Batch {
    std::array<Spot, kBatch> a, b;
    Rows normal;
    Row leastSpeed, mass, push;
    Rows friction;
    Row leastOpening, inertia, rollingArm;
    Rows rolling;
};

// The fields of Bond, in bond_math.inl, for a batch of pairs.
struct alignas(64) BondBatch {
    Row friction, hold, radius, life;
};

// Contacts with one surface.
struct SurfaceBatch {
    Batch contacts;
    Rows velocity;
    Row friction;
    Float3 spin;
    Index surface;  // 0 is the floor; then come the walls, then the plates
};

// A run of cells, with the contacts of its particles with surfaces and with later particles. Those all lie in this
// block or the next, so all the even blocks can be worked at once, and then all the odd ones.
struct alignas(64) Block {
    Index firstCell = 0, endCell = 0;
    Index begin = 0, end = 0;
    Index reach = 0;      // the end of the next block
    Index idle = 0;       // a particle that touches nothing, to fill up batches with
    float liveliest = 0;  // m^2/s^2

    // Pairs in the order found: by owner, then by partner.
    Index pairCount = 0;
    std::vector<Index> firstPair;  // for each particle of the block
    std::vector<Index> owner, partner;
    std::vector<std::uint8_t> colour;
    std::vector<std::uint64_t> coloursAt;  // a bit for each colour in use, for each particle from `begin` to `reach`
    std::array<Index, kMaxColours + 1> colourSize{};  // the last counts the pairs that got no colour

    Index batchCount = 0, surfaceBatchCount = 0, touchCount = 0;
    std::vector<Batch> batches;    // colour after colour
    std::vector<BondBatch> bonds;  // beside them, if Workspace::bonds
    std::vector<SurfaceBatch> surfaceBatches;

    Index pairOffset = 0, slotOffset = 0;  // where its parts of the Ledger begin
    std::vector<Index> touching;           // scratch: the particles near one surface
    std::vector<Index> source;             // scratch: each lane's slot in the last Ledger
    std::vector<float> sense;              // scratch: -1 where a pair has changed ends since then, else 1
};

// One step's impulses, kept to warm-start the next. Each lane of each batch has a slot; slot 0 holds no impulse.
struct Ledger {
    struct Link {
        Index surface, next;
    };

    Index particleCount = 0, slotCount = 0;
    std::vector<std::uint32_t> id;
    std::vector<Octet> impulses;  // by slot: friction and push, then rolling and the bond's life

    std::vector<Index> firstPair;      // by particle, into the next two
    std::vector<Index> partner, slot;  // by pair
    std::vector<Index> firstTouch;     // by particle: a slot, or 0
    std::vector<Link> links;           // by slot: the particle's next contact with a surface
};

struct Workspace : Conditions {
    const GrainLaw& lawOf(Index particle) const { return laws[std::min<std::size_t>(kind[particle], laws.size() - 1)]; }

    float livelinessLimit = 0;
    std::vector<FloorContact> unsortedFloor;
    std::vector<Quad> floor;  // normal and gap

    CellSort cells;
    Index blockCount = 0;
    std::vector<Block> blocks;

    std::vector<float> x, y, z, radius;   // at the start of the step
    std::vector<float> endX, endY, endZ;  // at its end, if nothing interferes
    std::vector<Quad> spheres;            // centre and radius
    std::vector<Octet> bodies;            // see Body
    std::vector<Quad> moves;              // see Move
    std::vector<Octet> grains;            // if `bonds`: a Grain, with the floor's two values before `clod`
    std::vector<Mass> mass;
    std::vector<std::uint32_t> kind, age, clod, tag;

    // Each particle's index in `last`, or last.particleCount if it is new: before the sort, and after.
    std::vector<Index> unsortedFormer, former;
    Ledger last, next;
    std::size_t contactCount = 0;
};

}  // namespace berm::meso
