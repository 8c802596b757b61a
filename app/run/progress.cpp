#include "app/run/progress.hpp"

#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace berm {
namespace {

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
    if (onTerminal_) std::fprintf(stderr, "\r%40s\r", "");
}

bool Progress::due() {
    if (!onTerminal_) return false;
    const auto now = std::chrono::steady_clock::now();
    if (now < due_) return false;
    due_ = now + std::chrono::milliseconds(200);
    return true;
}

void Progress::show(double time) {
    if (due()) std::fprintf(stderr, "\rSimulated %.1f of %.1f s", time, duration_);
}

void Progress::showShare(std::string_view task, double done) {
    if (due()) std::fprintf(stderr, "\r%.*s: %3.0f %%", static_cast<int>(task.size()), task.data(), 100 * done);
}

}  // namespace berm
