#include "physics/dem/sphere_solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/dem/shared_give.hpp"
#include "physics/dem/sphere_work.hpp"

namespace berm::dem {
namespace {

using namespace spheres;

// A search leaves each grain and barrier room for this many steps at its speed, and a grain between these many radii.
constexpr double kStepsOfRoom = 5;
constexpr double kLeastMargin = 0.08, kMostMargin = 0.5;
constexpr std::size_t kGrainsPerThread = 1000;

Float3 floats(const Vec3& value) {
    return {static_cast<float>(value.x), static_cast<float>(value.y), static_cast<float>(value.z)};
}
Vec3 doubles(const Float3& value) {
    return {value[0], value[1], value[2]};
}

// One advance(), on the solver's arrays.
class Run {
public:
    Run(Work& work, Grains& grains, Enclosure& enclosure, Workers& workers)
        : work_(work), grains_(grains), enclosure_(enclosure), workers_(workers) {}

    GrainEffort advance(std::int64_t steps, int sweeps) {
        for (bool listed = false; effort_.steps < steps; ++effort_.steps) {
            if (!listed) search();
            aim();
            solve(sweeps);
            listed = move() && effort_.steps + 1 < steps;
            if (!listed) store();
        }
        return effort_;
    }

private:
    template <class Stage>
    void inEachBlock(const Stage& stage) {
        workers_.forEach(work_.blocks.size(), [&](std::size_t k) { stage(work_.blocks[k]); });
    }
    template <class Stage>
    void inAlternateBlocks(const Stage& stage) {
        for (const std::size_t parity : {0, 1}) {
            workers_.forEach((work_.blocks.size() + 1 - parity) / 2,
                             [&](std::size_t k) { stage(work_.blocks[2 * k + parity]); });
        }
    }

    double marginOf(const Grain& grain) const {
        const double wanted = kLeastMargin * grain.radius + kStepsOfRoom * work_.step * glm::length(grain.velocity);
        return std::min(wanted, kMostMargin * grain.radius);
    }

    // The fastest that any of it closes on the grains.
    double speedOf(const Barrier& barrier, const BarrierState& state) const {
        const SurfaceMotion motion = enclosure_.motionOf(barrier);
        const double reach = barrier.kind == Barrier::Kind::solid ? barrier.solid->reach : state.reach;
        const Vec3 axis = state.pose.rotation * barrier.normal;
        const Vec3 spin = barrier.kind == Barrier::Kind::solid ? motion.spin : glm::cross(motion.spin, axis);
        return glm::length(motion.velocity) + glm::length(spin) * reach;
    }

    void sortGrains() {
        double largest = 0, smallest = kInfinity;
        work_.centres.resize(grains_.size());
        for (std::size_t k = 0; k < grains_.size(); ++k) {
            work_.centres[k] = grains_[k].position;
            largest = std::max(largest, (1 + kCohesionRange / 2) * grains_[k].radius + marginOf(grains_[k]));
            smallest = std::min(smallest, grains_[k].radius);
        }
        leastMargin_ = kLeastMargin * smallest;
        work_.cells.sort(work_.centres, 2 * largest);

        // In place, cycle by cycle, since a second copy would be an eighth of all the memory.
        std::vector<Index>& order = work_.cells.order;
        for (Index start = 0; start < order.size(); ++start) {
            if (order[start] == start) continue;
            const Grain first = grains_[start];
            Index place = start;
            for (; order[place] != start; place = std::exchange(order[place], place))
                grains_[place] = grains_[order[place]];
            grains_[place] = first;
            order[place] = place;
        }
    }

    void load(const Block& block) {
        for (Index k = block.begin; k < block.end; ++k) {
            const Grain& grain = grains_[k];
            const auto radius = static_cast<float>(grain.radius);
            work_.centres[k] = grain.position;
            work_.reaches[k] = {floats(grain.position - grains_.front().position),
                                static_cast<float>((1 + kCohesionRange / 2) * grain.radius + marginOf(grain))};
            work_.shifts[k] = {{}, radius};
            const double mass = work_.materials[grain.kind].density * grain.volume();
            work_.bodies[k] = {{floats(grain.velocity), static_cast<float>(1 / mass)},
                               {floats(grain.spin * grain.radius), 1 / radius}};
        }
        work_.shifts[block.idle] = {{}, 1};
        work_.bodies[block.idle] = {{{}, 1}, {{}, 1}};
    }

