#include "app/site/point_rows.hpp"

#include <algorithm>

#include "app/files/wording.hpp"
#include "app/site/survey_text.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostFields = 20'000;  // more than a spreadsheet has; the rest of the line is passed over
constexpr auto kNowhere = std::string_view::npos;

// The quote that closes the one at `open`. Two together stand for one.
std::size_t closingQuote(std::string_view line, std::size_t open) {
    std::size_t at = line.find('"', open + 1);
    while (at != kNowhere && at + 1 < line.size() && line[at + 1] == '"') at = line.find('"', at + 2);
    return at;
}

// Spreadsheets keep a number as text by writing it as ="12.5" or '12.5, and databases quote it as '12.5'.
std::string_view withoutTextMarks(std::string_view field) {
    if (field.size() < 2 || isDigit(field[0])) return field;
    if (field.starts_with("=\"") && field.size() > 2 && field.back() == '"') return field.substr(2, field.size() - 3);
    if (field[0] == '\'') return field.substr(1, field.size() - (field.back() == '\'' ? 2 : 1));
    return field;
}

}  // namespace

bool LineReader::next(TextLine& line) {
    while (!rest_.empty()) {
        const char* const start = rest_.data();
        std::size_t length = 0;
        while (length < rest_.size() && start[length] != '\n' && start[length] != '\r') ++length;
        line = {rest_.substr(0, length), ++number_, length < rest_.size()};
        rest_.remove_prefix(length);
        // A CRLF that was converted once more has two CRs.
        rest_.remove_prefix(rest_.starts_with("\r\r\n") ? 3 : rest_.starts_with("\r\n") ? 2 : line.ended ? 1 : 0);
        if (!withoutBlanks(line.text).empty()) return true;
    }
    return false;
}

void FieldRow::split(std::string_view line, char separator) {
    fields.clear();
    openQuote = false;
    const bool spaced = separator == ' ';
    if (spaced) line = withoutBlanks(line);
    const auto ends = [&](char c) { return spaced ? isBlank(c) : c == separator; };
    for (std::size_t at = 0; at <= line.size() && fields.size() < kMostFields; ++at) {
        while (at < line.size() && isBlank(line[at]) && (spaced || line[at] != separator)) ++at;
        const std::size_t start = at;
        const bool quoted = at < line.size() && line[at] == '"';
        const std::size_t close = quoted ? closingQuote(line, at) : kNowhere;
        if (close != kNowhere) at = close;
        openQuote = openQuote || (quoted && close == kNowhere);
        while (at < line.size() && !ends(line[at])) ++at;
        std::string_view field = withoutBlanks(line.substr(start, at - start));
        if (close != kNowhere && start + field.size() == close + 1) {
            field = withoutBlanks(field.substr(1, field.size() - 2));
            // A spreadsheet that took whole rows for single cells saves them in quotes.
            const bool wholeRow = fields.empty() && at == line.size();
            if (wholeRow && !field.starts_with('"')) return split(field, separator);
        }
        fields.push_back(withoutTextMarks(field));
    }
}

std::size_t FieldRow::filled() const {
    std::size_t count = fields.size();
    while (count > 0 && fields[count - 1].empty()) --count;
    return count;
}

std::size_t FieldRow::numbers() const {
    return std::count_if(fields.begin(), fields.end(), [](std::string_view field) { return readNumber(field); });
}

std::optional<std::string_view> commentIn(std::string_view line, char separator) {
    line = withoutBlanks(line);
    if (line.empty() || isDigit(line[0])) return std::nullopt;
    if (line.starts_with("//")) return line.substr(2);
    if (line[0] == '#' || line[0] == '%' || line[0] == '!' || (line[0] == ';' && separator != ';'))
        return line.substr(1);
    return std::nullopt;
}

bool meansNoValue(std::string_view field) {
    static constexpr std::array<std::string_view, 16> kWords{"",     "-",   "--",     "?",      "*",    "nan",
                                                             "-nan", "na",  "n/a",    "#n/a",   "null", "<null>",
                                                             "none", "\\n", "nodata", "no data"};
    return field.size() < 8 && std::find(kWords.begin(), kWords.end(), lowerCase(field)) != kWords.end();
}

char findSeparator(std::span<const TextLine> lines) {
    char best = ',';
    std::size_t most = 0;
    FieldRow row;
    for (const char separator : kFieldSeparators) {
        std::size_t score = 0;
        for (const TextLine& line : lines) {
            row.split(line.text, separator);
            const bool besideCommas = separator == ' ' && (row[0].ends_with(',') || row[1].ends_with(','));
            if (row.numbers() >= 3 && !besideCommas) ++score;
        }
        // A later one must do clearly better: a few rows with no height, or a title, are not to decide.
        if (score > most + most / 2) {
            most = score;
            best = separator;
        }
    }
    return best;
}

}  // namespace berm
