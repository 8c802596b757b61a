// The continuum's mathematics for one particle at a time, on the CPU or in a kernel.
#pragma once

#include <cmath>

#include "physics/core/math.hpp"
#include "physics/core/shared.hpp"
#include "physics/sph/records.hpp"

namespace berm::sph::scalar {

#define BERM_INLINE BERM_SHARED inline

BERM_INLINE bool anyOf(bool condition) {
    return condition;
}

#include "physics/device/scalar.inl"
// Builds on the above.
#include "physics/sph/continuum_math.inl"
// And this on that.
#include "physics/sph/boundary_math.inl"

using V3 = Triple<float>;

BERM_INLINE V3 vectorOf(const Float3& value) {
    return spread<float>(value);
}
BERM_INLINE V3 vectorOf(const Quad& value) {
    return vectorOf(value.vector);
}
BERM_INLINE Float3 floatsOf(const V3& value) {
    return {value.x, value.y, value.z};
}
BERM_INLINE Float3 floatsOf(const Vec3& value) {
    return {static_cast<float>(value.x), static_cast<float>(value.y), static_cast<float>(value.z)};
}
BERM_INLINE Vec3 doublesOf(const Float3& value) {
    return {value[0], value[1], value[2]};
}

BERM_INLINE V3 positionOf(const Record& record) {
    return vectorOf(record.motion.first);
}
BERM_INLINE V3 velocityOf(const Record& record) {
    return vectorOf(record.motion.second);
}
BERM_INLINE bool isHeld(const Record& record) {
    return record.stress.second.scalar == 0;
}
BERM_INLINE Symmetric<float> stressOf(const Record& record) {
    return {vectorOf(record.stress.first), vectorOf(record.stress.second)};
}

// No soil that is being solved truly moves at a good part of its speed of sound.
BERM_INLINE bool outrunsSound(const Record& record) {
    const float sound = record.motion.first.scalar / record.stress.first.scalar;
    return !(dot(velocityOf(record), velocityOf(record)) < sound * sound);
}

#undef BERM_INLINE

}  // namespace berm::sph::scalar
