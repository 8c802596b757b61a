// A queue on the real driver, over the fake runtime.
#include <gmock/gmock.h>

#include <numeric>
#include <thread>

#include "physics/device/cuda_driver.hpp"
#include "physics/device/sorter.hpp"
#include "tests/physics/cuda_calls/fake_cuda.hpp"
#include "tests/physics/device/kernels.hpp"

namespace berm::test {
namespace {

using namespace device;
using testing::HasSubstr, testing::ThrowsMessage;

// Every kind of command and of copy, on `items` items, which is a power of two.
class Job {
public:
    explicit Job(Queue& queue) : queue_(queue) {}

    void start(Index items) {
        items_ = items;
        sorter_.reserve(items + 1);
        starts_.reserve(items + 1);
        total_.reserve(items, 1);
        std::vector<Key> keys(items);
        std::iota(keys.rbegin(), keys.rend(), 0);
        queue_.send(count_.get(), &items);
        sorter_.keys.send(keys);

        const Count count{count_.get(), items};
        queue_.clear(sorter_.values.get(), items);
        queue_.forEach(count, AddOwnNumber{sorter_.values.get()});
        queue_.sort(count, sorter_.arrays(32));
        queue_.scan(count, {sorter_.sortedValues.get(), starts_.get()});
        queue_.inPhases(items, FoldInHalves{count_.get(), sorter_.values.get()});
        queue_.copyWithin(total_.get(), sorter_.values.get(), sizeof(Index));
        fetchedStarts_ = queue_.fetch(starts_.get(), items + 1);
        fetchedTotal_ = queue_.fetch(total_.get());
    }

    // The numbers from 1 were sorted backwards.
    void finish() {
        queue_.wait();
        EXPECT_EQ(fetchedStarts_[1], items_);
        EXPECT_EQ(fetchedStarts_[items_], items_ * (items_ + 1) / 2);
        EXPECT_EQ(fetchedTotal_[0], items_ * (items_ + 1) / 2);
    }

