#include "physics/earthmoving/burial.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "physics/earthmoving/cutting.hpp"
#include "physics/soil/laws.hpp"

namespace berm {
namespace {

constexpr double kShedShare = 0.1;  // of a column's excess, in a step

// The highest of the plates and the chord at a distance ahead, above the edge, m.
double roofAt(const ToolStance& stance, double forward) {
    double roof = stance.bottom;
    for (const ToolStance::Run& run : stance.runs) {
        if (forward >= run.rear && forward < run.front)
            roof = std::max(roof, run.height + run.slope * (forward - run.rear));
    }
    return roof;
}

// The top of the loose soil over each part of a tool's plan.
class Cover {
public:
    Cover(const ToolStance& stance, const LooseSoil& loose) : stance_(stance) {
        tops_.fill(-kInfinity);
        for (std::size_t k = 0; k < loose.particles.size(); ++k) add(loose.particles.position(k));
        for (const Parcel& parcel : loose.parcels) add(parcel.position);
    }

    double top(const Vec2& plan) const { return tops_[part(plan)]; }

private:
    static constexpr int kParts = 5;  // each way

    int part(const Vec2& plan) const {
        const Vec2 share((plan.x - stance_.rear) / (stance_.front - stance_.rear),
                         (plan.y / stance_.halfWidth + 1) / 2);
        const glm::ivec2 index(glm::clamp(share * static_cast<double>(kParts), 0.0, kParts - 1.0));
        return index.y * kParts + index.x;
    }

    void add(const Vec3& position) {
        const Vec2 plan = stance_.plan(Vec2(position));
        if (plan.x < stance_.rear || plan.x > stance_.front || std::abs(plan.y) > stance_.halfWidth) return;
        tops_[part(plan)] = std::max(tops_[part(plan)], position.z);
    }

    const ToolStance& stance_;
    std::array<double, kParts * kParts> tops_{};
};

}  // namespace

void buryTool(const Tool& tool, Terrain& terrain, LooseSoil& loose, double gravity) {
    const ToolStance& stance = tool.stance;
    const double inset = loose.sizes.diameter();
    const Vec2 low(stance.rear + inset, inset - stance.halfWidth), high(stance.front - inset, stance.halfWidth - inset);
    if (!tool.geometry->shape().sides || stance.onItsSide || low.x >= high.x || low.y >= high.y) return;

    std::optional<Cover> cover;  // most steps never need it
    const double border = 1.5 * terrain.cellSize();
    const CellRange range =
        cellsUnder(stance, terrain, stance.rear - border, stance.front + border, stance.halfWidth + border);
    for (int j = range.first.j; j <= range.last.j; ++j) {
        for (int i = range.first.i; i <= range.last.i; ++i) {
            const Cell cell{i, j};
            const double height = terrain.height(cell);
            if (height < stance.pose.position.z || terrain.held(cell)) continue;
            const Vec2 plan = stance.plan(terrain.centre(cell)), inside = glm::clamp(plan, low, high);
            const double distance = glm::distance(plan, inside);
            if (distance > inset + border) continue;

            Vec3 landing = stance.toWorld(inside.x, inside.y, roofAt(stance, inside.x) + inset);
            if (height <= landing.z) continue;
            const Material soil = terrain.materialAt(cell, height);
            const double stands = distance * soil.friction + criticalHeight(soil, kPi / 2, gravity);
            if (height - landing.z < stands) continue;
            if (!cover) cover.emplace(stance, loose);
            landing.z = std::max(landing.z, cover->top(inside));
            const double excess = height - landing.z - stands;
            if (excess < inset / 2) continue;
            Earth earth;
            terrain.cut(cell, height - std::min(kShedShare * excess, inset / 2), earth);
            loose.fluidize(landing, Tag::of(tool.number, Tag::kCarried), earth);
        }
    }
}

}  // namespace berm
