// Counts a test program's allocations. Only one of its files may take this in.
#pragma once

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/sanitizers/sanitized.hpp"

inline std::atomic<long> allocations{0};

#if BERM_SANITIZED

// A sanitizer has its own `new`, and calls this from it and from malloc.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
    allocations.fetch_add(1, std::memory_order_relaxed);  // any stronger order would hide races
}

#else

// Aligned arrays mostly grow along with plain ones, and only the plain are counted.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

#endif
