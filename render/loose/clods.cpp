#include "render/loose/clods.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <bit>
#include "render/common/in_parallel.hpp"
#include "render/common/rising_order.hpp"

namespace berm::render {
namespace {

constexpr float kReach = 4.2F;        // how far a clod looks for neighbours, in mean radii
constexpr float kFaceOffset = 0.17F;  // from the middle of its neighbours to a clod in a flat face, in reaches

// Sorts clods into a grid of cubes that wraps round. Those that only share a cube by wrapping are far off, and weigh
// nothing.
class Neighbourhood {
public:
    Neighbourhood(const std::vector<Clod>& clods, float reach)
        : reach_(reach), ends_(kSide * kSide * kSide + 2), balls_(clods.size()) {
        for (const Clod& clod : clods) ++ends_[bucket(cellOf(clod)) + 2];
        std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
        for (const Clod& clod : clods) {
            const float size = clod.radius / reach;
            balls_[ends_[bucket(cellOf(clod)) + 1]++] = {clod.position / reach, 2.5F * size * size * size,
                                                         clod.tracked->particle.kind};
        }
    }

    // Gives a clod the direction in which its neighbours thin out. With the weight 1 - (r / R)^2, whose integral is 2/5
    // of the ball's volume, `packing` is the solid fraction.
    void weigh(Clod& clod) const {
        const glm::ivec3 middle = cellOf(clod);
        const glm::vec3 here = clod.position / reach_;
        glm::vec3 outward(0);
        float packing = 0, foreign = 0;
        for (int n = 0; n < 27; ++n) {
            const std::size_t at = bucket(middle + glm::ivec3(n % 3, n / 3 % 3, n / 9) - 1);
            for (std::size_t k = ends_[at]; k < ends_[at + 1]; ++k) {
                const glm::vec3 away = here - balls_[k].position;
                const float room = 1 - glm::dot(away, away);
                const float share = balls_[k].weight * 0.5F * (room + std::abs(room));  // with no branch to mispredict
                packing += share;
                foreign += share * static_cast<float>(balls_[k].kind != clod.tracked->particle.kind);
                outward += share * away;
            }
        }
        clod.packing = packing;
        clod.proud = reach_ * std::max(0.0F, glm::length(outward) / packing - kFaceOffset);
        clod.proud += 0.8F * clod.radius * foreign / packing;  // grains run in between another soil's lumps
        clod.outward = 12.0F * outward;                        // about 1 on the flat face of a dense mass
    }

private:
    static constexpr unsigned kSide = 32;

    struct Neighbour {
        glm::vec3 position;  // in reaches
        float weight;
        std::uint32_t kind;
    };

    glm::ivec3 cellOf(const Clod& clod) const { return glm::floor(clod.position / reach_); }
    static std::size_t bucket(const glm::uvec3& cell) {
        return cell.x % kSide + kSide * (cell.y % kSide + kSide * (cell.z % kSide));
    }

    float reach_;
    std::vector<std::uint32_t> ends_;  // of the bucket before each
    std::vector<Neighbour> balls_;
};

// Finds the clods that lie deep in a mass, at a small part of the cost of weighing them: their cube and the 26 round it
// are all well filled.
class Depths {
public:
    Depths(const std::vector<Clod>& clods, float reach) : reach_(reach), cubes_(kSide * kSide * kSide) {
        std::vector<Cube*> used;
        for (const Clod& clod : clods) {
            const glm::ivec3 cell = cellOf(clod);
            Cube& cube = cubes_[bucket(cell)];
            if (cube.filled == 0) used.emplace_back(&cube)->cell = cell;
            const float size = clod.radius / reach;
            if (cube.cell == cell) cube.filled += 4.19F * size * size * size;
        }
        for (Cube* cube : used) {
            cube->deep = true;
            for (int n = 0; n < 27 && cube->deep; ++n) {
                const glm::ivec3 cell = cube->cell + glm::ivec3(n % 3, n / 3 % 3, n / 9) - 1;
                cube->deep = cubes_[bucket(cell)].cell == cell && cubes_[bucket(cell)].filled > kWellFilled;
            }
        }
    }

