#include "physics/particles/waves.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <vector>

namespace berm::meso {
namespace {

// Each block counts its passes. An even one must find its neighbours level with it, and an odd one a pass ahead.
int faultsInOrder(Workers& workers, int runs, int blocks, int passes) {
    std::vector<std::atomic<int>> taken(blocks);
    std::atomic<int> faults = 0;
    inWaves(workers, runs, blocks, passes, [&](int pass, int block) {
        for (const int neighbour : {block - 1, block + 1}) {
            if (neighbour >= 0 && neighbour < blocks && taken[neighbour] != pass + block % 2) ++faults;
        }
        if (taken[block]++ != pass) ++faults;
    });
    for (const std::atomic<int>& count : taken) faults += count == passes ? 0 : 1;
    return faults;
}

TEST(Waves, KeepTheOrderOfEvenThenOddBlocks) {
    for (const int threads : {1, 3}) {
        Workers workers(threads);
        const Workers::Hold hold(workers, threads);
        for (const int runs : {1, 2, 3, 5}) {
            for (const int blocks : {1, 2, 3, 7, 47, 48, 49, 50, 75, 121, 400}) {
                for (const int passes : {1, 4, 15, 16})
                    EXPECT_EQ(faultsInOrder(workers, runs, blocks, passes), 0)
                        << runs << ", " << blocks << ", " << passes;
            }
        }
    }
}

TEST(Waves, FinishTheFirstBlockBeforeTheyBeginTheLast) {
    Workers workers(1);
    bool finished = false, finishedFirst = false;
    inWaves(workers, 1, 100, 15, [&](int pass, int block) {
        finished = finished || (block == 0 && pass == 14);
        if (block == 99 && pass == 0) finishedFirst = finished;
    });
    EXPECT_TRUE(finishedFirst);
}

}  // namespace
}  // namespace berm::meso
