// The triangles of each kind of shape.
#include <algorithm>
#include <cmath>

#include "render/plan/mesh.hpp"

namespace berm::render {
namespace {

constexpr double kWidestBevel = 0.02;        // that a shape gets unasked, m
constexpr double kSmoothTurn = radians(32);  // an outline that turns less than this at a corner stands for a curve
constexpr double kSamePoint = 1e-6;          // m

struct Corner {
    Vec2 point;
    double radius = 0;
};

// The chords that follow an arc closely enough. A chord over the angle a strays r a^2 / 8 from it.
int chords(double radius, double angle, Detail detail) {
    const double stray = detail == Detail::fine ? 0.002 : 0.018;  // m
    return std::clamp(static_cast<int>(std::ceil(angle / std::sqrt(8 * stray / radius))), 1, 48);
}

int sidesOf(double radius, Detail detail) {
    return std::max(chords(radius, 2 * kPi, detail), detail == Detail::fine ? 8 : 4);
}

Outline pointsOf(const std::vector<Corner>& corners) {
    Outline outline;
    outline.reserve(corners.size());
    for (const Corner& corner : corners) outline.push_back(corner.point);
    return outline;
}

// Counter-clockwise, with no point repeated.
std::vector<Corner> cornersOf(const Outline& outline, const Shape& shape) {
    std::vector<Corner> corners;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        if (glm::distance(outline[k], outline[(k + 1) % outline.size()]) < kSamePoint) continue;
        corners.push_back({outline[k], k < shape.radii.size() ? shape.radii[k] : shape.round});
    }
    if (signedArea(outline) < 0) std::reverse(corners.begin(), corners.end());
    return corners;
}

// For a strip, it is twice the area over the perimeter.
double thicknessOf(const Outline& outline) {
    double perimeter = 0;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        perimeter += glm::distance(outline[k], outline[(k + 1) % outline.size()]);
    }
    return 2 * std::abs(signedArea(outline)) / perimeter;
}

struct RimPoint {
    Vec2 point, normal;
    Vec2 inset;  // where it is on the end faces
};

// The outline with each corner rounded to its radius, or if it is sharp, cut off by the bevel.
std::vector<RimPoint> rimOf(const std::vector<Corner>& corners, double bevel, Detail detail) {
    std::vector<RimPoint> rim;
    const std::size_t count = corners.size();
    for (std::size_t k = 0; k < count; ++k) {
        const Corner &last = corners[(k + count - 1) % count], &here = corners[k], &next = corners[(k + 1) % count];
        const double before = glm::distance(last.point, here.point), after = glm::distance(here.point, next.point);
        const Vec2 in = (here.point - last.point) / before, out = (next.point - here.point) / after;
        const Vec2 normalIn(in.y, -in.x), normalOut(out.y, -out.x);
        const double turn = std::atan2(in.x * out.y - in.y * out.x, glm::dot(in, out)), bend = std::abs(turn);
        // The mitre is limited, or a spike's would cross the solid.
        const Vec2 mitre = here.point - bevel * (normalIn + normalOut) / std::max(1 + std::cos(turn), 0.3);
        const double wanted = std::max(here.radius, bevel > kWidestBevel && bend >= kSmoothTurn ? bevel : 0);
        if (wanted > (detail == Detail::fine ? 0.004 : 0.05) && bend > 0.02 && bend < 3) {
            const double reach = std::min({wanted * std::tan(bend / 2), 0.49 * before, 0.49 * after});
            const double radius = reach / std::tan(turn / 2);  // below 0 in a hollow
            const Vec2 centre = here.point - in * reach - normalIn * radius;
            const int steps = chords(std::abs(radius), bend, detail);
            for (int step = 0; step <= steps; ++step) {
                const Vec2 normal = normalIn * std::cos(turn * step / steps) + in * std::sin(turn * step / steps);
                const bool folds = radius > 0 && radius <= bevel + kSamePoint;
                rim.push_back({centre + normal * radius, normal, folds ? mitre : centre + normal * (radius - bevel)});
            }
        } else if (bend < kSmoothTurn) {
            // Weighting by length keeps a long flat face flat.
            rim.push_back({here.point, glm::normalize(normalIn * before + normalOut * after), mitre});
        } else {
            const double cut = std::min({bevel, 0.4 * before, 0.4 * after});
            rim.push_back({here.point - in * cut, normalIn, mitre});
            rim.push_back({here.point + out * cut, normalOut, mitre});
        }
    }
    return rim;
}

