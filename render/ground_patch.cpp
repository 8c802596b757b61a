#include "render/ground_patch.hpp"

#include <algorithm>
#include <cmath>

#include "render/cracks.hpp"
#include "render/crumbs.hpp"
#include "render/textures.hpp"

namespace berm::render {
namespace {

constexpr int kSide = kPatchQuads + 1;  // vertices
constexpr int kWallSteps = 3;           // a wall is smoothed over this many samples each way
constexpr float kWorkedDepth = 0.004F;  // m: less change than this does not show
constexpr float kCliff = 0.7F;          // ground whose normal is less upright than this is bare

int strideOf(int level) {
    return 1 << std::max(level - 1, 0);
}

int cavitySteps(int level, double cell) {
    return std::clamp(static_cast<int>(kCavityReach / (cell * strideOf(level))), 1, 16);
}

// In strides: enough for the cavity's shading, and for the smoothing of walls.
int marginOf(int level, double cell) {
    return std::max(cavitySteps(level, cell) + 1, kWallSteps + 3);
}

// A value at each sample that a patch reads. Its coordinates count strides from the patch's corner.
template <class Value>
class Grid {
public:
    template <class Fill>
    Grid(int strides, int margin, const Fill& fill) : margin_(margin), side_(strides + 1 + 2 * margin) {
        values_.reserve(static_cast<std::size_t>(side_) * side_);
        for (int j = -margin; j <= strides + margin; ++j) {
            for (int i = -margin; i <= strides + margin; ++i) values_.push_back(fill(glm::ivec2(i, j)));
        }
    }

    const Value& at(const glm::ivec2& index) const {
        return values_[static_cast<std::size_t>(index.y + margin_) * side_ + index.x + margin_];
    }

    Value linear(const glm::vec2& point) const {
        const glm::ivec2 corner = below(point);
        const glm::vec2 t = point - glm::vec2(corner);
        return glm::mix(glm::mix(at(corner), at(corner + glm::ivec2(1, 0)), t.x),
                        glm::mix(at(corner + glm::ivec2(0, 1)), at(corner + 1), t.x), t.y);
    }

    // A quadratic B-spline, which never overshoots.
    Value smooth(const glm::vec2& point) const {
        const glm::ivec2 nearest = below(point + 0.5F);
        const glm::vec2 t = point - glm::vec2(nearest);
        const std::array<glm::vec2, 3> weights{0.5F * (0.5F - t) * (0.5F - t), 0.75F - t * t,
                                               0.5F * (0.5F + t) * (0.5F + t)};
        Value sum(0);
        for (int j = 0; j < 3; ++j) {
            for (int i = 0; i < 3; ++i) sum += weights[i].x * weights[j].y * at(nearest + glm::ivec2(i - 1, j - 1));
        }
        return sum;
    }

private:
    // A floor, by truncating what is made positive: far quicker where there is no rounding instruction.
    glm::ivec2 below(const glm::vec2& point) const { return glm::ivec2(point + static_cast<float>(margin_)) - margin_; }

