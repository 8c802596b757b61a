#include "physics/machine/hulls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/machine/machine_state.hpp"

namespace berm {
namespace {

constexpr double kRounding = 0.02;                               // m
constexpr double kSteel = 0.45, kGrousers = 0.9, kRubber = 1.1;  // friction, each on its own kind
constexpr double kClear = 0.01;  // parts of a machine that start nearer than this are built to nest, m

using Pieces = std::vector<Convex>;

void append(Pieces& pieces, const Pieces& more) {
    pieces.insert(pieces.end(), more.begin(), more.end());
}

// An outline in a tool's (u, v), from one y to another.
Convex toolPiece(std::span<const Vec2> outline, double fromY, double toY, double radius) {
    std::vector<Vec3> points;
    for (const Vec2& point : outline) {
        for (const double y : {fromY, toY}) points.emplace_back(-point.x, y, point.y);
    }
    return convexHull(points, radius);
}

// The profile moved away from the soil, with mitred corners.
std::vector<Vec2> behind(std::vector<Vec2> profile, double distance) {
    profile.erase(std::unique(profile.begin(), profile.end()), profile.end());
    if (profile.size() < 2) return profile;
    const auto away = [&](std::size_t plate) {
        const Vec2 along = glm::normalize(profile[plate + 1] - profile[plate]);
        return Vec2(along.y, -along.x);
    };
    std::vector<Vec2> line;
    for (std::size_t k = 0; k < profile.size(); ++k) {
        const Vec2 a = away(std::max<std::size_t>(k, 1) - 1), b = away(std::min(k, profile.size() - 2));
        line.push_back(profile[k] + distance * (a + b) / std::max(1 + glm::dot(a, b), 0.5));
    }
    return line;
}

// A piece for each of the profile's plates, whose face is on the profile.
Pieces plates(const ToolShape& tool, double y, double width, double thickness, double radius) {
    const std::vector<Vec2> front = behind(tool.profile, radius), back = behind(tool.profile, thickness - radius);
    const double half = std::max(width / 2 - radius, 0.0);
    Pieces pieces;
    for (std::size_t k = 1; k < front.size(); ++k) {
        // The first is sharp, as a cutting edge is.
        const std::array outline{front[k - 1], front[k], back[k], k == 1 ? front[0] : back[k - 1]};
        pieces.push_back(toolPiece(outline, y - half, y + half, radius));
    }
    return pieces;
}

Pieces piecesOf(const Shape& shape) {
    if (shape.kind == Shape::Kind::box) return {roundedBox(shape.size, kRounding, shape.pose)};
    if (shape.kind == Shape::Kind::prism) return roundedPrism(shape.outline, shape.size.y, kRounding, shape.pose);
    return {roundedCylinder(shape.size.x, shape.size.y, kRounding, shape.pose)};
}

// In the frame of the sprocket's axle.
Solid trackSolid(const Track& track) {
    constexpr int kSides = 8;  // of each half circle
    const double rounding = std::min({0.05, track.radius / 2, track.width / 2});
    std::vector<Vec3> points;
    for (int k = 0; k <= kSides; ++k) {
        const double angle = kPi * k / kSides;
        const Vec2 out = (track.radius - rounding) * Vec2(std::sin(angle), std::cos(angle));
        for (const double y : {rounding - track.width / 2, track.width / 2 - rounding}) {
            points.emplace_back(-out.x, y, out.y);
            points.emplace_back(track.length + out.x, y, out.y);
        }
    }
    return Solid({convexHull(points, rounding)});
}

class Outfitter {
public:
    Outfitter(const MachineView& machine, Collider& collider)
        : machine_(machine), model_(machine.model), collider_(collider), first_(collider.hullCount()) {}

    void addAll() {
        for (int body = 0; body < std::ssize(model_.bodies); ++body) {
            Pieces pieces;
            for (const Shape& shape : model_.parts[body].shapes) {
                if (shape.solid) append(pieces, piecesOf(shape));
            }
            if (!pieces.empty()) add(Solid(std::move(pieces)), body, {}, {.friction = kSteel});
        }
        for (const Track& track : model_.tracks) {
            const BodyModel& sprocket = model_.bodies[track.sprocket];
            add(trackSolid(track), sprocket.parent, {sprocket.pivot},
                {.friction = kGrousers, .beltWheel = machine_.id(track.sprocket), .beltRadius = track.radius});
        }
        for (const Tyre& tyre : model_.tyres) {
            const Convex round = roundedCylinder(2 * tyre.radius, tyre.width, 0.3 * tyre.width, {}, 24);
            add(Solid({round}), tyre.wheel, {}, {.friction = kRubber});
        }
        if (const auto& bed = model_.bed) add(bedSolid(bed->shape), bed->body, bed->frame, {.friction = kSteel});
        for (const MountedTool& tool : model_.tools)
            add(toolSolid(tool.shape), tool.body, tool.frame, {.friction = kSteel});

        const int end = collider_.hullCount();
        for (int tool = end - static_cast<int>(model_.tools.size()); tool < end; ++tool) letStrike(tool);
    }

private:
    void add(const Solid& solid, int body, const Pose& frame, Hull hull) {
        hull.solid = std::make_shared<const Solid>(moved(solid, machine_.inBody(body, frame)));
        hull.body = machine_.id(body);
        hull.family = machine_.state.number;
        collider_.add(hull);
    }

