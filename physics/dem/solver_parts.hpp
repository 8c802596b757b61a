// What the two solvers of grains do alike.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "physics/core/lane_records.hpp"
#include "physics/dem/grain_solver.hpp"

namespace berm::dem {

BERM_SHARED inline lanes::Float3 floats(const Vec3& value) {
    return {static_cast<float>(value.x), static_cast<float>(value.y), static_cast<float>(value.z)};
}
BERM_SHARED inline Vec3 doubles(const lanes::Float3& value) {
    return {value[0], value[1], value[2]};
}
BERM_SHARED inline void put(lanes::Rows& rows, lanes::Index lane, const Vec3& value) {
    for (int axis = 0; axis < 3; ++axis) rows[axis][lane] = static_cast<float>(value[axis]);
}

BERM_SHARED inline bool nearBox(const Vec3& point, const Vec3& low, const Vec3& high, double reach) {
    const Vec3 out = glm::max(glm::max(low - point, point - high), 0.0);
    return glm::dot(out, out) < reach * reach;
}

// Both are a centre and a reach.
BERM_SHARED inline bool withinReach(const lanes::Quad& a, const lanes::Quad& b) {
    const float x = a.vector[0] - b.vector[0], y = a.vector[1] - b.vector[1], z = a.vector[2] - b.vector[2];
    const float reach = a.scalar + b.scalar;
    return x * x + y * y + z * z < reach * reach;
}

// The fastest that any of a barrier closes on the grains, if they meet it within `reach` of its origin.
template <class Surface>
BERM_SHARED double closingSpeed(const Surface& barrier, const Pose& pose, const SurfaceMotion& motion, double reach) {
    const Vec3 axis = pose.rotation * barrier.normal;
    const Vec3 spin = barrier.kind == Barrier::Kind::solid ? motion.spin : glm::cross(motion.spin, axis);
    return glm::length(motion.velocity) + glm::length(spin) * reach;
}

// For records that are about to be written afresh. The old room is given up before more is taken, and little is spare.
template <class Record>
void resizeSparingly(std::vector<Record>& records, std::size_t count) {
    if (count > records.capacity()) {
        records = std::vector<Record>();
        records.reserve(count + count / 16);
    }
    records.resize(count);
}

// Brings grain order[k] to place k, cycle by cycle, since a second copy would be an eighth of all the memory. The order
// is used up.
inline void reorder(Grains& grains, std::vector<lanes::Index>& order) {
    for (lanes::Index start = 0; start < order.size(); ++start) {
        if (order[start] == start) continue;
        const Grain first = grains[start];
        lanes::Index place = start;
        for (; order[place] != start; place = std::exchange(order[place], place)) grains[place] = grains[order[place]];
        grains[place] = first;
        order[place] = place;
    }
}

// The number of equal steps in `duration`.
inline std::int64_t stepsIn(double duration, double longestStep) {
    return static_cast<std::int64_t>(std::ceil(duration / longestStep - 1e-6));
}

// A solver whose `Work` keeps nothing from one advance() to the next but its `ledger`, and room.
template <class Settings, class Work>
class LedgerSolver final : public GrainSolver {
public:
    // Takes `steps` of length `step`. There is at least one grain.
    using Method = GrainEffort (*)(const Settings&, Work&, Grains&, std::span<const GrainMaterial>, Enclosure&,
                                   std::int64_t steps, double step, Workers&);

    LedgerSolver(const Settings& settings, Method method) : settings_(settings), method_(method) {}

    GrainEffort advance(Grains& grains, std::span<const GrainMaterial> materials, Enclosure& enclosure, double duration,
                        Workers& workers) override {
        constexpr std::size_t kGrainsPerThread = 1000;
        const std::int64_t steps = stepsIn(duration, settings_.step);
        if (steps <= 0) return {};
        const double step = duration / static_cast<double>(steps);
        if (grains.empty()) {
            for (std::int64_t k = 0; k < steps; ++k) {
                enclosure.accelerate(step);
                enclosure.move(step);
            }
            work_.ledger = {};
            return {.steps = steps};
        }
        const Workers::Hold hold(workers, 1 + grains.size() / kGrainsPerThread);
        return method_(settings_, work_, grains, materials, enclosure, steps, step, workers);
    }

    std::unique_ptr<GrainSolver> copy() const override {
        auto other = std::make_unique<LedgerSolver>(settings_, method_);
        other->work_.ledger = work_.ledger;
        return other;
    }
    void save(ArchiveWriter& archive) const override { work_.ledger.save(archive); }
    void restore(ArchiveReader& archive) override { work_.ledger.restore(archive); }
    void takeOver(GrainSolver& other) override { std::swap(work_, dynamic_cast<LedgerSolver&>(other).work_); }

    auto& ledger() { return work_.ledger; }

private:
    Settings settings_;
    Method method_;
    Work work_;
};

}  // namespace berm::dem
