#include "physics/world/blocks.hpp"

#include <algorithm>
#include <cmath>

#include "physics/earthmoving/terrain_views.hpp"

namespace berm {
namespace {

constexpr double kSpacing = 0.4;                      // between the points of a face, where their number allows, m
constexpr double kFewestPoints = 3, kMostPoints = 5;  // along an edge
constexpr double kBuried = 0.02;                      // under this much soil, a box presses no deeper, m
constexpr double kFriction = 0.5;                     // against particles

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
Sole soleOf(const Body& body, const Vec3& halfSize, const Face& face, std::uint64_t key) {
    const Mat3 axes = glm::mat3_cast(body.pose.rotation);
    const Vec3 up = axes[face.normal] * std::copysign(1.0, axes[face.normal].z);
    const Vec2 length(axes[face.longer] * halfSize[face.longer]), width(axes[face.shorter] * halfSize[face.shorter]);
    const Vec2 along = glm::normalize(length);
    return {.key = key,
            .centre = body.pose.position - up * halfSize[face.normal],
            .gradient = gradientOf(up),
            .along = along,
            .halfSize = {glm::length(length) + std::abs(glm::dot(width, along)),
                         std::abs(along.x * width.y - along.y * width.x)},
            .height = 2 * halfSize[face.normal]};
}

}  // namespace

Touch Blocks::Point::meet(const Ground& terrain, const Vec3& position) {
    const Vec2 here(position);
    const GroundSample now = terrain.at(here);
    const double plane = ground.height + glm::dot(gradientOf(ground.normal), here - seenAt);

    // Ground that the point has moved into is in its way. Ground that has risen round it is not.
    const bool buried = now.height > position.z && now.height > plane &&
                        (surface > ground.height || terrain.at(seenAt).height > surface);
    seenAt = here;
    surface = now.height;
    if (!buried) {
        ground = now;
        return touchGround(terrain, position);
    }
    ground.height = plane;
    return {position, (position.z - plane) * ground.normal.z, ground};
}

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
            box.points.push_back({point, at, below, below.height});
            highest = std::max(highest, below.height);
        }
        pose.position.z = highest + block.drop + box.halfSize.z;
        bodies.push_back({.pose = pose, .mass = block.mass, .inertia = boxInertia(block.mass, block.size)});
    }
}

void Blocks::addRows(const Terrain& terrain, const Vec3& gravity, std::span<const Body> bodies, BodySolver& solver) {
    const TerrainGround ground(terrain);
    for (Box& box : boxes_) {
        const Body& body = bodies[box.body];
        int number = 0;
        const auto nextKey = [&] { return rowKey(RowOwner::body, box.body, kContactRows * number++); };
        const Face face = lowestFace(glm::mat3_cast(body.pose.rotation), box.halfSize);
        const Sole sole = soleOf(body, box.halfSize, face, nextKey());

        // The n points of a face share the stiffness E sqrt(A) of the whole, so each has that of an area A / n^2.
        const double area = 4 * box.halfSize[face.longer] * box.halfSize[face.shorter];
        const Foot foot{box.body, area / square(box.counts[face.longer] * box.counts[face.shorter]),
                        body.mass * glm::length(gravity)};
        box.stand = {{Vec2(sole.centre), sole.along, sole.halfSize, 0, sole}, solver.rowCount()};
        for (Point& point : box.points) {
            const Vec3 position = body.pose.toParent(point.inBody);
            addGroundContact(foot, point.meet(ground, position), bodies, nextKey(), solver);
            if (point.surface > point.ground.height + kBuried) box.stand.print.sole = {};
        }
        box.stand.endRow = solver.rowCount();

        for (const Point& point : box.points) {
            if (glm::abs(point.inBody) != box.halfSize) continue;
            addRimContact(box.body, body.pose.toParent(point.inBody), ground.extent(), bodies, nextKey(), solver);
        }
    }
}

void Blocks::appendFootprints(std::span<const Body> /*bodies*/, const BodySolver& solver,
                              std::vector<Footprint>& footprints) const {
    for (const Box& box : boxes_) {
        if (box.stand.endRow > box.stand.firstRow) footprints.push_back(box.stand.loaded(solver));
    }
}

void Blocks::appendPlates(std::span<const Body> bodies, std::vector<Plate>& plates) const {
    for (const Box& box : boxes_) {
        const Body& body = bodies[box.body];
        const Vec3& half = box.halfSize;
        plates.push_back({.pose = body.pose,
                          .velocity = body.velocity,
                          .spin = body.spin,
                          .corners = {{{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}},
                          .cornerCount = 4,
                          .halfThickness = half.z,
                          .friction = kFriction});
    }
}

void Blocks::hash(Hasher& hasher) const {
    for (const Box& box : boxes_) hasher.add(box.points);
}

}  // namespace berm
