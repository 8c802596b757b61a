#include "physics/world/blocks.hpp"

#include <algorithm>
#include <cmath>

#include "physics/earthmoving/imprint.hpp"
#include "physics/earthmoving/terrain_views.hpp"
#include "physics/soil/laws.hpp"
#include "physics/world/sinking.hpp"

namespace berm {
namespace {

constexpr double kSpacing = 0.4;                      // between the points of a face, where their number allows, m
constexpr double kFewestPoints = 3, kMostPoints = 5;  // along an edge
constexpr double kFriction = 0.5;                     // against particles

constexpr double kLeastSinking = 1e-6;  // in a step, m
constexpr double kLeastArea = 1e-3;     // of a point's share of the lowest face
constexpr double kFullHold = 0.01;      // from this depth on, the soil sticks to a face, m
constexpr double kUndermined = 0.02;    // m

// Those points of a lattice that lie on the box's faces.
std::vector<Vec3> surfacePoints(const Vec3& halfSize, const Vec3& counts) {
    std::vector<Vec3> points;
    const glm::ivec3 last(counts - 1.0);
    for (int k = 0; k <= last.z; ++k) {
        for (int j = 0; j <= last.y; ++j) {
            for (int i = 0; i <= last.x; ++i) {
                if (i % last.x == 0 || j % last.y == 0 || k % last.z == 0)
                    points.push_back(halfSize * (2.0 * Vec3(i, j, k) / Vec3(last) - 1.0));
            }
        }
    }
    return points;
}

// The face that looks most nearly down, by the box's axes: square to it, along its longer side, and along its shorter.
struct Face {
    int normal = 0, longer = 0, shorter = 0;
};

Face lowestFace(const Mat3& axes, const Vec3& halfSize) {
    Face face;
    for (const int axis : {1, 2}) {
        if (std::abs(axes[axis].z) > std::abs(axes[face.normal].z)) face.normal = axis;
    }
    face.longer = (face.normal + 1) % 3;
    face.shorter = (face.normal + 2) % 3;
    if (halfSize[face.longer] < halfSize[face.shorter]) std::swap(face.longer, face.shorter);
    return face;
}

// The rectangle that holds the face in plan.
Footprint printOf(const Body& body, const Mat3& axes, const Vec3& halfSize, const Face& face) {
    const Vec3 up = axes[face.normal] * std::copysign(1.0, axes[face.normal].z);
    const Vec2 length(axes[face.longer] * halfSize[face.longer]), width(axes[face.shorter] * halfSize[face.shorter]);
    const Vec2 along = glm::normalize(length);
    return {.centre = Vec2(body.pose.position - up * halfSize[face.normal]),
            .along = along,
            .halfSize = {glm::length(length) + std::abs(glm::dot(width, along)),
                         std::abs(along.x * width.y - along.y * width.x)}};
}

// The highest of the four columns round a place, each carried to it along `gradient`.
double highestRound(const Terrain& terrain, const Vec2& place, const Vec2& gradient) {
    double highest = -kInfinity;
    for (const Vec2& way : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
        const Cell cell = terrain.nearest(place + way * (terrain.cellSize() / 2));
        highest = std::max(highest, terrain.height(cell) + glm::dot(gradient, place - terrain.centre(cell)));
    }
    return highest;
}

}  // namespace

Touch Blocks::Point::meet(const Terrain& terrain, const Vec3& position, const Box& box) {
    const TerrainGround resting(terrain);
    const Vec2 here(position), gradient = gradientOf(ground.normal);
    const GroundSample now = resting.at(here);
    const double plane = ground.height + glm::dot(gradient, here - seenAt);
    const double depth = (plane - position.z) * ground.normal.z;

    // A point that has drawn back leaves its hollow behind as it moves on.
    sunk = std::max({std::min(sunk, depth), sunk - glm::distance(here, seenAt), 0.0});

    // Ground that the point has moved into is in its way. Ground that has risen round it is not.
    const bool buried = now.height > position.z && now.height > plane &&
                        (surface > ground.height || terrain.surface(seenAt).height > surface);
    const bool inDent = box.dented && (sunk > 0 || glm::distance(here, takenAt) < 2 * glm::length(box.halfSize));
    const double floor = std::min(position.z, plane - sunk / ground.normal.z - box.give);
    const bool hollow = inDent && highestRound(terrain, here, gradient) < floor - kUndermined;
    seenAt = here;
    surface = now.height;
    ground.height = plane;
    if ((buried || inDent) && !hollow) return {position, sunk - depth, ground};

    sunk = 0;
    const Touch touch = touchGround(resting, position);
    if (hollow && touch.gap > kUndermined) return {position, kInfinity, now};
    ground = now;
    takenAt = here;
    return touch;
}

// One box in one step. The soil is a bed of springs (Winkler 1867), each of which gives way at the pressure that would
// compact or shear the ground as far as it has sunk.
class Blocks::OnGround {
public:
    OnGround(Box& box, const Terrain& terrain, double gravity, std::span<const Body> bodies, BodySolver& solver)
        : box_(box),
          terrain_(terrain),
          gravity_(gravity),
          bodies_(bodies),
          body_(bodies[box.body]),
          solver_(solver),
          axes_(glm::mat3_cast(body_.pose.rotation)),
          face_(lowestFace(axes_, box.halfSize)),
          faceArea_(4 * box.halfSize[face_.longer] * box.halfSize[face_.shorter]) {}

