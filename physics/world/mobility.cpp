#include "physics/world/mobility.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "physics/multibody/islands.hpp"

namespace berm {
namespace {

constexpr int kFirstKey = 1 << 30;  // beyond those of a body's contacts

// A viscous row that is asked for this speed, m/s, pulls with a force that the body's own speed hardly changes.
constexpr double kUnreachable = 1e8;

constexpr double kNudge = 1e-3;  // what a trial impulse would do to a free body, m/s: too little to open a valve
constexpr double kHeld = 1e-6;   // a motion with less than this share of a free body's mobility has none

// One of a chosen body's six motions.
struct Motion {
    std::size_t place = 0;  // in the whole matrix
    BodyId body = kNoBody;
    double free = 0;  // the mobility that it would have with no rows
};

using Group = std::vector<Motion>;  // of one island

std::vector<Group> groupMotions(std::span<const BodyId> chosen, std::span<const Body> bodies,
                                const BodySolver& solver) {
    Islands islands;
    islands.find(bodies, solver.rows());
    std::vector<Group> groups;
    for (int island = 0; island < islands.count(); ++island) {
        Group group;
        for (const BodyId id : islands.bodies(island)) {
            const auto place = static_cast<std::size_t>(std::find(chosen.begin(), chosen.end(), id) - chosen.begin());
            if (place == chosen.size()) continue;
            const Mat3 axes = glm::mat3_cast(bodies[id].pose.rotation);
            const Mat3 turning = axes * glm::inverse(bodies[id].inertia) * glm::transpose(axes);
            for (int k = 0; k < 6; ++k)
                group.push_back({6 * place + k, id, k < 3 ? 1 / bodies[id].mass : turning[k - 3][k - 3]});
        }
        if (!group.empty()) groups.push_back(std::move(group));
    }
    return groups;
}

double speedOf(const Motion& motion, std::span<const Body> bodies) {
    return BodyImpulse{bodies[motion.body].velocity, bodies[motion.body].spin}[motion.place % 6];
}

double nudgeOf(const Motion& motion, std::span<const Body> bodies) {
    return kNudge * std::sqrt(bodies[motion.body].mass / motion.free);
}

// Friction and rows that reach their bounds leave the measured matrix neither symmetric nor positive. This builds it
// afresh from the columns of a pivoted Cholesky factor, each cut down to what the diagonal allows.
void makePassive(const Group& group, std::size_t size, std::vector<double>& matrix) {
    const std::size_t count = group.size();
    const auto at = [&](std::size_t i, std::size_t j) -> double& {
        return matrix[group[i].place * size + group[j].place];
    };
    std::vector<double> left(count * count), column(count);
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j < count; ++j) left[i * count + j] = (at(i, j) + at(j, i)) / 2;
        left[i * (count + 1)] = std::clamp(at(i, i), 0.0, group[i].free);
    }
    for (std::size_t k = 0; k < count * count; ++k) at(k / count, k % count) = 0;

    const auto share = [&](std::size_t i) { return left[i * (count + 1)] / group[i].free; };
    for (std::size_t done = 0; done < count; ++done) {
        std::size_t pivot = 0;
        for (std::size_t i = 1; i < count; ++i) pivot = share(i) > share(pivot) ? i : pivot;
        if (share(pivot) < kHeld) return;
        const double root = std::sqrt(left[pivot * (count + 1)]);
        for (std::size_t i = 0; i < count; ++i) {
            const double most = std::sqrt(std::max(left[i * (count + 1)], 0.0));
            column[i] = std::clamp(left[pivot * count + i] / root, -most, most);
        }
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t j = 0; j < count; ++j) {
                left[i * count + j] -= column[i] * column[j];
                at(i, j) += column[i] * column[j];
            }
        }
    }
}

}  // namespace

// Adding it to the velocity beforehand would not do: SPOOK would take that for a joint coming apart.
void addImpulse(BodyId body, const BodyImpulse& impulse, int number, BodySolver& solver) {
    const double size = glm::length(impulse.linear) + glm::length(impulse.angular);
    if (size < 1e-30) return;
    solver.add({.key = rowKey(RowOwner::body, body, kFirstKey + number),
                .kind = Row::Kind::velocity,
                .a = body,
                .linearA = impulse.linear / size,
                .angularA = impulse.angular / size,
                .speed = kUnreachable,
                .compliance = kUnreachable * kStep / size});
}

std::vector<double> mobilityOf(std::span<const BodyId> chosen, std::span<const Body> bodies, const BodySolver& solved,
                               const Vec3& gravity) {
    const std::vector<Group> groups = groupMotions(chosen, bodies, solved);
    if (groups.empty()) return {};
    std::size_t most = 0;
    for (const Group& group : groups) most = std::max(most, group.size());

    // Islands do not feel each other, so one solve tries a motion of each.
    BodySolver solver;
    const auto solveNudged = [&](std::size_t k) {
        solver = solved;
        for (const Group& group : groups) {
            if (k >= group.size()) continue;
            BodyImpulse nudge;
            (k % 6 < 3 ? nudge.linear : nudge.angular)[static_cast<int>(k % 3)] = nudgeOf(group[k], bodies);
            addImpulse(group[k].body, nudge, 1, solver);
        }
        std::vector<Body> after(bodies.begin(), bodies.end());
        solver.solve(after, gravity);
        return after;
    };

    const std::size_t size = 6 * chosen.size();
    std::vector<double> matrix(size * size);
    const std::vector<Body> plain = solveNudged(most);
    for (std::size_t k = 0; k < most; ++k) {
        const std::vector<Body> nudged = solveNudged(k);
        for (const Group& group : groups) {
            if (k >= group.size()) continue;
            for (const Motion& motion : group) {
                matrix[motion.place * size + group[k].place] =
                    (speedOf(motion, nudged) - speedOf(motion, plain)) / nudgeOf(group[k], bodies);
            }
        }
    }
    for (const Group& group : groups) makePassive(group, size, matrix);
    return matrix;
}

}  // namespace berm
