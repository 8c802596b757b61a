// What the fake runtime knows, for the files that define its calls.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "tests/physics/cuda_calls/fake_cuda.hpp"

namespace berm::test::fake {

inline constexpr int kPinned = -1;

struct Block {
    std::byte* memory;
    std::size_t bytes;
    int home;  // a GPU, or kPinned
    bool freed = false;
};

struct Work {
    std::vector<std::shared_ptr<Block>> blocks;  // that it uses
    std::function<void()> run;
    const void* event = nullptr;  // that it records
    bool endless = false;
};

struct Event {
    int gpu;
};

struct Graph {
    int gpu;
    bool runnable;
    std::vector<Work> nodes;
};

struct Stream {
    int gpu;
    std::vector<Work> pending;
    std::optional<std::vector<Work>> capture;
    std::thread::id capturer;
    bool invalidated = false;
};

struct Thread {
    int gpu = 0;
    cudaError_t lastError = cudaSuccess;
    bool misplaced = false;  // its last choice of GPU failed
};

struct State {
    Thread& thread() { return threads[std::this_thread::get_id()]; }
    const FakeGpu& gpu() { return machine.gpus.at(thread().gpu); }

    // Adds to `work` the block that holds this range, which must be at `home`.
    void use(Work& work, const void* memory, std::size_t bytes, int home) const;

    // It must be alive, and on the thread's GPU.
    Stream& streamOf(cudaStream_t handle);

    // To the stream's capture, if it has one.
    void submit(Stream& stream, Work work);

    // Of a call that may wait for the whole GPU.
    void waitForAll(const char* call) const;

    FakeMachine machine;
    FakeCounts counts;
    bool lost = false, hung = false;
    std::map<std::thread::id, Thread> threads;
    std::list<std::shared_ptr<Block>> blocks;  // freed ones too
    std::list<Stream> streams;
    std::list<Graph> graphs;
    std::list<Event> events;
};

// Every call of the runtime goes through this, one at a time. `body` is told what the call is bound to fail with.
cudaError_t callAnyway(const std::function<cudaError_t(State&, cudaError_t failure)>& body);

// For a call that does nothing if it is bound to fail.
cudaError_t call(const std::function<cudaError_t(State&)>& body);

}  // namespace berm::test::fake
