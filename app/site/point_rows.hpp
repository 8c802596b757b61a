// A point file's text as lines and fields.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace berm {

// In the order in which they are preferred. A space stands for any run of spaces and tabs.
inline constexpr std::string_view kFieldSeparators = "\t;| ,";

struct TextLine {
    std::string_view text;
    std::size_t number = 0;  // from 1
    bool ended = false;      // by a line break, and not by the end of the file
};

// Lines end in LF, CR or both. Blank ones are passed over.
class LineReader {
public:
    explicit LineReader(std::string_view text) : rest_(text) {}

    bool next(TextLine& line);
    std::size_t bytesLeft() const { return rest_.size(); }

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

// The fields of a line, without the blanks and quotes around them. Empty ones at its end are kept.
struct FieldRow {
    std::vector<std::string_view> fields;
    bool openQuote = false;  // the last field's quote is not closed on this line

    void split(std::string_view line, char separator);
    std::string_view operator[](std::size_t k) const { return k < fields.size() ? fields[k] : std::string_view(); }
    std::size_t filled() const;  // up to the last one that is not empty
    std::size_t numbers() const;
};

// What follows the mark, if the line is a comment.
std::optional<std::string_view> commentIn(std::string_view line, char separator);

// Empty, or a word such as NaN or NULL.
bool meansNoValue(std::string_view field);

// The one that gives the most of these lines three numbers.
char findSeparator(std::span<const TextLine> lines);

}  // namespace berm
