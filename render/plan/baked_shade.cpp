#include "render/plan/baked_shade.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace berm::render {
namespace {

constexpr int kCells = 72;              // along the mesh's longest side
constexpr int kReach = 7;               // of a ray, in cells
constexpr int kMargin = kReach + 4;     // of empty cells, so that no ray leaves the grid
constexpr float kUneven = 0.13F;        // the error in the shade at which an edge is split
constexpr float kSmallestCell = 0.01F;  // m

// The cells that the mesh's surface passes through.
class Voxels {
public:
    explicit Voxels(const Mesh& mesh) {
        glm::vec3 low = mesh.vertices[0].position, high = low;
        for (const Vertex& vertex : mesh.vertices) {
            low = glm::min(low, vertex.position);
            high = glm::max(high, vertex.position);
        }
        const glm::vec3 size = high - low;
        cell_ = std::max(std::max({size.x, size.y, size.z}) / kCells, kSmallestCell);
        corner_ = low - kMargin * cell_;
        const glm::ivec3 count = glm::ivec3(size / cell_) + 2 * kMargin + 1;
        row_ = count.x;
        layer_ = count.x * count.y;
        filled_.resize(static_cast<std::size_t>(layer_) * count.z);
        for (std::size_t k = 0; k + 2 < mesh.indices.size(); k += 3) {
            const auto at = [&](std::size_t n) { return mesh.vertices[mesh.indices[k + n]].position; };
            fill(at(0), at(1), at(2));
        }
        for (int k = 0; k < 27; ++k) {
            const glm::ivec3 step(k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1);
            if (k != 13) rays_.push_back({glm::normalize(glm::vec3(step)), step.x + row_ * step.y + layer_ * step.z});
        }
    }

    // By rays toward the neighbouring cells, each weighted by its cosine. A near hit counts for more than a far one.
    float shade(const Vertex& vertex) const {
        const glm::vec3& normal = vertex.normal;
        const std::uint8_t* start = filled_.data() + index(vertex.position + cell_ * normal);
        float hidden = 0, whole = 1e-6F;
        for (const Ray& ray : rays_) {
            const float weight = ray.way.x * normal.x + ray.way.y * normal.y + ray.way.z * normal.z;
            if (weight < 0.5F) continue;
            int step = 1;
            while (step <= kReach && start[step * ray.stride] == 0) ++step;
            if (step <= kReach) hidden += weight * (1 - 0.08F * static_cast<float>(step));
            whole += weight;
        }
        return hidden / whole;
    }

private:
    struct Ray {
        glm::vec3 way;
        int stride;
    };

    int index(const glm::vec3& point) const {
        const auto along = [&](float from, float to) { return static_cast<int>((to - from) / cell_); };
        return along(corner_.x, point.x) + row_ * along(corner_.y, point.y) + layer_ * along(corner_.z, point.z);
    }

    // In rows that are parallel to its shortest side.
    void fill(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
        if (glm::distance(a, b) < glm::distance(b, c)) std::swap(a, c);
        if (glm::distance(a, c) < glm::distance(b, c)) std::swap(a, b);
        const auto stepsOver = [&](float length) { return static_cast<int>(1.4F * length / cell_) + 1; };
        const int rows = stepsOver(std::max(glm::distance(a, b), glm::distance(a, c)));
        const float base = glm::distance(b, c);
        for (int row = 0; row <= rows; ++row) {
            const float share = static_cast<float>(row) / rows;
            const int steps = stepsOver(base * share);
            const glm::vec3 from = a + (b - a) * share, step = (c - b) * (share / steps);
            for (int k = 0; k <= steps; ++k) filled_[index(from + step * static_cast<float>(k))] = 1;
        }
    }

    glm::vec3 corner_{0};
    float cell_ = 0;
    int row_ = 0, layer_ = 0;
    std::vector<std::uint8_t> filled_;
    std::vector<Ray> rays_;
};

// An edge is split or not whichever triangle asks, so neighbours stay joined.
class Splitter {
public:
    Splitter(Mesh& mesh, const Voxels& voxels, float finest) : mesh_(mesh), voxels_(voxels), finest_(finest) {}

    void add(std::array<std::uint32_t, 3> corners, int depth = 0) {
        int longest = -1;
        float most = finest_;
        for (int k = 0; k < 3 && depth < kDeepest; ++k) {
            const std::uint32_t a = corners[k], b = corners[(k + 1) % 3];
            const float length = glm::distance(mesh_.vertices[a].position, mesh_.vertices[b].position);
            if (length <= most || middle(a, b) == kNone) continue;
            longest = k;
            most = length;
        }
        if (longest < 0) return mesh_.addTriangle(corners[0], corners[1], corners[2]);
        std::rotate(corners.begin(), corners.begin() + longest, corners.end());
        const std::uint32_t half = middle(corners[0], corners[1]);
        add({corners[0], half, corners[2]}, depth + 1);
        add({half, corners[1], corners[2]}, depth + 1);
    }

private:
    static constexpr std::uint32_t kNone = ~0U;
    static constexpr int kDeepest = 8;

    std::uint32_t middle(std::uint32_t a, std::uint32_t b) {
        const auto [entry, isNew] = middles_.try_emplace(std::uint64_t{std::min(a, b)} << 32U | std::max(a, b), kNone);
        if (!isNew) return entry->second;
        const Vertex &from = mesh_.vertices[a], &to = mesh_.vertices[b];
        Vertex half{(from.position + to.position) / 2.0F, (from.normal + to.normal) / 2.0F, from.surface,
                    (from.cover + to.cover) / 2.0F};
        const float even = std::exchange(half.cover.x, voxels_.shade(half));
        if (std::abs(half.cover.x - even) > kUneven) entry->second = mesh_.add(half);
        return entry->second;
    }

    Mesh& mesh_;
    const Voxels& voxels_;
    float finest_;
    std::unordered_map<std::uint64_t, std::uint32_t> middles_;
};

}  // namespace

void bakeShade(Mesh& mesh, float finest) {
    if (mesh.indices.empty()) return;
    const Voxels voxels(mesh);
    for (Vertex& vertex : mesh.vertices) vertex.cover.x = voxels.shade(vertex);
    const std::vector<std::uint32_t> whole = std::exchange(mesh.indices, {});
    Splitter splitter(mesh, voxels, finest);
    for (std::size_t k = 0; k + 2 < whole.size(); k += 3) splitter.add({whole[k], whole[k + 1], whole[k + 2]});
}

}  // namespace berm::render
