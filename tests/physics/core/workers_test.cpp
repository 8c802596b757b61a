#include "physics/core/workers.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <set>
#include <thread>
#include <vector>

namespace berm {
namespace {

class WorkersOf : public testing::TestWithParam<int> {};

// The last is more than most machines have cores for.
INSTANTIATE_TEST_SUITE_P(Threads, WorkersOf, testing::Values(1, 2, 3, 17));

TEST_P(WorkersOf, DoEachItemOnce) {
    Workers workers(GetParam());
    EXPECT_EQ(workers.count(), GetParam());
    for (const std::size_t items : {0, 1, 2, 5, 1000}) {
        const Workers::Hold hold(workers, 100);
        std::vector<std::atomic<int>> visits(items);
        workers.forEach(items, [&](std::size_t item) { ++visits[item]; });
        for (const std::atomic<int>& count : visits) EXPECT_EQ(count, 1);
    }
}

// Each loop reads what other items wrote in the one before, so an item that ran early or late spoils the sum.
TEST_P(WorkersOf, FinishOneLoopBeforeTheNext) {
    constexpr int kHolds = 50;
    constexpr int kLoops = 40;
    Workers workers(GetParam());
    std::vector<int> from(23);
    std::vector<int> to(from.size());
    for (int burst = 0; burst < kHolds; ++burst) {
        const Workers::Hold hold(workers, 1 + burst % 5);
        for (int loop = 0; loop < kLoops; ++loop) {
            workers.forEach(from.size(), [&](std::size_t k) {
                if (k == 0 && loop == 0) std::this_thread::yield();  // lets the others in, even on one core
                to[k] = from[(k + 11) % from.size()] + 1;
            });
            from.swap(to);
        }
    }
    EXPECT_THAT(from, testing::Each(kHolds * kLoops));
}

// No item ends until all have begun, which takes that many threads.
TEST_P(WorkersOf, AllTakePartWhileHeld) {
    Workers workers(GetParam());
    const Workers::Hold hold(workers, GetParam());
    std::atomic<int> begun = 0;
    std::vector<std::thread::id> threads(GetParam());
    workers.forEach(threads.size(), [&](std::size_t item) {
        threads[item] = std::this_thread::get_id();
        for (++begun; begun < GetParam();) std::this_thread::yield();
    });
    EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), threads.size());
}

TEST(Workers, LeaveAllToTheCallerWhenNotHeld) {
    Workers workers(3);
    std::vector<std::thread::id> threads(100);
    workers.forEach(threads.size(), [&](std::size_t item) { threads[item] = std::this_thread::get_id(); });
    EXPECT_THAT(threads, testing::Each(std::this_thread::get_id()));
}

TEST(Workers, TakeOneThreadForEachCoreByDefault) {
    const Workers workers(0);
    EXPECT_GE(workers.count(), 1);
    EXPECT_LE(workers.count(), std::thread::hardware_concurrency());
}

}  // namespace
}  // namespace berm
