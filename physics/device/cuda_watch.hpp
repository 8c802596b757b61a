// CUDA's own waits have no time limit, so these ask again and again.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <chrono>

namespace berm::device {

// The runtime also keeps a failure as the thread's last error, where CUB would find it and take it for its own.
inline bool succeeded(cudaError_t status) {
    if (status != cudaSuccess) cudaGetLastError();
    return status == cudaSuccess;
}

// Follows the launches of one stream. The patience is for each of them, so a long line of work is not taken for a hang.
// A call gives cudaErrorNotReady if it runs out.
class CudaWatch {
public:
    explicit CudaWatch(std::chrono::duration<double> patience) : patience_(patience) {}
    ~CudaWatch();
    CudaWatch(const CudaWatch&) = delete;
    CudaWatch& operator=(const CudaWatch&) = delete;

    // After each launch. It waits if the host is far ahead, since a launch into a full stream would wait with no limit.
    cudaError_t mark(cudaStream_t stream);

    cudaError_t finish(cudaStream_t stream);

private:
    cudaError_t finishOldest();

    std::chrono::duration<double> patience_;
    std::array<cudaEvent_t, 16> marks_{};  // a ring, each made when it is first needed
    std::size_t marked_ = 0, finished_ = 0;
};

}  // namespace berm::device
