#include "physics/world/lumps.hpp"

#include <algorithm>
#include <glm/vec3.hpp>

namespace berm {
namespace {

constexpr double kSameFacet = 0.97;  // the cosine between two normals

// A piece's faces, and planes that touch it from 26 sides. Those blunt its sharp edges, and bound one that has no
// faces.
std::vector<Facet> facetsOf(const Convex& piece, const Vec3& middle) {
    std::vector<Vec3> normals;
    for (const Convex::Face& face : piece.faces) normals.push_back(face.normal);
    const double least = piece.faces.size() < 4 ? kSameFacet : 0.5;
    for (int k = 0; k < 27; ++k) {
        if (k == 13) continue;
        const Vec3 side = glm::normalize(Vec3(glm::ivec3(k % 3, k / 3 % 3, k / 9) - 1));
        if (std::none_of(normals.begin(), normals.end(), [&](const Vec3& n) { return glm::dot(n, side) > least; }))
            normals.push_back(side);
    }
    std::vector<Facet> facets;
    for (const Vec3& normal : normals) {
        const glm::vec3 n(normal);
        const double offset = glm::dot(normal, piece.vertices[piece.farthest(normal)] - middle) + piece.radius;
        facets.push_back({{n.x, n.y, n.z}, static_cast<float>(offset)});
    }
    return facets;
}

}  // namespace

Lumps::Lumps(const Solid& solid) {
    for (const Convex& piece : solid.pieces) {
        const Vec3 middle = (piece.low + piece.high) / 2.0;
        lumps_.push_back({middle, piece.high - middle, facetsOf(piece, middle)});
    }
}

Clearance Lumps::clearance(const Vec3& point) const {
    Clearance nearest;
    for (const Lump& lump : lumps_) {
        const glm::vec3 local(point - lump.middle);
        const Facet* farthest = lump.facets.data();
        float distance = -1e30F;
        for (const Facet& facet : lump.facets) {
            const auto& [x, y, z] = facet.normal;
            const float before = x * local.x + y * local.y + z * local.z - facet.offset;
            farthest = before > distance ? &facet : farthest;
            distance = std::max(before, distance);
        }
        const auto& [x, y, z] = farthest->normal;
        if (distance < nearest.distance) nearest = {distance, {x, y, z}};
    }
    return nearest;
}

void Lumps::appendPlates(const Body& body, double friction, std::vector<Plate>& plates) const {
    for (const Lump& lump : lumps_) {
        const Pose pose = body.pose * Pose{lump.middle};
        plates.push_back(boxPlate(pose, lump.halfSize, body.velocityAt(pose.position), body.spin, friction));
        plates.back().facets = lump.facets;
    }
}

bool anyParticleNear(const Particles& particles, const Vec3& point, double reach) {
    const glm::vec3 at(point - particles.origin);
    const auto limit = static_cast<float>(square(reach));
    int near = 0;  // counting them all is vectorised, and so quicker than stopping at the first
    for (std::size_t k = 0; k < particles.size(); ++k) {
        const float x = particles.x[k] - at.x, y = particles.y[k] - at.y, z = particles.z[k] - at.z;
        near += x * x + y * y + z * z < limit ? 1 : 0;
    }
    return near > 0;
}

}  // namespace berm
