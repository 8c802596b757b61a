#pragma once

namespace berm {

// clang cannot clear a kernel's padding, so there a stray byte may make the queue record the same graph again.
#ifdef __clang__
inline constexpr bool kPaddingIsCleared = false;
#else
inline constexpr bool kPaddingIsCleared = true;
#endif

}  // namespace berm
