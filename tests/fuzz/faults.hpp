// For the tests that keep a small case of each kind of fault that a reader has had.
#pragma once

#include <gmock/gmock.h>

#include "tests/app/scratch_folder.hpp"
#include "tests/fuzz/peak_memory.hpp"
#include "tests/fuzz/readers/reader.hpp"

namespace berm::fuzz {

using testing::HasSubstr;

inline std::string seed(std::string_view reader, std::size_t number = 0) {
    return seedsOf(readerNamed(reader)).at(number);
}

// The harness throws for most faults. None of these small inputs may take much memory, either.
inline std::string refusal(std::string_view reader, const std::string& input) {
    const long before = peakMegabytes(RUSAGE_SELF);
    std::string message = refusalOf(readerNamed(reader), input);
    EXPECT_LT(peakMegabytes(RUSAGE_SELF) - before, 300);
    return message;
}

inline std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    all.reserve(text.size() * count);
    while (count-- > 0) all += text;
    return all;
}

}  // namespace berm::fuzz
