// The fake runtime's GPUs, errors and memory. Its streams and graphs are in fake_streams.cpp.
#include <algorithm>

#include "tests/physics/cuda_calls/fake_state.hpp"

namespace berm::test {
namespace fake {
namespace {

constexpr std::align_val_t kAlignment{256};

// The runtime's calls are free functions, so they can find it no other way.
std::optional<State> state;
std::mutex mutex;

State& present() {
    if (!state) throw std::logic_error("the test has no FakeCuda");
    return *state;
}

bool holds(const Block& block, const void* memory, std::size_t bytes) {
    const auto offset = reinterpret_cast<std::uintptr_t>(memory) - reinterpret_cast<std::uintptr_t>(block.memory);
    return !block.freed && offset < block.bytes && bytes <= block.bytes - offset;
}

std::size_t freeBytes(State& s) {
    std::size_t left = s.gpu().memory;
    for (const auto& block : s.blocks) left -= !block->freed && block->home == s.thread().gpu ? block->bytes : 0;
    return left;
}

cudaError_t allocate(void** memory, std::size_t bytes, bool pinned) {
    return call([&](State& s) {
        s.waitForAll("an allocation");
        EXPECT_GT(bytes, 0);
        if (!pinned && bytes > freeBytes(s)) return cudaErrorMemoryAllocation;
        const auto spare = std::find_if(s.blocks.begin(), s.blocks.end(),
                                        [&](const auto& block) { return block->freed && block->bytes == bytes; });
        *memory = spare != s.blocks.end() ? (*spare)->memory : ::operator new(bytes, kAlignment);
        if (spare != s.blocks.end()) s.blocks.erase(spare);
        const Block block{static_cast<std::byte*>(*memory), bytes, pinned ? kPinned : s.thread().gpu};
        s.blocks.push_back(std::make_shared<Block>(block));
        std::memset(*memory, 0xff, bytes);
        return cudaSuccess;
    });
}

// Asking is enough, as nothing more can be done about a failure.
cudaError_t release(void* memory, bool pinned) {
    return callAnyway([&](State& s, cudaError_t failure) {
        s.waitForAll("freeing memory");
        for (const auto& block : s.blocks) {
            if (block->memory != memory || block->freed) continue;
            EXPECT_EQ(block->home == kPinned, pinned) << "memory is freed as the wrong kind";
            for (const Stream& stream : s.streams) {
                for (const Work& work : stream.pending)
                    EXPECT_EQ(std::count(work.blocks.begin(), work.blocks.end(), block), 0) << "it is freed in use";
            }
            block->freed = true;
            return failure;
        }
        ADD_FAILURE() << "memory is freed that is not held";
        return cudaErrorInvalidValue;
    });
}

}  // namespace

void State::use(Work& work, const void* memory, std::size_t bytes, int home) const {
    for (const auto& block : blocks) {
        if (holds(*block, memory, bytes) && block->home == home) return work.blocks.push_back(block);
    }
    throw std::logic_error(home == kPinned ? "a range is not pinned memory" : "a range is not this GPU's memory");
}

void State::waitForAll(const char* call) const {
    for (const Stream& stream : streams) EXPECT_FALSE(stream.capture) << call << " during a capture";
    EXPECT_FALSE(hung) << call << " would never return";
}

cudaError_t callAnyway(const std::function<cudaError_t(State&, cudaError_t failure)>& body) {
    const std::lock_guard lock(mutex);
    State& s = present();
    const bool fails = ++s.counts.calls == s.machine.failAt || s.lost;
    s.lost = fails && s.machine.failureSticks;
    const cudaError_t status = body(s, fails ? s.machine.failure : s.machine.onStart);
    if (status == cudaSuccess) return status;
    for (Stream& stream : s.streams) stream.invalidated |= stream.capturer == std::this_thread::get_id();
    return s.thread().lastError = status;
}

cudaError_t call(const std::function<cudaError_t(State&)>& body) {
    return callAnyway([&](State& s, cudaError_t failure) { return failure != cudaSuccess ? failure : body(s); });
}

}  // namespace fake

FakeCuda::FakeCuda(const FakeMachine& machine) {
    fake::state.emplace().machine = machine;
}

FakeCuda::~FakeCuda() {
    if (!fake::state) return;
    const fake::State& s = *fake::state;
    EXPECT_TRUE(s.streams.empty()) << "a stream has leaked";
    EXPECT_TRUE(s.graphs.empty()) << "a graph has leaked";
    EXPECT_TRUE(s.events.empty()) << "an event has leaked";
    for (const auto& [id, thread] : s.threads) EXPECT_EQ(thread.lastError, cudaSuccess) << "an error is left for CUB";
    for (const auto& block : s.blocks) {
        EXPECT_TRUE(block->freed || s.hung) << block->bytes << " bytes have leaked";
        ::operator delete(block->memory, fake::kAlignment);
    }
    fake::state.reset();
}

FakeCounts FakeCuda::counts() const {
    const std::lock_guard lock(fake::mutex);
    return fake::present().counts;
}

}  // namespace berm::test

using namespace berm::test::fake;

const char* cudaGetErrorString(cudaError_t error) {
    static thread_local std::string text;
    text = "error " + std::to_string(error);
    return text.c_str();
}

cudaError_t cudaGetLastError() {
    const std::lock_guard lock(mutex);
    return std::exchange(present().thread().lastError, cudaSuccess);
}

// It answers even if the runtime cannot start.
cudaError_t cudaDriverGetVersion(int* version) {
    return callAnyway([&](State& s, cudaError_t failure) {
        *version = s.machine.driverVersion;
        return failure == s.machine.onStart ? cudaSuccess : failure;
    });
}

cudaError_t cudaGetDeviceCount(int* count) {
    return call([&](State& s) {
        *count = static_cast<int>(s.machine.gpus.size());
        return *count > 0 ? cudaSuccess : cudaErrorNoDevice;
    });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int number) {
    return call([&](State& s) {
        const berm::test::FakeGpu& gpu = s.machine.gpus.at(number);
        *properties = {};
        gpu.name.copy(properties->name, sizeof properties->name - 1);
        properties->major = gpu.capability / 10;
        properties->minor = gpu.capability % 10;
        properties->multiProcessorCount = gpu.processors;
        properties->totalGlobalMem = gpu.memory;
        properties->cooperativeLaunch = gpu.cooperative ? 1 : 0;
        return cudaSuccess;
    });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int number) {
    return call([&](State& s) {
        EXPECT_EQ(attribute, cudaDevAttrMultiProcessorCount);
        *value = s.machine.gpus.at(number).processors;
        return cudaSuccess;
    });
}

cudaError_t cudaSetDevice(int number) {
    return callAnyway([&](State& s, cudaError_t failure) {
        if (failure == cudaSuccess) failure = s.machine.gpus.at(number).onStart;
        s.thread().misplaced = failure != cudaSuccess;
        if (failure == cudaSuccess) s.thread().gpu = number;
        return failure;
    });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* /*attributes*/, const void* /*entry*/) {
    return call([](State& s) { return s.gpu().onLoad; });
}

cudaError_t cudaMemGetInfo(std::size_t* left, std::size_t* total) {
    return call([&](State& s) {
        *left = freeBytes(s);
        *total = s.gpu().memory;
        return cudaSuccess;
    });
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
    return allocate(memory, bytes, false);
}

cudaError_t cudaMallocHost(void** memory, std::size_t bytes) {
    return allocate(memory, bytes, true);
}

cudaError_t cudaFree(void* memory) {
    return release(memory, false);
}

cudaError_t cudaFreeHost(void* memory) {
    return release(memory, true);
}
