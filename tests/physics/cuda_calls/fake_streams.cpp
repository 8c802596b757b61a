// The fake runtime's streams, launches and graphs, and CUB's sorts and scans as they look from outside.
#include <algorithm>
#include <chrono>

#include "physics/device/cuda_library.hpp"
#include "physics/device/host_library.hpp"
#include "tests/physics/cuda_calls/fake_state.hpp"

namespace berm::test::fake {
namespace {

constexpr std::size_t kRoomInStream = 1024;

template <class T>
auto find(std::list<T>& all, const void* handle) {
    const auto found = std::find_if(all.begin(), all.end(), [&](const T& one) { return &one == handle; });
    if (found == all.end()) throw std::logic_error("a stream, a graph or an event is not alive");
    return found;
}

// One that is running goes on, since its nodes were copied to the stream.
cudaError_t destroy(const void* graph, bool runnable) {
    return callAnyway([&](State& s, cudaError_t failure) {
        EXPECT_EQ(find(s.graphs, graph)->runnable, runnable);
        s.graphs.erase(find(s.graphs, graph));
        return failure;
    });
}

cudaError_t launch(const void* entry, dim3 grid, dim3 block, void** arguments, cudaStream_t handle, bool cooperative) {
    return call([&](State& s) {
        Stream& stream = s.streamOf(handle);
        const FakeKernel& kernel = *static_cast<const FakeKernel*>(entry);
        EXPECT_EQ(cooperative, kernel.inPhases);
        EXPECT_TRUE(grid.x >= 1 && grid.x <= 0x7fffffffU && grid.y * grid.z == 1) << grid.x << " blocks";
        EXPECT_TRUE(block.x == device::kThreadsPerBlock && block.y * block.z == 1);
        const auto resident = static_cast<unsigned>(s.machine.blocksEach * s.gpu().processors);
        EXPECT_TRUE(!cooperative || grid.x <= resident) << "a cooperative grid does not fit";
        if (cooperative && stream.capture && !s.machine.capturesBarriers) return cudaErrorStreamCaptureUnsupported;
        s.counts.widestGrid = std::max(s.counts.widestGrid, grid.x);

        std::vector<void*> functor(kernel.size / sizeof(void*));
        std::memcpy(functor.data(), arguments[0], kernel.size);
        const device::Count count = *static_cast<const device::Count*>(arguments[1]);
        Work work{.run = [=] { kernel.run(functor.data(), count); }};
        for (const void* pointer : functor) s.use(work, pointer, 1, stream.gpu);
        if (count.now != nullptr) s.use(work, count.now, sizeof *count.now, stream.gpu);
        s.submit(stream, work);
        return cudaSuccess;
    });
}

bool awaits(const Stream& stream, const void* event) {
    return std::ranges::any_of(stream.pending, [&](const Work& work) { return work.event == event; });
}

// Work that has failed is over too.
cudaError_t askAfter(Stream& stream, cudaError_t failure) {
    EXPECT_FALSE(stream.capture) << "a wait during a capture";
    if (failure != cudaSuccess) stream.pending.clear();
    if (stream.pending.empty()) return failure;
    auto next = stream.pending.begin();
    for (bool marked = false; !marked && next != stream.pending.end() && !next->endless; ++next) {
        next->run();
        marked = next->event != nullptr;
    }
    stream.pending.erase(stream.pending.begin(), next);
    return cudaErrorNotReady;
}

struct Range {
    const void* memory;
    std::size_t bytes;
};

// CUB answers with the thread's last error, whoever made it. Its sort does not notice that its scratch is short.
cudaError_t callCub(void* scratch, std::size_t& bytes, std::size_t needed, const std::vector<Range>& arrays,
                    cudaStream_t handle, const std::function<void()>& run) {
    return call([&](State& s) {
        EXPECT_EQ(s.thread().lastError, cudaSuccess) << "CUB meets an old error";
        if (scratch == nullptr) {
            s.waitForAll("sizing");
            bytes = needed;
            return cudaSuccess;
        }
        EXPECT_GE(bytes, needed);
        Stream& stream = s.streamOf(handle);
        Work work{.run = run};
        s.use(work, scratch, bytes, stream.gpu);
        for (const Range& range : arrays) s.use(work, range.memory, range.bytes, stream.gpu);
        s.submit(stream, work);
        return cudaSuccess;
    });
}

}  // namespace

Stream& State::streamOf(cudaStream_t handle) {
    Stream& stream = *find(streams, handle);
    EXPECT_TRUE(stream.gpu == thread().gpu || thread().misplaced) << "the stream is on another GPU";
    return stream;
}

void State::submit(Stream& stream, Work work) {
    if (stream.capture) return stream.capture->push_back(std::move(work));
    ++counts.plainLaunches;
    stream.pending.push_back(std::move(work));
}

}  // namespace berm::test::fake