// Adds vertices that are given in a shape's own frame.
class Builder {
public:
    Builder(Mesh& mesh, const Shape& shape, Detail detail)
        : mesh_(mesh),
          shape_(shape),
          detail_(detail),
          turn_(glm::mat3_cast(shape.pose.rotation)),
          surface_(glm::pow(glm::vec3(shape.colour), glm::vec3(2.2F)), static_cast<float>(shape.finish)) {}

    // An outline in (x, z), swept along y.
    void addPrism(const Outline& outline) {
        const std::vector<Corner> corners = cornersOf(outline, shape_);
        if (corners.size() < 3 || signedArea(outline) == 0 || shape_.size.y <= 0) return;
        const double half = shape_.size.y / 2, bevel = bevelFor(thicknessOf(pointsOf(corners)));
        const std::vector<RimPoint> rim = rimOf(corners, bevel, detail_);
        if (shape_.size.y >= kSheet) addRim(rim, bevel);

        Outline face;
        for (std::size_t k = 0; k < rim.size(); ++k) {
            if (rim[k].inset != rim[(k + 1) % rim.size()].inset) face.push_back(rim[k].inset);
        }
        const std::uint32_t first = next();
        for (const Vec2& point : face) {
            for (const double side : {-1.0, 1.0}) add({point.x, side * half, point.y}, {0, side, 0});
        }
        for (const auto& [a, b, c] : triangulate(face)) {
            mesh_.addTriangle(first + 2 * a, first + 2 * b, first + 2 * c);
            mesh_.addTriangle(first + 2 * c + 1, first + 2 * b + 1, first + 2 * a + 1);
        }
    }

    void addCylinder() {
        const double radius = shape_.size.x / 2, half = shape_.size.y / 2;
        if (radius <= 0 || half <= 0) return;
        const double bevel = bevelFor(radius);
        addTurned({{{0, -half}}, {{radius, -half}, bevel}, {{radius, half}, bevel}, {{0, half}}});
    }

    // An outline that does not end where it starts is closed to the axis.
    void addLathe() {
        Outline outline = shape_.outline;
        if (outline.size() < 2) return;
        if (outline.front() != outline.back()) {
            outline.emplace_back(0, shape_.outline.back().y);
            outline.emplace_back(0, shape_.outline.front().y);
        }
        std::vector<Corner> corners = cornersOf(outline, shape_);
        for (Corner& corner : corners) corner.radius = corner.point.x > 0 ? corner.radius : 0;
        if (corners.size() >= 3) addTurned(corners);
    }

