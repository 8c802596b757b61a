// What the readers of LandXML and point files share: limits, lines and numbers.
#pragma once

#include "app/site/survey_file.hpp"

namespace berm {

inline constexpr std::size_t kMostSurveyMegabytes = 1000;
inline constexpr std::size_t kMostSurveyPoints = 10'000'000, kMostSurveyFaces = 20'000'000;

// Throws an InputError. Line 0 is the whole file.
[[noreturn]] void refuseLine(const std::filesystem::path& file, std::size_t line, std::string_view problem);

// Reports a task that is the part of a longer one from `from` to `to`. It is never empty.
OnProgress progressBetween(const OnProgress& whole, double from, double to);

constexpr bool isBlank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}
constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
bool allDigits(std::string_view text);  // and at least one
std::string_view withoutBlanks(std::string_view text);

// A finite number with a decimal point or comma, and its thousands perhaps set off by the other mark, by spaces or by
// apostrophes. One such as 1,234 or 1.234 has decimals, unless its mark is `thousandsMark`.
std::optional<double> readNumber(std::string_view text, char thousandsMark = 0);

// The mark, '.' or ',', that a number shows to be the decimal one; 0 if it leaves that open.
char decimalMarkOf(std::string_view number);

}  // namespace berm
