#include "app/lab/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace berm::lab {

Progress::Progress(Show show) : show_(std::move(show)) {}

void Progress::plan(std::string task, double work) {
    const std::lock_guard lock(mutex_);
    task_ = std::move(task);
    work_ = work;
    done_ = 0;
    start_ = due_ = Clock::now();
    if (show_) show_(progressLine(task_, 0, 0));  // packing a large bed takes minutes before its first step
}

void Progress::advance(double work) {
    if (!show_) return;
    const std::lock_guard lock(mutex_);
    done_ += work;
    const Clock::time_point now = Clock::now();
    if (now < due_ || work_ <= 0) return;
    due_ = now + std::chrono::milliseconds(250);
    show_(progressLine(task_, std::min(done_ / work_, 1.0), std::chrono::duration<double>(now - start_).count()));
}

std::string progressLine(const std::string& task, double share, double seconds) {
    std::string line = fmt::format("{}: {:.0f} %", task, std::floor(100 * share));
    if (share <= 0 || seconds < 1) return line;  // too soon to tell
    const double left = seconds * (1 - share) / share;
    if (left < 90) return fmt::format("{}, about {:.0f} s left", line, std::ceil(left));
    if (left < 90 * 60) return fmt::format("{}, about {:.0f} min left", line, left / 60);
    return fmt::format("{}, about {:.1f} h left", line, left / 3600);
}

}  // namespace berm::lab
