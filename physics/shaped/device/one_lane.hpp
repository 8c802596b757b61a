// The CPU's vector mathematics, for one lane of a batch at a time. A warp works on two batches side by side.
#pragma once

#include <cmath>

#include "physics/shaped/device/views.hpp"

namespace berm::dem::shaped::one {

using Work = WorkView;
using Lanes = float;
using Mask = bool;

#define BERM_INLINE BERM_SHARED inline

#include "physics/device/scalar.inl"

BERM_INLINE bool either(bool a, bool b) {
    return a || b;
}
BERM_INLINE bool butNot(bool a, bool b) {
    return a && !b;
}
BERM_INLINE bool none(bool a) {
    return !a;
}
BERM_INLINE std::size_t countOf(bool a) {
    return a ? 1 : 0;
}

using Lanes3 = Triple<float>;

BERM_INLINE float load(const Row& row, Index lane) {
    return row[lane];
}
BERM_INLINE Lanes3 load(const Rows& rows, Index lane) {
    return {rows[0][lane], rows[1][lane], rows[2][lane]};
}
BERM_INLINE void store(float value, Row& row, Index lane) {
    row[lane] = value;
}
BERM_INLINE void store(const Lanes3& value, Rows& rows, Index lane) {
    rows[0][lane] = value.x;
    rows[1][lane] = value.y;
    rows[2][lane] = value.z;
}

// What lasts only for a step has the one lane, and so can stay in registers.
struct Probe {
    Lanes3 normal;
    float distance;
    Lanes3 onA, onB;
};
struct Fence {
    Lanes3 along;
    float floor;
};

BERM_INLINE Lanes3 load(const Lanes3& value, Index /*lane*/) {
    return value;
}
template <class Value>
BERM_INLINE void store(const Value& value, Value& to, Index /*lane*/) {
    to = value;
}

struct QuadLanes {
    Lanes3 vector;
    float scalar;
};
struct OctetLanes {
    QuadLanes first, second;
};

BERM_INLINE Float3 outOfLane(const Lanes3& value) {
    return {value.x, value.y, value.z};
}
BERM_INLINE Quad outOfLane(const QuadLanes& value) {
    return {outOfLane(value.vector), value.scalar};
}

// Records are copied whole, so that a GPU loads 16 bytes at a time.
BERM_INLINE QuadLanes gather(const Quad* records, const Index* at) {
    const Quad quad = records[*at];
    return {spread<float>(quad.vector), quad.scalar};
}
BERM_INLINE OctetLanes gather(const Octet* records, const Index* at) {
    const Octet octet = records[*at];
    return {{spread<float>(octet.first.vector), octet.first.scalar},
            {spread<float>(octet.second.vector), octet.second.scalar}};
}

// Each builds on those above.
#include "physics/shaped/turn_math.inl"
//
#include "physics/shaped/contact_math.inl"
//
#include "physics/shaped/hull_math.inl"
//
#include "physics/shaped/move_math.inl"
#include "physics/shaped/press_math.inl"
#undef BERM_INLINE

}  // namespace berm::dem::shaped::one
