// The layouts in which vectorised solvers keep their data. `lanes.inl` moves them to and from vectors.
#pragma once

#include <array>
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

// One value, or one vector, for each lane of a batch.
using Row = std::array<float, kBatch>;
using Rows = std::array<Row, 3>;

}  // namespace berm::lanes
