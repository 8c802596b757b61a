// A sort whose cost is linear, for the hundreds of thousands of particles of fine soil.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace berm::render {

// The items' places, in rising order of their keys of 32 bits. Ties keep their order.
template <class Item, class KeyOf>
std::vector<std::uint32_t> risingOrder(const std::vector<Item>& items, const KeyOf& keyOf) {
    constexpr unsigned kBits = 11, kDigits = 1U << kBits;
    std::vector<std::uint64_t> from(items.size()), to(items.size());
    for (std::size_t k = 0; k < items.size(); ++k) from[k] = std::uint64_t{keyOf(items[k])} << 32U | k;
    for (unsigned shift = 32; shift < 64; shift += kBits) {
        std::array<std::uint32_t, kDigits + 1> starts{};
        for (const std::uint64_t entry : from) ++starts[(entry >> shift) % kDigits + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const std::uint64_t entry : from) to[starts[(entry >> shift) % kDigits]++] = entry;
        from.swap(to);
    }
    return {from.begin(), from.end()};
}

}  // namespace berm::render
