// Times a frame's passes on the device.
#pragma once

#include "render/common/frame_stats.hpp"
#include "render/vulkan/gpu.hpp"

namespace berm::render {

// It does nothing unless the device was opened with RenderOptions::timed, and can tell the time.
class PassTimer {
public:
    explicit PassTimer(const Gpu& gpu) {
        const unsigned bits = gpu.physical().getQueueFamilyProperties().at(gpu.queueFamily()).timestampValidBits;
        if (!gpu.timed() || bits == 0) return;
        mask_ = UINT64_MAX >> (64 - bits);
        tick_ = 1e-9 * gpu.physical().getProperties().limits.timestampPeriod;
        pool_ = gpu.device().createQueryPool({.queryType = vk::QueryType::eTimestamp, .queryCount = kMostMarks});
    }

    void start(const Commands& commands) {
        if (!*pool_) return;
        ended_.clear();
        commands.resetQueryPool(*pool_, 0, kMostMarks);
        commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *pool_, 0);
    }

    // All that was recorded since the last mark belongs to this pass.
    void mark(const Commands& commands, Pass pass) {
        if (!*pool_ || ended_.size() + 1 == kMostMarks) return;
        ended_.push_back(pass);
        commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *pool_,
                                static_cast<std::uint32_t>(ended_.size()));
    }

    // Waits for the frame, which must have been submitted.
    void addTimes(FrameStats& stats) const {
        if (ended_.empty()) return;
        const auto count = static_cast<std::uint32_t>(ended_.size() + 1);
        const auto flags = vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait;
        constexpr std::size_t kBytes = sizeof(std::uint64_t);
        const auto ticks = pool_.getResults<std::uint64_t>(0, count, count * kBytes, kBytes, flags).second;
        for (std::size_t k = 0; k < ended_.size(); ++k) {
            const auto elapsed = static_cast<std::int64_t>((ticks[k + 1] - ticks[k]) & mask_);
            stats[ended_[k]].time += tick_ * static_cast<double>(elapsed);
        }
    }

private:
    static constexpr std::uint32_t kMostMarks = 32;

    vk::raii::QueryPool pool_ = nullptr;
    double tick_ = 0;         // s
    std::uint64_t mask_ = 0;  // a clock may have as few as 36 bits, and then comes round every minute or so
    std::vector<Pass> ended_;
};

}  // namespace berm::render
