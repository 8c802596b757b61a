// A kernel is a plain functor: a trivially copyable struct of numbers and of pointers to device memory.
//
//   struct Scale {                                     struct Halve {
//       BERM_SHARED void operator()(Index item) const;     BERM_SHARED Index items(Index phase) const;
//   };                                                     BERM_SHARED void operator()(Index phase, Index item) const;
//                                                      };
//
// Items run in any order and at once, so only a kernel of one item may write its own Count. A phase begins when the
// last has ended, until items() gives kNoMorePhases. It must not write what items() reads for that same phase. Name
// each kernel in a .cu file: see entry.cuh.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "physics/core/shared.hpp"

namespace berm::device {

using Index = std::uint32_t;
using Key = std::uint64_t;

inline constexpr Index kNoMorePhases = 0xffffffffU;

// A number of items that the host need not know. A launch is shaped for `most`, so keep that steady from step to step.
struct Count {
    const Index* now = nullptr;  // in device memory; with none, there are `most`
    Index most = 0;

    BERM_SHARED Index get() const { return now != nullptr && *now < most ? *now : most; }
};

// Only whole numbers are summed by many items at once, since only their sum does not depend on the order.
template <class Whole>
BERM_SHARED void addTo(Whole& sum, Whole amount) {
    static_assert(std::is_integral_v<Whole> && (sizeof(Whole) == 4 || sizeof(Whole) == 8));
#ifdef __CUDA_ARCH__
    using Bits = std::conditional_t<sizeof(Whole) == 4, unsigned, unsigned long long>;
    atomicAdd(reinterpret_cast<Bits*>(&sum), static_cast<Bits>(amount));
#else
    std::atomic_ref(sum).fetch_add(amount, std::memory_order_relaxed);
#endif
}

BERM_SHARED inline void raiseTo(Index& greatest, Index value) {
#ifdef __CUDA_ARCH__
    // Most items lose, and a stale read only costs them the atomic.
    if (value > *static_cast<volatile Index*>(&greatest)) atomicMax(&greatest, value);
#else
    const std::atomic_ref shared(greatest);
    Index seen = shared.load(std::memory_order_relaxed);
    while (value > seen && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) continue;
#endif
}

// The bits of floats above zero are in the floats' own order, so raiseTo() finds the greatest. Any other float gives 0.
BERM_SHARED inline Index rankOf(float value) {
    Index bits = 0;
    if (value > 0) memcpy(&bits, &value, sizeof bits);
    return bits;
}
BERM_SHARED inline float floatOfRank(Index rank) {
    float value = 0;
    memcpy(&value, &rank, sizeof value);
    return value;
}

BERM_SHARED inline Index bitsSet(Key bits) {
#ifdef __CUDA_ARCH__
    return __popcll(bits);
#else
    return std::popcount(bits);
#endif
}

// The first place from `first` to `end` whose key is `key` or more.
BERM_SHARED inline Index lowerBound(const Key* keys, Index first, Index end, Key key) {
    while (first < end) {
        const Index middle = first + (end - first) / 2;
        const bool before = keys[middle] < key;
        first = before ? middle + 1 : first;
        end = before ? end : middle;
    }
    return first;
}

// The function that runs a kernel on a GPU. One that no .cu file names does not link.
#ifndef BERM_NO_CUDA
template <class Kernel>
const void* entryOf();
#else
template <class Kernel>
const void* entryOf() {
    return nullptr;
}
#endif

}  // namespace berm::device
