// The order in which blocks are worked, so that a large scene's contacts stay in the cache from first to last.
#pragma once

#include <algorithm>
#include <cstddef>

#include "physics/core/workers.hpp"

namespace berm::meso {

// Calls work(pass, block) for each pass and block, with the result of taking each pass in turn: first its even blocks,
// then its odd ones. Call those the pass's two phases. A block shares particles only with its neighbours, so it may
// begin a phase as soon as they have ended the one before.
//
// Each of `threads` takes a run of blocks, and sends a wave of phases along it, each phase one block behind the
// last. At a border between runs each phase stops one block sooner, and those blocks are made up afterwards.
template <class Work>
void inWaves(Workers& workers, int threads, int blocks, int passes, const Work& work) {
    constexpr int kLeastDepth = 8;  // phases. Shorter runs stay in the cache as they are
    const int room = threads == 1 ? 2 * passes : blocks / threads / 6 * 2;
    const int depth = threads == 1 || room >= kLeastDepth ? room : 1;
    const auto border = [&](int k) { return blocks * k / threads; };

    for (int first = 0; first < 2 * passes; first += depth) {
        if (depth == 1) {
            const int odd = first % 2;
            workers.forEach((blocks + 1 - odd) / 2,
                            [&](std::size_t k) { work(first / 2, 2 * static_cast<int>(k) + odd); });
            continue;
        }
        const int phases = std::min(depth, 2 * passes - first);  // `first` is even
        workers.forEach(threads, [&](std::size_t k) {
            const int begin = border(static_cast<int>(k)), end = border(static_cast<int>(k) + 1);
            for (int front = begin + begin % 2; front < end + phases; front += 2) {
                for (int phase = 0; phase < phases; ++phase) {
                    const int block = front - phase;
                    if (block >= (begin > 0 ? begin + phase : 0) && block < (end < blocks ? end - phase : end))
                        work((first + phase) / 2, block);
                }
            }
        });
        for (int phase = 1; phase < phases; ++phase) {
            workers.forEach(static_cast<std::size_t>(threads - 1) * phase, [&](std::size_t item) {
                const int k = static_cast<int>(item), middle = border(k / phase + 1);
                work((first + phase) / 2, middle - phase + middle % 2 + 2 * (k % phase));
            });
        }
    }
}

}  // namespace berm::meso
