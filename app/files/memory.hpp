// Refuses work that cannot fit in memory, before it starts.
#pragma once

#include <string_view>

namespace berm {

// The least of the machine's memory, its container's and this process's limit, in bytes. Infinite if none is known.
double memoryLimit();

// Throws an InputError: "`what` needs about 90 GB of memory, and there are 16 GB; `advice`".
void requireMemory(double bytes, std::string_view what, std::string_view advice);

}  // namespace berm