    void search() {
        ++effort_.searches;
        sortGrains();
        const auto count = static_cast<Index>(grains_.size());
        const std::vector<Index>& starts = work_.cells.blockStart;
        work_.blocks.resize(work_.cells.blockCount());
        for (Index k = 0; k < work_.blocks.size(); ++k) {
            Block& block = work_.blocks[k];
            block.begin = starts[k];
            block.end = starts[k + 1];
            block.reach = starts[std::min<std::size_t>(k + 2, work_.blocks.size())];
            block.idle = count + 4 * (k + 1);  // in a cache line of its own
        }
        work_.reaches.resize(count);
        work_.shifts.resize(count + 4 * work_.blocks.size() + 1);
        work_.bodies.resize(work_.shifts.size());
        inEachBlock([&](const Block& block) { load(block); });

        const double span = glm::distance(grains_.front().position, grains_.back().position);
        work_.barriers.resize(enclosure_.barriers.size());
        for (Index k = 0, pieces = 0; k < work_.barriers.size(); ++k) {
            const Barrier& barrier = enclosure_.barriers[k];
            BarrierState& state = work_.barriers[k] = {.pose = enclosure_.poseOf(barrier), .firstPiece = pieces};
            pieces += static_cast<Index>(barrier.pieceCount());
            state.reach = glm::distance(state.pose.position, grains_.front().position) + 2 * span;
            if (barrier.mover != kFixed)
                state.margin = leastMargin_ + kStepsOfRoom * work_.step * speedOf(barrier, state);
        }
        workers_.forEach(work_.blocks.size(), [&](std::size_t k) { searchBlock(work_, k, grains_, enclosure_); });
        shareGive();
    }

    void shareGive() {
        if (enclosure_.mobility.empty()) return;
        SharedGive shared(enclosure_);
        for (const Block& block : work_.blocks) {
            for (const TouchBatch& touches : block.touches) {
                if (!shared.givesWay(touches.barrier)) continue;
                const Pose& pose = work_.barriers[touches.barrier].pose;
                for (const Index k : std::span(touches.contacts.a.data(), touches.count)) {
                    const Clearance clear =
                        clearance(enclosure_.barriers[touches.barrier], touches.piece, pose.toLocal(work_.centres[k]));
                    const Vec3 normal = pose.rotation * clear.normal;
                    shared.add(touches.barrier, work_.centres[k] - grains_[k].radius * normal - pose.position, normal);
                }
            }
        }
        for (std::size_t k = 0; k < work_.barriers.size(); ++k) {
            const double give = shared.linear(k);
            work_.barriers[k].give = static_cast<float>(give);
            work_.barriers[k].spinGive = static_cast<float>(give / shared.leverSquared(k));
        }
    }

    void readMotions() {
        for (std::size_t k = 0; k < work_.barriers.size(); ++k) {
            const SurfaceMotion motion = enclosure_.motionOf(enclosure_.barriers[k]);
            work_.barriers[k].velocity = floats(motion.velocity);
            work_.barriers[k].spin = floats(motion.spin);
            work_.barriers[k].belt = floats(motion.belt);
        }
    }

    // Gives the barriers what their contacts' impulses have gained since the last call.
    void pushBarriers(bool all) {
        for (std::size_t k = 0; k < work_.barriers.size(); ++k) {
            BarrierState& state = work_.barriers[k];
            if (!all && state.give == 0) continue;
            SurfaceImpulse sum;
            for (const Block& block : work_.blocks) {
                sum.linear += block.given[k].linear;
                sum.angular += block.given[k].angular;
                sum.belt += block.given[k].belt;
            }
            const SurfaceImpulse last = std::exchange(state.given, sum);
            enclosure_.push(k, {sum.linear - last.linear, sum.angular - last.angular, sum.belt - last.belt});
        }
        readMotions();
    }

    void aim() {
        readMotions();
        inEachBlock([&](Block& block) {
            measureTouches(work_, block, enclosure_);
            aimContacts(work_, block);
        });
        for (const Block& block : work_.blocks) {
            effort_.candidates += block.candidates;
            effort_.contacts += block.bearing;
        }
    }

    void solve(int sweeps) {
        const bool gives = !enclosure_.mobility.empty();
        enclosure_.accelerate(work_.step);
        inAlternateBlocks([&](Block& block) {
            warmContacts(work_, block);
            if (gives) sumTouches(work_, block, false);
            block.restless = true;
        });
        pushBarriers(false);
        for (int sweep = 0; sweep < sweeps && chooseBlocks(); ++sweep) {
            inAlternateBlocks([&](Block& block) {
                if (!block.swept) return;
                sweepContacts(work_, block);
                if (gives) sumTouches(work_, block, false);
            });
            if (gives) pushBarriers(false);
        }
    }

    // A block is swept while it or one beside it is restless, or any is and it meets a barrier that gives way.
    bool chooseBlocks() {
        std::vector<Block>& blocks = work_.blocks;
        if (std::none_of(blocks.begin(), blocks.end(), [](const Block& block) { return block.restless; })) return false;
        for (std::size_t k = 0; k < blocks.size(); ++k) {
            const auto gives = [&](const TouchBatch& touches) { return work_.barriers[touches.barrier].give > 0; };
            Block& block = blocks[k];
            block.swept =
                block.restless || (k > 0 && blocks[k - 1].restless) ||
                (k + 1 < blocks.size() && blocks[k + 1].restless) ||
                (!enclosure_.mobility.empty() && std::any_of(block.touches.begin(), block.touches.end(), gives));
            if (block.swept) effort_.sweeps += (block.end - block.begin) / static_cast<double>(grains_.size());
        }
        return true;
    }

