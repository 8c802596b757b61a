// Finds the pairs of atoms that may touch. A pair is listed only if its true gap could close within the margins, so
// bounding spheres that overlap cost nothing between searches.
#pragma once

#include <algorithm>
#include <cmath>

#include "physics/collision/separation_math.hpp"
#include "physics/dem/enclosure_math.hpp"
#include "physics/dem/solver_parts.hpp"
#include "physics/shaped/closest_cores.hpp"
#include "physics/shaped/contact_law.hpp"
#include "physics/shaped/shaped_records.hpp"

namespace berm::dem::shaped {

// Pairs are batched in this many ranks, by the part of their margins that they must use up before they can touch.
inline constexpr Index kRanks = 8;

struct Candidate {
    Index a, b;          // slots
    Index atomA, atomB;  // with a wall, the second is a's vertex
    Index rank;
    float slack;  // how far the two must move between them before they can touch, m
};

struct HullCandidate : Candidate {
    Features features;
};

// `room` is the margins and the gap that adhesion spans.
struct Leeway {
    double room = 0, margins = 0;

    BERM_SHARED Candidate graded(Candidate pair, double gap) const {
        pair.rank = static_cast<Index>(std::clamp(kRanks * (1 - (room - gap) / margins), 0.0, kRanks - 1.0));
        pair.slack = static_cast<float>(gap - (room - margins));
        return pair;
    }
    BERM_SHARED Leeway operator+(const Leeway& other) const { return {room + other.room, margins + other.margins}; }
};

// They do not if the owner has changed a shape since they were found.
template <class Hull>
BERM_SHARED bool fit(const Features& features, const Hull& a, const Hull& b) {
    for (int k = 0; k < features.count; ++k) {
        if (features.a[k] >= std::ssize(a.vertices) || features.b[k] >= std::ssize(b.vertices)) return false;
    }
    return true;
}

// `Tables` is a Work or a WorkView, `Bed` gives the grains by slot, and `Bounds` is an Enclosure or an EnclosureView.
// What is found goes to found.ball(), clump() and corner(), or to hull(), which has yet to judge() it. Where a function
// takes a `piece`, that is b, or null if b is a grain. A `point` is a grain's centre in its barrier's frame.
template <class Tables, class Bed, class Bounds>
struct Survey {
    BERM_SHARED const Kind& kindOf(Index slot) const { return work.kinds[grains[slot].kind]; }

    BERM_SHARED Leeway leewayOf(Index slot) const {
        return {work.reaches[slot].scalar - kindOf(slot).reach * grains[slot].radius, work.motions[slot].second.scalar};
    }

    // What a barrier adds to a grain's.
    BERM_SHARED Leeway leewayAt(Index barrier, Index slot) const {
        const auto& met = enclosure.barriers[barrier];
        const double neck = neckOf(met.surfaceEnergy, met.compliance + kindOf(slot).compliance, grains[slot].radius);
        return {work.barriers[barrier].margin + kBreakingGap * neck, work.barriers[barrier].margin};
    }

    // Of b, in the frame of grain a.
    BERM_SHARED Placement placementOf(Index a, Index b) const {
        const Quat back = glm::conjugate(grains[a].turn);
        return Placement(Pose{back * (grains[b].position - grains[a].position), back * grains[b].turn});
    }
    BERM_SHARED Placement placementOf(Index a, const Piece& b) const {
        return Placement(Pose{grains[a].position, grains[a].turn}.inverse() * b.start);
    }

    BERM_SHARED Index numberOf(const Piece& piece) const { return static_cast<Index>(&piece - work.pieces.data()); }
    BERM_SHARED Index partnerOf(Index b, const Piece* piece) const {
        return piece != nullptr ? Memory::kPiece | numberOf(*piece) : grains[b].id;
    }
    BERM_SHARED Index partOf(const Candidate& pair, const Piece* piece) const {
        const Index first = (pair.atomA - kindOf(pair.a).firstAtom) << 16U;
        if (piece == nullptr) return first | (pair.atomB - kindOf(pair.b).firstAtom);
        return piece->kind == Barrier::Kind::solid ? first : first | pair.atomB;
    }

    BERM_SHARED const Memory* recall(const Candidate& pair, const Piece* piece) const {
        const auto& ledger = work.ledger;
        const Index owner = grains[pair.a].id, partner = partnerOf(pair.b, piece), part = partOf(pair, piece);
        for (Index k = owner < ledger.first.size() ? ledger.first[owner] : 0; k != 0; k = ledger.memories[k].next) {
            if (ledger.memories[k].partner == partner && ledger.memories[k].part == part) return &ledger.memories[k];
        }
        return nullptr;
    }

    // Of two grains that are withinReach().
    template <class Found>
    BERM_SHARED void listPair(Index one, Index other, Found& found) const {
        const bool inOrder = grains[one].id < grains[other].id;
        const Index a = inOrder ? one : other, b = inOrder ? other : one;
        const Kind &kindA = kindOf(a), &kindB = kindOf(b);
        const Leeway leeway = leewayOf(a) + leewayOf(b);
        if (kindA.swing == 0 && kindB.swing == 0) {
            const double gap =
                glm::length(grains[b].position - grains[a].position) - grains[a].radius - grains[b].radius;
            found.ball(leeway.graded({a, b, kindA.firstAtom, kindB.firstAtom}, gap));
            return;
        }
        const Placement bInA = placementOf(a, b);
        for (Index j = 0; j < kindB.atomCount; ++j)
            listAtoms(a, b, kindB.firstAtom + j, grains[b].radius, bInA, leeway, nullptr, found);
    }

