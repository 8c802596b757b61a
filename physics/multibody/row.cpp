#include "physics/multibody/row.hpp"

namespace berm {

Row rowAlong(std::span<const Body> bodies, BodyId a, BodyId b, const Vec3& point, const Vec3& direction) {
    Row row{.a = a, .b = b, .linearA = direction, .linearB = -direction};
    if (a != kNoBody) row.angularA = glm::cross(point - bodies[a].pose.position, direction);
    if (b != kNoBody) row.angularB = -glm::cross(point - bodies[b].pose.position, direction);
    return row;
}

Row rowAbout(BodyId a, BodyId b, const Vec3& axis) {
    return {.a = a, .b = b, .angularA = axis, .angularB = -axis};
}

double rowSpeed(const Row& row, std::span<const Body> bodies) {
    const auto part = [&](BodyId id, const Vec3& linear, const Vec3& angular) {
        return id == kNoBody ? 0.0 : glm::dot(linear, bodies[id].velocity) + glm::dot(angular, bodies[id].spin);
    };
    return part(row.a, row.linearA, row.angularA) + part(row.b, row.linearB, row.angularB);
}

}  // namespace berm