    void moveGrains(Block& block) {
        bool strayed = false;
        for (Index k = block.begin; k < block.end; ++k) {
            auto& [shift, radius] = work_.shifts[k];
            float next = 0;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const float move = work_.step * work_.bodies[k].first.vector[axis];
                shift[axis] += move;
                next += (shift[axis] + move) * (shift[axis] + move);
            }
            const float margin = work_.reaches[k].scalar - (1 + kCohesionRange / 2) * radius;
            strayed |= next > margin * margin;
        }
        block.strayed = strayed;
    }

    // Returns whether the contacts that are listed will serve for another step.
    bool move() {
        inEachBlock([&](Block& block) {
            sumTouches(work_, block, true);
            moveGrains(block);
        });
        pushBarriers(true);
        enclosure_.move(work_.step);
        bool serves = std::none_of(work_.blocks.begin(), work_.blocks.end(), [](const Block& b) { return b.strayed; });
        for (std::size_t k = 0; k < work_.barriers.size(); ++k) {
            BarrierState& state = work_.barriers[k];
            state.pose = enclosure_.poseOf(enclosure_.barriers[k]);
            state.given = {};
            const double stride = work_.step * speedOf(enclosure_.barriers[k], state);
            state.travel += stride;
            serves = serves && state.travel + stride <= state.margin;
        }
        return serves;
    }

    // Hands the grains back, and writes the ledger afresh.
    void store() {
        inEachBlock([&](Block& block) {
            for (Index k = block.begin; k < block.end; ++k) {
                Grain& grain = grains_[k];
                grain.position += doubles(work_.shifts[k].vector);
                grain.velocity = doubles(work_.bodies[k].first.vector);
                grain.spin = doubles(work_.bodies[k].second.vector) / grain.radius;
            }
            block.bearing = 0;
            for (Index lane = 0; lane < kBatch; ++lane) {
                for (const ContactBatch& batch : block.pairs) block.bearing += bears(batch, lane) ? 1 : 0;
                for (const TouchBatch& touches : block.touches) block.bearing += bears(touches.contacts, lane) ? 1 : 0;
            }
        });
        Index count = 1, lastId = 0;
        for (Block& block : work_.blocks) block.firstMemory = std::exchange(count, count + block.bearing);
        for (const Grain& grain : grains_) lastId = std::max(lastId, grain.id);
        std::vector<Memory>& memories = work_.ledger.memories;
        if (count > memories.capacity()) {
            memories = std::vector<Memory>();
            memories.reserve(count + count / 16);
        }
        memories.resize(count);
        work_.ledger.first.assign(lastId + 1, 0);
        inEachBlock([&](const Block& block) { rememberBlock(work_, block, grains_); });
    }

    Work& work_;
    Grains& grains_;
    Enclosure& enclosure_;
    Workers& workers_;
    double leastMargin_ = 0;  // m
    GrainEffort effort_;
};

class SphereSolver : public GrainSolver {
public:
    explicit SphereSolver(const SphereSettings& settings) : settings_(settings) {}

    GrainEffort advance(Grains& grains, std::span<const GrainMaterial> materials, Enclosure& enclosure, double duration,
                        Workers& workers) override {
        const auto steps = static_cast<std::int64_t>(std::ceil(duration / settings_.step - 1e-6));
        if (steps <= 0) return {};
        const double step = duration / static_cast<double>(steps);
        if (grains.empty()) {
            for (std::int64_t k = 0; k < steps; ++k) {
                enclosure.accelerate(step);
                enclosure.move(step);
            }
            return {.steps = steps};
        }
        work_.step = static_cast<float>(step);
        work_.tolerance = static_cast<float>(settings_.tolerance);
        work_.fall = floats(enclosure.gravity * step);
        work_.materials = materials;
        const Workers::Hold hold(workers, 1 + grains.size() / kGrainsPerThread);
        return Run(work_, grains, enclosure, workers).advance(steps, settings_.sweeps);
    }

    std::unique_ptr<GrainSolver> copy() const override {
        auto other = std::make_unique<SphereSolver>(settings_);
        other->work_.ledger = work_.ledger;
        return other;
    }
    void save(ArchiveWriter& archive) const override {
        archive.write(work_.ledger.first);
        archive.write(work_.ledger.memories);
    }
    void restore(ArchiveReader& archive) override {
        archive.read(work_.ledger.first);
        archive.read(work_.ledger.memories);
    }

private:
    SphereSettings settings_;
    Work work_;
};

}  // namespace

SphereSettings sphereSettingsFor(double diameter, double speed) {
    const double step = std::min(0.06 * std::sqrt(diameter / kGravity), 0.05 * diameter / std::max(speed, 1e-9));
    return {.step = step, .sweeps = 30, .tolerance = 0.02 * kGravity * step};
}

std::unique_ptr<GrainSolver> makeSphereSolver(const SphereSettings& settings) {
    return std::make_unique<SphereSolver>(settings);
}

}  // namespace berm::dem
