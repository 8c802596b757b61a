// Soil is counted in whole micrograms, so that moving it between stores loses nothing to rounding.
#pragma once

#include <algorithm>
#include <cstdint>

namespace berm {

using Mass = std::int64_t;  // micrograms

constexpr double kilograms(Mass mass) {
    return static_cast<double>(mass) * 1e-9;
}

// The nearest whole amount to `kg`.
constexpr Mass massOf(double kg) {
    return static_cast<Mass>(kg * 1e9 + (kg < 0 ? -0.5 : 0.5));
}

// The one way that soil changes hands: `to` gains exactly what `from` loses, which is no more than it has.
constexpr Mass transfer(Mass& from, Mass& to, Mass wanted) {
    const Mass moved = std::clamp<Mass>(wanted, 0, from);
    from -= moved;
    to += moved;
    return moved;
}

}  // namespace berm
