#include "app/files/std_error.hpp"

#include <cstdio>

namespace berm {

void printAside(std::string_view line) {
    std::fprintf(stderr, "berm: %.*s\n", static_cast<int>(line.size()), line.data());
}

}  // namespace berm