    int margin_, side_;
    std::vector<Value> values_;
};

// Each sample is: height above the patch's origin, rise, and loose depth.
using Heights = Grid<glm::vec3>;

// Eight ways to look, and three distances along each.
using Sightlines = std::array<std::array<glm::ivec2, 3>, 8>;

Sightlines sightlines(int steps) {
    constexpr std::array<double, 3> kShares{0.16, 0.45, 1.0};
    Sightlines lines{};
    for (std::size_t way = 0; way < lines.size(); ++way) {
        const double angle = 2 * kPi * (static_cast<double>(way) + 0.5) / lines.size();
        for (std::size_t k = 0; k < kShares.size(); ++k) {
            lines[way][k] = glm::round(std::max(1.0, kShares[k] * steps) * Vec2(std::cos(angle), std::sin(angle)));
        }
    }
    return lines;
}

// The share of the sky that a sample sees, and the share of its surroundings that is worked. Over a horizon at
// elevation e lies cos^2 e of the light that a level surface would get. Only earthworks count, not the site's own
// hills, so that patches of all levels agree.
glm::vec2 surroundings(const Heights& heights, const glm::ivec2& index, const Sightlines& lines, float stepLength) {
    const float rise = heights.at(index).y;
    glm::vec2 sum(0);
    for (const auto& line : lines) {
        float steepest = 0;
        for (const glm::ivec2& offset : line) {
            const glm::vec3& there = heights.at(index + offset);
            if (there.y > rise)
                steepest = std::max(steepest, (there.y - rise) / (glm::length(glm::vec2(offset)) * stepLength));
            sum.y += std::min(1.0F, 20 * (std::abs(there.y) + there.z));  // 5 cm of change counts in full
        }
        sum.x += 1 / (1 + steepest * steepest);
    }
    return sum / glm::vec2(lines.size(), lines.size() * lines[0].size());
}

// A dug wall that crosses the grid aslant is a staircase in plan, and would be drawn fluted. Averaging along the wall,
// and not across it, takes out the steps and leaves it as steep as it was.
glm::vec3 straightened(const Heights& heights, const glm::ivec2& index, float stepLength) {
    constexpr std::array<glm::ivec2, 8> kSpokes{{{1, 0}, {0, 1}, {2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {3, 0}, {0, 3}}};
    glm::vec2 uphill(0);  // the least-squares slope of the rise, once divided by `weight`
    float weight = 0;
    for (const glm::ivec2& spoke : kSpokes) {
        uphill += glm::vec2(spoke) * (heights.at(index + spoke).y - heights.at(index - spoke).y);
        weight += stepLength * static_cast<float>(spoke.x * spoke.x + spoke.y * spoke.y);
    }
    const float wall = glm::smoothstep(0.6F, 1.0F, glm::length(uphill) / weight);
    const glm::vec3 here = heights.at(index);
    if (wall == 0) return here;
    const glm::vec2 along = glm::normalize(glm::vec2(-uphill.y, uphill.x));
    glm::vec3 sum(0);
    for (int k = -kWallSteps; k <= kWallSteps; ++k)
        sum += heights.linear(glm::vec2(index) + static_cast<float>(k) * along);
    const glm::vec3 change = wall * (sum / (2.0F * kWallSteps + 1) - here);
    return here + glm::vec3(change.y, change.y, change.z);
}

// The smoothed ground, with the unevenness that the samples are too coarse to hold: lumps in loose soil, and walls
// that wander by a fraction of a cell.
glm::vec3 roughened(const Heights& heights, const glm::vec2& point, const Vec2& world, float stepLength,
                    float pressed) {
    const glm::vec3 plain = heights.smooth(point);
    if (plain.y == 0 && plain.z == 0) return plain;
    const glm::vec2 wander = glm::clamp(glm::vec2(groundNoise(world, 0.5, 1), groundNoise(world, 0.5, 2)), -1.0F, 1.0F);
    glm::vec3 rough = heights.smooth(point + wander * std::min(0.35F, 0.035F / stepLength));
    if (rough.z <= 0) return rough;
    const float lumps = 0.06F * groundNoise(world, 0.5, 3) + 0.03F * groundNoise(world, 0.16, 4);
    rough.x += lumps * std::min(1.0F, rough.z / 0.15F) * (1 - pressed);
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

// The cover of a patch, smoothed as its heights are. Spoil outweighs the bank beside it, so that a heap keeps its own
// colour right to its edge.
class Covers {
public:
    Covers(const GroundImage& ground, const PatchKey& key, bool nearWork)
        : samples_(key.cells() / strideOf(key.level), 2,
                   [&](const glm::ivec2& index) {
                       const glm::ivec2 at = glm::ivec2(key.x, key.y) * key.cells() + index * strideOf(key.level);
                       return nearWork ? ground.cover(at.x, at.y) : GroundCover{ground.palette().atDepth(0)};
                   }),
          colours_(key.cells() / strideOf(key.level), 2,
                   [&](const glm::ivec2& index) {
                       return glm::vec4(samples_.at(index).colour, 1) * (samples_.at(index).loose ? 1 : 0.01F);
                   }),
          pressed_(key.cells() / strideOf(key.level), 2,
                   [&](const glm::ivec2& index) { return samples_.at(index).pressed; }) {}

    float pressed(const glm::vec2& point) const { return pressed_.smooth(point); }
    glm::vec4 at(const glm::vec2& point) const {
        const glm::vec4 weighted = colours_.smooth(point);
        return {glm::vec3(weighted) / weighted.w, pressed(point)};
    }

private:
    Grid<GroundCover> samples_;
    Grid<glm::vec4> colours_;
    Grid<float> pressed_;
};

std::vector<Vertex> surfaceVertices(const GroundImage& ground, const PatchKey& key, const Vec3& origin, bool nearWork) {
    const double cell = ground.site().cell, spacing = key.cells() * cell / kPatchQuads;
    const int stride = strideOf(key.level), strides = key.cells() / stride;
    const auto stepLength = static_cast<float>(cell * stride);
    const float stepsPerQuad = static_cast<float>(strides) / kPatchQuads;

    const Heights raw(strides, nearWork ? marginOf(key.level, cell) : 2, [&](const glm::ivec2& index) {
        const GroundSample at =
            ground.sample(key.x * key.cells() + index.x * stride, key.y * key.cells() + index.y * stride);
        return glm::vec3(at.start + at.rise - origin.z, at.rise, at.loose);
    });
    const Heights straight(strides, 2, [&](const glm::ivec2& index) {
        return nearWork ? straightened(raw, index, stepLength) : raw.at(index);
    });
    const Sightlines lines = sightlines(cavitySteps(key.level, cell));
    const Grid<glm::vec2> around(strides, 1, [&](const glm::ivec2& index) {
        return nearWork ? surroundings(raw, index, lines, stepLength) : glm::vec2(1, 0);
    });
    const Covers covers(ground, key, nearWork);
    // One for each vertex, and a margin for the normals.
    const Heights drawn(kPatchQuads, 1, [&](const glm::ivec2& index) {
        const glm::vec2 point = glm::vec2(index) * stepsPerQuad;
        return roughened(straight, point, Vec2(origin) + Vec2(index) * spacing, stepLength, covers.pressed(point));
    });

    std::vector<Vertex> vertices;
    vertices.reserve(kSide * kSide + 4 * kSide);
    for (int j = 0; j < kSide; ++j) {
        for (int i = 0; i < kSide; ++i) {
            const glm::vec3 here = drawn.at({i, j});
            const glm::vec3 normal(drawn.at({i - 1, j}).x - drawn.at({i + 1, j}).x,
                                   drawn.at({i, j - 1}).x - drawn.at({i, j + 1}).x, 2 * spacing);
            vertices.push_back({{i * spacing, j * spacing, here.x},
                                glm::normalize(normal),
                                {here.z, -here.y, around.smooth(glm::vec2(i, j) * stepsPerQuad)},
                                covers.at(glm::vec2(i, j) * stepsPerQuad)});
        }
    }
    return vertices;
}

}  // namespace

Vertex surfaceAt(const Mesh& mesh, const glm::vec2& point) {
    const glm::ivec2 quad = glm::clamp(glm::ivec2(point), 0, kPatchQuads - 1);
    const glm::vec2 t = point - glm::vec2(quad);
    Vertex sum{.normal = glm::vec3(0)};
    for (int k = 0; k < 4; ++k) {
        const Vertex& corner = mesh.vertices[(quad.y + k / 2) * (kPatchQuads + 1) + quad.x + k % 2];
        const float weight = (k % 2 == 1 ? t.x : 1 - t.x) * (k / 2 == 1 ? t.y : 1 - t.y);
        sum = {sum.position + weight * corner.position, sum.normal + weight * corner.normal,
               sum.surface + weight * corner.surface, sum.cover + weight * corner.cover};
    }
    return sum;
}

int patchReach(int level, double cell) {
    return marginOf(level, cell) * strideOf(level);
}

GroundPatch makeGroundPatch(const GroundImage& ground, const PatchKey& key, bool nearWork) {
    const double size = key.cells() * ground.site().cell;
    const double base = ground.sample(key.x * key.cells(), key.y * key.cells()).start;
    GroundPatch patch{.origin = {key.x * size, key.y * size, base}, .lowest = base, .highest = base};
    if (ground.site().heights.empty() && !nearWork) {
        patch.mesh = std::make_shared<const Mesh>(flatMesh(static_cast<float>(size)));
        return patch;
    }
    Mesh mesh{.vertices = surfaceVertices(ground, key, patch.origin, nearWork)};
    for (const Vertex& vertex : mesh.vertices) {
        patch.lowest = std::min(patch.lowest, base + vertex.position.z);
        patch.highest = std::max(patch.highest, base + vertex.position.z);
        patch.worked = patch.worked || vertex.surface.x + std::abs(vertex.surface.y) > kWorkedDepth ||
                       vertex.cover.w > 0.05F || vertex.normal.z < kCliff;
    }
    if (nearWork) patch.crumbs = std::make_shared<const std::vector<Clod>>(scatterCrumbs(mesh, patch.origin, size));
    addSurfaceTriangles(mesh);
    addSkirt(mesh, kSide, static_cast<float>(patch.highest - patch.lowest + size / 8));
    const std::size_t uncracked = mesh.vertices.size();
    if (nearWork) addCracks(mesh, ground, key);
    patch.worked = patch.worked || mesh.vertices.size() > uncracked;
    patch.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return patch;
}

}  // namespace berm::render
