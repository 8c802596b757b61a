// The calls to the CUDA runtime that run a queue.
#include "physics/device/cuda_driver.hpp"

berm::device::CudaCommons& berm::device::commonsOfProcess() {
    static CudaCommons commons;
    return commons;
}

#ifndef BERM_NO_CUDA

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "physics/device/cuda_library.hpp"
#include "physics/device/cuda_watch.hpp"

namespace berm::device {
namespace {

// A launch over items has at most this many blocks for each that fits the GPU at once. Its threads stride on.
constexpr unsigned kWaves = 8;

// The driver will run this work, but not as a graph.
bool refusesGraphs(cudaError_t status) {
    return status == cudaErrorStreamCaptureUnsupported || status == cudaErrorStreamCaptureInvalidated ||
           status == cudaErrorNotSupported || status == cudaErrorCallRequiresNewerDriver;
}

struct Launch {
    Command command;
    unsigned blocks;
};

// One that is still running is freed when it ends.
struct CudaGraph final : Driver::Graph {
    ~CudaGraph() override {
        if (runnable != nullptr) succeeded(cudaGraphExecDestroy(runnable));
    }

    cudaGraphExec_t runnable = nullptr;  // with none, the launches are made one by one
    std::vector<Launch> launches;
};

class CudaDriver final : public Driver {
public:
    CudaDriver(int gpu, CudaCommons& commons) : commons_(commons), watch_(commons.patience), gpu_(gpu) {
        enter();
        check(cudaDeviceGetAttribute(&processors_, cudaDevAttrMultiProcessorCount, gpu), "describe itself");
        check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "make a stream");
    }

    ~CudaDriver() override {
        succeeded(cudaSetDevice(gpu_));
        succeeded(cudaStreamDestroy(stream_));
    }

    void* allocate(std::size_t bytes, Place place) override {
        const auto turn = takeTurn();
        void* memory = nullptr;
        if (place == Place::device) {
            check(cudaMalloc(&memory, bytes), "give memory");
        } else {
            check(cudaMallocHost(&memory, bytes), "pin memory");
        }
        return memory;
    }

    // After a failure, work may still be using the memory. If the GPU is lost, its memory has gone with it.
    void release(void* memory, Place place) noexcept override {
        if (commons_.stuck) return;
        succeeded(cudaSetDevice(gpu_));
        if (hangs(watch_.finish(stream_))) return;
        const std::lock_guard turn(commons_.turn);
        succeeded(place == Place::device ? cudaFree(memory) : cudaFreeHost(memory));
    }

    void copy(void* to, Place toPlace, const void* from, Place fromPlace, std::size_t bytes) override {
        enter();
        const cudaMemcpyKind way = toPlace == Place::pinned     ? cudaMemcpyDeviceToHost
                                   : fromPlace == Place::pinned ? cudaMemcpyHostToDevice
                                                                : cudaMemcpyDeviceToDevice;
        check(cudaMemcpyAsync(to, from, bytes, way, stream_), "copy");
    }

    // Asked for in every step, so the answers are kept. A sort by all 64 bits needs the most.
    std::size_t scratchFor(Command::Kind kind, Index most) override {
        for (const Need& need : needs_) {
            if (need.kind == kind && need.most == most) return need.bytes;
        }
        const auto turn = takeTurn();
        std::size_t bytes = 0;
        check(kind == Command::Kind::sort ? sortOnGpu(nullptr, bytes, {nullptr, most}, {.bits = 64}, stream_)
                                          : scanOnGpu(nullptr, bytes, {nullptr, most}, {}, stream_),
              "size a sort or a scan");
        // CUB takes a null scratch for a question, so there is always some.
        return needs_.emplace_back(Need{kind, most, std::max<std::size_t>(bytes, 1)}).bytes;
    }

    std::unique_ptr<Graph> record(std::span<const Command> commands) override {
        const auto turn = takeTurn();
        auto graph = std::make_unique<CudaGraph>();
        for (const Command& command : commands) graph->launches.push_back({command, blocksFor(command)});
        const cudaError_t status = capture(*graph);
        if (!succeeded(status) && !refusesGraphs(status)) check(status, "make a graph");
        return graph;
    }

    void launch(const Graph& graph) override {
        enter();
        const auto& own = static_cast<const CudaGraph&>(graph);
        check(own.runnable != nullptr ? cudaGraphLaunch(own.runnable, stream_) : enqueue(own.launches),
              "launch its work");
        checkWatch(watch_.mark(stream_));
    }

    void wait(Workers* /*workers*/) override {
        enter();
        checkWatch(watch_.finish(stream_));
    }

private:
    struct Need {
        Command::Kind kind;
        Index most;
        std::size_t bytes;
    };

