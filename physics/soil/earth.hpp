// Some soil, counted by kind.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>

#include "physics/core/mass.hpp"

namespace berm {

// A site has up to this many different soils. A *kind* is an index among them.
inline constexpr int kMostSoils = 8;

struct Earth {
    std::array<Mass, kMostSoils> of{};

    Mass total() const { return std::accumulate(of.begin(), of.end(), Mass{0}); }
    bool empty() const { return total() == 0; }
    int commonestKind() const { return static_cast<int>(std::max_element(of.begin(), of.end()) - of.begin()); }
};

// `share` of a mass, rounded down; all of it at 1.
constexpr Mass shareOf(Mass mass, double share) {
    return share >= 1 ? mass : static_cast<Mass>(static_cast<double>(mass) * share);
}

// Moves the same share of every kind.
inline void transfer(Earth& from, Earth& to, double share = 1) {
    for (int kind = 0; kind < kMostSoils; ++kind) transfer(from.of[kind], to.of[kind], shareOf(from.of[kind], share));
}

}  // namespace berm
