#include "physics/world/grain_surface.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <stdexcept>

#include "physics/terrain/surface.hpp"
#include "physics/world/grain_plan.hpp"

namespace berm {
namespace {

constexpr double kRestingSpeed = 0.3;  // as the real-time model has it, m/s
constexpr double kLeastChange = 0.01;  // diameters
constexpr int kHeadroom = 6;           // levels above the highest point so far
constexpr int kFootroom = 2;           // and below the lowest
constexpr double kSkin = 0.17;         // that grains leave empty beside a wall, in diameters; see pack()
constexpr float kHalf = 0.5F;

// The share of a whole node's room that the grains have at one near the rim.
double roomAt(int node, int nodes, double skin) {
    const auto lost = [&](int fromRim) {
        return fromRim == 0 ? 1 - square(1 - skin) / 2 : fromRim == 1 ? square(skin) / 2 : 0;
    };
    return 1 - lost(node) - lost(nodes - 1 - node);
}

}  // namespace

GrainSurface::GrainSurface(const Model& model)
    : diameter_(model.grains->diameter),
      skin_(model.grains->continuum ? 0 : kSkin * diameter_),
      rock_(model.site->rock),
      cell_(model.site->cell),
      extent_(model.site->extent()),
      lattice_(model.site, diameter_),
      tiles_((glm::ivec2(model.site->columns, model.site->rows) + kTileSize - 1) / kTileSize),
      editions_(static_cast<std::size_t>(tiles_.x) * tiles_.y, model.grains->onDemand ? 0 : 1) {
    const Soil& top = model.surfaceSoil();
    soil_ = {.friction = std::tan(top.frictionAngle), .cohesion = top.cohesion, .modulus = top.youngsModulus};
}

GrainSurface::Square GrainSurface::squareAt(const Vec2& point) const {
    const Vec2 at = glm::clamp(point / lattice_.spacing(), Vec2(0), Vec2(lattice_.nodes() - 1));
    const glm::ivec2 low(clampedIndex(at.x, lattice_.nodes().x - 2), clampedIndex(at.y, lattice_.nodes().y - 2));
    return {low, at - Vec2(low)};
}

double GrainSurface::height(const Vec2& point) const {
    const Square square = squareAt(point);
    const auto along = [&](const glm::ivec2& node) {
        return glm::mix<double>(lattice_.depth(node), lattice_.depth({node.x + 1, node.y}), square.share.x);
    };
    return rock_ + glm::mix(along(square.node), along({square.node.x, square.node.y + 1}), square.share.y);
}

GroundSample GrainSurface::at(const Vec2& point) const {
    const Vec2 east(lattice_.spacing().x, 0), north(0, lattice_.spacing().y);
    const Vec2 fall(height(point - east) - height(point + east), height(point - north) - height(point + north));
    GroundSample sample = soil_;
    sample.height = height(point);
    sample.normal = glm::normalize(Vec3(fall / lattice_.spacing(), 2));
    return sample;
}

std::pair<float, float> GrainSurface::depthRange(const Window& window) const {
    float least = std::numeric_limits<float>::max(), most = 0;
    for (int j = 0; j < window.nodes.y; ++j) {
        for (int i = 0; i < window.nodes.x; ++i) {
            const float depth = lattice_.depth(window.first + glm::ivec2(i, j));
            least = std::min(least, depth);
            most = std::max(most, depth);
        }
    }
    return {least, most};
}

GrainSurface::Window GrainSurface::windowOver(const Vec2& low, const Vec2& high, double floor) const {
    const glm::ivec2 first = squareAt(low).node, last = squareAt(high).node + 1;
    Window window{first, last - first + 1};
    const double lowest = std::min<double>(floor - rock_, depthRange(window).first);
    window.base = static_cast<int>(std::max(lowest / diameter_ - kFootroom, 0.0));
    window.low = Vec2(first - 1) * lattice_.spacing();
    window.high = Vec2(last + 1) * lattice_.spacing();
    window.floor = rock_ + (window.base - 1) * diameter_;
    return window;
}

// A grain's volume is shared among the eight points round it. Level k is k + 1/2 diameters above the rock.
void GrainSurface::spread(const Window& window, const dem::Grain& grain) {
    if (!std::isfinite(grain.position.x + grain.position.y + grain.position.z))
        throw std::runtime_error("the grains' motion has blown up; try slower tools or softer grains");
    const double level = std::max((grain.position.z - rock_) / diameter_ - 0.5, 0.0) - window.base;
    if (level <= -1 || level >= levels_ - 2 || glm::dot(grain.velocity, grain.velocity) > square(kRestingSpeed)) return;
    const auto [node, share] = squareAt(Vec2(grain.position));
    const int below = level < 0 ? -1 : static_cast<int>(level);
    const double volume = grain.volume(), up = level - below;
    for (int corner = 0; corner < 4; ++corner) {
        const int east = corner % 2, north = corner / 2;
        const glm::ivec2 at = node + glm::ivec2(east, north) - window.first;
        if (at.x < 0 || at.y < 0 || at.x >= window.nodes.x || at.y >= window.nodes.y) continue;
        const double part = volume * (east != 0 ? share.x : 1 - share.x) * (north != 0 ? share.y : 1 - share.y);
        float* column = &filling_[(static_cast<std::size_t>(at.y) * window.nodes.x + at.x) * levels_];
        if (below >= 0) column[below] += static_cast<float>(part * (1 - up));
        column[below + 1] += static_cast<float>(part * up);
    }
}

void GrainSurface::scaleFilling(const Window& window, double solidFraction) {
    const Vec2 spacing = lattice_.spacing(), skin = skin_ / spacing;
    const glm::ivec2 nodes = lattice_.nodes(), end = window.first + window.nodes;
    auto column = filling_.begin();
    for (int j = window.first.y; j < end.y; ++j) {
        for (int i = window.first.x; i < end.x; ++i, column += levels_) {
            const double area = spacing.x * roomAt(i, nodes.x, skin.x) * spacing.y * roomAt(j, nodes.y, skin.y);
            const auto scale = static_cast<float>(1 / (area * diameter_ * solidFraction));
            std::for_each(column, column + levels_, [&](float& filled) { filled *= scale; });
        }
    }
}

// For each node, the highest level that is half full and is joined to the rock through others; -1 for none.
std::vector<int> GrainSurface::highestJoined(const glm::ivec2& nodes) {
    std::vector<int> highest(filling_.size() / levels_, -1);
    joined_.assign(filling_.size(), 0);
    std::vector<glm::ivec3> open;
    const auto reach = [&](const glm::ivec3& at) {
        if (at.x < 0 || at.y < 0 || at.z < 0 || at.x == nodes.x || at.y == nodes.y || at.z == levels_) return;
        const std::size_t node = static_cast<std::size_t>(at.y) * nodes.x + at.x, point = node * levels_ + at.z;
        if (joined_[point] != 0 || filling_[point] < kHalf) return;
        joined_[point] = 1;
        highest[node] = std::max(highest[node], at.z);
        open.push_back(at);
    };
    for (int j = 0; j < nodes.y; ++j) {
        for (int i = 0; i < nodes.x; ++i) reach({i, j, 0});
    }
    while (!open.empty()) {
        const glm::ivec3 at = open.back();
        open.pop_back();
        for (const glm::ivec3& way : {glm::ivec3(1, 0, 0), glm::ivec3(0, 1, 0), glm::ivec3(0, 0, 1)}) {
            reach(at - way);
            reach(at + way);
        }
    }
    return highest;
}

std::vector<GrainSurface::Change> GrainSurface::measure(const dem::Grains& grains,
                                                        std::span<const std::uint8_t> carried, double solidFraction) {
    return measure(windowOver(Vec2(0), extent_, rock_), grains, carried, {}, solidFraction);
}

std::vector<GrainSurface::Change> GrainSurface::measure(const Window& window, const dem::Grains& grains,
                                                        std::span<const std::uint8_t> carried,
                                                        const dem::Grains& others, double solidFraction) {
    levels_ = static_cast<int>(depthRange(window).second / diameter_) + kHeadroom - window.base;
    filling_.assign(static_cast<std::size_t>(window.nodes.x) * window.nodes.y * levels_, 0);
    for (std::size_t k = 0; k < grains.size(); ++k) {
        if (carried[k] == 0) spread(window, grains[k]);
    }
    for (const dem::Grain& grain : others) spread(window, grain);
    scaleFilling(window, solidFraction);

    const std::vector<int> highest = highestJoined(window.nodes);
    std::vector<Change> changes;
    for (std::size_t k = 0; k < highest.size(); ++k) {
        const float* column = &filling_[k * levels_];
        const int level = highest[k];
        const double under = level < 0 ? 1 : column[level], over = column[level + 1];  // the rock is full
        const double depth = diameter_ * (window.base + level + 0.5 + (under - kHalf) / (under - over));
        const glm::ivec2 node = window.first + glm::ivec2(k % window.nodes.x, k / window.nodes.x);
        if (std::abs(depth - lattice_.depth(node)) > kLeastChange * diameter_) {
            changes.push_back({static_cast<std::uint32_t>(std::int64_t{node.y} * lattice_.nodes().x + node.x),
                               static_cast<float>(depth)});
        }
    }
    return changes;
}

void GrainSurface::apply(std::span<const Change> changes) {
    for (const auto& [node, depth] : changes) {
        const Vec2 at(node % lattice_.nodes().x, node / lattice_.nodes().x);
        lattice_.set(glm::ivec2(at), depth);
        const Vec2 inTiles = lattice_.spacing() / (cell_ * kTileSize);
        const glm::ivec2 first(glm::max((at - 1.0) * inTiles, 0.0));
        const glm::ivec2 last = glm::min(glm::ivec2((at + 1.0) * inTiles), tiles_ - 1);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) ++editions_[static_cast<std::size_t>(y) * tiles_.x + x];
        }
    }
}

}  // namespace berm
