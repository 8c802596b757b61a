#include "app/files/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace berm {
namespace {

constexpr std::size_t kMostShown = 60;  // bytes

// Levenshtein's: the fewest characters to insert, remove or replace.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

// A name is near if it differs by a slip or two, in the order of its letters, or by an ending such as "_deg".
std::string_view nearest(std::string_view wrong, const std::vector<std::string_view>& names) {
    const std::string typed = lowerCase(wrong.substr(0, kMostShown));
    const std::size_t tolerance = typed.size() < 4 ? 1 : std::max<std::size_t>(2, typed.size() / 3);
    std::string_view best;
    std::size_t least = tolerance + 1;
    for (const std::string_view name : names) {
        const bool sameStem =
            std::min(name.size(), typed.size()) >= 3 && (name.starts_with(typed) || typed.starts_with(name));
        const bool sameLetters = std::is_permutation(typed.begin(), typed.end(), name.begin(), name.end());
        const std::size_t distance =
            std::min(editDistance(typed, lowerCase(name)), sameStem || sameLetters ? tolerance : least);
        if (distance < least) {
            least = distance;
            best = name;
        }
    }
    return best;
}

}  // namespace

std::string inQuotes(std::string_view text) {
    std::size_t length = std::min(text.size(), kMostShown);
    const auto insideCharacter = [&](std::size_t k) { return (static_cast<unsigned char>(text[k]) & 0xC0U) == 0x80U; };
    while (length > 0 && length < text.size() && insideCharacter(length)) --length;
    std::string shown(text.substr(0, length));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return fmt::format("\"{}{}\"", shown, length < text.size() ? "..." : "");
}

std::string listOf(const std::vector<std::string_view>& names) {
    if (names.size() < 2) return std::string(names.empty() ? "none" : names[0]);
    return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string suggest(std::string_view wrong, const std::vector<std::string_view>& names) {
    const std::string_view near = nearest(wrong, names);
    if (near.empty()) return "allowed: " + listOf(names);
    return fmt::format("did you mean {}? Allowed: {}", inQuotes(near), listOf(names));
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string capitalised(std::string_view word) {
    std::string text(word);
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string clockText(double seconds) {
    const auto whole = static_cast<long long>(seconds > 0 ? std::min(seconds, 1e9) : 0);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace berm
