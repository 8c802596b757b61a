#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace berm {

// A running digest of state. Feed it only types with no padding, whose bytes are all meaningful.
class Hasher {
public:
    void addBytes(const void* data, std::size_t size);

    template <class T>
    void add(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        addBytes(&value, sizeof value);
    }

    template <class T>
    void add(const std::vector<T>& values) {
        static_assert(std::is_trivially_copyable_v<T>);
        addBytes(values.data(), values.size() * sizeof(T));
    }

    std::uint64_t digest() const { return digest_; }

private:
    std::uint64_t digest_ = 0;
};

// A number in [0, 1) that looks random and depends only on `key` (the SplitMix64 finaliser).
constexpr double scatter(std::uint64_t key) {
    key += 0x9e3779b97f4a7c15U;
    key = (key ^ (key >> 30U)) * 0xbf58476d1ce4e5b9U;
    key = (key ^ (key >> 27U)) * 0x94d049bb133111ebU;
    return static_cast<double>((key ^ (key >> 31U)) >> 11U) * 0x1p-53;
}

}  // namespace berm