    // Each ring is turned from the last by the least rotation, so the tube does not twist.
    void addTube() {
        const std::vector<Vec3> path = bentPath();
        if (path.size() < 2 || shape_.size.x <= 0) return;
        const double radius = shape_.size.x / 2;
        const auto sides = static_cast<std::uint32_t>(sidesOf(radius, detail_));
        const auto way = [&](std::size_t k) { return glm::normalize(path[k + 1] - path[k]); };
        Quat frame(Vec3(0, 1, 0), way(0));
        const std::uint32_t first = next();
        const auto addRing = [&](const Vec3& centre, double size, double facing) {
            for (std::uint32_t k = 0; k < sides; ++k) {
                const Vec3 out = frame * Vec3(std::cos(2 * kPi * k / sides), 0, std::sin(2 * kPi * k / sides));
                add(centre + size * out, facing == 0 ? out : frame * Vec3(0, facing, 0));
            }
        };
        for (std::size_t k = 0; k < path.size(); ++k) {
            const Vec3 sum = way(std::max<std::size_t>(k, 1) - 1) + way(std::min(k, path.size() - 2));
            if (glm::length(sum) > kSamePoint) frame = Quat(frame * Vec3(0, 1, 0), glm::normalize(sum)) * frame;
            if (k == 0) addRing(path[k], radius, -1);
            addRing(path[k], radius, 0);
        }
        addRing(path.back(), radius, 1);
        const auto rings = static_cast<std::uint32_t>(path.size());
        for (std::uint32_t ring = 1; ring < rings; ++ring) joinRings(first + ring * sides, sides);
        const std::uint32_t end = first + (rings + 1) * sides;
        for (std::uint32_t k = 2; k < sides; ++k) {
            mesh_.addTriangle(first, first + k - 1, first + k);
            mesh_.addTriangle(end, end + k, end + k - 1);
        }
    }

private:
    std::uint32_t next() const { return static_cast<std::uint32_t>(mesh_.vertices.size()); }

    void add(Vec3 point, Vec3 normal) {
        if (!shape_.taper.empty()) taper(point, normal);
        mesh_.add({shape_.pose.position + turn_ * point, turn_ * normal, surface_});
    }

    void taper(Vec3& point, Vec3& normal) const {
        const std::vector<Vec2>& steps = shape_.taper;
        std::size_t k = 0;
        while (k + 2 < steps.size() && steps[k + 1].x < point.x) ++k;
        const Vec2 from = steps[k], to = steps[std::min(k + 1, steps.size() - 1)];
        const double slope = to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0;
        const double share = std::max(from.y + slope * (std::clamp(point.x, from.x, to.x) - from.x), 0.01);
        normal = glm::normalize(Vec3(normal.x - slope * point.y * normal.y / share, normal.y / share, normal.z));
        point.y *= share;
    }

    double bevelFor(double thickness) const {
        const double width = shape_.size.y;
        const double bevel = shape_.bevel < 0 ? std::min({kWidestBevel, 0.2 * width, 0.2 * thickness})
                                              : std::min({shape_.bevel, 0.49 * width, 0.9 * thickness});
        return width < kSheet || bevel < (detail_ == Detail::fine ? 0.003 : 0.045) ? 0 : bevel;
    }

    // Rings from -y to +y. A narrow bevel is one band that borrows the normals of the faces beside it, and looks round.
    void addRim(const std::vector<RimPoint>& rim, double bevel) {
        const int steps = bevel <= 0 ? 0 : (bevel <= kWidestBevel ? 1 : chords(bevel, kPi / 2, detail_));
        const std::uint32_t first = next(), rings = 2 * steps + 2, count = rim.size();
        for (const RimPoint& at : rim) {
            for (int ring = 0; ring < 2 * steps + 2; ++ring) {
                const double side = ring <= steps ? -1 : 1;
                const double angle = kPi / 2 * (ring <= steps ? steps - ring : ring - steps - 1) / std::max(steps, 1);
                const double level = std::cos(angle), up = std::sin(angle);
                const Vec2 point = glm::mix(at.inset, at.point, level);
                add({point.x, side * (shape_.size.y / 2 - bevel * (1 - up)), point.y},
                    {at.normal.x * level, side * up, at.normal.y * level});
            }
        }
        for (std::uint32_t k = 0; k < count; ++k) {
            if (rim[k].point == rim[(k + 1) % count].point) continue;
            const std::uint32_t here = first + rings * k, there = first + rings * ((k + 1) % count);
            for (std::uint32_t ring = 0; ring + 1 < rings; ++ring) {
                mesh_.addQuad(here + ring, here + ring + 1, there + ring + 1, there + ring);
            }
        }
    }

