// For the few tests that cannot run under a sanitizer.
#pragma once

#include <gtest/gtest.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define BERM_SANITIZED 1
#endif
#endif
#ifndef BERM_SANITIZED
#define BERM_SANITIZED 0
#endif

#if BERM_SANITIZED
#define BERM_SKIP_IF_SANITIZED(reason) GTEST_SKIP() << "under a sanitizer, " << (reason)
#else
#define BERM_SKIP_IF_SANITIZED(reason) static_cast<void>(reason)
#endif

namespace berm {

// The reason for any test that uses `ulimit -d` or `ulimit -v`.
inline constexpr const char* kNoMemoryLimit = "a program maps terabytes, and cannot start with a limit on its memory";

}  // namespace berm