    // The choice of GPU belongs to the calling thread, and a simulation may change threads.
    void enter() {
        throwAnyFault();
        check(cudaSetDevice(gpu_), "start");
    }

    void throwAnyFault() {
        if (fault_.empty() && commons_.stuck) {
            const std::string seconds = std::to_string(std::lround(commons_.patience.count()));
            fault_ = "the GPU hangs: a launch has not ended in " + seconds + " s";
        }
        if (!fault_.empty()) throw DeviceError(fault_);
    }

    // Before a call that may wait for the whole GPU. The wait for this driver's own work has a limit, so it comes
    // first.
    std::unique_lock<std::mutex> takeTurn() {
        wait(nullptr);
        return std::unique_lock(commons_.turn);
    }

    bool hangs(cudaError_t watched) {
        if (!succeeded(watched) && watched == cudaErrorNotReady) commons_.stuck = true;
        return commons_.stuck;
    }

    void checkWatch(cudaError_t watched) {
        if (hangs(watched)) throwAnyFault();
        check(watched, "finish its work");
    }

    // The first failure is final, since the work that was to follow it rests on work that was not done.
    void check(cudaError_t status, const char* doing) {
        if (succeeded(status)) return;
        fault_ = std::string("the GPU failed to ") + doing + ": " + cudaGetErrorString(status);
        throw DeviceError(fault_);
    }

    // Relaxed, since CUB and the runtime may set themselves up at a first launch. It is ended whatever happens.
    cudaError_t capture(CudaGraph& graph) const {
        cudaError_t status = cudaStreamBeginCapture(stream_, cudaStreamCaptureModeRelaxed);
        if (status != cudaSuccess) return status;
        status = enqueue(graph.launches);
        cudaGraph_t captured = nullptr;
        const cudaError_t ended = cudaStreamEndCapture(stream_, &captured);
        if (status == cudaSuccess) status = ended;
        if (status == cudaSuccess) status = cudaGraphInstantiateWithFlags(&graph.runnable, captured, 0);
        if (status != cudaSuccess) graph.runnable = nullptr;
        if (captured != nullptr) succeeded(cudaGraphDestroy(captured));
        return status;
    }

    // A kernel in phases meets at barriers, so all its blocks must fit the GPU at once.
    unsigned blocksFor(const Command& command) {
        if (command.kind != Command::Kind::items && command.kind != Command::Kind::phases) return 0;
        int each = 0;
        check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, command.entry, kThreadsPerBlock, 0),
              "load a kernel");
        if (each < 1) check(cudaErrorLaunchOutOfResources, "fit a kernel");
        const auto resident = static_cast<unsigned>(each * processors_);
        return std::min((command.count.most - 1) / kThreadsPerBlock + 1,
                        command.kind == Command::Kind::phases ? resident : kWaves * resident);
    }

    cudaError_t enqueue(std::span<const Launch> launches) const {
        for (const Launch& launch : launches) {
            if (const cudaError_t status = enqueue(launch.command, launch.blocks); status != cudaSuccess) return status;
        }
        return cudaSuccess;
    }

    // A launch copies its arguments before it returns.
    cudaError_t enqueue(Command command, unsigned blocks) const {
        std::array<void*, 2> arguments{command.argument.data(), &command.count};
        std::size_t bytes = command.scratch.size();
        switch (command.kind) {
            case Command::Kind::items:
                return cudaLaunchKernel(command.entry, blocks, kThreadsPerBlock, arguments.data(), 0, stream_);
            case Command::Kind::phases:
                return cudaLaunchCooperativeKernel(command.entry, blocks, kThreadsPerBlock, arguments.data(), 0,
                                                   stream_);
            case Command::Kind::sort:
                return sortOnGpu(command.scratch.data(), bytes, command.count, command.read<Sort>(), stream_);
            case Command::Kind::scan:
                return scanOnGpu(command.scratch.data(), bytes, command.count, command.read<Scan>(), stream_);
            case Command::Kind::clear:
                break;
        }
        return cudaMemsetAsync(command.read<void*>(), 0, command.count.most, stream_);
    }

    CudaCommons& commons_;
    CudaWatch watch_;
    int gpu_, processors_ = 0;
    cudaStream_t stream_ = nullptr;
    std::vector<Need> needs_;
    std::string fault_;
};

}  // namespace

std::unique_ptr<Driver> makeCudaDriver(int gpu, CudaCommons& commons) {
    return std::make_unique<CudaDriver>(gpu, commons);
}

}  // namespace berm::device

#else

std::unique_ptr<berm::device::Driver> berm::device::makeCudaDriver(int /*gpu*/, CudaCommons& /*commons*/) {
    throw DeviceError("this program was built without the CUDA toolkit");
}

#endif