using namespace berm::test::fake;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* handle, unsigned flags) {
    return call([&](State& s) {
        EXPECT_EQ(flags, cudaStreamNonBlocking) << "any use of the default stream would break its captures";
        *handle = reinterpret_cast<cudaStream_t>(&s.streams.emplace_back(Stream{s.thread().gpu}));
        return cudaSuccess;
    });
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
    return callAnyway([&](State& s, cudaError_t failure) {
        EXPECT_FALSE(s.streamOf(handle).capture) << "a capture was never ended";
        s.streams.erase(find(s.streams, handle));
        return failure;
    });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
    return callAnyway([&](State& s, cudaError_t failure) { return askAfter(s.streamOf(handle), failure); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* handle, unsigned flags) {
    return call([&](State& s) {
        EXPECT_EQ(flags, cudaEventDisableTiming);
        *handle = reinterpret_cast<cudaEvent_t>(&s.events.emplace_back(Event{s.thread().gpu}));
        return cudaSuccess;
    });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t handle) {
    return call([&](State& s) {
        Stream& stream = s.streamOf(handle);
        EXPECT_TRUE(find(s.events, event)->gpu == stream.gpu && !stream.capture);
        EXPECT_FALSE(awaits(stream, event)) << "the earlier mark is lost";
        stream.pending.push_back({.run = [] {}, .event = event});
        return cudaSuccess;
    });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return callAnyway([&](State& s, cudaError_t failure) {
        for (Stream& stream : s.streams) {
            if (awaits(stream, &*find(s.events, event))) return askAfter(stream, failure);
        }
        return failure;
    });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return callAnyway([&](State& s, cudaError_t failure) {
        s.events.erase(find(s.events, event));
        return failure;
    });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind way, cudaStream_t handle) {
    return call([&](State& s) {
        Stream& stream = s.streamOf(handle);
        Work work{.run = [=] { std::memcpy(to, from, bytes); }};
        s.use(work, to, bytes, way == cudaMemcpyDeviceToHost ? kPinned : stream.gpu);
        s.use(work, from, bytes, way == cudaMemcpyHostToDevice ? kPinned : stream.gpu);
        EXPECT_FALSE(stream.capture);
        stream.pending.push_back(work);
        return cudaSuccess;
    });
}

cudaError_t cudaMemsetAsync(void* memory, int value, std::size_t bytes, cudaStream_t handle) {
    return call([&](State& s) {
        Stream& stream = s.streamOf(handle);
        Work work{.run = [=] { std::memset(memory, value, bytes); }};
        s.use(work, memory, bytes, stream.gpu);
        s.submit(stream, work);
        return cudaSuccess;
    });
}

// It loads the kernel, which may wait for the whole GPU.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* entry, int threads,
                                                          std::size_t /*shared*/) {
    return call([&](State& s) {
        s.waitForAll("loading a kernel");
        EXPECT_TRUE(entry != nullptr && threads == berm::device::kThreadsPerBlock);
        *blocks = s.machine.blocksEach;
        return s.gpu().onLoad;
    });
}

cudaError_t cudaLaunchKernel(const void* entry, dim3 grid, dim3 block, void** arguments, std::size_t /*shared*/,
                             cudaStream_t handle) {
    return launch(entry, grid, block, arguments, handle, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void* entry, dim3 grid, dim3 block, void** arguments,
                                        std::size_t /*shared*/, cudaStream_t handle) {
    return launch(entry, grid, block, arguments, handle, true);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, cudaStreamCaptureMode mode) {
    const cudaError_t status = call([&](State& s) {
        Stream& stream = s.streamOf(handle);
        EXPECT_FALSE(stream.capture) << "a capture was never ended";
        EXPECT_NE(mode, cudaStreamCaptureModeGlobal) << "it would make other threads' calls fail";
        stream.capture.emplace();
        stream.capturer = std::this_thread::get_id();
        stream.invalidated = false;
        return cudaSuccess;
    });
    // So that a thread which does not wait its turn is caught at it.
    std::this_thread::sleep_for(std::chrono::microseconds(50));
    return status;
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t* graph) {
    return callAnyway([&](State& s, cudaError_t failure) {
        Stream& stream = s.streamOf(handle);
        EXPECT_EQ(std::exchange(stream.capturer, {}), std::this_thread::get_id()) << "this thread began no capture";
        const std::vector<Work> nodes = std::exchange(stream.capture, {}).value_or(std::vector<Work>());
        *graph = nullptr;
        if (failure != cudaSuccess) return failure;
        if (stream.invalidated) return cudaErrorStreamCaptureInvalidated;
        *graph = reinterpret_cast<cudaGraph_t>(&s.graphs.emplace_back(Graph{stream.gpu, false, nodes}));
        return cudaSuccess;
    });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* runnable, cudaGraph_t graph, unsigned long long /*flags*/) {
    return call([&](State& s) {
        const Graph& source = *find(s.graphs, graph);
        *runnable = reinterpret_cast<cudaGraphExec_t>(&s.graphs.emplace_back(Graph{source.gpu, true, source.nodes}));
        return cudaSuccess;
    });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t handle) {
    return call([&](State& s) {
        Stream& stream = s.streamOf(handle);
        const Graph& graph = *find(s.graphs, runnable);
        EXPECT_TRUE(graph.runnable && graph.gpu == stream.gpu && !stream.capture);
        for (const Work& node : graph.nodes) {
            for (const auto& block : node.blocks) EXPECT_FALSE(block->freed) << "a graph has outlived its memory";
            stream.pending.push_back(node);
        }
        if (++s.counts.graphLaunches == s.machine.hangsAt) {
            stream.pending.push_back({.endless = true});
            s.hung = true;
        }
        EXPECT_LT(stream.pending.size(), kRoomInStream) << "the launch would wait, with no limit";
        return cudaSuccess;
    });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return destroy(graph, false);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable) {
    return destroy(runnable, true);
}

namespace berm::device {

cudaError_t sortOnGpu(void* scratch, std::size_t& bytes, Count count, const Sort& arrays, cudaStream_t stream) {
    const std::size_t keys = count.most * sizeof(Key), values = count.most * sizeof(Index);
    return callCub(
        scratch, bytes, arrays.bits + keys + values,
        {{arrays.keys, keys}, {arrays.sortedKeys, keys}, {arrays.values, values}, {arrays.sortedValues, values}},
        stream, [=] { sortOnHost(count.get(), arrays); });
}

cudaError_t scanOnGpu(void* scratch, std::size_t& bytes, Count count, const Scan& arrays, cudaStream_t stream) {
    const std::size_t sums = (count.most + std::size_t{1}) * sizeof(Index);
    return callCub(scratch, bytes, count.most / 100, {{arrays.sizes, sums}, {arrays.starts, sums}}, stream,
                   [=] { scanOnHost(count.get(), arrays); });
}

const void* sampleEntry() {
    return nullptr;
}

}  // namespace berm::device
