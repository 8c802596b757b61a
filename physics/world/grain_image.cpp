// A unit quaternion is which of its four parts is largest, and the other three, none of which is beyond 1 / sqrt(2).
#include "physics/world/grain_image.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "physics/soil/earth.hpp"

namespace berm {
namespace {

constexpr unsigned kPartBits = 9;
constexpr std::uint32_t kPartValues = 1U << kPartBits;  // signed, as two's complement
constexpr double kUnits = (kPartValues / 2.0 - 1) * std::numbers::sqrt2;
static_assert(2 + 3 * kPartBits <= 29 && kMostSoils <= 1 << 3);  // ParticleImage's widths

}  // namespace

void setTurn(ParticleImage& particle, const Quat& turn) {
    const std::array parts{turn.w, turn.x, turn.y, turn.z};
    const auto largest = static_cast<std::uint32_t>(
        std::ranges::max_element(parts, {}, [](double part) { return std::abs(part); }) - parts.begin());
    const double scale = std::copysign(kUnits, parts.at(largest));
    std::uint32_t bits = 0;
    for (std::uint32_t k = 3; k > 0; --k) {
        const auto part = static_cast<std::uint32_t>(std::lround(scale * parts.at((largest + k) % 4)));
        bits = bits << kPartBits | part % kPartValues;
    }
    particle.turn = bits << 2U | largest;
}

Quat turnOf(const ParticleImage& particle) {
    const std::uint32_t largest = particle.turn % 4U;
    std::uint32_t bits = particle.turn / 4U;
    std::array<double, 4> parts{};
    double rest = 1;
    for (std::uint32_t k = 1; k < 4; ++k, bits >>= kPartBits) {
        const double part = ((bits + kPartValues / 2) % kPartValues - kPartValues / 2.0) / kUnits;
        parts.at((largest + k) % 4) = part;
        rest -= part * part;
    }
    parts.at(largest) = std::sqrt(std::max(rest, 0.0));
    return {parts[0], parts[1], parts[2], parts[3]};
}

}  // namespace berm
