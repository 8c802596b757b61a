// SPOOK (Lacoursiere 2007), with step h, compliance e and damping time t = 2h:
//     M v+ - G^T lambda = M v + h f,    G v+ + Sigma lambda = -(4/h) Y g + Y G v,
//     Y = 1 / (1 + 4t/h),    Sigma = (4/h^2) e Y.
#include "physics/multibody/solver.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <glm/matrix.hpp>

#include "physics/multibody/free_motions.hpp"
#include "physics/multibody/islands.hpp"

namespace berm {
namespace {

constexpr double kUpsilon = 1.0 / 9;

// A bounded row gives way at least this share of what its bodies would with nothing to hold them. That shares the load
// among redundant contacts, and leaves the linear systems seven good digits.
constexpr double kLeastSoftness = 1e-9;

constexpr int kWakings = 2;          // the most times that an island is solved again for its dormant rows
constexpr double kTolerated = 0.06;  // m/s: what a dormant row may be broken by, which is 1 mm in a step

// A body's part in its island's coordinates u, with v = u / sqrt(m) and w = toSpin u.
struct Scaling {
    int start = -1;
    double toVelocity = 0;
    Mat3 toSpin{1};
};

// The lower triangle C of I = C C^T.
Mat3 cholesky(const Mat3& inertia) {
    const Vec3 first = inertia[0] / std::sqrt(inertia[0].x);
    const double yy = std::sqrt(inertia[1].y - square(first.y));
    const double zy = (inertia[1].z - first.y * first.z) / yy;
    return {first, Vec3(0, yy, zy), Vec3(0, 0, std::sqrt(inertia[2].z - square(first.z) - square(zy)))};
}

double targetSpeed(const Row& row, std::span<const Body> bodies) {
    if (row.kind == Row::Kind::velocity) return row.speed;
    if (row.kind == Row::Kind::contact && row.violation > 0) return -row.violation / kStep;
    return kUpsilon * (rowSpeed(row, bodies) - 4 / kStep * row.violation);
}

// What is left of the target for the bodies with mass, once the kinematic ones have moved.
double dynamicTarget(const Row& row, std::span<const Body> bodies) {
    Row driven = row;
    if (row.a != kNoBody && bodies[row.a].mass > 0) driven.a = kNoBody;
    if (row.b != kNoBody && bodies[row.b].mass > 0) driven.b = kNoBody;
    return targetSpeed(row, bodies) - rowSpeed(driven, bodies);
}

double softness(const Row& row) {
    return row.compliance * (row.kind == Row::Kind::velocity ? 1 / kStep : 4 * kUpsilon / square(kStep));
}

bool rigid(const Row& row) {
    return row.compliance == 0 && row.lower == -kInfinity && row.upper == kInfinity && row.normalRow < 0;
}

}  // namespace

struct BodySolver::Scratch {
    Islands islands;
    FreeMotions motions;
    Complementarity complementarity;
    Vec3 gravity{0};
    std::vector<Scaling> scalings;  // by body
    std::vector<int> softIndex;     // by row: its place among its island's soft rows
    std::vector<Hold> holds;        // by row
    std::vector<Memory> memory;
    std::vector<Body> before;
    std::vector<char> unsolved;  // by body

    // Of the island being solved.
    std::vector<double> coasting, speeds, amounts;
    std::vector<SoftRow> soft;
    std::vector<ScaledRow> scaled;

    void addBody(BodyId id, const Body& body) {
        const Mat3 root = glm::mat3_cast(body.pose.rotation) * cholesky(body.inertia);
        scalings[id] = {static_cast<int>(coasting.size()), 1 / std::sqrt(body.mass),
                        glm::transpose(glm::inverse(root))};
        const Vec3 linear = (body.velocity + gravity * kStep) * std::sqrt(body.mass);
        const Vec3 angular = coastingSpin(body) * root;
        coasting.insert(coasting.end(), {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z});
    }

    ScaledRow scale(const Row& row) const {
        ScaledRow result;
        const auto fill = [&](int side, BodyId id, const Vec3& linear, const Vec3& angular) {
            if (id == kNoBody || scalings[id].start < 0) return;
            const Vec3 l = linear * scalings[id].toVelocity, a = angular * scalings[id].toSpin;
            result.start[side] = scalings[id].start;
            result.entries[side] = {l.x, l.y, l.z, a.x, a.y, a.z};
        };
        fill(0, row.a, row.linearA, row.angularA);
        fill(1, row.b, row.linearB, row.angularB);
        return result;
    }