    void addRows(std::uint64_t key) {
        box_.stand = {printOf(body_, axes_, box_.halfSize, face_), solver_.rowCount()};
        sounded_ = box_.touching &&
                   glm::distance(box_.soundings[0].at, Vec2(body_.pose.position)) < 2 * glm::length(box_.halfSize);
        for (Point& point : box_.points) {
            const Touch touch = point.meet(terrain_, body_.pose.toParent(point.inBody), box_);
            addPoint(point, touch, key);
            key += kContactRows;
        }
        box_.stand.endRow = solver_.rowCount();
        box_.dented = std::any_of(box_.points.begin(), box_.points.end(), [](const Point& p) { return p.sunk > 0; });
        box_.touching = box_.dented || box_.stand.endRow > box_.stand.firstRow;
        if (!box_.dented) return;

        box_.give = pressedArea_ > 0 ? pressedVolume_ / pressedArea_ : 0;
        Dent& dent = box_.stand.print.dent;
        dent.pose = {body_.pose.position + Vec3(0, 0, box_.give), body_.pose.rotation};
        dent.halfSize = box_.halfSize;
    }

private:
    // A point's share of the faces that it is on, m^2: as they bear on the ground, and as they stand in it.
    struct Areas {
        double bearing = 0, side = 0;
    };

    Areas areasOf(const Point& point, const Vec3& up) const {
        const Vec3 pitch = 2.0 * box_.halfSize / box_.counts;
        Areas areas;
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(point.inBody[axis]) != box_.halfSize[axis]) continue;
            const double area = pitch[(axis + 1) % 3] * pitch[(axis + 2) % 3];
            const double down = -std::copysign(1.0, point.inBody[axis]) * glm::dot(axes_[axis], up);
            areas.bearing += area * std::max(down, 0.0);
            // Of the sides, about half push the soil whichever way the box goes. One that leans back has left it.
            areas.side += area / 2 * std::sqrt(std::max(1 - square(down), 0.0)) * std::clamp(1 + 5 * down, 0.0, 1.0);
        }
        areas.bearing = std::max(areas.bearing, kLeastArea * pitch[face_.longer] * pitch[face_.shorter]);
        return areas;
    }

    void sound() {
        sounded_ = true;
        const Footprint& print = box_.stand.print;
        for (int k = 0; k < std::ssize(box_.soundings); ++k) {
            const Vec2 offset = 0.7 * print.halfSize * Vec2((k + 1) % 3 - 1, (k / 3 + 1) % 3 - 1);
            Sounding& sounding = box_.soundings[k];
            sounding.at = fromSole({.centre = body_.pose.position, .along = print.along}, offset);
            sounding.curve.take(terrain_, terrain_.nearest(sounding.at), std::sqrt(faceArea_ / kPi));
        }
    }

    const CompactionCurve& curveAt(const Vec2& place) {
        if (!sounded_) sound();
        const auto nearer = [&](const Sounding& a, const Sounding& b) {
            return glm::distance(a.at, place) < glm::distance(b.at, place);
        };
        return std::min_element(box_.soundings.begin(), box_.soundings.end(), nearer)->curve;
    }

    void addPoint(Point& point, Touch touch, std::uint64_t key) {
        const Vec3& up = touch.ground.normal;
        const double approach = -glm::dot(body_.velocityAt(touch.point), up);
        point.rate = sinkingRate(point.rate, approach);
        if (!withinReach(touch.gap, approach)) return;

        const Vec2 place(touch.point);
        const double width = 2 * box_.halfSize[face_.shorter], floor = touch.ground.height - point.sunk / up.z;
        const Cell cell = terrain_.nearest(place);
        const Material soil =
            soilBelow(terrain_, cell, floor + glm::dot(gradientOf(up), terrain_.centre(cell) - place), width);
        const StripCapacity capacity(soil, width, gravity_);
        const CompactionCurve& curve = curveAt(place);
        const double boost = rateGain(point.rate);
        const auto strengthAt = [&](double sunk) { return sinkingPressure(capacity, curve, sunk); };

        // The spring keeps what the soil can bear, and the rest of the overlap is given up for good.
        const double stiffness = touch.ground.modulus / std::sqrt(faceArea_);  // Pa/m
        const Areas areas = areasOf(point, up);
        const double softness = 1 / stiffness + kBodyCompliance * areas.bearing;  // m/Pa
        const double room = (floor - terrain_.site().rock) * up.z;
        const auto excess = [&](double more) {
            return -touch.gap - more - strengthAt(point.sunk + more) * (boost + kStuck) * softness;
        };
        if (const double most = std::min(excess(0), room); most > 0) {
            double more = 0;
            for (double stride = most / 2; stride > most / 100; stride /= 2) {
                if (excess(more + stride) > 0) more += stride;
            }
            point.sunk += more;
            touch.gap += more;
            Dent& dent = box_.stand.print.dent;
            double& pressure =
                capacity.at(point.sunk) < curve.pressureFor(point.sunk) ? dent.shearing : dent.compacting;
            if (more > kLeastSinking) pressure = std::max(pressure, strengthAt(point.sunk));
        }
        if (touch.gap < 0) {
            pressedArea_ += areas.bearing;
            pressedVolume_ -= areas.bearing * touch.gap / up.z;
        }

        const double pitch = 2 * box_.halfSize[face_.normal] / box_.counts[face_.normal];
        const double hold =
            areas.side * std::min(point.sunk / pitch, 1.0) * passivePressure(soil, 2 * point.sunk, gravity_) +
            areas.bearing * std::min(point.sunk / kFullHold, 1.0) * soil.cohesion;
        const double strength = strengthAt(point.sunk) * (approach > kSunkToRest ? boost : boost + kStuck);
        // The points of a face share the stiffness E sqrt(A) of the whole.
        addGroundContact({.body = box_.body,
                          .area = square(areas.bearing) / faceArea_,
                          .mostLoad = body_.mass * gravity_,
                          .strength = room > kFullHold ? strength * areas.bearing : kInfinity,
                          .grip = hold},
                         touch, bodies_, key, solver_);
    }

    Box& box_;
    const Terrain& terrain_;
    double gravity_;
    std::span<const Body> bodies_;
    const Body& body_;
    BodySolver& solver_;
    Mat3 axes_;
    Face face_;
    double faceArea_;  // m^2
    bool sounded_ = false;
    double pressedArea_ = 0, pressedVolume_ = 0;  // of the elastic give
};

