// Names in any script, and the way that records word times and counts.
#pragma once

#include <string>
#include <string_view>

#include "app/files/wording.hpp"
#include "app/records/entries.hpp"

namespace berm {

inline constexpr std::size_t kLongestName = 100, kLongestComment = 2000;  // characters

// Composed (NFC), with single spaces and no control characters. Throws an InputError that begins with `what`, such as
// "a name", if it is not UTF-8, is too long, or is empty and may not be.
std::string tidyName(std::string_view text, std::string_view what, bool mayBeEmpty = false);

// Likewise, but it keeps its lines.
std::string tidyComment(std::string_view text);

std::string caseless(std::string_view text);
std::string searchKey(std::string_view text);  // with no accents either
std::string sortKey(std::string_view text);    // and "2" comes before "10"

Moment momentNow();
std::string localTime(Moment at, const char* format = "%Y-%m-%d %H:%M");
inline std::string localDay(Moment at) {
    return localTime(at, "%Y-%m-%d");
}

std::string durationText(double seconds);                     // "2 h 10 min"
std::string counted(long long count, std::string_view noun);  // "1 attempt", "2 attempts"

// Tells namesakes apart: the school's ID, or else the records' own number.
std::string tagOf(const Trainee& trainee);

std::string modeText(const Sitting& sitting);         // "Exam", "Practice, taken over"
std::string resultText(const AttemptEntry& attempt);  // "Passed"

}  // namespace berm
