#include "app/cli/interruption.hpp"

#include <fcntl.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <string_view>

#include "app/files/partial_file.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace berm {
namespace {

using Clock = std::chrono::steady_clock;

#ifdef _WIN32
constexpr std::array kRequests{SIGINT, SIGTERM};
#else
constexpr std::array kRequests{SIGINT, SIGTERM, SIGHUP};
#endif

// One request may come twice: from `timeout`, or from a closing terminal and then from its shell.
constexpr Clock::duration kEcho = std::chrono::milliseconds(150);

// A handler can reach nothing but globals.
std::atomic<int> noted = 0;
std::atomic<Clock::rep> notedAt = 0;

void endQuietly(int signal) {
    removeUnfinishedDrafts();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void endNow(int signal) {
    constexpr std::string_view kWords = "berm: stopped; the files that were finished are kept\n";
    removeUnfinishedDrafts();
    [[maybe_unused]] const auto written = write(2, kWords.data(), kWords.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void note(int signal) {
    const Clock::rep now = Clock::now().time_since_epoch().count();
    if (Clock::rep first = 0; notedAt.compare_exchange_strong(first, now)) {
        noted = signal;
    } else if (now - first > kEcho.count()) {
        return endNow(signal);
    }
    std::signal(signal, note);  // which some systems forget after each
}

// A signal that the parent had us ignore, as nohup does, stays ignored.
void handle(int signal, void (*handler)(int)) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
}

void handleRequests(void (*handler)(int)) {
    for (const int signal : kRequests) handle(signal, handler);
}

bool prepareProcess() noexcept {
    handleRequests(endNow);
#ifndef _WIN32
    handle(SIGPIPE, endQuietly);
    handle(SIGXFSZ, [](int) {});  // the write then fails, as on a full disk
    // A file must not take the place of a stream that was closed, or messages would be written into it.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
#endif
    return true;
}

[[maybe_unused]] const bool kPrepared = prepareProcess();

}  // namespace

Interruption::Interruption() {
    handleRequests(note);
}

Interruption::~Interruption() {
    if (!requested()) handleRequests(endNow);
    if (!requested()) return;
    std::fflush(stdout);
    endQuietly(noted);
}

bool Interruption::requested() {
    return noted != 0;
}

}  // namespace berm
