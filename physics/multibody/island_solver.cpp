// SPOOK (Lacoursiere 2007), with step h, compliance e and damping time t = 2h:
//     M v+ - G^T lambda = M v + h f,    G v+ + Sigma lambda = -(4/h) Y g + Y G v,
//     Y = 1 / (1 + 4t/h),    Sigma = (4/h^2) e Y.
#include "physics/multibody/island_solver.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <numeric>
#include <utility>

namespace berm {
namespace {

constexpr double kUpsilon = 1.0 / 9;

// A bounded row gives way at least this share of what its bodies would with nothing to hold them. That shares the load
// among redundant contacts, and leaves the linear systems seven good digits.
constexpr double kLeastSoftness = 1e-9;

constexpr int kMostPivots = 90;  // where solids touch. A tangle that needs more is swept, so that no step takes long
constexpr int kMostGuests = 2;   // bodies in the core that only lie against things
constexpr int kSmallIsland = 4;  // bodies, all of which are the core
constexpr double kSqueezed = 5 * kGravity * kStep;  // the core's impulse on a body for each kg of it, m/s

// The lower triangle C of I = C C^T.
Mat3 cholesky(const Mat3& inertia) {
    const Vec3 first = inertia[0] / std::sqrt(inertia[0].x);
    const double yy = std::sqrt(inertia[1].y - square(first.y));
    const double zy = (inertia[1].z - first.y * first.z) / yy;
    return {first, Vec3(0, yy, zy), Vec3(0, 0, std::sqrt(inertia[2].z - square(first.z) - square(zy)))};
}

bool hasMass(BodyId id, std::span<const Body> bodies) {
    return id != kNoBody && bodies[id].mass > 0;
}

// What is left of the target for the bodies with mass, once the kinematic ones have moved.
double dynamicTarget(const Row& row, std::span<const Body> bodies) {
    const auto driven = [&](BodyId id, const Vec3& linear, const Vec3& angular) {
        if (id == kNoBody || bodies[id].mass > 0) return 0.0;
        return glm::dot(linear, bodies[id].velocity) + glm::dot(angular, bodies[id].spin);
    };
    return targetSpeed(row, bodies) - driven(row.a, row.linearA, row.angularA) -
           driven(row.b, row.linearB, row.angularB);
}

double softness(const Row& row) {
    return row.compliance * (row.kind == Row::Kind::velocity ? 1 / kStep : 4 * kUpsilon / square(kStep));
}

// Whether the row is one of those by which free bodies lie on the ground, in soil and against each other.
bool isResting(const Row& row) {
    const RowOwner owner = ownerOf(row.key);
    return !isRigid(row) && (owner == RowOwner::contact || owner == RowOwner::prop || owner == RowOwner::body);
}

}  // namespace

double targetSpeed(const Row& row, std::span<const Body> bodies) {
    if (row.kind == Row::Kind::velocity) return row.speed;
    if (row.kind == Row::Kind::contact && row.violation > 0) return -row.violation / kStep;
    return kUpsilon * (rowSpeed(row, bodies) - 4 / kStep * row.violation);
}

bool isRigid(const Row& row) {
    return row.compliance == 0 && row.lower == -kInfinity && row.upper == kInfinity && row.normalRow < 0;
}

void IslandSolver::solve(const Step& step, std::span<const int> members, std::span<const int> rows, Effort& effort) {
    scalings_.resize(step.bodies.size());
    softIndex_.resize(step.rows.size());
    chooseCore(step, members, rows);
    coasting_.clear();
    for (const int id : order_) addBody(id, step.bodies[id], step.gravity);

    motions_.reset(std::span(coasting_).first(6 * coreBodies_));
    for (const int index : rows) {
        const Row& row = step.rows[index];
        softIndex_[index] = -1;
        if (!isRigid(row)) continue;
        step.impulses[index] = 0;
        motions_.constrain(scale(row, step.bodies), dynamicTarget(row, step.bodies), index);
    }
    motions_.close();

    softRows_.clear();
    soft_.clear();
    onCore_.clear();
    splits_.clear();
    speeds_.clear();
    for (const int index : rows) {
        if (!isRigid(step.rows[index])) addSoftRow(step, index);
    }

    const auto loose = static_cast<int>(order_.size()) - coreBodies_;
    amounts_.assign(motions_.count() + 6 * loose, 0);
    if (!soft_.empty()) {
        bool exact = false;
        if (motions_.count() > 0) {
            const auto strikes = [&](int index) { return ownerOf(step.rows[index].key) == RowOwner::contact; };
            const int most =
                std::any_of(rows.begin(), rows.end(), strikes) ? kMostPivots : std::numeric_limits<int>::max();
            exact =
                loose == 0 ? complementarity_.solve(soft_, speeds_, amounts_, effort, most) : solveCore(most, effort);
            effort.fallbacks += exact ? 0 : 1;
        }
        if (!exact || loose > 0) sweeps_.solve({soft_, splits_, speeds_, motions_.count()}, amounts_, effort);
    }
    writeAnswer(step, members);
}

// Machines, rigs and the soil on their tools are always in the core. Sweeps are slow to pass a great force through a
// light body, so those that the core squeezed hardest in the last step join it.
void IslandSolver::chooseCore(const Step& step, std::span<const int> members, std::span<const int> rows) {
    order_.assign(members.begin(), members.end());
    coreBodies_ = static_cast<int>(members.size());
    if (coreBodies_ <= kSmallIsland) return;

    claims_.resize(step.bodies.size());
    for (const int id : members) claims_[id] = 0;
    for (const int index : rows) {
        const Row& row = step.rows[index];
        for (const BodyId id : {row.a, row.b}) {
            if (hasMass(id, step.bodies) && !isResting(row)) claims_[id] = kInfinity;
        }
    }
    const auto belongs = [&](BodyId id) { return hasMass(id, step.bodies) && claims_[id] == kInfinity; };
    const auto hosts = static_cast<int>(std::count_if(members.begin(), members.end(), belongs));
    if (coreBodies_ <= hosts + kMostGuests) return;

    for (const int index : rows) {
        const Row& row = step.rows[index];
        if (row.normalRow >= 0 || belongs(row.a) == belongs(row.b)) continue;
        const BodyId guest = belongs(row.a) ? row.b : row.a;
        if (hasMass(guest, step.bodies)) claims_[guest] += std::abs(step.impulses[index]) / step.bodies[guest].mass;
    }
    std::sort(order_.begin(), order_.end(),
              [&](int a, int b) { return claims_[a] != claims_[b] ? claims_[a] > claims_[b] : a < b; });
    coreBodies_ = hosts;
    while (coreBodies_ < hosts + kMostGuests && claims_[order_[coreBodies_]] > kSqueezed) ++coreBodies_;
}

void IslandSolver::addBody(BodyId id, const Body& body, const Vec3& gravity) {
    const Mat3 root = glm::mat3_cast(body.pose.rotation) * cholesky(body.inertia);
    scalings_[id] = {static_cast<int>(coasting_.size()), 1 / std::sqrt(body.mass), glm::transpose(glm::inverse(root))};
    const Vec3 linear = (body.velocity + gravity * kStep) * std::sqrt(body.mass);
    const Vec3 angular = coastingSpin(body) * root;
    coasting_.insert(coasting_.end(), {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z});
}

ScaledRow IslandSolver::scale(const Row& row, std::span<const Body> bodies) const {
    ScaledRow result;
    const auto fill = [&](int side, BodyId id, const Vec3& linear, const Vec3& angular) {
        if (!hasMass(id, bodies)) return;
        const Vec3 l = linear * scalings_[id].toVelocity, a = angular * scalings_[id].toSpin;
        result.start[side] = scalings_[id].start;
        result.entries[side] = {l.x, l.y, l.z, a.x, a.y, a.z};
    };
    fill(0, row.a, row.linearA, row.angularA);
    fill(1, row.b, row.linearB, row.angularB);
    return result;
}

void IslandSolver::addSoftRow(const Step& step, int index) {
    const Row& row = step.rows[index];
    ScaledRow onCore = scale(row, step.bodies);
    const double squared = onCore.squaredLength();
    if (squared == 0) {
        step.impulses[index] = 0;
        return;
    }

    SplitRow split;
    for (int side = 0; side < 2; ++side) {
        if (onCore.start[side] < 6 * coreBodies_) continue;
        split.loose.start[side] = std::exchange(onCore.start[side], -1);
        split.loose.entries[side] = onCore.entries[side];
    }
    const double coasting = onCore.dot(motions_.velocity().data()) + split.loose.dot(coasting_.data());
    for (int& start : split.loose.start) start += start < 0 ? 0 : motions_.count() - 6 * coreBodies_;
    if (onCore.start[0] >= 0 || onCore.start[1] >= 0) {
        split.dense = static_cast<int>(speeds_.size());
        speeds_.resize(speeds_.size() + motions_.count());
        motions_.project(onCore, std::span(speeds_).last(motions_.count()));
    }

    const bool normalMoves = row.normalRow >= 0 && (hasMass(step.rows[row.normalRow].a, step.bodies) ||
                                                    hasMass(step.rows[row.normalRow].b, step.bodies));
    SoftRow soft{.target = dynamicTarget(row, step.bodies) - coasting,
                 .softness = std::max(softness(row), kLeastSoftness * squared),
                 .lower = (row.normalRow < 0 ? row.lower : -row.upper) * kStep,
                 .upper = row.upper * kStep,
                 .normal = normalMoves ? softIndex_[row.normalRow] : -1,
                 .friction = row.friction};
    if (step.remembered[index] != 0) {
        soft.impulse = step.impulses[index];
        soft.hold = step.holds[index];
    } else if (row.kind == Row::Kind::contact ? row.violation > 0 : row.lower == 0 && soft.target < 0) {
        soft.hold = Hold::atLower;
    }
    if (std::isinf(soft.hold == Hold::atLower ? soft.lower : soft.upper)) soft.hold = Hold::within;

    softIndex_[index] = static_cast<int>(soft_.size());
    softRows_.push_back(index);
    soft_.push_back(soft);
    onCore_.push_back(onCore);
    splits_.push_back(split);
}

// Betters the guess for the rows that touch nothing but the core, with all others held at theirs.
bool IslandSolver::solveCore(int mostPivots, Effort& effort) {
    const int count = motions_.count();
    inner_.clear();
    innerSpeeds_.clear();
    innerIndex_.assign(soft_.size(), -1);
    pushed_.assign(count, 0);
    for (std::size_t i = 0; i < soft_.size(); ++i) {
        const SplitRow& split = splits_[i];
        if (split.dense < 0) continue;
        const double* g = &speeds_[split.dense];
        SoftRow row = soft_[i];
        if (split.loose.start[0] >= 0 || split.loose.start[1] >= 0 ||
            (row.normal >= 0 && innerIndex_[row.normal] < 0)) {
            for (int k = 0; k < count; ++k) pushed_[k] += row.impulse * g[k];
            continue;
        }
        if (row.normal >= 0) row.normal = innerIndex_[row.normal];
        innerIndex_[i] = static_cast<int>(inner_.size());
        inner_.push_back(row);
        innerSpeeds_.insert(innerSpeeds_.end(), g, g + count);
    }
    for (std::size_t k = 0; k < inner_.size(); ++k)
        inner_[k].target -= std::inner_product(pushed_.begin(), pushed_.end(), &innerSpeeds_[k * count], 0.0);

    if (!complementarity_.solve(inner_, innerSpeeds_, std::span(amounts_).first(count), effort, mostPivots))
        return false;
    for (std::size_t i = 0; i < soft_.size(); ++i) {
        if (innerIndex_[i] >= 0) soft_[i].impulse = inner_[innerIndex_[i]].impulse;
    }
    return true;
}

void IslandSolver::writeAnswer(const Step& step, std::span<const int> members) {
    const int coreSize = 6 * coreBodies_;
    motions_.move(amounts_);
    for (std::size_t k = coreSize; k < coasting_.size(); ++k) coasting_[k] += amounts_[k - coreSize + motions_.count()];
    for (const int id : members) {
        const Scaling& scaling = scalings_[id];
        const double* u = (scaling.start < coreSize ? motions_.velocity() : coasting_).data() + scaling.start;
        step.bodies[id].velocity = Vec3(u[0], u[1], u[2]) * scaling.toVelocity;
        step.bodies[id].spin = scaling.toSpin * Vec3(u[3], u[4], u[5]);
    }

    // What the soft rows do not account for, the rigid ones did.
    const std::span<double> change = std::span(coasting_).first(coreSize);
    for (int k = 0; k < coreSize; ++k) change[k] = motions_.velocity()[k] - change[k];
    for (std::size_t k = 0; k < soft_.size(); ++k) {
        step.impulses[softRows_[k]] = soft_[k].impulse;
        step.holds[softRows_[k]] = soft_[k].hold;
        onCore_[k].addTo(change.data(), -soft_[k].impulse);
    }
    motions_.findImpulses(change, step.impulses);
}

}  // namespace berm
