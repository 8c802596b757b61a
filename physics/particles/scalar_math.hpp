// The contact mathematics for one particle at a time.
#pragma once

#include <cmath>

#include "physics/particles/surfaces.hpp"
#include "physics/particles/tuning.hpp"

namespace berm::meso::scalar {

inline float select(bool condition, float yes, float no) {
    return condition ? yes : no;
}
inline float squareRoot(float value) {
    return std::sqrt(value);
}
inline bool both(bool a, bool b) {
    return a && b;
}

#define BERM_INLINE inline
#include "physics/core/triple.inl"
// Builds on the above.
#include "physics/particles/contact_math.inl"
// Builds on the above.
#include "physics/particles/bond_math.inl"
#undef BERM_INLINE

}  // namespace berm::meso::scalar
