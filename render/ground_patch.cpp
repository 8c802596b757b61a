#include "render/ground_patch.hpp"

#include <algorithm>
#include <cmath>

#include "render/textures.hpp"

namespace berm::render {
namespace {

constexpr int kSide = kPatchQuads + 1;  // vertices
constexpr int kWallSteps = 3;           // a wall is smoothed over this many samples each way
constexpr float kWorkedDepth = 0.004F;  // m: less change than this does not show

int strideOf(int level) {
    return 1 << std::max(level - 1, 0);
}

int cavitySteps(int level, double cell) {
    return std::clamp(static_cast<int>(kCavityReach / (cell * strideOf(level))), 1, 16);
}

// In strides: enough for the cavity's shading, and for the smoothing of walls.
int marginOf(int level, double cell) {
    return std::max(cavitySteps(level, cell), kWallSteps) + 3;
}

// The samples that a patch reads, as (height above the patch's origin, rise, loose depth). Its own coordinates count
// strides from the patch's corner.
class Window {
public:
    Window(const GroundImage& ground, const PatchKey& key, double base, int margin)
        : margin_(margin), side_(key.cells() / strideOf(key.level) + 1 + 2 * margin) {
        const int stride = strideOf(key.level);
        samples_.reserve(static_cast<std::size_t>(side_) * side_);
        for (int j = -margin; j < side_ - margin; ++j) {
            for (int i = -margin; i < side_ - margin; ++i) {
                const GroundSample at =
                    ground.sample(key.x * key.cells() + i * stride, key.y * key.cells() + j * stride);
                samples_.emplace_back(at.start + at.rise - base, at.rise, at.loose);
            }
        }
    }

    // A quadratic B-spline, which never overshoots.
    glm::vec3 smooth(const glm::vec2& point) const {
        const glm::vec2 nearest = glm::floor(point + 0.5F), t = point - nearest;
        const std::array<glm::vec2, 3> weights{0.5F * (0.5F - t) * (0.5F - t), 0.75F - t * t,
                                               0.5F * (0.5F + t) * (0.5F + t)};
        glm::vec3 sum(0);
        for (int j = 0; j < 3; ++j) {
            for (int i = 0; i < 3; ++i)
                sum += weights[i].x * weights[j].y * at(glm::ivec2(nearest) + glm::ivec2(i - 1, j - 1));
        }
        return sum;
    }

    glm::vec3 linear(const glm::vec2& point) const {
        const glm::ivec2 corner(glm::floor(point));
        const glm::vec2 t = point - glm::vec2(corner);
        return glm::mix(glm::mix(at(corner), at(corner + glm::ivec2(1, 0)), t.x),
                        glm::mix(at(corner + glm::ivec2(0, 1)), at(corner + 1), t.x), t.y);
    }

private:
    const glm::vec3& at(const glm::ivec2& index) const {
        return samples_[static_cast<std::size_t>(index.y + margin_) * side_ + index.x + margin_];
    }

