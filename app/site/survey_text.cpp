#include "app/site/survey_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "app/files/input_error.hpp"
#include "app/files/utf8.hpp"

namespace berm {
namespace {

constexpr std::size_t kLongestNumber = 400;  // bytes; some tools print the largest double in full
constexpr auto kNowhere = std::string_view::npos;

std::optional<double> plainNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

// One to three digits, and then threes, with one and the same mark between.
bool groupedInThousands(std::string_view whole) {
    if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
    const std::size_t lead = whole.find_first_of("., '");
    if (lead == 0 || lead > 3 || whole[0] == '0' || (whole.size() - lead) % 4 != 0) return false;
    for (std::size_t k = 0; k < whole.size(); ++k) {
        if (k % 4 == lead % 4 ? whole[k] != whole[lead] : !isDigit(whole[k])) return false;
    }
    return true;
}

// Typeset spaces, apostrophes and minus signs become plain ones.
std::string inAscii(std::string_view text) {
    static constexpr std::array<std::pair<std::string_view, char>, 5> kPlain{
        {{"\u00A0", ' '}, {"\u202F", ' '}, {"\u2009", ' '}, {"\u2019", '\''}, {"\u2212", '-'}}};
    std::string plain(text);
    if (std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; })) return plain;
    for (const auto& [typeset, c] : kPlain) {
        for (std::size_t at = 0; (at = plain.find(typeset, at)) != kNowhere;) plain.replace(at, typeset.size(), 1, c);
    }
    return std::string(withoutBlanks(plain));
}

}  // namespace

void refuseLine(const std::filesystem::path& file, std::size_t line, std::string_view problem) {
    const std::string words = mendedUtf8(std::string(problem));  // an XML escape need not be a letter
    if (line == 0) throw InputError(fmt::format("{}: {}", file.string(), words));
    throw InputError(fmt::format("{}:{}: {}", file.string(), line, words));
}

OnProgress progressBetween(const OnProgress& whole, double from, double to) {
    return [whole, from, to](double share) {
        if (whole) whole(std::lerp(from, to, share));
    };
}

bool allDigits(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) { return isDigit(c); });
}

std::string_view withoutBlanks(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

std::optional<double> readNumber(std::string_view text, char thousandsMark) {
    if (text.empty() || text.size() > kLongestNumber) return std::nullopt;
    if (thousandsMark != '.') {
        if (const auto value = plainNumber(text)) return value;
    }
    std::string number = inAscii(text);
    if (number.starts_with('+') && !number.starts_with("+-")) number.erase(0, 1);

    std::size_t mark = number.find_last_of(".,");
    if (mark != kNowhere && (number[mark] == thousandsMark || number.find(number[mark]) < mark) &&
        groupedInThousands(number)) {
        mark = kNowhere;
    }
    const std::string_view whole = std::string_view(number).substr(0, mark);
    const auto wholeLength = static_cast<std::ptrdiff_t>(whole.size());
    const bool grouped = groupedInThousands(whole) && (mark == kNowhere || whole.find(number[mark]) == kNowhere);
    if (mark != kNowhere) number[mark] = '.';
    if (grouped) {
        const auto end = number.begin() + wholeLength;
        number.erase(std::remove_if(number.begin(), end, [](char c) { return !isDigit(c) && c != '-'; }), end);
    }
    return plainNumber(number);
}

char decimalMarkOf(std::string_view number) {
    const std::size_t last = number.find_last_of(".,");
    if (last == kNowhere) return 0;
    const char mark = number[last];
    if (number.find(mark) < last) return mark == '.' ? ',' : '.';
    return groupedInThousands(number) ? '\0' : mark;
}

}  // namespace berm