void Blocks::place(std::span<const Block> blocks, const Terrain& terrain, std::vector<Body>& bodies) {
    const TerrainGround ground(terrain);
    for (const Block& block : blocks) {
        Box& box = boxes_.emplace_back();
        box.body = static_cast<BodyId>(bodies.size());
        box.halfSize = block.size / 2.0;
        box.counts = glm::clamp(glm::ceil(block.size / kSpacing) + 1.0, kFewestPoints, kMostPoints);

        Pose pose{Vec3(block.at, 0), glm::angleAxis(block.heading, Vec3(0, 0, 1))};
        double highest = -kInfinity;
        for (const Vec3& point : surfacePoints(box.halfSize, box.counts)) {
            const Vec2 at(pose.toParent(point));
            const GroundSample below = ground.at(at);
            box.points.push_back({point, at, at, below, below.height});
            highest = std::max(highest, below.height);
        }
        pose.position.z = highest + block.drop + box.halfSize.z;
        bodies.push_back({.pose = pose, .mass = block.mass, .inertia = boxInertia(block.mass, block.size)});
    }
}

void Blocks::addRows(const Terrain& terrain, const Vec3& gravity, std::span<const Body> bodies, BodySolver& solver) {
    for (Box& box : boxes_) {
        OnGround(box, terrain, glm::length(gravity), bodies, solver).addRows(rowKey(RowOwner::body, box.body, 0));
        int number = static_cast<int>(box.points.size());
        for (const Point& point : box.points) {
            if (glm::abs(point.inBody) != box.halfSize) continue;
            addRimContact(box.body, bodies[box.body].pose.toParent(point.inBody), terrain.site().extent(), bodies,
                          rowKey(RowOwner::body, box.body, kContactRows * number++), solver);
        }
    }
}

void Blocks::appendFootprints(const BodySolver& solver, std::vector<Footprint>& footprints) const {
    for (const Box& box : boxes_) {
        if (box.stand.endRow > box.stand.firstRow) footprints.push_back(box.stand.loaded(solver));
    }
}

void Blocks::appendPlates(std::span<const Body> bodies, std::vector<Plate>& plates) const {
    for (const Box& box : boxes_) {
        const Body& body = bodies[box.body];
        plates.push_back(boxPlate(body.pose, box.halfSize, body.velocity, body.spin, kFriction));
    }
}

void Blocks::hash(Hasher& hasher) const {
    for (const Box& box : boxes_) {
        hasher.add(box.points);
        hasher.add(box.soundings);
        hasher.add(box.give);
        hasher.add(std::array{box.dented, box.touching});
    }
}

}  // namespace berm