    int margin_, side_;
    std::vector<glm::vec3> samples_;
};

float workedness(const glm::vec3& sample) {
    return std::min(1.0F, (std::abs(sample.y) + sample.z) / 0.05F);
}

// The share of the sky that a point sees, and the share of its surroundings that is worked. Over a horizon at
// elevation e lies cos^2 e of the light that a level surface would get. Only earthworks count, not the site's own
// hills, so that patches of all levels agree.
glm::vec2 surroundings(const Window& window, const glm::vec2& point, float rise, int steps, float stepLength) {
    constexpr float kA = 0.924F, kB = 0.383F;
    constexpr std::array<glm::vec2, 8> kDirections{
        {{kA, kB}, {kB, kA}, {-kB, kA}, {-kA, kB}, {-kA, -kB}, {-kB, -kA}, {kB, -kA}, {kA, -kB}}};
    constexpr std::array<float, 3> kShares{0.16F, 0.45F, 1.0F};
    glm::vec2 sum(0);
    for (const glm::vec2& direction : kDirections) {
        float steepest = 0;
        for (const float share : kShares) {
            const float distance = share * static_cast<float>(steps);
            const glm::vec3 there = window.linear(point + distance * direction);
            steepest = std::max(steepest, (there.y - rise) / (distance * stepLength));
            sum.y += workedness(there) / kShares.size();
        }
        sum.x += 1 / (1 + steepest * steepest);
    }
    return sum / static_cast<float>(kDirections.size());
}

// A dug wall that crosses the grid aslant is a staircase in plan, and would be drawn fluted. Averaging along the wall,
// and not across it, takes out the steps and leaves it as steep as it was.
glm::vec3 straightened(const Window& window, const glm::vec2& point, float stepLength) {
    constexpr std::array<glm::vec2, 6> kSpokes{
        {{2.5, 0}, {1.25, 2.17}, {-1.25, 2.17}, {1.3, 0.75}, {0, 1.5}, {-1.3, 0.75}}};
    glm::vec2 uphill(0);
    float weight = 0;
    for (const glm::vec2& spoke : kSpokes) {
        uphill += spoke * (window.linear(point + spoke).y - window.linear(point - spoke).y);
        weight += glm::dot(spoke, spoke);
    }
    const float wall = glm::smoothstep(0.6F, 1.0F, glm::length(uphill) / (weight * stepLength));
    const glm::vec3 here = window.smooth(point);
    if (wall == 0) return here;
    const glm::vec2 along = glm::normalize(glm::vec2(-uphill.y, uphill.x));
    glm::vec3 sum = here;
    for (int k = 1; k <= kWallSteps; ++k) {
        const glm::vec2 offset = static_cast<float>(k) * along;
        sum += window.smooth(point + offset) + window.smooth(point - offset);
    }
    const glm::vec3 change = wall * (sum / (2.0F * kWallSteps + 1) - here);
    return here + glm::vec3(change.y, change.y, change.z);
}

// The smoothed ground, with the unevenness that the samples are too coarse to hold: lumps in loose soil, and walls
// that wander by a fraction of a cell.
glm::vec3 roughened(const Window& window, const glm::vec2& point, const Vec2& world, float stepLength) {
    const glm::vec2 wander(groundNoise(world, 0.5, 1), groundNoise(world, 0.5, 2));
    glm::vec3 rough = straightened(window, point + wander * std::min(0.3F, 0.03F / stepLength), stepLength);
    if (rough.z <= 0) return rough;
    const float lumps = 0.06F * groundNoise(world, 0.5, 3) + 0.03F * groundNoise(world, 0.16, 4);
    rough.x += lumps * std::min(1.0F, rough.z / 0.15F);
    return rough;
}

// Each quad is split along its more level diagonal, so that edges follow the lip of a wall.
void addSurfaceTriangles(Mesh& mesh) {
    const auto height = [&](std::uint32_t k) { return mesh.vertices[k].position.z; };
    for (std::uint32_t j = 0; j < kPatchQuads; ++j) {
        for (std::uint32_t i = 0; i < kPatchQuads; ++i) {
            const std::uint32_t a = j * kSide + i, b = a + 1, c = b + kSide, d = a + kSide;
            if (std::abs(height(a) - height(c)) <= std::abs(height(b) - height(d))) {
                mesh.addQuad(a, b, c, d);
            } else {
                mesh.addQuad(b, c, d, a);
            }
        }
    }
}

// The mesh so far is a square of vertices, `side` along each edge.
void addSkirt(Mesh& mesh, int side, float depth) {
    const auto lowered = [&](int k) {
        Vertex vertex = mesh.vertices[k];
        vertex.position.z -= depth;
        return mesh.add(vertex);
    };
    int top = 0;
    std::uint32_t bottom = lowered(top);
    for (const int step : {1, side, -1, -side}) {
        for (int k = 1; k < side; ++k, top += step) {
            const std::uint32_t nextBottom = lowered(top + step);
            mesh.addQuad(top, bottom, nextBottom, top + step);
            bottom = nextBottom;
        }
    }
}

Mesh flatMesh(float size) {
    Mesh mesh;
    for (const float y : {0.0F, size}) {
        for (const float x : {0.0F, size}) mesh.add({.position = {x, y, 0}, .surface = {0, 0, 1, 0}});
    }
    mesh.addQuad(0, 1, 3, 2);
    addSkirt(mesh, 2, size / kPatchQuads);
    return mesh;
}

std::vector<Vertex> surfaceVertices(const GroundImage& ground, const PatchKey& key, const Vec3& origin, bool nearWork) {
    const double cell = ground.site().cell, spacing = key.cells() * cell / kPatchQuads;
    const auto stepLength = static_cast<float>(cell * strideOf(key.level));
    const float stepsPerQuad = key.level == 0 ? 0.5F : 1.0F;
    const int steps = cavitySteps(key.level, cell);
    const Window window(ground, key, origin.z, nearWork ? marginOf(key.level, cell) : 2);

    // One more all round than the mesh has, for the normals.
    std::array<std::array<glm::vec3, kSide + 2>, kSide + 2> grid{};
    for (int j = -1; j <= kSide; ++j) {
        for (int i = -1; i <= kSide; ++i) {
            const glm::vec2 point = glm::vec2(i, j) * stepsPerQuad;
            grid[j + 1][i + 1] = nearWork ? roughened(window, point, Vec2(origin) + Vec2(i, j) * spacing, stepLength)
                                          : window.smooth(point);
        }
    }
    std::vector<Vertex> vertices;
    for (int j = 0; j < kSide; ++j) {
        for (int i = 0; i < kSide; ++i) {
            const glm::vec3 here = grid[j + 1][i + 1];
            const glm::vec3 normal(grid[j + 1][i].x - grid[j + 1][i + 2].x, grid[j][i + 1].x - grid[j + 2][i + 1].x,
                                   2 * spacing);
            const glm::vec2 around =
                nearWork ? surroundings(window, glm::vec2(i, j) * stepsPerQuad, here.y, steps, stepLength)
                         : glm::vec2(1, 0);
            vertices.push_back({{i * spacing, j * spacing, here.x}, glm::normalize(normal), {here.z, -here.y, around}});
        }
    }
    return vertices;
}

// The surface at a point of a patch, given in quads from its corner.
Vertex surfaceAt(const Mesh& mesh, const glm::vec2& point) {
    const glm::ivec2 quad = glm::clamp(glm::ivec2(point), 0, kPatchQuads - 1);
    const glm::vec2 t = point - glm::vec2(quad);
    Vertex sum{.normal = glm::vec3(0)};
    for (int k = 0; k < 4; ++k) {
        const Vertex& corner = mesh.vertices[(quad.y + k / 2) * kSide + quad.x + k % 2];
        const float weight = (k % 2 == 1 ? t.x : 1 - t.x) * (k / 2 == 1 ? t.y : 1 - t.y);
        sum = {sum.position + weight * corner.position, sum.normal + weight * corner.normal,
               sum.surface + weight * corner.surface};
    }
    return sum;
}

// Thick on loose soil, and thinning out round the work. They are placed by the site's coordinates, so that they stay
// put when a patch is remade or gives way to one of another level.
std::vector<Clod> scatterCrumbs(const Mesh& mesh, const Vec3& origin, double size) {
    constexpr double kPitch = 0.1;      // m: there is at most one to a square of this side
    constexpr double kWidestPatch = 7;  // m: on a wider one they would be too small to see
    if (size > kWidestPatch) return {};
    const glm::ivec2 low(glm::floor(Vec2(origin) / kPitch)), high(glm::floor((Vec2(origin) + size) / kPitch));
    std::vector<Clod> crumbs;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            Dice dice(static_cast<std::uint32_t>(x) * 73856093U ^ static_cast<std::uint32_t>(y) * 19349663U);
            const Vec2 at = (Vec2(x, y) + Vec2{dice(), dice()}) * kPitch - Vec2(origin);
            if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) >= size) continue;
            const Vertex ground = surfaceAt(mesh, at * (kPatchQuads / size));
            const float loose = std::min(1.0F, ground.surface.x / 0.08F), near = ground.surface.w;
            if (ground.normal.z < 0.62F || dice() >= 0.55F * loose + std::min(0.2F, 0.7F * near)) continue;
            const float radius = 0.012F + (0.022F + 0.03F * loose) * std::pow(dice(), 3.0F);
            crumbs.push_back(
                {ground.position + 0.3F * radius * ground.normal, radius, ground.normal, std::floor(dice(0, 1e6))});
        }
    }
    return crumbs;
}

}  // namespace

