#include "app/run/progress.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <string>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace berm {
namespace {

constexpr int kWidth = 60;
constexpr std::chrono::seconds kPaceSpan(60);

std::string inWords(double seconds) {
    if (seconds < 90) return fmt::format("{:.0f} s", seconds);
    return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

bool stderrIsTerminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace

Progress::Progress(double duration) : duration_(duration), onTerminal_(stderrIsTerminal()) {}

Progress::~Progress() {
    wipe();
}

void Progress::wipe() const {
    if (onTerminal_) std::fprintf(stderr, "\r%*s\r", kWidth, "");
}

void Progress::restart() {
    wipe();
    older_ = newer_ = {};
}

bool Progress::due() {
    if (!onTerminal_) return false;
    const auto now = std::chrono::steady_clock::now();
    if (now < due_) return false;
    due_ = now + std::chrono::milliseconds(200);
    return true;
}

void Progress::show(double time) {
    if (!due()) return;
    const Mark now{std::chrono::steady_clock::now(), time};
    if (older_.time < 0) older_ = newer_ = now;
    if (now.wall - newer_.wall > kPaceSpan) older_ = std::exchange(newer_, now);
    std::string line = fmt::format("Simulated {:.2f} of {:.1f} s", time, duration_);
    if (const double wall = std::chrono::duration<double>(now.wall - older_.wall).count();
        wall > 1 && time > older_.time)
        line += fmt::format(", about {} left", inWords(wall * (duration_ - time) / (time - older_.time)));
    std::fprintf(stderr, "\r%-*s", kWidth, line.c_str());  // which, unlike fmt, outlives the terminal
}

void Progress::showShare(std::string_view task, double done) {
    if (due()) std::fprintf(stderr, "\r%.*s: %3.0f %%", static_cast<int>(task.size()), task.data(), 100 * done);
}

}  // namespace berm
