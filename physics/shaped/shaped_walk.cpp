// What a pair of polyhedra does in the rare step when its closest features change.
#include <algorithm>

#include "physics/shaped/shaped_work.hpp"

namespace berm::dem::shaped {
namespace {

// Points nearer than this part of the smaller body's size count as one corner of a flat contact.
constexpr double kSameCorner = 0.1;

// Where to keep the point that has just been left, or kAnchors for nowhere. It takes the place of an anchor at either
// point, or else a free one, or else of whichever lies nearest to the new point, so that the rest stay spread out.
std::size_t placeFor(const HullBatch& batch, Index lane, const Vec3& left, const Vec3& reached, double near) {
    for (const Vec3& point : {reached, left}) {
        for (std::size_t k = 0; k < kAnchors; ++k) {
            if (batch.anchored[k][lane] > 0 && glm::distance(get(batch.anchorA[k], lane), point) < near) return k;
        }
    }
    std::array<double, kAnchors + 1> distances{};
    for (std::size_t k = 0; k < kAnchors; ++k) {
        if (batch.anchored[k][lane] == 0) return k;
        distances[k] = glm::distance(get(batch.anchorA[k], lane), reached);
    }
    distances.back() = glm::distance(left, reached);
    return static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
}

void setSide(const Convex& atom, double size, const std::array<std::int32_t, 3>& vertices, int count,
             std::array<Rows, 3>& simplex, Index lane) {
    const Vec3& first = atom.vertices[vertices[0]];
    put(simplex[0], lane, first * size);
    for (int k = 1; k < 3; ++k)
        put(simplex[k], lane, k < count ? (atom.vertices[vertices[k]] - first) * size : Vec3(0));
}

}  // namespace

void setSimplex(const Work& work, HullBatch& batch, Index lane) {
    const Features& features = batch.features[lane];
    setSide(*work.atoms[batch.atomA[lane]].convex, work.shifts[batch.a[lane]].scalar, features.a, features.count,
            batch.simplexA, lane);
    setSide(*work.atoms[batch.atomB[lane]].convex, work.shifts[batch.b[lane]].scalar, features.b, features.count,
            batch.simplexB, lane);
}

void walk(const Work& work, HullBatch& batch, Index lane, Probe& probe) {
    const Quad &shiftA = work.shifts[batch.a[lane]], &shiftB = work.shifts[batch.b[lane]];
    const Vec3 apart = get(batch.branch, lane) + doubles(shiftA.vector) - doubles(shiftB.vector);
    const Quat turnA = turnOf(work.turns[batch.a[lane]]), back = glm::conjugate(turnA);
    const Placement bInA(Pose{back * -apart, back * turnOf(work.turns[batch.b[lane]])});
    const ClosestCores now =
        closestCores({work.atoms[batch.atomA[lane]].convex, shiftA.scalar},
                     {work.atoms[batch.atomB[lane]].convex, shiftB.scalar}, bInA, batch.features[lane]);
    setSimplex(work, batch, lane);

    const Vec3 left = get(probe.onA, lane);
    const double near = kSameCorner * std::min(shiftA.scalar, shiftB.scalar);
    if (batch.held[lane] > 0 && now.distance < batch.radii[lane] && glm::distance(left, now.onA) > near) {
        if (const std::size_t k = placeFor(batch, lane, left, now.onA, near); k < kAnchors) {
            put(batch.anchorA[k], lane, left);
            put(batch.anchorB[k], lane, get(probe.onB, lane));
            batch.anchored[k][lane] = 1;
        }
        batch.gain[lane] = 0;
    }
    put(probe.normal, lane, turnA * now.normal);
    probe.distance[lane] = static_cast<float>(now.distance);
    put(probe.onA, lane, now.onA);
    put(probe.onB, lane, now.onB);
}

}  // namespace berm::dem::shaped
