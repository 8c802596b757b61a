// The driver of a real GPU.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "physics/device/driver.hpp"

namespace berm::device {

// What the drivers of a process have in common.
struct CudaCommons {
    // For one launch. None should take more than a few seconds.
    std::chrono::duration<double> patience = std::chrono::seconds(60);

    // Taking or freeing memory and loading a kernel may wait for the whole GPU, which is an error while any thread
    // captures a graph. So the drivers take turns at these, none of which a usual step does.
    std::mutex turn;

    // A launch has outlasted the patience. CUDA cannot stop it, so those calls might never return.
    std::atomic<bool> stuck = false;
};

CudaCommons& commonsOfProcess();

// On one of the GPUs of surveyGpus().
std::unique_ptr<Driver> makeCudaDriver(int gpu, CudaCommons& commons = commonsOfProcess());

}  // namespace berm::device
