// Pieces of messages and labels.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace berm {

// Text from a file in double quotes, cut short and safe to print on a terminal.
std::string inQuotes(std::string_view text);

// `a, b or c`.
std::string listOf(const std::vector<std::string_view>& names);

// `did you mean "b"? Allowed: a, b or c`, without the question when no name is near.
std::string suggest(std::string_view wrong, const std::vector<std::string_view>& names);

std::string lowerCase(std::string_view text);
std::string capitalised(std::string_view word);  // one of ours, in ASCII

std::string clockText(double seconds);  // "3:05"

}  // namespace berm
