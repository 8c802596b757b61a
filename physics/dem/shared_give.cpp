#include "physics/dem/shared_give.hpp"

#include <algorithm>
#include <cmath>

namespace berm::dem {
namespace {

// One of a barrier's motions, as a sum of the movers'.
struct Mix {
    std::array<std::size_t, 6> places{};
    std::array<double, 6> weights{};
    std::size_t count = 1;
};

Mix mixOf(const Barrier& barrier, const Vec3& axle, std::size_t motion) {
    const std::size_t own = 6 * static_cast<std::size_t>(barrier.mover);
    if (motion < 6) return {{own + motion}, {1}};
    if (barrier.beltWheel == kFixed) return {.count = 0};
    const std::size_t wheel = 6 * static_cast<std::size_t>(barrier.beltWheel);
    return {{wheel + 3, wheel + 4, wheel + 5, own + 3, own + 4, own + 5},
            {axle.x, axle.y, axle.z, -axle.x, -axle.y, -axle.z},
            6};
}

}  // namespace

SharedGive::SharedGive(const Enclosure& enclosure) : enclosure_(enclosure), spreads_(enclosure.barriers.size()) {
    for (std::size_t k = 0; k < spreads_.size(); ++k) {
        const Barrier& barrier = enclosure.barriers[k];
        if (barrier.mover == kFixed || enclosure.mobility.empty()) continue;
        spreads_[k].axle = enclosure.poseOf(barrier).rotation * Vec3(0, barrier.beltRadius, 0);
        const Matrix own = mobility(k, k);
        for (std::size_t i = 0; i < kMotions; ++i) spreads_[k].givesWay |= own[i][i] > 0;
    }
}

void SharedGive::add(std::size_t barrier, const Vec3& arm, const Vec3& normal) {
    Spread& spread = spreads_[barrier];
    const Mat3 axes(1);
    const Vec3 belt = spread.axle == Vec3(0) ? Vec3(0) : glm::cross(glm::normalize(spread.axle), normal);
    const std::array<Vec3, kMotions> velocities{
        axes[0], axes[1], axes[2], glm::cross(axes[0], arm), glm::cross(axes[1], arm), glm::cross(axes[2], arm), belt};
    for (std::size_t i = 0; i < kMotions; ++i) {
        for (std::size_t j = 0; j < kMotions; ++j) spread.sum[i][j] += glm::dot(velocities[i], velocities[j]);
    }
    spread.count += 1;
    spread.armsSquared += glm::dot(arm, arm);
}

// Any length keeps the bound true. A short one costs the forces little, and the couples are small.
double SharedGive::leverSquared(std::size_t barrier) const {
    const Spread& spread = spreads_[barrier];
    return spread.armsSquared > 0 ? 0.1 * spread.armsSquared / spread.count : 1;
}

SharedGive::Matrix SharedGive::withCouples(std::size_t barrier) const {
    Matrix sum = spreads_[barrier].sum;
    for (std::size_t k = 3; k < 6; ++k) sum[k][k] += spreads_[barrier].count * leverSquared(barrier);
    return sum;
}

SharedGive::Matrix SharedGive::mobility(std::size_t a, std::size_t b) const {
    const std::size_t size = 6 * enclosure_.movers.size();
    Matrix result{};
    for (std::size_t i = 0; i < kMotions; ++i) {
        const Mix row = mixOf(enclosure_.barriers[a], spreads_[a].axle, i);
        for (std::size_t j = 0; j < kMotions; ++j) {
            const Mix column = mixOf(enclosure_.barriers[b], spreads_[b].axle, j);
            for (std::size_t k = 0; k < row.count; ++k) {
                for (std::size_t l = 0; l < column.count; ++l) {
                    result[i][j] += row.weights[k] * column.weights[l] *
                                    enclosure_.mobility[row.places[k] * size + column.places[l]];
                }
            }
        }
    }
    return result;
}

// Gershgorin's bound by blocks: the sum over the barriers b of the Frobenius norm of G_a M_ab G_b^T, whose square is
// the sum of the products of the entries of S_a M_ab and M_ab S_b, with S = G^T G.
double SharedGive::linear(std::size_t barrier) const {
    const auto counts = [&](std::size_t k) { return spreads_[k].givesWay && spreads_[k].count > 0; };
    if (!counts(barrier)) return 0;
    const Matrix own = withCouples(barrier);
    double give = 0;
    for (std::size_t other = 0; other < spreads_.size(); ++other) {
        if (!counts(other)) continue;
        const Matrix between = mobility(barrier, other);
        if (between == Matrix{}) continue;
        const Matrix theirs = withCouples(other);
        double squared = 0;
        for (std::size_t i = 0; i < kMotions; ++i) {
            for (std::size_t j = 0; j < kMotions; ++j) {
                double left = 0, right = 0;
                for (std::size_t k = 0; k < kMotions; ++k) {
                    left += own[i][k] * between[k][j];
                    right += between[i][k] * theirs[k][j];
                }
                squared += left * right;
            }
        }
        give += std::sqrt(std::max(squared, 0.0));
    }
    return give;
}

}  // namespace berm::dem
