#include "render/plan/rough_mesh.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace berm::render {

Mesh roughened(const Mesh& mesh, float cell) {
    if (mesh.indices.empty()) return {};
    const float* positions = &mesh.vertices[0].position.x;
    const float share = cell / meshopt_simplifyScale(positions, mesh.vertices.size(), sizeof(Vertex));
    std::vector<std::uint32_t> kept(mesh.indices.size());
    kept.resize(meshopt_simplifySloppy(kept.data(), mesh.indices.data(), mesh.indices.size(), positions,
                                       mesh.vertices.size(), sizeof(Vertex), 0, std::min(share, 0.25F), nullptr));
    Mesh rough;
    for (std::size_t k = 0; k < kept.size(); k += 3) {
        std::array corners{mesh.vertices[kept[k]], mesh.vertices[kept[k + 1]], mesh.vertices[kept[k + 2]]};
        const glm::vec3 normal =
            glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
        if (glm::length(normal) < 1e-9F) continue;

        // A corner may have come from a neighbouring piece of another colour, so the majority decides.
        const glm::vec4 surface = corners[corners[1].surface == corners[2].surface ? 1 : 0].surface;
        const float shade = std::min({corners[0].cover.x, corners[1].cover.x, corners[2].cover.x});
        for (const Vertex& corner : corners) {
            rough.indices.push_back(rough.add({corner.position, glm::normalize(normal), surface, {shade, 0, 0, 0}}));
        }
    }
    return rough;
}

}  // namespace berm::render
