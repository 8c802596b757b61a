#include "app/records/words.hpp"

#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/files/natural_order.hpp"

namespace berm {
namespace {

using icu::Normalizer2;
using icu::UnicodeString;

UnicodeString wide(std::string_view text) {
    return UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())});
}

std::string narrow(const UnicodeString& text) {
    std::string bytes;
    return text.toUTF8String(bytes);
}

UnicodeString normalised(const UnicodeString& text, const Normalizer2* (*form)(UErrorCode&)) {
    UErrorCode status = U_ZERO_ERROR;
    const Normalizer2* normaliser = form(status);
    return U_FAILURE(status) != 0 ? text : normaliser->normalize(text, status);
}

// Marks that are not seen, and that would turn the text after a name round or split a name in two.
bool isHidden(UChar32 c) {
    return c == 0xFEFF || c == 0x200B || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

std::string tidy(std::string_view text, std::string_view what, std::size_t most, bool withLines) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<int>(text.size()), &status);
    if (status == U_INVALID_CHAR_FOUND) throw InputError(fmt::format("{} must be UTF-8 text", what));

    const UnicodeString whole = normalised(wide(text), Normalizer2::getNFCInstance);
    UnicodeString kept;
    char16_t gap = 0;
    for (int k = 0; k < whole.length(); k = whole.moveIndex32(k, 1)) {
        const UChar32 c = whole.char32At(k);
        if (u_isUWhiteSpace(c) != 0 || u_charType(c) == U_CONTROL_CHAR) {
            gap = withLines && (c == '\n' || gap == '\n') ? u'\n' : u' ';
        } else if (!isHidden(c)) {
            if (const char16_t due = std::exchange(gap, 0); due != 0 && kept.length() > 0) kept.append(due);
            kept.append(c);
        }
    }
    if (const auto length = static_cast<std::size_t>(kept.countChar32()); length > most) {
        throw InputError(fmt::format("{} may have at most {} characters, and this has {}", what, most, length));
    }
    return narrow(kept);
}

}  // namespace

std::string tidyName(std::string_view text, std::string_view what, bool mayBeEmpty) {
    std::string name = tidy(text, what, kLongestName, false);
    if (name.empty() && !mayBeEmpty) throw InputError(fmt::format("{} may not be empty", what));
    return name;
}

std::string tidyComment(std::string_view text) {
    std::string comment = tidy(text, "a comment", kLongestComment, true);
    if (comment.empty()) throw InputError("a comment may not be empty");
    return comment;
}

std::string caseless(std::string_view text) {
    return narrow(normalised(wide(text), Normalizer2::getNFKCCasefoldInstance).trim());
}

std::string searchKey(std::string_view text) {
    const UnicodeString apart = normalised(wide(caseless(text)), Normalizer2::getNFDInstance);
    UnicodeString kept;
    for (int k = 0; k < apart.length(); ++k) {
        if (apart[k] < 0x300 || apart[k] > 0x36F) kept.append(apart[k]);  // the combining diacritical marks go
    }
    return narrow(kept);
}

std::string sortKey(std::string_view text) {
    return withNumbersPadded(searchKey(text));
}

Moment momentNow() {
    return std::time(nullptr);
}

std::string localTime(Moment at, const char* format) {
    const auto time = static_cast<std::time_t>(at);
    std::tm parts{};
#ifdef _WIN32
    if (localtime_s(&parts, &time) != 0) return "";
#else
    if (localtime_r(&time, &parts) == nullptr) return "";
#endif
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

std::string durationText(double seconds) {
    if (seconds < 59.5) return fmt::format("{:.0f} s", seconds);
    const long long minutes = std::llround(seconds / 60);
    return minutes < 60 ? fmt::format("{} min", minutes) : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string counted(long long count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : (noun.ends_with('s') ? "es" : "s"));
}

std::string tagOf(const Trainee& trainee) {
    return trainee.code.empty() ? fmt::format("#{}", trainee.id) : trainee.code;
}

std::string modeText(const Sitting& sitting) {
    return fmt::format("{}{}{}", sitting.exam ? "Exam" : (sitting.ghost ? "With ghost" : "Practice"),
                       sitting.takenOver ? ", taken over" : "", sitting.helped ? ", helped" : "");
}

std::string resultText(const AttemptEntry& attempt) {
    if (attempt.passed) return attempt.counts() ? "Passed" : "Not counted";
    return attempt.finished ? "Not passed" : "Unfinished";
}

}  // namespace berm
