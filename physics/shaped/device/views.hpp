// The explicit solver's arrays as kernels see them. Every pointer and span here is to device memory.
//
// An advance() is made of *rounds*: a search, the steps that its list lasts for, and a new ledger. Each contact has two
// *ends*, and a grain's ends lie together, so that it can sum their loads in a fixed order.
#pragma once

#include <span>

#include "physics/dem/device/enclosure_view.hpp"
#include "physics/shaped/run_math.hpp"
#include "physics/shaped/search_math.hpp"

namespace berm::dem::shaped {

// The kinds of batch. Contacts are numbered through all of them, with the slowest first.
inline constexpr Index kHulls = 0, kClumps = 1, kBalls = 2, kWalls = 3, kForms = 4;

// A *prospect* is a candidate, or a pair of hulls that may prove to be none.
struct Rooms {
    Index prospects = 0;
    std::array<Index, kForms> contacts{};
};

// All zeros when there is nothing to do, so that the rounds that the host has queued beyond the last are empty.
struct Round {
    Index go = 0;  // all ones, as the count of a kernel whose items the host knows
    Index grains = 0, prospects = 0, contacts = 0, ends = 0;
    std::array<Index, kForms + 1> start{};  // of each form's contacts

    Index mostSteps = 0;
    Index lastStep = 0;  // counted from 1, once some body has left its margin

    // As device::rankOf(). The box is measured from the origin.
    Index fastest = 0, largest = 0, reach = 0;
    std::array<Index, 3> above{}, below{};
    Index blownUp = 0;

    std::uint64_t crowded = 0;  // the prospects of grains that have very many
    Pace pace;
};

// Of one advance(). It halts only at a search, when the grains, the movers and the ledger are whole, and can go on from
// there. So the bits depend neither on the room in the lists nor on how many rounds are queued at once.
struct Progress {
    enum class Halt : Index { none, noRoom, tooMany, blownUp };

    // In steps. They are one kernel, which a GPU that also drives a display does not let run for many seconds.
    BERM_SHARED Index longestRound() const {
        constexpr Index kMostGrainSteps = 1U << 26U;
        return std::max(kMostGrainSteps / std::max(grains, kMostGrainSteps / 512), 16U);
    }

    BERM_SHARED void openRound() {
        halt = Halt::none;
        round = {};
        if (stepsLeft == 0) return;
        round.go = ~Index{0};
        round.grains = grains;
        round.mostSteps = static_cast<Index>(std::min(stepsLeft, std::int64_t{longestRound()}));
    }
    BERM_SHARED void haltFor(Halt why) {
        halt = why;
        round = {};
    }

    Index grains = 0;
    double smallest = 0;  // radius, m
    Vec3 origin{0};       // a place among the grains, from which floats and cells are measured

    std::int64_t stepsLeft = 0;
    std::uint64_t contacts = 0, candidates = 0, searches = 0;  // see GrainEffort
    Index memories = 0, hullMemories = 0;                      // in the ledger, with the blank first ones
    Halt halt = Halt::none;
    Rooms needed;  // by the last search
    Round round;
};

struct LedgerView {
    std::span<Index> first;
    Memory* memories;
    HullMemory* hulls;
};

// See Work, whose names these are.
struct WorkView {
    BERM_SHARED const Piece* pieceAt(Index slot) const {
        return slot >= firstPiece ? &pieces[slot - firstPiece] : nullptr;
    }

    float step;
    Float3 fall;
    bool turning, sticky;
    Index firstPiece;  // slot

    const Kind* kinds;
    const AtomOf<FlatConvex>* atoms;
    const Quad* corners;
    std::span<Piece> pieces;
    std::span<BarrierState> barriers;
    LedgerView ledger;

    Quad* reaches;
    std::span<Quad> shifts, turns;
    std::span<Octet> motions;
};

// The grains stay in their owner's order.
struct GrainsBySlot {
    BERM_SHARED Grain& operator[](Index slot) const { return all[order[slot]]; }

    Grain* all;
    const Index* order;
};

// Of a body, since the search.
struct alignas(8) Trip {
    float travel;  // the farthest that any of its cores has been from where it was, m
    Index borne;   // the contacts that it has been `a` of, summed over the steps
};

// Whether an end bears a load, and for which of its contact's bodies.
enum class Mark : std::uint8_t { none, ofA, ofB };

struct ListView {
    HullBatch* hulls;
    ClumpBatch* clumps;
    Contacts* balls;
    WallBatch* walls;

    float* slacks;  // by contact: see Candidate
    Index* ends;    // two for each contact, of a and of b. A barrier's is not used

    // By end.
    const Index* owners;  // its place in `ends`
    Mark* marks;
    Octet* loads;  // force; torque

    // By slot.
    Index* firstEnd;
    Trip* trips;
    Rotors* rotors;  // a lane each
};

struct RoundView {
    BERM_SHARED Survey<WorkView, GrainsBySlot, EnclosureView> survey() const { return {work, grains, enclosure}; }
    BERM_SHARED Round& round() const { return progress->round; }

    // A contact's form, its place among those of that form, and its batch.
    BERM_SHARED Index formOf(Index contact) const {
        const auto& start = round().start;
        return Index{contact >= start[kClumps]} + Index{contact >= start[kBalls]} + Index{contact >= start[kWalls]};
    }
    BERM_SHARED Index placeOf(Index contact, Index form) const { return contact - round().start[form]; }
    BERM_SHARED Contacts& batchOf(Index form, Index place) const {
        if (form == kHulls) return lists.hulls[place / kBatch];
        if (form == kClumps) return lists.clumps[place / kBatch];
        return form == kBalls ? lists.balls[place / kBatch] : lists.walls[place / kBatch];
    }

    WorkView work;
    EnclosureView enclosure;
    GrainsBySlot grains;
    ListView lists;
    Progress* progress;
};

}  // namespace berm::dem::shaped