    void setVelocity(BodyId id, Body& body) const {
        const double* u = &motions.velocity()[scalings[id].start];
        body.velocity = Vec3(u[0], u[1], u[2]) * scalings[id].toVelocity;
        body.spin = scalings[id].toSpin * Vec3(u[3], u[4], u[5]);
    }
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
    impulses_.assign(rows_.size(), 0);
    s.gravity = gravity;
    s.scalings.assign(bodies.size(), {});
    s.softIndex.assign(rows_.size(), -1);
    s.holds.resize(rows_.size());
    s.before.assign(bodies.begin(), bodies.end());
    s.unsolved.assign(bodies.size(), 1);
    int round = 0;
    do {
        s.islands.find(bodies, rows_);
        for (int k = 0; k < s.islands.count(); ++k) {
            const std::span<const int> members = s.islands.bodies(k);
            if (std::none_of(members.begin(), members.end(), [&](int id) { return s.unsolved[id] != 0; })) continue;
            for (const int id : members) bodies[id] = s.before[id];
            solveIsland(bodies, members, s.islands.rows(k));
        }
    } while (round < kWakings && wakeRows(bodies, ++round == kWakings));

    s.memory.clear();
    for (int index = 0; index < rowCount(); ++index) {
        if (s.softIndex[index] >= 0) s.memory.push_back({rows_[index].key, impulses_[index], s.holds[index]});
    }
    std::sort(s.memory.begin(), s.memory.end(), [](const Memory& a, const Memory& b) { return a.key < b.key; });
    memory_ = s.memory;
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

void BodySolver::solveIsland(std::span<Body> bodies, std::span<const int> members, std::span<const int> rows) {
    Scratch& s = *scratch_;
    s.coasting.clear();
    for (const int id : members) s.addBody(id, bodies[id]);

    s.motions.reset(s.coasting);
    for (const int index : rows) {
        const Row& row = rows_[index];
        if (rigid(row)) s.motions.constrain(s.scale(row), dynamicTarget(row, bodies), index);
    }
    s.motions.close();

    s.soft.clear();
    s.scaled.clear();
    s.speeds.clear();
    for (const int index : rows) {
        if (!rigid(rows_[index])) addSoftRow(bodies, index);
    }
    if (!s.soft.empty()) {
        s.amounts.resize(s.motions.count());
        s.complementarity.solve(s.soft, s.speeds, s.amounts, effort_);
        s.motions.move(s.amounts);
    }
    for (const int id : members) s.setVelocity(id, bodies[id]);

    // What the soft rows do not account for, the rigid ones did.
    std::vector<double>& change = s.coasting;
    for (std::size_t k = 0; k < change.size(); ++k) change[k] = s.motions.velocity()[k] - change[k];
    for (const int index : rows) {
        const int k = s.softIndex[index];
        if (k < 0) continue;
        impulses_[index] = s.soft[k].impulse;
        s.scaled[k].addTo(change.data(), -s.soft[k].impulse);
        s.holds[index] = s.soft[k].hold;
    }
    s.motions.findImpulses(change, impulses_);
}

void BodySolver::addSoftRow(std::span<const Body> bodies, int index) {
    Scratch& s = *scratch_;
    const Row& row = rows_[index];
    const ScaledRow scaled = s.scale(row);
    if (scaled.squaredLength() == 0) return;

    SoftRow soft{.target = dynamicTarget(row, bodies) - scaled.dot(s.motions.velocity().data()),
                 .softness = std::max(softness(row), kLeastSoftness * scaled.squaredLength()),
                 .lower = (row.normalRow < 0 ? row.lower : -row.upper) * kStep,
                 .upper = row.upper * kStep,
                 .normal = row.normalRow < 0 ? -1 : s.softIndex[row.normalRow],
                 .friction = row.friction};
    const auto known = std::lower_bound(memory_.begin(), memory_.end(), row.key,
                                        [](const Memory& memory, std::uint64_t key) { return memory.key < key; });
    if (known != memory_.end() && known->key == row.key) {
        soft.impulse = known->impulse;
        soft.hold = known->hold;
    } else if (row.kind == Row::Kind::contact ? row.violation > 0 : row.lower == 0 && soft.target < 0) {
        soft.hold = Hold::atLower;
    }
    if (std::isinf(soft.hold == Hold::atLower ? soft.lower : soft.upper)) soft.hold = Hold::within;

    s.softIndex[index] = static_cast<int>(s.soft.size());
    s.soft.push_back(soft);
    s.scaled.push_back(scaled);
    s.speeds.resize(s.speeds.size() + s.motions.count());
    s.motions.project(scaled, std::span(s.speeds).last(s.motions.count()));
}

void BodySolver::hash(Hasher& hasher) const {
    hasher.add(memory_);
}

}  // namespace berm
