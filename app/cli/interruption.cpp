#include "app/cli/interruption.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace berm {
namespace {

constexpr std::initializer_list<int> kSignals{SIGINT, SIGTERM};

std::atomic<int> noted = 0;  // a handler can reach nothing but a global

void note(int signal) {
    noted = signal;
    std::signal(signal, SIG_DFL);
}

// A signal that the parent had us ignore, as a shell does for a job in the background, stays ignored.
void handleWith(void (*handler)(int)) {
    for (const int signal : kSignals) {
        if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

}  // namespace

Interruption::Interruption() {
    handleWith(note);
}

Interruption::~Interruption() {
    handleWith(SIG_DFL);
    if (requested()) std::raise(noted);
}

bool Interruption::requested() {
    return noted != 0;
}

}  // namespace berm
