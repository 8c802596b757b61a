// Spheres start on a shaken lattice, push each other apart, and give up what overlap is left by shrinking.
#include "physics/dem/packing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "physics/core/hash.hpp"
#include "physics/dem/cell_order.hpp"

namespace berm::dem {
namespace {

// A bound leaves as much more room empty as a skin of this many diameters would.
constexpr double kSkin = 0.17;
constexpr int kSamples = 200;  // along each side of the plan, for its volume

constexpr int kRounds = 30, kPushes = 10;  // the neighbours are listed once in each round
constexpr double kPush = 0.15;             // the share of an overlap by which each of the two is moved
constexpr double kMomentum = 0.85;         // the share of its last move that a sphere makes again
constexpr double kReach = 1.2;             // of the list, over the sum of the radii

// They first grow by this share, gently, since full size at once would throw them at the bounds.
constexpr double kGrowth = 0.3, kGrowingMomentum = 0.5;
constexpr int kGrowingRounds = 12;

class Space {
public:
    explicit Space(const PackOrder& order) : order_(order), middle_((order.low + order.high) / 2.0) {}

    // How high the space is at a point of the plan, with a skin of `inset` left out.
    double heightAt(const Vec2& at, double inset) const {
        if (order_.round && glm::distance(at, Vec2(middle_)) > radius() - inset) return 0;
        const double top = order_.top ? std::min(order_.high.z, order_.top(at)) : order_.high.z;
        return std::max(top - order_.low.z - 2 * inset, 0.0);
    }

    // A point of the plan, from shares of its sides.
    Vec2 planAt(const Vec2& shares, double inset) const {
        return glm::mix(Vec2(order_.low) + inset, Vec2(order_.high) - inset, shares);
    }
    Vec2 planSize(double inset) const { return glm::max(Vec2(order_.high - order_.low) - 2 * inset, 0.0); }

    double volume(double inset) const {
        double sum = 0;
        for (int j = 0; j < kSamples; ++j) {
            for (int i = 0; i < kSamples; ++i)
                sum += heightAt(planAt(Vec2(i + 0.5, j + 0.5) / double{kSamples}, inset), inset);
        }
        return sum * planSize(inset).x * planSize(inset).y / (kSamples * kSamples);
    }

    // The nearest place, more or less, at which a sphere is inside.
    Vec3 confine(Vec3 centre, double size) const {
        if (order_.top) centre = beneathTop(centre, size);
        const Vec2 out = Vec2(centre - middle_);
        if (order_.round && glm::length(out) > radius() - size)
            centre = Vec3(Vec2(middle_) + glm::normalize(out) * std::max(radius() - size, 0.0), centre.z);
        return glm::max(glm::min(centre, order_.high - size), order_.low + size);
    }

private:
    double radius() const { return (order_.high.x - order_.low.x) / 2; }

    Vec3 beneathTop(const Vec3& centre, double size) const {
        const auto top = [&](double dx, double dy) {
            return order_.top(glm::clamp(Vec2(centre.x + dx, centre.y + dy), Vec2(order_.low), Vec2(order_.high)));
        };
        const double cover = top(0, 0) - centre.z;
        if (cover > 4 * size) return centre;
        const Vec3 up = glm::normalize(Vec3(top(-size, 0) - top(size, 0), top(0, -size) - top(0, size), 2 * size));
        return centre - up * std::clamp(size - cover * up.z, 0.0, size);
    }

    const PackOrder& order_;
    Vec3 middle_;
};

double meanVolume(const PackOrder& order) {
    return kPi / 6 * std::pow(order.diameter, 3) * (1 + square(order.spread));
}

class Packer {
public:
    Packer(const PackOrder& order, Workers& workers) : order_(order), space_(order), workers_(workers) {}

    Grains pack() {
        scatterSpheres();
        const Workers::Hold hold(workers_, 1 + centres_.size() / 2000);
        for (int round = 0; round < kRounds; ++round) {
            listPairs();
            for (int push = 0; push < kPushes; ++push) {
                const double left = std::max(1 - (round + (push + 1.0) / kPushes) / kGrowingRounds, 0.0);
                pushApart(1 - kGrowth * left * left, left > 0 ? kGrowingMomentum : kMomentum);
            }
        }
        listPairs();
        return shrunk();
    }

private:
    double random() { return scatter(order_.seed * 0x100000001b3U + draws_++); }

