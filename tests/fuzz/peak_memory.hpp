#pragma once

#include <sys/resource.h>

namespace berm::fuzz {

// So far, of this process (RUSAGE_SELF) or of the largest child that has ended (RUSAGE_CHILDREN).
inline long peakMegabytes(int whose) {
    rusage usage{};
    getrusage(whose, &usage);
    return usage.ru_maxrss / 1024;
}

}  // namespace berm::fuzz
