// Preloaded into the program. MISHAP says what goes wrong, and MISHAP_AT at which file, by a part of its path:
//   full          syncing it, or SQLite's writing to it, finds no room
//   packed        there is no room even to begin it
//   signal N      the program gets that signal as it syncs it
//   nan N         atan2() gives NaN, once the file (by its whole path) holds N bytes
//   unprivileged  root too is bound by permissions
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>

namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

const char* setting(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

// What follows those words in MISHAP; null if it has others.
const char* mishap(const char* words) {
    static const char* const given = setting("MISHAP");
    return std::strncmp(given, words, std::strlen(words)) == 0 ? given + std::strlen(words) : nullptr;
}

bool isMarked(int descriptor) {
    std::array<char, 64> link{};
    std::array<char, 4096> path{};
    std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", descriptor);
    return readlink(link.data(), path.data(), path.size() - 1) > 0 &&
           std::strstr(path.data(), setting("MISHAP_AT")) != nullptr;
}

bool findsNoRoom(const char* words, int descriptor) {
    if (mishap(words) == nullptr || !isMarked(descriptor)) return false;
    errno = ENOSPC;
    return true;
}

bool isSpoilt() {
    const char* bytes = mishap("nan ");
    struct stat file {};
    return bytes != nullptr && stat(setting("MISHAP_AT"), &file) == 0 &&
           file.st_size >= std::strtol(bytes, nullptr, 10);
}

template <class Function>
Function* original(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

[[gnu::constructor]] void dropPrivilege() {
    if (mishap("unprivileged") == nullptr) return;
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> sets{};
    if (syscall(SYS_capget, &header, sets.data()) != 0) std::abort();
    sets[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
    sets[0].permitted &= ~(1U << CAP_DAC_OVERRIDE);
    if (syscall(SYS_capset, &header, sets.data()) != 0) std::abort();
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" {

int fsync(int descriptor) {
    if (const char* number = mishap("signal "); number != nullptr && isMarked(descriptor)) {
        static bool sent = false;
        if (!sent) kill(getpid(), static_cast<int>(std::strtol(number, nullptr, 10)));
        sent = true;
    }
    return findsNoRoom("full", descriptor) ? -1 : static_cast<int>(syscall(SYS_fsync, descriptor));
}

ssize_t pwrite64(int descriptor, const void* bytes, size_t size, off64_t place) {
    static const auto real = original<ssize_t(int, const void*, size_t, off64_t)>("pwrite64");
    return findsNoRoom("full", descriptor) ? -1 : real(descriptor, bytes, size, place);
}

int fallocate(int descriptor, int mode, off_t place, off_t size) {
    static const auto real = original<int(int, int, off_t, off_t)>("fallocate");
    return findsNoRoom("packed", descriptor) ? -1 : real(descriptor, mode, place, size);
}

double atan2(double y, double x) {
    static const auto real = original<double(double, double)>("atan2");
    return isSpoilt() ? kNan : real(y, x);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
