// The layouts in which vectorised solvers keep their data. `lanes.inl` moves them to and from vectors.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace berm::lanes {

using Index = std::uint32_t;
using Float3 = std::array<float, 3>;

// Contacts in a batch: the lanes of the widest vector. Narrower vectors take a batch in parts.
inline constexpr Index kBatch = 16;

// What a contact reads of a particle comes in records, since loading and transposing them beats gathering.
struct alignas(16) Quad {
    Float3 vector;
    float scalar;
};
struct alignas(32) Octet {
    Quad first, second;
};

// Four times an index. From this, x86 finds the address of a Quad or an Octet within the load or store itself, which
// saves a seventh of a sweep's instructions.
enum class Spot : Index {};

constexpr Spot spotOf(Index index) {
    return Spot{4 * index};
}
constexpr Index indexOf(Spot spot) {
    return static_cast<Index>(spot) / 4;
}
constexpr Index indexOf(Index index) {
    return index;
}

// The floats before a record, in an array of records of kStride floats.
template <std::size_t kStride>
constexpr std::size_t floatsBefore(Index index) {
    return index * kStride;
}
template <std::size_t kStride>
constexpr std::size_t floatsBefore(Spot spot) {
    return static_cast<Index>(spot) * (kStride / 4);
}

// One value, or one vector, for each lane of a batch.
using Row = std::array<float, kBatch>;
using Rows = std::array<Row, 3>;

}  // namespace berm::lanes
