#ifndef BERM_NO_CUDA

#include "physics/device/cuda_watch.hpp"

#include <thread>

namespace berm::device {
namespace {

using namespace std::chrono_literals;

// The clock is read before the question, so a program that was stopped for a while does not blame the GPU. Only a wait
// that is long already sleeps.
template <class Ask>
cudaError_t poll(std::chrono::duration<double> patience, const Ask& ask) {
    const auto start = std::chrono::steady_clock::now();
    for (auto now = start;; now = std::chrono::steady_clock::now()) {
        const cudaError_t status = ask();
        if (succeeded(status) || status != cudaErrorNotReady || now - start > patience) return status;
        if (now - start < 50ms) {
            std::this_thread::yield();
        } else {
            std::this_thread::sleep_for(1ms);
        }
    }
}

}  // namespace

CudaWatch::~CudaWatch() {
    for (cudaEvent_t mark : marks_) {
        if (mark != nullptr) succeeded(cudaEventDestroy(mark));
    }
}

cudaError_t CudaWatch::mark(cudaStream_t stream) {
    cudaEvent_t& mark = marks_[marked_ % marks_.size()];
    cudaError_t status = marked_ - finished_ == marks_.size() ? finishOldest() : cudaSuccess;
    if (status == cudaSuccess && mark == nullptr) status = cudaEventCreateWithFlags(&mark, cudaEventDisableTiming);
    if (status == cudaSuccess) status = cudaEventRecord(mark, stream);
    if (status == cudaSuccess) ++marked_;
    return status;
}

cudaError_t CudaWatch::finish(cudaStream_t stream) {
    while (finished_ < marked_) {
        if (const cudaError_t status = finishOldest(); status != cudaSuccess) return status;
    }
    return poll(patience_, [&] { return cudaStreamQuery(stream); });
}

cudaError_t CudaWatch::finishOldest() {
    cudaEvent_t mark = marks_[finished_++ % marks_.size()];
    return poll(patience_, [&] { return cudaEventQuery(mark); });
}

}  // namespace berm::device

#endif
