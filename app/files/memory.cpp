#include "app/files/memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "app/files/input_error.hpp"

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace berm {

double memoryLimit() {
    double limit = std::numeric_limits<double>::infinity();
#ifdef _WIN32
    MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
    if (GlobalMemoryStatusEx(&status) != 0) limit = static_cast<double>(status.ullTotalPhys);
#else
    if (const long pages = sysconf(_SC_PHYS_PAGES); pages > 0)
        limit = static_cast<double>(pages) * static_cast<double>(sysconf(_SC_PAGESIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit own{}; getrlimit(resource, &own) == 0 && own.rlim_cur != RLIM_INFINITY)
            limit = std::min(limit, static_cast<double>(own.rlim_cur));
    }
    for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        if (double bytes = 0; std::ifstream(file) >> bytes) limit = std::min(limit, bytes);
    }
#endif
    return limit;
}

void requireMemory(double bytes, std::string_view what, std::string_view advice) {
    const double limit = memoryLimit();
    if (bytes <= limit) return;
    throw InputError(fmt::format("{} needs about {:.1f} GB of memory, and there are {:.1f} GB; {}", what, bytes / 1e9,
                                 limit / 1e9, advice));
}

}  // namespace berm
