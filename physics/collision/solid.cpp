#include "physics/collision/solid.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <utility>

namespace berm {
namespace {

// A chord that holds the true one: through the bounding sphere, and the faces' planes moved out by the radius.
Chord outerChord(const Convex& convex, const Vec3& point, const Vec3& direction) {
    const Vec3 toCentre = convex.centre - point;
    const double middle = glm::dot(toCentre, direction);
    const double squared = square(convex.reach) + square(middle) - glm::dot(toCentre, toCentre);
    if (squared < 0) return {};
    Chord result{middle - std::sqrt(squared), middle + std::sqrt(squared)};
    for (const Convex::Face& face : convex.faces) {
        const double rate = glm::dot(face.normal, direction);
        const double room = face.offset + convex.radius - glm::dot(face.normal, point);
        if (rate > 0) result.leave = std::min(result.leave, room / rate);
        if (rate < 0) result.enter = std::max(result.enter, room / rate);
        if (!result.hits() || (rate == 0 && room < 0)) return {};
    }
    return result;
}

// Newton's method from outside. Distance is convex along a line, so it never steps past the surface.
double entry(const Convex& convex, const Vec3& point, const Vec3& direction, double along) {
    for (int k = 0; k < 40; ++k) {
        const Clearance clear = clearance(convex, point + along * direction);
        if (clear.distance <= 1e-7 * convex.reach) break;
        const double closing = -glm::dot(clear.normal, direction);
        if (closing <= 1e-9) return kInfinity;
        along += clear.distance / closing;
    }
    return along;
}

// The integrals of 1, x and x x^T over a volume.
struct Moments {
    double volume = 0;
    Vec3 first{0};
    Mat3 second{0};
    int lines = 0;  // that met it

    void addRod(const Vec3& middle, const Vec3& span, double area) {
        const double size = glm::length(span) * area;
        volume += size;
        first += size * middle;
        second += size * (glm::outerProduct(middle, middle) + glm::outerProduct(span, span) / 12.0);
    }
};

// The lines cross a rectangle on a golden-ratio lattice, askew, so that no face of a box lies along them.
Moments integrate(const Solid& solid, const Vec3& origin, int lines) {
    const Vec3 along = glm::normalize(Vec3(0.53, 0.61, 0.59)), u = anySquareTo(along), v = glm::cross(along, u);
    const auto extent = [&](const Vec3& axis) { return glm::dot(farthestPoint(solid, axis) - origin, axis); };
    const Vec2 low(-extent(-u), -extent(-v)), size = Vec2(extent(u), extent(v)) - low;
    Moments moments;
    std::vector<Chord> chords;
    for (int k = 0; k < lines; ++k) {
        const Vec2 at = low + size * Vec2((k + 0.5) / lines, std::fmod((k + 0.5) * std::numbers::phi, 1.0));
        const Vec3 point = at.x * u + at.y * v;
        chords.clear();
        for (const Convex& piece : solid.pieces) {
            if (const Chord cut = chord(piece, origin + point, along); cut.hits()) chords.push_back(cut);
        }
        std::sort(chords.begin(), chords.end(), [](const Chord& a, const Chord& b) { return a.enter < b.enter; });
        double counted = -kInfinity;
        for (const Chord& cut : chords) {
            const double from = std::max(cut.enter, counted);
            if (cut.leave <= from) continue;
            counted = cut.leave;
            moments.addRod(point + along * (from + counted) / 2.0, along * (counted - from), size.x * size.y / lines);
        }
        moments.lines += chords.empty() ? 0 : 1;
    }
    return moments;
}

}  // namespace

Solid::Solid(std::vector<Convex> convexPieces) : pieces(std::move(convexPieces)) {
    if (pieces.empty()) return;
    low = pieces[0].low;
    high = pieces[0].high;
    for (const Convex& piece : pieces) {
        low = glm::min(low, piece.low);
        high = glm::max(high, piece.high);
        for (const Vec3& vertex : piece.vertices) reach = std::max(reach, glm::length(vertex) + piece.radius);
    }
}

Solid moved(const Solid& solid, const Pose& pose) {
    std::vector<Convex> pieces;
    pieces.reserve(solid.pieces.size());
    for (const Convex& piece : solid.pieces) pieces.push_back(moved(piece, pose));
    return Solid(std::move(pieces));
}

Clearance clearance(const Solid& solid, const Vec3& point) {
    Clearance least;
    for (const Convex& piece : solid.pieces) {
        const double toBox = glm::distance(point, glm::clamp(point, piece.low, piece.high));
        if (toBox > 0 && toBox >= least.distance) continue;
        if (const Clearance clear = clearance(piece, point); clear.distance < least.distance) least = clear;
    }
    return least;
}

Vec3 farthestPoint(const Solid& solid, const Vec3& direction) {
    Vec3 best(0);
    double most = -kInfinity;
    for (const Convex& piece : solid.pieces) {
        const Vec3 point = piece.vertices[piece.farthest(direction)] + piece.radius * direction;
        if (glm::dot(point, direction) > most) {
            most = glm::dot(point, direction);
            best = point;
        }
    }
    return best;
}

Chord chord(const Convex& convex, const Vec3& point, const Vec3& direction) {
    const Chord outer = outerChord(convex, point, direction);
    if (!outer.hits()) return {};
    const double enter = entry(convex, point, direction, outer.enter);
    if (enter > outer.leave) return {};
    return {enter, -entry(convex, point, -direction, -outer.leave)};
}

Chord chord(const Solid& solid, const Vec3& point, const Vec3& direction) {
    Chord whole;
    for (const Convex& piece : solid.pieces) {
        const Chord cut = chord(piece, point, direction);
        if (cut.hits()) whole = {std::min(whole.enter, cut.enter), std::max(whole.leave, cut.leave)};
    }
    return whole;
}

MassProperties massProperties(const Solid& solid, double density, int lines) {
    const Vec3 origin = (solid.low + solid.high) / 2.0;
    Moments moments = integrate(solid, origin, lines);
    // Most lines miss a slender solid.
    if (3 * moments.lines < lines) {
        moments = integrate(solid, origin, lines * std::min(lines / (moments.lines + 1), 200));
    }
    if (!(moments.volume > 0)) return {};
    const Vec3 centre = moments.first / moments.volume;
    const Mat3 spread = density * (moments.second - moments.volume * glm::outerProduct(centre, centre));
    const Mat3 inertia = Mat3(spread[0].x + spread[1].y + spread[2].z) - spread;
    return {moments.volume, density * moments.volume, origin + centre, (inertia + glm::transpose(inertia)) / 2.0};
}

}  // namespace berm
