#include "app/records/csv.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <utility>

#include "app/files/csv_cell.hpp"
#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/records/words.hpp"

namespace berm {
namespace {

constexpr std::size_t kLargestFile = std::size_t{8} << 20U;
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";

// `plain` is caseless, which also makes the full-width signs plain ones.
bool beginsLikeFormula(const std::string& plain) {
    return !plain.empty() && std::string_view("=+-@'").find(plain[0]) != std::string_view::npos;
}

// "007", "1-2", "1e5", "May 4", "5 pm" and "true", but not "Trainee 4".
bool looksLikeValue(const std::string& plain) {
    if (plain == "true" || plain == "false" || plain == "#n/a") return true;
    if (plain.find_first_of("0123456789") == std::string::npos) return false;
    constexpr std::string_view kWords =
        " january february march april may june july august september october november december am pm e t ";
    for (std::size_t at = plain.find_first_of(kLetters); at != std::string::npos;
         at = plain.find_first_of(kLetters, at)) {
        const std::string word = plain.substr(at, plain.find_first_not_of(kLetters, at) - at);
        if (kWords.find(" " + word) == std::string_view::npos) return false;
        at += word.size();
    }
    return std::count_if(plain.begin(), plain.end(), [](char c) { return static_cast<unsigned char>(c) >= 0xC0; }) < 2;
}

bool isBlank(const std::string& cell) {
    return cell.find_first_not_of(" \t\r\n") == std::string::npos;
}

std::string readBytes(const std::filesystem::path& file) {
    std::error_code error;
    std::ifstream stream(file, std::ios::binary);
    if (!stream || std::filesystem::is_directory(file, error))
        throw InputError(file.string() + ": is not a file that can be read");
    std::string bytes(kLargestFile + 1, '\0');
    bytes.resize(static_cast<std::size_t>(stream.read(bytes.data(), std::ssize(bytes)).gcount()));
    if (bytes.size() > kLargestFile) throw InputError(file.string() + ": a class list may be at most 8 MB");
    return bytes;
}

// None if the bytes are not in that encoding, or if there is no such encoding.
std::optional<std::string> decoded(const std::string& bytes, const char* encoding) {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<UConverter, void (*)(UConverter*)> converter(ucnv_open(encoding, &status), ucnv_close);
    ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    icu::UnicodeString wide(bytes.data(), static_cast<int>(bytes.size()), converter.get(), status);
    if (U_FAILURE(status) != 0) return std::nullopt;
    std::string text;
    return wide.findAndReplace(icu::UnicodeString(u'\uFEFF'), icu::UnicodeString()).toUTF8String(text);
}

// No Western name has four accented letters in a row, and Windows-1252 leaves five bytes unused.
bool mayBeWestern(const std::string& bytes) {
    int run = 0;
    for (const char byte : bytes) {
        run = static_cast<unsigned char>(byte) >= 0x80 ? run + 1 : 0;
        if (run == 4) return false;
    }
    return bytes.find_first_of("\x81\x8D\x8F\x90\x9D") == std::string::npos;
}

class Splitter {
public:
    Splitter(std::string_view text, char separator) : text_(text), separator_(separator) {}

    bool done() const { return at_ >= text_.size(); }

    CsvRow row() {
        CsvRow made{line_};
        for (bool more = true; more; more = !done() && take() != '\n') made.cells.push_back(cell(made));
        while (!made.cells.empty() && isBlank(made.cells.back())) made.cells.pop_back();
        return made;
    }

private:
    // Any line ending comes as '\n'.
    char take() {
        const char c = text_[at_++];
        if (c != '\r' && c != '\n') return c;
        if (c == '\r' && !done() && text_[at_] == '\n') ++at_;
        ++line_;
        return '\n';
    }

    std::string cell(CsvRow& row) {
        std::string made;
        while (!done() && text_[at_] == ' ') ++at_;
        if (!done() && text_[at_] == '"') {
            row.unclosed = true;
            for (++at_; !done() && row.unclosed;) {
                const char c = take();
                row.unclosed = c != '"' || (!done() && text_[at_] == '"');
                if (row.unclosed) made += c == '"' ? take() : c;
            }
        }
        while (!done() && text_[at_] != separator_ && text_[at_] != '\r' && text_[at_] != '\n') made += take();
        return made;
    }

    std::string_view text_;
    char separator_;
    std::size_t at_ = 0;
    int line_ = 1;
};

}  // namespace

// An apostrophe disarms a formula. It would also keep 007 as it is, but be seen, which ="007" is not.
CsvWriter& CsvWriter::text(std::string_view cell) {
    const std::string folded = caseless(cell), whole(cell);
    if (beginsLikeFormula(folded)) return plain("'" + whole);
    const bool simple = whole.find_first_of("\"\n") == std::string::npos && whole.size() < 250;
    return simple && looksLikeValue(folded) ? plain("=\"" + whole + "\"") : plain(cell);
}

CsvWriter& CsvWriter::plain(std::string_view cell) {
    if (std::exchange(begun_, true)) bytes_ += separator_;
    bytes_ += csvCell(cell);
    return *this;
}

CsvWriter& CsvWriter::number(std::optional<double> value, int decimals) {
    std::string digits = value ? fmt::format("{:.{}f}", *value, decimals) : "";
    if (separator_ == ';') std::replace(digits.begin(), digits.end(), '.', ',');
    plain("");
    bytes_ += digits;
    return *this;
}

void CsvWriter::row(const std::vector<std::string_view>& headings) {
    for (const std::string_view heading : headings) plain(heading);
    endRow();
}

void CsvWriter::endRow() {
    bytes_ += "\r\n";
    begun_ = false;
}

std::string unguarded(std::string cell) {
    if (cell.starts_with('\'')) {
        const std::string rest = caseless(cell.substr(1));
        if (beginsLikeFormula(rest) || looksLikeValue(rest)) cell.erase(0, 1);
    } else if (cell.size() >= 3 && cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1) {
        cell = cell.substr(2, cell.size() - 3);
    }
    return cell;
}

SheetText readSheetText(const std::filesystem::path& file, const std::string& encoding) {
    const std::string bytes = readBytes(file);
    const auto refuse = [&](const std::string& problem) {
        return InputError(
            fmt::format("{}: {}; in the spreadsheet, use Save As and choose \"CSV UTF-8\"", file.string(), problem));
    };
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw refuse("is a workbook, not a CSV file");
    UErrorCode status = U_ZERO_ERROR;
    const char* marked = ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), nullptr, &status);
    const char* known = marked != nullptr ? marked : (encoding.empty() ? nullptr : encoding.c_str());
    std::optional<std::string> text = decoded(bytes, known != nullptr ? known : "UTF-8");
    if (!text && known != nullptr) throw refuse("cannot be read as " + inQuotes(known));
    const bool guessed = !text;
    if (guessed && mayBeWestern(bytes)) text = decoded(bytes, "windows-1252");
    if (!text) throw refuse("is neither Unicode nor Western European text, and no --encoding was given");
    if (text->find('\0') != std::string::npos) throw refuse("is not a text file");
    return {*text, guessed};
}

std::vector<CsvRow> splitCsv(std::string_view text, char separator) {
    std::vector<CsvRow> rows;
    for (Splitter splitter(text, separator); !splitter.done();) {
        CsvRow row = splitter.row();
        if (!row.cells.empty()) rows.push_back(std::move(row));
    }
    return rows;
}

}  // namespace berm
