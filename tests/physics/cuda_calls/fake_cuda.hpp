// A strict stand-in for the CUDA runtime. A call that breaks one of NVIDIA's rules fails the test that made it.
//
// Work is done only when it is asked after: each question that is answered "not ready" does it up to the next event.
// Memory that is freed is given out again at the same address.
#pragma once

#include <cuda_runtime_api.h>

#include <string>
#include <vector>

#include "physics/device/kernel.hpp"

namespace berm::test {

struct FakeGpu {
    std::string name = "Fake";
    int capability = 90, processors = 3;
    bool cooperative = true;
    cudaError_t onStart = cudaSuccess;  // of its context
    cudaError_t onLoad = cudaSuccess;   // of a kernel
    std::size_t memory = std::size_t{1} << 30U;
};

struct FakeMachine {
    int driverVersion = CUDART_VERSION;
    cudaError_t onStart = cudaSuccess;  // of the runtime
    std::vector<FakeGpu> gpus = std::vector<FakeGpu>(1);
    int blocksEach = 2;            // of a kernel, that fit a processor at once
    bool capturesBarriers = true;  // whether a graph may hold a cooperative launch
    int failAt = 0;                // the call that fails, counted from 1
    cudaError_t failure = cudaErrorMemoryAllocation;
    bool failureSticks = false;  // the GPU is lost, and all later calls fail too
    int hangsAt = 0;             // the launch of a graph that never ends, counted from 1
};

struct FakeCounts {
    int calls = 0, graphLaunches = 0, plainLaunches = 0;
    unsigned widestGrid = 0;  // blocks
};

// The runtime acts as this machine for as long as it lives. By then all that was taken must have been given back,
// bar the memory of a GPU that hangs.
class FakeCuda {
public:
    explicit FakeCuda(const FakeMachine& machine = {});
    ~FakeCuda();
    FakeCuda(const FakeCuda&) = delete;
    FakeCuda& operator=(const FakeCuda&) = delete;

    FakeCounts counts() const;
};

// What a kernel's entry points to. Each member of its functor is a pointer to device memory.
struct FakeKernel {
    std::size_t size;
    bool inPhases;
    void (*run)(const void* functor, device::Count count);
};

template <class Kernel>
void runFakeKernel(const void* functor, device::Count count) {
    const Kernel& kernel = *static_cast<const Kernel*>(functor);
    if constexpr (std::is_invocable_v<Kernel, device::Index>) {
        for (device::Index item = 0; item < count.get(); ++item) kernel(item);
    } else {
        for (device::Index phase = 0; kernel.items(phase) != device::kNoMorePhases; ++phase) {
            for (device::Index item = 0; item < kernel.items(phase); ++item) kernel(phase, item);
        }
    }
}

}  // namespace berm::test

template <class Kernel>
const void* berm::device::entryOf() {
    static const test::FakeKernel kKernel{sizeof(Kernel), !std::is_invocable_v<Kernel, Index>,
                                          &test::runFakeKernel<Kernel>};
    return &kKernel;
}
