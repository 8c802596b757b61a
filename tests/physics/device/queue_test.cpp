#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "physics/core/hash.hpp"
#include "physics/core/workers.hpp"
#include "physics/device/colouring.hpp"
#include "physics/device/self_check.hpp"
#include "tests/physics/device/backends.hpp"
#include "tests/physics/device/kernels.hpp"
#include "tests/physics/device/padding.hpp"

namespace berm::test {
namespace {

using namespace device;

BERM_ON_EACH_DEVICE(Queues);

template <class T>
std::vector<T> read(Queue& queue, const T* from, std::size_t count, int threads = 3) {
    Workers workers(threads);
    const std::span<const T> items = queue.fetch(from, count);
    queue.wait(&workers);
    return {items.begin(), items.end()};
}

TEST_P(Queues, EachItemBelowTheDevicesCountRunsOnce) {
    Queue queue(GetParam());
    constexpr Index kMost = 5000;
    const Buffer<Index> values(queue, kMost + 1), count(queue, 1);
    for (const Index now : {0U, 1U, 31U, 32U, 33U, 129U, 4097U, kMost, kMost + 9}) {
        queue.send(count.get(), &now);
        queue.clear(values.get(), kMost + 1);
        queue.forEach({count.get(), kMost}, AddOwnNumber{values.get()});
        std::vector<Index> expected(kMost + 1);
        std::iota(expected.begin(), expected.begin() + std::min(now, kMost), 1);
        EXPECT_EQ(read(queue, values.get(), kMost + 1), expected) << now;
    }
    if (kPaddingIsCleared) {
        EXPECT_EQ(queue.traffic().graphsMade, 1);
    }
    EXPECT_EQ(queue.traffic().launches, 9);
}

TEST_P(Queues, MoreItemsThanAGridHasThreadsAreSummedExactly) {
    Queue queue(GetParam());
    constexpr std::int64_t kItems = 3'000'001;
    const Buffer<Totals> totals(queue, 1);
    queue.clear(totals.get());
    queue.forEach({nullptr, kItems}, SumUp{totals.get()});
    const Totals found = read(queue, totals.get(), 1)[0];
    EXPECT_EQ(found.visits, kItems);
    EXPECT_EQ(found.sum, -(kItems * (kItems - 1) / 2 << 20U));
    EXPECT_EQ(floatOfRank(found.greatest), 399.5F);
}

TEST_P(Queues, APhaseSeesAllOfTheLast) {
    Queue queue(GetParam());
    constexpr Index kItems = 1U << 16U;
    const Buffer<Index> values(queue, kItems), count(queue, 1);
    queue.send(count.get(), &kItems);
    queue.clear(values.get(), kItems);
    queue.forEach({nullptr, kItems}, AddOwnNumber{values.get()});
    queue.inPhases(1000, FoldInHalves{count.get(), values.get()});
    EXPECT_EQ(read(queue, values.get(), 1)[0], kItems / 2 * (kItems + 1));
}

TEST_P(Queues, NothingToDoIsNoLaunch) {
    Queue queue(GetParam());
    Buffer<Index> none(queue);
    none.send({});
    queue.forEach({}, AddOwnNumber{none.get()});
    queue.sort({}, {.bits = 64});
    queue.clear(none.get(), 0);
    EXPECT_TRUE(read(queue, none.get(), 0).empty());
    EXPECT_EQ(queue.traffic().launches + queue.traffic().allocations, 0);
}

TEST_P(Queues, SortsAreStableAndScansEndInTheTotal) {
    Queue queue(GetParam());
    constexpr Index kMost = 20000;
    Sorter sorter(queue);
    sorter.reserve(kMost + 1);
    const Buffer<Index> count(queue, 1), starts(queue, kMost + 1);
    for (const std::size_t bits : {2, 7, 64}) {
        for (const Index now : {0U, 1U, 777U, kMost}) {
            std::vector<Key> keys(now);
            std::vector<Index> order(now), sums(now + 1);
            for (Index k = 0; k < now; ++k) {
                keys[k] = (k % 5 == 0 ? kNoCell : static_cast<Key>(scatter(k % 900) * 0x1p64)) >> (64 - bits);
                order[k] = k;
                sums[k + 1] = sums[k] + k;
            }
            queue.send(count.get(), &now);
            sorter.keys.send(keys);
            sorter.values.send(order);
            queue.scan({count.get(), kMost}, {sorter.values.get(), starts.get()});
            queue.sort({count.get(), kMost}, sorter.arrays(bits));
            std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return keys[a] < keys[b]; });
            EXPECT_EQ(read(queue, sorter.sortedValues.get(), now), order);
            EXPECT_EQ(read(queue, starts.get(), now + 1), sums);
        }
    }
}