    // Each column of a lattice gets its share of the spheres, and passes the fraction that is left to the next.
    void scatterSpheres() {
        const double inset = kSkin * order_.diameter;
        const Vec2 size = space_.planSize(inset), counts = glm::max(glm::round(size / order_.diameter), 1.0);
        const double perHeight = order_.solidFraction / meanVolume(order_) * size.x * size.y / (counts.x * counts.y);
        double owed = 0.5;
        for (int j = 0; j < counts.y; ++j) {
            for (int i = 0; i < counts.x; ++i) {
                const auto within = [&](double x, double y) {
                    return space_.planAt(Vec2(i + x, j + y) / counts, inset);
                };
                double height = 0;
                for (const double x : {0.25, 0.75}) {
                    for (const double y : {0.25, 0.75}) height += space_.heightAt(within(x, y), inset) / 4;
                }
                owed += height * perHeight;
                const int count = static_cast<int>(owed);
                owed -= count;
                for (int k = 0; k < count; ++k) {
                    const double x = random(), y = random(), z = random();
                    radii_.push_back(order_.diameter / 2 * (1 + order_.spread * (2 * random() - 1)));
                    const Vec3 centre(within(x, y), order_.low.z + inset + height * (k + z) / count);
                    centres_.push_back(space_.confine(centre, radii_.back()));
                }
            }
        }
        moves_.assign(centres_.size(), Vec3(0));
    }

    template <class T>
    void reorder(std::vector<T>& values) const {
        const std::vector<T> before = values;
        for (std::size_t k = 0; k < values.size(); ++k) values[k] = before[cells_.order[k]];
    }

    void listPairs() {
        cells_.sort(centres_, kReach * order_.diameter * (1 + order_.spread));
        reorder(centres_);
        reorder(moves_);
        reorder(radii_);
        pairs_.resize(cells_.blockCount());
        workers_.forEach(pairs_.size(), [&](std::size_t block) {
            pairs_[block].clear();
            cells_.forNeighbours(block, [&](std::uint32_t a, std::uint32_t first, std::uint32_t end) {
                for (std::uint32_t b = first; b < end; ++b) {
                    const Vec3 apart = centres_[a] - centres_[b];
                    if (glm::dot(apart, apart) < square(kReach * (radii_[a] + radii_[b])))
                        pairs_[block].push_back({a, b});
                }
            });
        });
    }

    // `scale` is the spheres' size so far.
    void pushApart(double scale, double momentum) {
        for (const std::size_t parity : {0, 1}) {
            workers_.forEach((pairs_.size() + 1 - parity) / 2, [&](std::size_t k) {
                for (const auto& [a, b] : pairs_[2 * k + parity]) {
                    const Vec3 apart = centres_[a] - centres_[b];
                    const double share = scale * (radii_[a] + radii_[b]) / (glm::length(apart) + 1e-6 * radii_[a]) - 1;
                    const Vec3 push = kPush * std::max(share, 0.0) * apart;
                    moves_[a] += push;
                    moves_[b] -= push;
                }
            });
        }
        workers_.forEach(pairs_.size(), [&](std::size_t block) {
            for (std::size_t k = cells_.blockStart[block]; k < cells_.blockStart[block + 1]; ++k) {
                const Vec3 centre = space_.confine(centres_[k] + moves_[k], radii_[k]);
                moves_[k] = momentum * (centre - centres_[k]);
                centres_[k] = centre;
            }
        });
    }

    Grains shrunk() const {
        Grains grains(centres_.size());
        for (std::uint32_t k = 0; k < grains.size(); ++k)
            grains[k] = {.position = centres_[k], .radius = radii_[k], .id = k};
        for (const auto& pairs : pairs_) {
            for (const auto& [a, b] : pairs) {
                const double share = glm::distance(centres_[a], centres_[b]) / (radii_[a] + radii_[b]);
                for (const std::uint32_t k : {a, b}) grains[k].radius = std::min(grains[k].radius, share * radii_[k]);
            }
        }
        // Where the space is too thin, spheres lie inside each other.
        std::erase_if(grains, [&](const Grain& grain) { return grain.radius < 0.7 * radii_[grain.id]; });
        for (std::uint32_t k = 0; k < grains.size(); ++k) grains[k].id = k;
        return grains;
    }

    const PackOrder& order_;
    Space space_;
    Workers& workers_;
    std::uint64_t draws_ = 0;
    std::vector<Vec3> centres_, moves_;
    std::vector<double> radii_;
    CellOrder cells_;
    std::vector<std::vector<std::array<std::uint32_t, 2>>> pairs_;  // by block
};

}  // namespace

PackSize packSize(const PackOrder& order) {
    const Space space(order);
    return {order.solidFraction * space.volume(kSkin * order.diameter) / meanVolume(order), space.volume(0)};
}

Grains pack(const PackOrder& order, Workers& workers) {
    return Packer(order, workers).pack();
}

}  // namespace berm::dem