    // All of a's against one of b's.
    template <class Found>
    BERM_SHARED void listAtoms(Index a, Index b, Index atomB, double sizeB, const Placement& bInA, const Leeway& leeway,
                               const Piece* piece, Found& found) const {
        const Kind& kind = kindOf(a);
        const double sizeA = grains[a].radius, room = leeway.room;
        const auto& other = *work.atoms[atomB].convex;
        const Vec3 centreB = bInA.toParent(other.centre * sizeB);
        for (Index atomA = kind.firstAtom; atomA < kind.firstAtom + kind.atomCount; ++atomA) {
            const auto& own = *work.atoms[atomA].convex;
            const Vec3 apart = own.centre * sizeA - centreB;
            const double squared = glm::dot(apart, apart), radii = own.radius * sizeA + other.radius * sizeB;
            if (squared >= square(own.reach * sizeA + other.reach * sizeB + room)) continue;

            if (piece == nullptr && own.vertices.size() == 1 && other.vertices.size() == 1) {
                found.clump(leeway.graded({a, b, atomA, atomB}, std::sqrt(squared) - radii));
                continue;
            }

            // Many are parted along the line between their centres, and for the rest it is a good start.
            const int i = convex::farthestOf(own, -apart), j = convex::farthestOf(other, apart * bInA.axes);
            const double along = glm::dot(own.vertices[i] * sizeA - bInA.toParent(other.vertices[j] * sizeB), apart);
            if (along > 0 && along * along > square(radii + room) * squared) continue;
            found.hull({{a, b, atomA, atomB}, {{i}, {j}, 1}}, bInA, leeway, piece);
        }
    }

    // Finds the pair's closest features and its rank, and returns whether it may touch.
    BERM_SHARED bool judge(HullCandidate& pair, const Placement& bInA, const Leeway& leeway, const Piece* piece) const {
        const auto &own = *work.atoms[pair.atomA].convex, &other = *work.atoms[pair.atomB].convex;
        const double sizeA = grains[pair.a].radius, sizeB = piece != nullptr ? piece->size : grains[pair.b].radius;
        if (const Memory* memory = recall(pair, piece); memory != nullptr && memory->hull != 0) {
            const Features& last = work.ledger.hulls[memory->hull].features;
            if (fit(last, own, other)) pair.features = last;
        }
        const double radii = own.radius * sizeA + other.radius * sizeB;
        const double gap =
            closestCores(sized(&own, sizeA), sized(&other, sizeB), bInA, pair.features, radii + leeway.room).distance -
            radii;
        static_cast<Candidate&>(pair) = leeway.graded(pair, gap);
        return gap < leeway.room;
    }

    BERM_SHARED bool nearBarrier(Index number, Index a, const Vec3& point) const {
        const auto& barrier = enclosure.barriers[number];
        const double reach = work.reaches[a].scalar + leewayAt(number, a).room;
        if (barrier.kind != Barrier::Kind::solid) return clearanceOfOpen(barrier, point).distance < reach;
        return nearBox(point, work.barriers[number].low, work.barriers[number].high, reach);
    }

    // These two are for a grain that is nearBarrier().
    template <class Found>
    BERM_SHARED void listWall(const Piece& piece, Index a, const Vec3& point, Found& found) const {
        const auto& barrier = enclosure.barriers[piece.barrier];
        const Grain& grain = grains[a];
        const Kind& kind = kindOf(a);
        const Mat3 axes = glm::mat3_cast(glm::conjugate(piece.start.rotation) * grain.turn) * grain.radius;
        const Leeway leeway = leewayOf(a) + leewayAt(piece.barrier, a);
        for (Index k = kind.firstAtom; k < kind.firstAtom + kind.atomCount; ++k) {
            const auto& atom = *work.atoms[k].convex;
            for (Index vertex = 0; vertex < atom.vertices.size(); ++vertex) {
                const double gap = clearanceOfOpen(barrier, point + axes * atom.vertices[vertex]).distance -
                                   atom.radius * grain.radius;
                if (gap < leeway.room) found.corner(leeway.graded({a, piece.slot, k, vertex}, gap));
            }
        }
    }

    template <class Found>
    BERM_SHARED void listSolid(const Piece& piece, Index a, const Vec3& point, Found& found) const {
        const auto& atom = *work.atoms[piece.atom].convex;
        const Vec3 low = piece.centre + atom.low * piece.size, high = piece.centre + atom.high * piece.size;
        const Leeway extra = leewayAt(piece.barrier, a);
        if (!nearBox(point, low, high, work.reaches[a].scalar + extra.room)) return;
        listAtoms(a, piece.slot, piece.atom, piece.size, placementOf(a, piece), leewayOf(a) + extra, &piece, found);
    }

    const Tables& work;
    const Bed& grains;
    const Bounds& enclosure;
};

}  // namespace berm::dem::shaped