TEST_P(Queues, BuffersAndPinnedMemoryGrowWhileWorkIsPending) {
    Queue queue(GetParam());
    Buffer<Index> values(queue, 10);
    queue.clear(values.get(), 10);
    queue.forEach({nullptr, 10}, AddOwnNumber{values.get()});
    const std::span<const Index> early = queue.fetch(values.get(), 10);
    std::vector<Index> rest(500'000, 7);
    values.reserve(10 + rest.size(), 10);
    queue.send(values.get() + 10, rest.data(), rest.size());
    std::fill(rest.begin(), rest.end(), 0);  // it has taken its copy
    const std::vector<Index> all = read(queue, values.get(), values.room());
    EXPECT_EQ(std::accumulate(early.begin(), early.end(), 0U), 55);
    EXPECT_EQ(std::accumulate(all.begin(), all.end(), 0U), 55 + 7 * 500'000);
    EXPECT_EQ(queue.traffic().bytesHeld, values.room() * sizeof(Index));
    EXPECT_THROW(values.reserve(std::size_t{1} << 31U), DeviceError);
}

// Each item of a crowd is paired with all that follow it in the cells round it.
TEST_P(Queues, NoTwoPairsOfAColourShareAnItem) {
    std::vector<Key> keys;
    for (Key k = 0; k < 3000; ++k) keys.push_back(cellKey(scatter(k) - 0.5, scatter(k + 9000), scatter(k + 18000), 14));
    keys.insert(keys.end(), 70, cellKey(5, 5, 5, 14));  // more at one item than there are colours
    std::sort(keys.begin(), keys.end());
    const auto items = static_cast<Index>(keys.size());
    std::vector<Index> first, owner, partner;
    for (Index i = 0; i < items; ++i) {
        first.push_back(static_cast<Index>(partner.size()));
        CellList{keys.data(), &items}.after(i, [&](Index k) { partner.push_back(k); });
        owner.resize(partner.size(), i);
    }
    const auto pairs = static_cast<Index>(partner.size());
    first.push_back(pairs);

    Queue queue(GetParam());
    Buffer<Key> sentKeys(queue);
    Buffer<Index> count(queue, 1), sentFirst(queue), sentPartner(queue);
    sentKeys.send(keys);
    sentFirst.send(first);
    sentPartner.send(partner);
    queue.send(count.get(), &items);
    Colouring colouring(queue);
    colouring.colour({{sentKeys.get(), count.get()}, sentFirst.get(), sentPartner.get()}, items, {nullptr, pairs});
    const Colours colours = read(queue, colouring.colours(), 1)[0];
    const std::vector<Index> list = read(queue, colouring.list(), pairs);

    EXPECT_EQ(std::set(list.begin(), list.end()).size(), pairs);
    ASSERT_EQ(colours.count, kColours);
    for (Index colour = 0; colour < kColours; ++colour) {
        std::set<Index> ends;
        for (Index k = colours.start[colour]; k < colours.start[colour + 1]; ++k)
            ends.insert({owner[list[k]], partner[list[k]]});
        EXPECT_EQ(ends.size(), 2 * colours.size(colour));
    }
    ASSERT_LT(colours.start[kColours], pairs);
    for (Index k = colours.start[kColours]; k < pairs; ++k) EXPECT_GE(owner[list[k]], 3000);
}

std::vector<Index> afterARace(int threads) {
    Queue queue(Backend::cudaOnHost);
    const Buffer<Index> values(queue, 101);
    queue.clear(values.get(), 101);
    queue.forEach({nullptr, 101}, AddOwnNumber{values.get()});
    queue.forEach({nullptr, 100}, CopyFromBelow{values.get()});  // one task, so the race is only in the order
    return read(queue, values.get(), 101, threads);
}

TEST(StandIn, AKernelThatDependsOnOrderChangesWithTheThreads) {
    EXPECT_NE(afterARace(1), afterARace(2));
    EXPECT_EQ(afterARace(1), afterARace(1));
}

TEST(StandIn, NothingHappensBeforeTheWaitAndNewMemoryIsRubbish) {
    Queue queue(Backend::cudaOnHost);
    const Buffer<Index> values(queue, 2);
    queue.clear(values.get());
    const std::span<const Index> fetched = queue.fetch(values.get(), 2);
    EXPECT_NE(fetched[0], 0);
    queue.wait();
    EXPECT_EQ(fetched[0], 0);
    EXPECT_NE(fetched[1], 0);
}

TEST(StandIn, AFetchSpoilsTheLastOneAtOnce) {
    Queue queue(Backend::cudaOnHost);
    const Buffer<Index> values(queue, 1);
    queue.clear(values.get());
    const std::span<const Index> last = queue.fetch(values.get());
    queue.wait();
    queue.fetch(values.get());
    EXPECT_NE(last[0], 0);
}

TEST(StandIn, RefusesAKernelThatWritesItsOwnCount) {
    Queue queue(Backend::cudaOnHost);
    const Buffer<Index> values(queue, 5);
    const std::array<Index, 5> start{2};
    queue.send(values.get(), start.data(), start.size());
    queue.forEach({values.get(), 5}, AddOwnNumber{values.get()});
    EXPECT_THROW(queue.wait(), std::logic_error);
}

TEST(SelfCheck, ASmallMissIsToldWithItsFigures) {
    SelfCheck check{.worstPlace = 3.14e-7, .worstVelocity = 2e-5};
    check.judge("grains", 1e-6, 1e-4);
    EXPECT_EQ(check.fault, "");
    check.judge("grains", 1e-7, 1e-4);
    EXPECT_EQ(check.fault, "its grains are up to 3.1e-07 m and 2e-05 m/s from the CPU's");
}

TEST(StandIn, RefusesWhatWouldHangAGpu) {
    Queue queue(Backend::cudaOnHost);
    const Buffer<Index> count(queue, 1);
    const Index five = 5;
    queue.send(count.get(), &five);
    queue.inPhases(5, ShrinkItself{count.get()});
    EXPECT_THROW(queue.wait(), std::logic_error);
}

TEST(Gpus, WithNoneThereIsAReason) {
    const GpuSurvey& survey = surveyGpus();
    EXPECT_NE(survey.chosen.has_value(), !survey.whyNone.empty());
    if (survey.chosen) return;
    EXPECT_THAT([] { const Queue queue(Backend::cuda); }, testing::ThrowsMessage<DeviceError>(survey.whyNone));
}

}  // namespace
}  // namespace berm::test
