#include "app/bench/stopwatch.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <ctime>
#endif

namespace berm {
namespace {

double threadMilliseconds() {
#ifdef _WIN32
    FILETIME created, exited, kernel, user;
    GetThreadTimes(GetCurrentThread(), &created, &exited, &kernel, &user);
    const auto ticks = [](const FILETIME& time) { return time.dwHighDateTime * 0x1p32 + time.dwLowDateTime; };
    return (ticks(kernel) + ticks(user)) * 1e-4;
#else
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) * 1e-6;
#endif
}

}  // namespace

Timing Stopwatch::now() {
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now().time_since_epoch();
    return {wall.count(), threadMilliseconds()};
}

Timing Stopwatch::mean() const {
    Timing mean;
    for (const Timing& lap : laps_) {
        mean.wall += lap.wall / static_cast<double>(laps_.size());
        mean.cpu += lap.cpu / static_cast<double>(laps_.size());
    }
    return mean;
}

Timing Stopwatch::quantile(double share) const {
    if (laps_.empty()) return {};
    const auto rank = static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(laps_.size() - 1)));
    std::vector<Timing> laps = laps_;
    const auto ranked = [&](double Timing::*clock) {
        std::nth_element(laps.begin(), laps.begin() + rank, laps.end(),
                         [&](const Timing& a, const Timing& b) { return a.*clock < b.*clock; });
        return laps[rank].*clock;
    };
    return {ranked(&Timing::wall), ranked(&Timing::cpu)};
}

}  // namespace berm
