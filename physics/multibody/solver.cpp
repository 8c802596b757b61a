#include "physics/multibody/solver.hpp"

#include <algorithm>
#include <cassert>

#include "physics/multibody/island_solver.hpp"
#include "physics/multibody/islands.hpp"

namespace berm {
namespace {

constexpr int kWakings = 2;          // the most times that an island is solved again for its dormant rows
constexpr double kTolerated = 0.06;  // m/s: what a dormant row may be broken by, which is 1 mm in a step
constexpr double kBlow = 0.4;        // m/s: a body whose velocity changes by more than this in a step was struck

}  // namespace

struct BodySolver::Scratch {
    Islands islands;
    IslandSolver island;

    // By row.
    std::vector<Hold> holds;
    std::vector<char> remembered;

    // By body.
    std::vector<Body> before;
    std::vector<char> unsolved;
};

BodySolver::BodySolver() : scratch_(std::make_unique<Scratch>()) {}
BodySolver::~BodySolver() = default;

BodySolver::BodySolver(const BodySolver& other) : BodySolver() {
    *this = other;
}

BodySolver& BodySolver::operator=(const BodySolver& other) {
    if (this == &other) return *this;
    rows_ = other.rows_;
    impulses_ = other.impulses_;
    memory_ = other.memory_;
    effort_ = other.effort_;
    return *this;
}

void BodySolver::clear() {
    rows_.clear();
}

int BodySolver::add(const Row& row) {
    assert(row.normalRow < rowCount() && (row.normalRow < 0 || rows_[row.normalRow].normalRow < 0));
    rows_.push_back(row);
    if (row.normalRow >= 0) {
        // A contact can pull no harder than leaves its friction some range.
        double& lower = rows_[row.normalRow].lower;
        if (row.friction > 0) lower = std::max(lower, -row.upper / row.friction);
    }
    return rowCount() - 1;
}

void BodySolver::solve(std::span<Body> bodies, const Vec3& gravity) {
    Scratch& s = *scratch_;
    effort_ = {};
    recall(bodies);
    s.before.assign(bodies.begin(), bodies.end());
    s.unsolved.assign(bodies.size(), 1);
    const IslandSolver::Step step{bodies, rows_, impulses_, s.holds, s.remembered, gravity};
    int round = 0;
    do {
        s.islands.find(bodies, rows_);
        for (int k = 0; k < s.islands.count(); ++k) {
            const std::span<const int> members = s.islands.bodies(k);
            if (std::none_of(members.begin(), members.end(), [&](int id) { return s.unsolved[id] != 0; })) continue;
            for (const int id : members) bodies[id] = s.before[id];
            s.island.solve(step, members, s.islands.rows(k), effort_);
            for (const int index : s.islands.rows(k)) s.remembered[index] = 1;
        }
        ++round;
    } while (round <= kWakings && wakeRows(bodies, round == kWakings));
    remember(bodies);
}

// Rows that are in no island get no guess, and so no impulse.
void BodySolver::recall(std::span<const Body> bodies) {
    Scratch& s = *scratch_;
    impulses_.assign(rows_.size(), 0);
    s.holds.assign(rows_.size(), Hold::within);
    s.remembered.assign(rows_.size(), 0);
    const auto moves = [&](BodyId id) { return id != kNoBody && bodies[id].mass > 0; };
    auto known = memory_.begin();
    for (int index = 0; index < rowCount(); ++index) {
        const Row& row = rows_[index];
        if (isRigid(row) || isDormant(row, rows_) || !(moves(row.a) || moves(row.b))) continue;
        // Rows mostly come in the order of their keys.
        if (known == memory_.end() || known->key != row.key) {
            known = std::lower_bound(memory_.begin(), memory_.end(), row.key,
                                     [](const Memory& memory, std::uint64_t key) { return memory.key < key; });
        }
        if (known == memory_.end() || known->key != row.key) continue;
        impulses_[index] = known->impulse;
        s.holds[index] = known->hold;
        s.remembered[index] = 1;
        ++known;
    }
}

// A blow is not repeated, and as a guess it would throw the bodies apart. So only part of its impulse is kept.
void BodySolver::remember(std::span<const Body> bodies) {
    Scratch& s = *scratch_;
    const auto jolt = [&](BodyId id) {
        return id == kNoBody ? 0 : glm::distance(bodies[id].velocity, s.before[id].velocity);
    };
    memory_.clear();
    for (int index = 0; index < rowCount(); ++index) {
        const Row& row = rows_[index];
        if (s.remembered[index] == 0 || isRigid(row)) continue;
        const double kept =
            ownerOf(row.key) == RowOwner::contact ? kBlow / std::max({kBlow, jolt(row.a), jolt(row.b)}) : 1;
        memory_.push_back({row.key, kept * impulses_[index], s.holds[index]});
    }
    std::sort(memory_.begin(), memory_.end(), [](const Memory& a, const Memory& b) { return a.key < b.key; });
}

// Wakes the dormant rows that the bodies' new velocities break; or, if any is broken, all of them.
bool BodySolver::wakeRows(std::span<const Body> bodies, bool all) {
    Scratch& s = *scratch_;
    const auto broken = [&](const Row& row) {
        return row.dormant && rowSpeed(row, bodies) < targetSpeed(row, s.before) - kTolerated;
    };
    if (std::none_of(rows_.begin(), rows_.end(), broken)) return false;
    std::fill(s.unsolved.begin(), s.unsolved.end(), 0);
    for (Row& row : rows_) {
        if (!(all ? row.dormant : broken(row))) continue;
        row.dormant = false;
        for (const BodyId id : {row.a, row.b}) {
            if (id != kNoBody) s.unsolved[id] = 1;
        }
    }
    return true;
}

Vec3 BodySolver::forceOnA(int first, int end) const {
    Vec3 sum(0);
    for (int index = first; index < end; ++index) sum += force(index) * rows_[index].linearA;
    return sum;
}

void BodySolver::hash(Hasher& hasher) const {
    hasher.add(memory_);
}

}  // namespace berm