    void addTurned(const std::vector<Corner>& corners) {
        const std::vector<RimPoint> rim = rimOf(corners, 0, detail_);
        double widest = kSamePoint;
        for (const RimPoint& at : rim) widest = std::max(widest, at.point.x);
        const auto sides = static_cast<std::uint32_t>(sidesOf(widest, detail_));
        for (std::size_t k = 0; k < rim.size(); ++k) {
            const RimPoint &from = rim[k], &to = rim[(k + 1) % rim.size()];
            if (from.point == to.point || (from.point.x <= 0 && to.point.x <= 0)) continue;
            const std::uint32_t first = next();
            for (const RimPoint& at : {from, to}) {
                for (std::uint32_t side = 0; side < sides; ++side) {
                    const Vec3 out(std::cos(2 * kPi * side / sides), 0, std::sin(2 * kPi * side / sides));
                    add(out * at.point.x + Vec3(0, at.point.y, 0), out * at.normal.x + Vec3(0, at.normal.y, 0));
                }
            }
            joinRings(first, sides, from.point.x > 0, to.point.x > 0);
        }
    }

    // Joins the ring that starts at `first` to the one after it. A ring that is not wide is all at one point.
    void joinRings(std::uint32_t first, std::uint32_t sides, bool firstWide = true, bool secondWide = true) {
        for (std::uint32_t k = 0; k < sides; ++k) {
            const std::uint32_t a = first + k, b = first + (k + 1) % sides;
            if (secondWide) mesh_.addTriangle(a, a + sides, b + sides);
            if (firstWide) mesh_.addTriangle(a, b + sides, b);
        }
    }

    // Each bend is a quadratic Bezier curve.
    std::vector<Vec3> bentPath() const {
        std::vector<Vec3> given = shape_.path, path;
        const auto same = [](const Vec3& a, const Vec3& b) { return glm::distance(a, b) < kSamePoint; };
        given.erase(std::unique(given.begin(), given.end(), same), given.end());
        for (std::size_t k = 0; k < given.size(); ++k) {
            const Vec3 here = given[k];
            if (k == 0 || k + 1 == given.size()) {
                path.push_back(here);
                continue;
            }
            const Vec3 before = here - given[k - 1], after = given[k + 1] - here;
            const Vec3 in = glm::normalize(before), out = glm::normalize(after);
            const double bend = std::acos(std::clamp(glm::dot(in, out), -0.99, 1.0));
            const double radius = std::max(shape_.round, shape_.size.x);
            const double reach =
                std::min({radius * std::tan(bend / 2), 0.49 * glm::length(before), 0.49 * glm::length(after)});
            const int steps = chords(radius, bend, detail_);
            for (int step = 0; step <= steps; ++step) {
                const double t = 1.0 * step / steps;
                path.push_back(here - in * reach * square(1 - t) + out * reach * square(t));
            }
        }
        path.erase(std::unique(path.begin(), path.end(), same), path.end());
        return path;
    }

    Mesh& mesh_;
    const Shape& shape_;
    Detail detail_;
    Mat3 turn_;
    glm::vec4 surface_;
};

}  // namespace

void addShape(Mesh& mesh, const Shape& shape, Detail detail) {
    Builder builder(mesh, shape, detail);
    const double x = shape.size.x / 2, z = shape.size.z / 2;
    switch (shape.kind) {
        case Shape::Kind::box:
            return builder.addPrism({{-x, -z}, {x, -z}, {x, z}, {-x, z}});
        case Shape::Kind::cylinder:
            return builder.addCylinder();
        case Shape::Kind::prism:
            return builder.addPrism(shape.outline);
        case Shape::Kind::lathe:
            return builder.addLathe();
        case Shape::Kind::tube:
            return builder.addTube();
    }
}

}  // namespace berm::render