    void run(Index items) {
        start(items);
        finish();
    }

private:
    Queue& queue_;
    Sorter sorter_{queue_};
    Buffer<Index> count_{queue_, 1}, starts_{queue_}, total_{queue_};
    Index items_ = 0;
    std::span<const Index> fetchedStarts_, fetchedTotal_;
};

// The last outgrows the buffers, the scratch and the pinned memory.
void runJobs(Queue& queue) {
    Job job(queue);
    for (const Index items : {1U, 64U, 64U, 8192U}) job.run(items);
}

TEST(CudaDriver, AStepIsOneGraphAndTakesNothingNew) {
    const FakeCuda cuda;
    Queue queue(makeCudaDriver(0));
    Job job(queue);
    job.run(256);
    const DeviceTraffic first = queue.traffic();
    for (int step = 0; step < 5; ++step) job.run(256);
    EXPECT_EQ(cuda.counts().graphLaunches, 6);
    EXPECT_EQ(cuda.counts().plainLaunches, 0);
    EXPECT_EQ(queue.traffic().graphsMade, 1);
    EXPECT_EQ(queue.traffic().allocations, first.allocations);
}

TEST(CudaDriver, AGridHasNoMoreBlocksThanItNeedsOrThanFit) {
    const FakeCuda cuda({.gpus = {{.processors = 2}}, .blocksEach = 1});
    Queue queue(makeCudaDriver(0));
    Job job(queue);
    job.run(kThreadsPerBlock);
    EXPECT_EQ(cuda.counts().widestGrid, 1);
    job.run(128 * kThreadsPerBlock);
    EXPECT_LT(cuda.counts().widestGrid, 128);
}

TEST(CudaDriver, AKernelThatDoesNotFitIsAnError) {
    const FakeCuda cuda({.blocksEach = 0});
    Queue queue(makeCudaDriver(0));
    EXPECT_THAT([&] { runJobs(queue); }, ThrowsMessage<DeviceError>(HasSubstr("fit a kernel")));
}

TEST(CudaDriver, WorkThatAGraphMayNotHoldIsLaunchedPlainly) {
    const FakeCuda cuda({.capturesBarriers = false});
    Queue queue(makeCudaDriver(0));
    runJobs(queue);
    EXPECT_EQ(cuda.counts().graphLaunches, 0);
    EXPECT_EQ(cuda.counts().plainLaunches, 4 * 5);
}

TEST(CudaDriver, NoGraphOutlivesItsMemory) {
    const FakeCuda cuda;
    Queue queue(makeCudaDriver(0));
    std::array<const Index*, 2> addresses{};
    for (const Index*& address : addresses) {
        {
            const Buffer<Index> values(queue, 10);
            address = values.get();
            queue.clear(values.get(), 10);
        }
        queue.wait();
    }
    EXPECT_EQ(addresses[0], addresses[1]);
}

TEST(CudaDriver, GraphsAndTheQueueMayEndWhileTheyRun) {
    const FakeCuda cuda;
    Queue queue(makeCudaDriver(0));
    const Buffer<Index> values(queue, 100);
    queue.clear(values.get(), 100);
    for (Index items = 1; items <= 100; ++items) {  // more graphs than are kept
        queue.forEach({nullptr, items}, AddOwnNumber{values.get()});
        queue.flush();
    }
    const std::span<const Index> first = queue.fetch(values.get());
    queue.wait();
    EXPECT_EQ(first[0], 100);
    Job(queue).start(64);
}

TEST(CudaDriver, TooLittleMemoryIsAnError) {
    const FakeCuda cuda({.gpus = {{.memory = 100'000}}});
    Queue queue(makeCudaDriver(0));
    EXPECT_THAT([&] { runJobs(queue); }, ThrowsMessage<DeviceError>(HasSubstr("give memory")));
}

// A failure is thrown, with its reason, or else it was in giving something back and the results are right.
void failEachCall(cudaError_t failure, bool sticks) {
    int thrown = 0, calls = 0;  // as the first run, in which none fails, counts them
    for (int failAt = 0; failAt <= calls && !testing::Test::HasFailure(); ++failAt) {
        SCOPED_TRACE(failAt);
        const FakeCuda cuda({.gpus = {{}, {}}, .failAt = failAt, .failure = failure, .failureSticks = sticks});
        std::unique_ptr<Queue> queue;
        try {
            queue = std::make_unique<Queue>(makeCudaDriver(1));
            runJobs(*queue);
        } catch (const DeviceError& error) {
            ++thrown;
            EXPECT_THAT(error.what(), testing::EndsWith("error " + std::to_string(failure)));
            if (queue) {
                EXPECT_THAT([&] { queue->wait(); }, ThrowsMessage<DeviceError>(testing::StrEq(error.what())));
            }
        }
        queue.reset();
        if (failAt == 0) calls = cuda.counts().calls;
    }
    EXPECT_GT(calls, 100);
    EXPECT_GT(thrown, calls / 2);
}

TEST(CudaDriver, AnyOneCallMayFail) {
    failEachCall(cudaErrorMemoryAllocation, false);
}

TEST(CudaDriver, TheGpuMayBeLostAtAnyCall) {
    failEachCall(cudaErrorIllegalAddress, true);
}

auto hangs() {
    return ThrowsMessage<DeviceError>(HasSubstr("the GPU hangs"));
}

// The fake ends a launch by the second question, so only one that hangs outlasts this.
constexpr std::chrono::nanoseconds kLeastPatience{1};

void launchMany(Queue& queue, const Buffer<Index>& values, int launches) {
    for (int launch = 0; launch < launches; ++launch) {
        queue.forEach({nullptr, 1}, AddOwnNumber{values.get()});
        queue.flush();
    }
}

TEST(CudaDriver, ALaunchThatHangsIsGivenUp) {
    for (int hangsAt = 1; hangsAt <= 4; ++hangsAt) {
        const FakeCuda cuda({.hangsAt = hangsAt});
        CudaCommons commons{.patience = kLeastPatience};
        Queue queue(makeCudaDriver(0, commons));
        EXPECT_THAT([&] { runJobs(queue); }, hangs());
        EXPECT_THAT([&] { queue.wait(); }, hangs());
    }
}

TEST(CudaDriver, AHangIsFoundBeforeAnyCallThatWouldWaitForIt) {
    using Next = void (*)(Queue&, const Buffer<Index>&);
    const std::array<Next, 4> nexts{
        [](Queue& queue, const Buffer<Index>& values) { launchMany(queue, values, 2000); },
        [](Queue& queue, const Buffer<Index>& /*values*/) { const Buffer<Index> more(queue, 1); },
        [](Queue& queue, const Buffer<Index>& values) {
            queue.clear(values.get());
            queue.flush();
        },
        nullptr};  // the queue ends
    for (const Next next : nexts) {
        const FakeCuda cuda({.hangsAt = 1});
        CudaCommons commons{.patience = kLeastPatience};
        Queue queue(makeCudaDriver(0, commons));
        const Buffer<Index> values(queue, 1);
        launchMany(queue, values, 1);
        if (next == nullptr) continue;
        EXPECT_THAT([&] { next(queue, values); }, hangs());
    }
}

TEST(CudaDriver, AfterAHangNoQueueUsesTheGpu) {
    const FakeCuda cuda({.hangsAt = 2});
    CudaCommons commons{.patience = kLeastPatience};
    Queue idle(makeCudaDriver(0, commons)), queue(makeCudaDriver(0, commons));
    Job(idle).run(4);
    EXPECT_THAT([&] { runJobs(queue); }, hangs());
    EXPECT_THAT([&] { runJobs(idle); }, hangs());
    EXPECT_THAT([&] { makeCudaDriver(0, commons); }, hangs());
}

TEST(CudaDriver, ALongLineOfLaunchesIsNoHang) {
    const FakeCuda cuda;
    CudaCommons commons{.patience = kLeastPatience};
    Queue queue(makeCudaDriver(0, commons));
    const Buffer<Index> values(queue, 1);
    queue.clear(values.get());
    launchMany(queue, values, 2000);
    const std::span<const Index> count = queue.fetch(values.get());
    queue.wait();
    EXPECT_EQ(count[0], 2000);
}

TEST(CudaDriver, AQueueKeepsItsGpuOnAnyThread) {
    const FakeCuda cuda({.gpus = {{}, {}}});
    auto queue = std::make_unique<Queue>(makeCudaDriver(1));
    Queue other(makeCudaDriver(0));
    {
        Job job(*queue);
        std::thread([&] { job.start(64); }).join();
        runJobs(other);
        job.finish();
    }
    std::thread([&] { queue.reset(); }).join();
}

TEST(CudaDriver, SimulationsOnSeveralThreadsDoNotBreakEachOthersCaptures) {
    const FakeCuda cuda;
    std::array<std::jthread, 3> threads;
    for (std::jthread& thread : threads) {
        thread = std::jthread([] {
            for (int round = 0; round < 30; ++round) {
                Queue queue(makeCudaDriver(0));
                Job(queue).run(4);
            }
        });
    }
}

}  // namespace
}  // namespace berm::test
