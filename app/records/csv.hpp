// Tables as spreadsheets save and open them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace berm {

// With ';', numbers have a decimal comma, as spreadsheets that want the one also want the other.
class CsvWriter {
public:
    explicit CsvWriter(char separator = ',') : separator_(separator) {}

    CsvWriter& text(std::string_view cell);   // it will be neither a formula, a number nor a date
    CsvWriter& plain(std::string_view cell);  // our own words, and dates
    CsvWriter& number(std::optional<double> value, int decimals = 0);
    void row(const std::vector<std::string_view>& headings);
    void endRow();

    const std::string& bytes() const { return bytes_; }

private:
    char separator_;
    bool begun_ = false;
    std::string bytes_ = "\xEF\xBB\xBF";  // without the mark, Excel does not take it for UTF-8
};

// Undoes what CsvWriter::text does.
std::string unguarded(std::string cell);

struct SheetText {
    std::string text;      // UTF-8
    bool guessed = false;  // it was not Unicode, and was taken for Windows-1252
};

// `encoding` may be empty. Throws an InputError.
SheetText readSheetText(const std::filesystem::path& file, const std::string& encoding);

struct CsvRow {
    int line = 0;
    std::vector<std::string> cells;  // less any blank ones at the end
    bool unclosed = false;           // a quotation runs on to the end of the file
};

// As RFC 4180, with any kind of line ending. Blank rows are left out. A separator of 0 makes one column.
std::vector<CsvRow> splitCsv(std::string_view text, char separator);

}  // namespace berm