    bool deep(const Clod& clod) const {
        const glm::ivec3 cell = cellOf(clod);
        return cubes_[bucket(cell)].deep && cubes_[bucket(cell)].cell == cell;
    }

private:
    static constexpr unsigned kSide = 64;
    static constexpr float kWellFilled = 0.35F;  // a dense mass has 0.6, give or take a few clods of its ten

    // The grid wraps round, and each of its cubes is the first cell's to come.
    struct Cube {
        glm::ivec3 cell{0};
        float filled = 0;
        bool deep = false;
    };

    glm::ivec3 cellOf(const Clod& clod) const { return glm::floor(clod.position / reach_); }
    static std::size_t bucket(const glm::uvec3& cell) {
        return cell.x % kSide + kSide * (cell.y % kSide + kSide * (cell.z % kSide));
    }

    float reach_;
    std::vector<Cube> cubes_;
};

// Returns those that are not buried.
std::vector<Clod> outerClods(std::vector<Clod> clods, bool buriedToo) {
    constexpr std::size_t kShare = 400;  // of the clods, for a thread to take at once
    float reach = 0;
    for (const Clod& clod : clods) reach += kReach * clod.tracked->particle.radius / static_cast<float>(clods.size());
    if (reach <= 0) return {};
    const Neighbourhood neighbourhood(clods, reach);
    if (!buriedToo && clods.size() > kManyClods) {
        const Depths depths(clods, reach);
        std::erase_if(clods, [&](const Clod& clod) { return depths.deep(clod); });
    }
    inParallel(clods.size() / kShare + 1, [&](std::size_t part) {
        for (std::size_t k = part * kShare; k < std::min(clods.size(), (part + 1) * kShare); ++k)
            neighbourhood.weigh(clods[k]);
    });
    std::erase_if(clods, [&](const Clod& clod) {
        return !buriedToo && clod.packing > 0.52F && glm::length(clod.outward) < 0.15F;
    });
    for (Clod& clod : clods) clod.outward /= std::max(glm::length(clod.outward), 1.0F);
    return clods;
}

}  // namespace

std::vector<Clod> arrangeClods(const ClodTracker& tracker, const Vec3& eye, double time, bool buriedToo) {
    const glm::vec3 origin(tracker.origin() - eye);
    std::vector<Clod> clods;
    clods.reserve(tracker.clods().size());
    for (const TrackedClod& clod : tracker.clods()) {
        const float radius = clod.particle.radius * clod.presence(time);
        if (radius > 0) clods.push_back({&clod, origin + clod.positionAt(time, tracker.time()), radius});
    }
    clods = outerClods(std::move(clods), buriedToo);
    // The bits of floats that are not negative are in the floats' own order.
    const auto range = [](const Clod& clod) {
        return std::bit_cast<std::uint32_t>(glm::dot(clod.position, clod.position));
    };
    std::vector<Clod> nearestFirst;
    nearestFirst.reserve(clods.size());
    for (const std::uint32_t k : risingOrder(clods, range)) nearestFirst.push_back(clods[k]);
    return nearestFirst;
}

void slump(Clod& clod, const GroundImage& ground, const Vec3& eye) {
    const float radius = clod.tracked->particle.radius;
    const Vec2 at = Vec2(eye) + Vec2(clod.position);
    const double floor = ground.height(at);
    const auto height = static_cast<float>(eye.z + clod.position.z - floor);
    clod.position -= clod.proud * clod.outward;
    const float grounded = 1 - glm::smoothstep(1.3F * radius, 3.5F * radius, height);
    if (grounded == 0) return;
    constexpr double kSpan = 0.15;  // over which the slope is taken, m
    const glm::vec3 up(glm::normalize(
        Vec3(floor - ground.height(at + Vec2(kSpan, 0)), floor - ground.height(at + Vec2(0, kSpan)), kSpan)));
    clod.position -= up * (1.3F * radius * grounded * (1 - glm::smoothstep(0.1F, 0.4F, clod.packing)));
    clod.outward += 1.5F * grounded * up;
    clod.outward /= std::max(1.0F, glm::length(clod.outward));
    clod.packing = std::max(clod.packing, 0.25F * grounded);
}

}  // namespace berm::render