int patchReach(int level, double cell) {
    return marginOf(level, cell) * strideOf(level);
}

GroundPatch makeGroundPatch(const GroundImage& ground, const PatchKey& key, bool nearWork) {
    const double size = key.cells() * ground.site().cell;
    const double base = ground.sample(key.x * key.cells(), key.y * key.cells()).start;
    GroundPatch patch{.origin = {key.x * size, key.y * size, base}, .lowest = base, .highest = base};
    patch.flat = ground.site().heights.empty() && !nearWork;
    if (patch.flat) {
        patch.mesh = std::make_shared<const Mesh>(flatMesh(static_cast<float>(size)));
        return patch;
    }
    Mesh mesh{.vertices = surfaceVertices(ground, key, patch.origin, nearWork)};
    for (const Vertex& vertex : mesh.vertices) {
        patch.lowest = std::min(patch.lowest, base + vertex.position.z);
        patch.highest = std::max(patch.highest, base + vertex.position.z);
        patch.worked = patch.worked || vertex.surface.x + std::abs(vertex.surface.y) > kWorkedDepth;
    }
    if (nearWork) patch.crumbs = std::make_shared<const std::vector<Clod>>(scatterCrumbs(mesh, patch.origin, size));
    addSurfaceTriangles(mesh);
    addSkirt(mesh, kSide, static_cast<float>(patch.highest - patch.lowest + size / 8));
    patch.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return patch;
}

}  // namespace berm::render
