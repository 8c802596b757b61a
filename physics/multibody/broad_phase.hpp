// Finds the hulls that might touch within a step, by sweeping their boxes along x.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/multibody/hull.hpp"

namespace berm {

class BroadPhase {
public:
    using Pair = std::pair<int, int>;  // the lower number first

    void enable(int hull, bool on);
    void allow(int hullA, int hullB);
    void ignore(BodyId a, BodyId b);

    // In rising order.
    std::span<const Pair> find(std::span<const Hull> hulls, std::span<const Body> bodies);

    // After find(): how far from its present course a hull may be knocked within the step, m.
    double leeway(int hull) const { return leeways_[hull]; }

    void hash(Hasher& hasher) const { hasher.add(enabled_); }

private:
    struct Box {
        Vec3 low{0}, high{0};  // round all the places that the hull passes on its present course
        int hull = 0;
    };

    void sweep(std::span<const Hull> hulls, std::span<const Body> bodies);
    bool mayMeet(const Pair& pair, std::span<const Hull> hulls, std::span<const Body> bodies) const;
    bool passOnBlows(std::span<const Hull> hulls, std::span<const Body> bodies);

    std::vector<Box> boxes_;  // of the hulls that are enabled
    std::vector<char> enabled_;
    std::vector<Pair> allowed_, ignored_;  // sorted

    // Working memory.
    std::vector<Pair> pairs_;
    std::vector<double> leeways_;
};

}  // namespace berm
