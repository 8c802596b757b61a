#include "render/clods.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace berm::render {
namespace {

constexpr float kReach = 4.2F;  // how far a clod looks for neighbours, in mean radii

Mesh icosahedron() {
    constexpr auto kGolden = std::numbers::phi_v<float>;
    Mesh mesh;
    for (const float a : {-1.0F, 1.0F}) {
        for (const float b : {-kGolden, kGolden}) {
            for (const glm::vec3& corner : {glm::vec3(0, a, b), glm::vec3(a, b, 0), glm::vec3(b, 0, a)}) {
                mesh.add({.position = glm::normalize(corner)});
            }
        }
    }
    // A face is any three corners that are all neighbours, taken in the order that faces out.
    const auto at = [&](std::uint32_t k) { return mesh.vertices[k].position; };
    for (std::uint32_t a = 0; a < 12; ++a) {
        for (std::uint32_t b = a + 1; b < 12; ++b) {
            for (std::uint32_t c = a + 1; c < 12; ++c) {
                const bool near =
                    std::min({glm::dot(at(a), at(b)), glm::dot(at(b), at(c)), glm::dot(at(c), at(a))}) > 0;
                if (near && glm::dot(at(a), glm::cross(at(b), at(c))) > 0.1F) mesh.addTriangle(a, b, c);
            }
        }
    }
    return mesh;
}

void addLump(Mesh& mesh, const Mesh& ball, const glm::vec3& centre, float radius) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vertex& vertex : ball.vertices) {
        mesh.add({vertex.position * radius, vertex.position, {centre, mesh.vertices.size()}});
    }
    for (const std::uint32_t index : ball.indices) mesh.indices.push_back(first + index);
}

// Finds the clods near a point, by hashing cubic cells into buckets (Teschner et al. 2003).
class Neighbourhood {
public:
    Neighbourhood(const std::vector<Clod>& clods, float cell)
        : cell_(cell), first_(2 * clods.size() + 1, kNone), next_(clods.size()), cells_(clods.size()) {
        for (std::size_t k = 0; k < clods.size(); ++k) {
            cells_[k] = cellOf(clods[k].position);
            next_[k] = std::exchange(first_[bucket(cells_[k])], k);
        }
    }

    template <class Visit>
    void around(const glm::vec3& point, const Visit& visit) const {
        const glm::ivec3 middle = cellOf(point);
        for (int n = 0; n < 27; ++n) {
            const glm::ivec3 cell = middle + glm::ivec3(n % 3, n / 3 % 3, n / 9) - 1;
            for (std::size_t k = first_[bucket(cell)]; k != kNone; k = next_[k]) {
                if (cells_[k] == cell) visit(k);
            }
        }
    }

private:
    static constexpr std::size_t kNone = SIZE_MAX;

    glm::ivec3 cellOf(const glm::vec3& point) const { return glm::floor(point / cell_); }
    std::size_t bucket(const glm::uvec3& cell) const {
        return (cell.x * 73856093U ^ cell.y * 19349663U ^ cell.z * 83492791U) %
               static_cast<std::uint32_t>(first_.size());
    }

    float cell_;
    std::vector<std::size_t> first_, next_;
    std::vector<glm::ivec3> cells_;
};

// Gives each clod the direction in which its neighbours thin out. Returns those that are not buried.
std::vector<Clod> outerClods(const std::vector<Clod>& clods) {
    float reach = 0;
    for (const Clod& clod : clods) reach += kReach * clod.radius / static_cast<float>(clods.size());
    if (reach <= 0) return {};
    const Neighbourhood neighbourhood(clods, reach);
    std::vector<Clod> outer;
    for (Clod clod : clods) {
        // With the weight 1 - (r / R)^2, whose integral is 2/5 of the ball's volume, `packing` is the solid fraction.
        float packing = 0;
        neighbourhood.around(clod.position, [&](std::size_t k) {
            const glm::vec3 away = (clod.position - clods[k].position) / reach;
            const float size = clods[k].radius / reach;
            const float share = 2.5F * size * size * size * std::max(0.0F, 1 - glm::dot(away, away));
            packing += share;
            clod.outward += share * away;
        });
        clod.outward *= 12;  // about 1 on the flat face of a dense mass
        const float exposure = glm::length(clod.outward);
        if (packing > 0.52F && exposure < 0.15F) continue;
        clod.outward /= std::max(exposure, 1.0F);
        outer.push_back(clod);
    }
    return outer;
}

}  // namespace

Mesh clodMesh(bool rich) {
    const Mesh ball = icosahedron();
    Mesh mesh;
    addLump(mesh, ball, glm::vec3(0), 1);
    if (!rich) return mesh;
    addLump(mesh, ball, {0.5, 0.5, 0.5}, 0.5F);
    addLump(mesh, ball, {-0.55, -0.55, 0.5}, 0.42F);
    addLump(mesh, ball, {-0.55, 0.55, -0.55}, 0.36F);
    addLump(mesh, ball, {0.6, -0.55, -0.55}, 0.3F);
    return mesh;
}

std::vector<Clod> arrangeClods(const Snapshot& snapshot, const Palette& palette, const Vec3& eye, double rewind) {
    const glm::vec3 origin(snapshot.particleOrigin - eye);
    const auto vector = [](const std::array<float, 3>& v) { return glm::vec3(v[0], v[1], v[2]); };
    std::vector<Clod> clods;
    clods.reserve(snapshot.particles.size());
    for (const ParticleImage& particle : snapshot.particles) {
        clods.push_back(
            {.position = origin + vector(particle.position) - vector(particle.velocity) * static_cast<float>(rewind),
             .radius = particle.radius,
             .seed = static_cast<float>(particle.id % 1000003U),
             .colour = palette.ofKind(particle.kind)});
    }
    clods = outerClods(clods);
    std::sort(clods.begin(), clods.end(), [](const Clod& a, const Clod& b) {
        return glm::dot(a.position, a.position) < glm::dot(b.position, b.position);
    });
    return clods;
}

}  // namespace berm::render
