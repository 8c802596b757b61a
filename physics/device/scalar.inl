// What the mathematics that is written for lanes needs, for a single number. Include it in a namespace, with
// BERM_INLINE defined.

BERM_INLINE float select(bool condition, float yes, float no) {
    return condition ? yes : no;
}
BERM_INLINE float squareRoot(float value) {
    return std::sqrt(value);
}
BERM_INLINE bool both(bool a, bool b) {
    return a && b;
}

#include "physics/core/triple.inl"