    int bodyOf(int hull) const { return collider_.hull(hull).body - machine_.id(0); }

    bool hasHull(int body) const {
        for (int hull = first_; hull < collider_.hullCount(); ++hull) {
            if (bodyOf(hull) == body) return true;
        }
        return false;
    }

    // What a body hangs from. A small body with no hull between them, such as a blade's swivel, is part of the joint.
    int holder(int body) const {
        int parent = model_.bodies[body].parent;
        while (parent >= 0 && !hasHull(parent) && glm::length(model_.bodies[body].pivot) < 0.5) {
            body = std::exchange(parent, model_.bodies[parent].parent);
        }
        return parent;
    }

    bool joined(int a, int b) const {
        const auto links = [&](const Loop& loop) {
            const int link = loop.link.body, to = loop.to.body;
            const auto inLinkage = [&](int body) { return body == link || body == model_.bodies[link].parent; };
            return (to == a && inLinkage(b)) || (to == b && inLinkage(a));
        };
        return holder(a) == b || holder(b) == a || std::any_of(model_.loops.begin(), model_.loops.end(), links);
    }

    void letStrike(int tool) {
        for (int other = first_; other < tool; ++other) {
            if (joined(bodyOf(tool), bodyOf(other))) continue;
            if (collider_.distance(tool, other, machine_.bodies) > kClear) collider_.allow(tool, other);
        }
    }

    const MachineView& machine_;
    const MachineModel& model_;
    Collider& collider_;
    int first_;  // of the machine's hulls
};

}  // namespace

Solid toolSolid(const ToolShape& tool) {
    double size = tool.width;
    for (const Vec2& point : tool.profile) size = std::max(size, glm::length(point));
    const double radius = std::min(0.015 * size, kRounding);
    Pieces pieces = tool.shanks > 0 ? Pieces{} : plates(tool, 0, tool.width, 2 * radius, radius);
    for (int k = 0; k < tool.shanks; ++k) {
        const double rounding = std::min(radius, tool.shankWidth / 2);
        append(pieces, plates(tool, tool.shankSide(k), tool.shankWidth, 3 * tool.shankWidth, rounding));
    }
    if (tool.sides && tool.profile.size() > 2) {
        const std::vector<Vec2> outline = behind(tool.profile, radius);
        for (const double y : {-tool.width / 2 - radius, tool.width / 2 + radius})
            pieces.push_back(toolPiece(outline, y, y, radius));
    }
    return Solid(std::move(pieces));
}

Solid bedSolid(const BedShape& bed) {
    const Vec3& size = bed.size;
    const double wall = std::max(bed.wallThickness, 2 * kRounding);
    const Vec3 outer(size.x, size.y + 2 * wall, size.z + wall);
    const auto slab = [&](const Vec3& lengths, const Vec3& at) { return roundedBox(lengths, kRounding, {at}); };
    const double middle = (size.z - wall) / 2;
    Pieces pieces{slab({outer.x, outer.y, wall}, {size.x / 2, 0, -wall / 2}),
                  slab({wall, outer.y, outer.z}, {size.x + wall / 2, 0, middle})};
    for (const double hand : {-1.0, 1.0})
        pieces.push_back(slab({outer.x, wall, outer.z}, {size.x / 2, hand * (size.y + wall) / 2, middle}));
    if (bed.tailgate) pieces.push_back(slab({wall, outer.y, outer.z}, {-wall / 2, 0, middle}));
    return Solid(std::move(pieces));
}

Solid boxSolid(const Vec3& size) {
    return Solid({roundedBox(size, std::min(kRounding, 0.05 * std::min({size.x, size.y, size.z})))});
}

int addHull(Solid solid, BodyId body, Collider& collider) {
    return collider.add({std::make_shared<const Solid>(std::move(solid)), body});
}

void addMachineHulls(const MachineModel& model, const MachineState& state, std::span<const Body> bodies,
                     Collider& collider) {
    const MachineView machine{model, state, bodies};
    Outfitter(machine, collider).addAll();
}

}  // namespace berm
