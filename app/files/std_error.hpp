// Lines for the user, on the standard error.
#pragma once

#include <string_view>

namespace berm {

// Prints "berm: " and the line. Unlike fmt::print it never throws, so a log on a full disk ends no work.
void printAside(std::string_view line);

}  // namespace berm
