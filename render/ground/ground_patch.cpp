#include "render/ground/ground_patch.hpp"

#include <algorithm>
#include <cmath>

#include "render/ground/cracks.hpp"
#include "render/ground/crumbs.hpp"
#include "render/plan/textures.hpp"

namespace berm::render {
namespace {

constexpr int kWallSteps = 3;           // a wall is smoothed over this many samples each way
constexpr float kWorkedDepth = 0.004F;  // m: less change than this does not show
constexpr float kBank = 0.95F;          // ground whose normal is less upright than this is drawn as a heap or a cliff
constexpr double kWidestFetch = 32;     // the side of a patch, m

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

struct Sight {
    glm::ivec2 offset;
    float nearness;  // 1 over its distance, 1/m
};

// Eight ways to look, and three distances along each.
using Sightlines = std::array<std::array<Sight, 3>, 8>;

Sightlines sightlines(int steps, float stepLength) {
    constexpr std::array<double, 3> kShares{0.16, 0.45, 1.0};
    Sightlines lines{};
    for (std::size_t way = 0; way < lines.size(); ++way) {
        const double angle = 2 * kPi * (static_cast<double>(way) + 0.5) / lines.size();
        for (std::size_t k = 0; k < kShares.size(); ++k) {
            const glm::vec2 offset =
                glm::round(std::max(1.0, kShares[k] * steps) * Vec2(std::cos(angle), std::sin(angle)));
            lines[way][k] = {offset, 1 / (glm::length(offset) * stepLength)};
        }
    }
    return lines;
}

// The share of the sky that a sample sees, and the share of its surroundings that is worked. Over a horizon at
// elevation e lies cos^2 e of the light that a level surface would get. Only earthworks count, not the site's own
// hills, so that patches of all levels agree.
glm::vec2 surroundings(const Heights& heights, const glm::ivec2& index, const Sightlines& lines) {
    const float rise = heights.at(index).y;
    glm::vec2 sum(0);
    for (const auto& line : lines) {
        float steepest = 0;
        for (const Sight& sight : line) {
            const glm::vec3& there = heights.at(index + sight.offset);
            steepest = std::max(steepest, (there.y - rise) * sight.nearness);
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
                    float lumpiness) {
    const glm::vec3 plain = heights.smooth(point);
    if (plain.y == 0 && plain.z == 0) return plain;
    const glm::vec2 wander = glm::clamp(glm::vec2(groundNoise(world, 0.5, 1), groundNoise(world, 0.5, 2)), -1.0F, 1.0F);
    glm::vec3 rough = heights.smooth(point + wander * std::min(0.35F, 0.035F / stepLength));
    if (rough.z <= 0) return rough;
    const float lumps = 0.06F * groundNoise(world, 0.5, 3) + 0.03F * groundNoise(world, 0.16, 4);
    rough.x += lumps * std::min(1.0F, rough.z / 0.15F) * lumpiness;
    return rough;
}

// Each quad is split along its more level diagonal, so that edges follow the lip of a wall.
void addSurfaceTriangles(Mesh& mesh, std::uint32_t quads) {
    const std::uint32_t side = quads + 1;
    mesh.indices.reserve(mesh.indices.size() + std::size_t{6} * quads * (quads + 4));
    const auto height = [&](std::uint32_t k) { return mesh.vertices[k].position.z; };
    for (std::uint32_t j = 0; j < quads; ++j) {
        for (std::uint32_t i = 0; i < quads; ++i) {
            const std::uint32_t a = j * side + i, b = a + 1, c = b + side, d = a + side;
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

// The rough copy of wide ground may stand above or below the true one by about this, m.
float roughError(const Site& site) {
    return site.wide ? static_cast<float>(site.wide->roughSpacing()) : 0;
}

Mesh flatMesh(float size, float skirt) {
    Mesh mesh;
    for (const float y : {0.0F, size}) {
        for (const float x : {0.0F, size}) mesh.add({.position = {x, y, 0}, .surface = {0, 0, 1, 0}});
    }
    mesh.addQuad(0, 1, 3, 2);
    addSkirt(mesh, 2, skirt);
    return mesh;
}

// The cover of a patch, smoothed as its heights are. Spoil outweighs the bank beside it, so that a heap keeps its own
// colour right to its edge.
class Covers {
public:
    Covers(const GroundImage& ground, const PatchKey& key, const PatchOptions& options)
        : samples_(key.cells() / strideOf(key.level), 2,
                   [&](const glm::ivec2& index) {
                       const glm::ivec2 at = glm::ivec2(key.x, key.y) * key.cells() + index * strideOf(key.level);
                       return options.nearWork ? ground.cover(at.x, at.y) : GroundCover{ground.palette().atDepth(0)};
                   }),
          colours_(key.cells() / strideOf(key.level), 2,
                   [&](const glm::ivec2& index) {
                       const GroundCover& cover = samples_.at(index);
                       if (options.tint != nullptr) return glm::vec4(options.tint(cover.compaction), 1);
                       return glm::vec4(cover.colour, 1) * (cover.loose ? 1 : 0.01F);
                   }),
          states_(key.cells() / strideOf(key.level), 2, [&](const glm::ivec2& index) {
              const GroundCover& cover = samples_.at(index);
              const float lumpiness = cover.loose ? ground.palette().lookLike(cover.colour).lumpiness() : 0;
              return glm::vec3(cover.pressed, cover.damp, lumpiness * (1 - cover.pressed));
          }) {}

    // How pressed, how damp and how lumpy it is.
    glm::vec3 state(const glm::vec2& point) const { return states_.smooth(point); }
    glm::vec3 colour(const glm::vec2& point) const {
        const glm::vec4 weighted = colours_.smooth(point);
        return glm::vec3(weighted) / weighted.w;
    }

private:
    Grid<GroundCover> samples_;
    Grid<glm::vec4> colours_;
    Grid<glm::vec3> states_;
};

// 1 on the top of a mound of the starting ground, which is level but is no part of the yard. 0 on a gentle hill.
float prominence(const GroundImage& ground, const glm::ivec2& at, HeightSource source) {
    constexpr double kReach = 5;  // m
    const int far = std::max(1, static_cast<int>(kReach / ground.site().cell));
    const auto start = [&](int i, int j) { return ground.sample(at.x + i, at.y + j, source).start; };
    const double here = start(0, 0);
    const auto above = [&](int i, int j) { return here - std::max(start(-i, -j), start(i, j)); };
    return static_cast<float>(glm::smoothstep(0.2, 0.8, std::max(above(far, 0), above(0, far))));
}

struct Surface {
    std::vector<Vertex> vertices;
    std::vector<float> nearness;  // the share of each one's surroundings that has been worked
};

Surface surfaceOf(const GroundImage& ground, const PatchKey& key, const Vec3& origin, const PatchOptions& options) {
    const double cell = ground.site().cell, spacing = key.cells() * cell / key.quads;
    const int stride = strideOf(key.level), strides = key.cells() / stride;
    const auto stepLength = static_cast<float>(cell * stride);
    const float stepsPerQuad = static_cast<float>(strides) / static_cast<float>(key.quads);
    const bool nearWork = options.nearWork;
    const HeightSource source = sourceOf(ground.site(), key);

    const Heights raw(strides, nearWork ? marginOf(key.level, cell) : 2, [&](const glm::ivec2& index) {
        const GroundSample at =
            ground.sample(key.x * key.cells() + index.x * stride, key.y * key.cells() + index.y * stride, source);
        return glm::vec3(at.start + at.rise - origin.z, at.rise, at.loose);
    });
    const Heights straight(strides, 2, [&](const glm::ivec2& index) {
        return nearWork ? straightened(raw, index, stepLength) : raw.at(index);
    });
    const Sightlines lines = sightlines(cavitySteps(key.level, cell), stepLength);
    const Grid<glm::vec2> around(strides, 1, [&](const glm::ivec2& index) {
        return nearWork ? surroundings(raw, index, lines) : glm::vec2(1, 0);
    });
    const Covers covers(ground, key, options);
    // One for each vertex, and a margin for the normals.
    const Grid<glm::vec3> states(key.quads, 1, [&](const glm::ivec2& index) {
        return nearWork ? covers.state(glm::vec2(index) * stepsPerQuad) : glm::vec3(0);
    });
    const Heights drawn(key.quads, 1, [&](const glm::ivec2& index) {
        const glm::vec2 point = glm::vec2(index) * stepsPerQuad;
        return roughened(straight, point, Vec2(origin) + Vec2(index) * spacing, stepLength, states.at(index).z);
    });

    constexpr int kMoundStrides = 4;
    const Grid<float> mounds(strides / kMoundStrides, 1, [&](const glm::ivec2& index) {
        if (ground.site().flat() || stepLength > 1) return 0.0F;
        return prominence(ground, glm::ivec2(key.x, key.y) * key.cells() + index * kMoundStrides * stride, source);
    });

    Surface surface;
    surface.vertices.reserve(static_cast<std::size_t>(key.quads + 1) * (key.quads + 5));
    for (int j = 0; j <= key.quads; ++j) {
        for (int i = 0; i <= key.quads; ++i) {
            const glm::vec2 point = glm::vec2(i, j) * stepsPerQuad, near = around.smooth(point);
            const glm::vec3 here = drawn.at({i, j}), state = states.at({i, j});
            const glm::vec3 normal(drawn.at({i - 1, j}).x - drawn.at({i + 1, j}).x,
                                   drawn.at({i, j - 1}).x - drawn.at({i, j + 1}).x, 2 * spacing);
            surface.vertices.push_back(
                {{i * spacing, j * spacing, here.x},
                 glm::normalize(normal),
                 {here.z, -here.y, near.x, state.y},
                 {covers.colour(point), state.x > 0 ? state.x : -0.5F * mounds.linear(point / float{kMoundStrides})}});
            surface.nearness.push_back(near.y);
        }
    }
    return surface;
}

// Halving the spacing moves a smoothed surface by about a quarter of its second difference.
double coarseness(const std::vector<Vertex>& vertices, int quads) {
    const int side = quads + 1;
    const auto bend = [&](int k, int step) {
        return std::abs(vertices[k - step].position.z - 2 * vertices[k].position.z + vertices[k + step].position.z);
    };
    float most = 0;
    for (int j = 0; j <= quads; ++j) {
        for (int i = 1; i < quads; ++i) most = std::max({most, bend(j * side + i, 1), bend(i * side + j, side)});
    }
    return most / 4;
}

}  // namespace

Vertex surfaceAt(const Mesh& mesh, int quads, const glm::vec2& point) {
    const glm::ivec2 quad = glm::clamp(glm::ivec2(point), 0, quads - 1);
    const glm::vec2 t = point - glm::vec2(quad);
    Vertex sum{.normal = glm::vec3(0)};
    for (int k = 0; k < 4; ++k) {
        const Vertex& corner = mesh.vertices[(quad.y + k / 2) * (quads + 1) + quad.x + k % 2];
        const float weight = (k % 2 == 1 ? t.x : 1 - t.x) * (k / 2 == 1 ? t.y : 1 - t.y);
        sum = {sum.position + weight * corner.position, sum.normal + weight * corner.normal,
               sum.surface + weight * corner.surface, sum.cover + weight * corner.cover};
    }
    return sum;
}

HeightSource sourceOf(const Site& site, const PatchKey& key) {
    if (!site.wide || key.level <= 1) return HeightSource::exact;
    const double size = key.cells() * site.cell;
    return size <= kWidestFetch && size / key.quads < site.wide->roughSpacing() ? HeightSource::exact
                                                                                : HeightSource::rough;
}

int patchReach(int level, double cell) {
    return marginOf(level, cell) * strideOf(level);
}

GroundPatch makeGroundPatch(const GroundImage& ground, const PatchKey& key, const PatchOptions& options) {
    const double size = key.cells() * ground.site().cell;
    const double base = ground.sample(key.x * key.cells(), key.y * key.cells(), sourceOf(ground.site(), key)).start;
    GroundPatch patch{.origin = {key.x * size, key.y * size, base},
                      .size = size,
                      .lowest = base,
                      .highest = base,
                      .time = ground.time()};
    Surface surface;
    if (options.nearWork || !ground.site().flat()) surface = surfaceOf(ground, key, patch.origin, options);
    bool shaded = false;
    for (const Vertex& vertex : surface.vertices) {
        patch.lowest = std::min(patch.lowest, base + vertex.position.z);
        patch.highest = std::max(patch.highest, base + vertex.position.z);
        patch.worked = patch.worked || vertex.surface.x + std::abs(vertex.surface.y) > kWorkedDepth ||
                       std::abs(vertex.cover.w) > 0.05F || vertex.normal.z < kBank;
        shaded = shaded || vertex.surface.z < 0.97F;
    }
    Mesh mesh{.vertices = std::move(surface.vertices)};
    const std::size_t bare = mesh.vertices.size();
    if (bare > 0) patch.coarseness = coarseness(mesh.vertices, key.quads);
    if (options.nearWork) addCracks(mesh, ground, key);
    patch.worked = patch.worked || mesh.vertices.size() > bare;
    if (options.nearWork && options.tint == nullptr) {
        addCrumbs(mesh, {key.quads, patch.origin, size, surface.nearness}, ground.palette(), options.rich);
    }
    if (!patch.worked && !shaded && mesh.vertices.size() == bare && patch.highest - patch.lowest < 1e-3) {
        patch.mesh = std::make_shared<const Mesh>(
            flatMesh(static_cast<float>(size), static_cast<float>(size) / 16 + roughError(ground.site())));
        return patch;
    }
    addSurfaceTriangles(mesh, key.quads);
    addSkirt(mesh, key.quads + 1,
             static_cast<float>(patch.highest - patch.lowest + 2 * size / key.quads) + roughError(ground.site()));
    patch.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return patch;
}

}  // namespace berm::render
