#include <fmt/format.h>

#include <cmath>

#include "app/files/text_file.hpp"
#include "app/files/wording.hpp"
#include "app/site/point_layout.hpp"
#include "app/site/point_surface.hpp"
#include "app/site/survey_text.hpp"

namespace berm {
namespace {

// What all rows so far have in common, by which a last one is seen to be cut short.
class RowHabits {
public:
    void note(const FieldRow& row) {
        ++rows_;
        fewestFields_ = std::min(fewestFields_, row.fields.size());
        fewestDecimals_ = std::min(fewestDecimals_, decimalsOf(row.fields.back()));
        mostDecimals_ = std::max(mostDecimals_, decimalsOf(row.fields.back()));
    }

    bool cutShort(const FieldRow& row, std::size_t lastColumn) const {
        constexpr std::size_t kEnoughRows = 8;
        if (row.openQuote || row[lastColumn].empty() || row[lastColumn] == "-") return true;
        if (rows_ < kEnoughRows || row.fields.size() > lastColumn + 1) return false;
        if (row.fields.size() < fewestFields_) return true;
        return fewestDecimals_ == mostDecimals_ && decimalsOf(row.fields.back()) < fewestDecimals_ &&
               row.fields.back() != "-9999";
    }

private:
    static std::size_t decimalsOf(std::string_view field) {
        std::size_t mark = field.size();
        while (mark > 0 && field[mark - 1] != '.' && field[mark - 1] != ',') --mark;
        return mark == 0 ? 0 : field.size() - mark;
    }

    std::size_t rows_ = 0, fewestFields_ = ~std::size_t{0}, fewestDecimals_ = ~std::size_t{0}, mostDecimals_ = 0;
};

// Every line is a point, or is accounted for as something else, or is refused.
class PointReader {
public:
    PointReader(std::string_view text, const PointLayout& layout, const SurveyOptions& options, SurveyFile& survey)
        : layout_(layout), options_(options), survey_(survey), measured_{.text = text, .unitSize = layout.unitSize} {}

    MeasuredPoints read(const OnProgress& progress) {
        LineReader lines(measured_.text);
        std::size_t count = 0;
        for (TextLine line; lines.next(line);) {
            if (line.number > layout_.header.number) take(line);
            if (++count % 16384 == 0) progress(1 - static_cast<double>(lines.bytesLeft()) / measured_.text.size());
        }
        if (measured_.points.empty() && !firstProblem_.empty()) refuseLine(survey_.file, problemLine_, firstProblem_);
        tellOfOtherLines();
        return std::move(measured_);
    }

private:
    void take(const TextLine& line) {
        if (const auto comment = commentIn(line.text, layout_.separator)) {
            row_.split(*comment, layout_.separator);
            if (place() && row_.numbers() >= 3) commentedOut_.push_back(line.number);
            return;
        }
        row_.split(line.text, layout_.separator);
        if (row_.filled() == 0) return;
        if (const auto found = place()) return takePoint(line, *found);

        const bool prose = row_.numbers() < 2 || (measured_.points.empty() && !readNumber(row_[0]) && !likePoint());
        if (insideQuotes_ && row_.numbers() < 3) {
            insideQuotes_ = line.text.find('"') == std::string_view::npos;
        } else if (line.text == layout_.header.text) {
            // Files that were joined repeat it.
        } else if (prose && (measured_.points.empty() || isFooter(line))) {
            (measured_.points.empty() ? titles_ : footers_).push_back(line);
            if (problemLine_ == 0 && row_.numbers() >= 3) noteProblem(line);
            if (footers_.size() == 1) noteProblem(line);
        } else if (!footers_.empty()) {
            refuseLine(survey_.file, problemLine_, firstProblem_);
        } else {
            refuseLine(survey_.file, line.number, problemWith(line));
        }
    }

    void takePoint(const TextLine& line, const Vec3& place) {
        if (!footers_.empty()) refuseLine(survey_.file, problemLine_, firstProblem_);
        if (!line.ended && habits_.cutShort(row_, layout_.columns.last())) {
            refuseLine(survey_.file, line.number,
                       fmt::format("the file seems cut short: it ends within the row {}, which is shorter than those "
                                   "before it; if the row is whole, end it with a line break",
                                   inQuotes(line.text)));
        }
        if (measured_.points.size() == kMostSurveyPoints) {
            refuseLine(survey_.file, line.number,
                       fmt::format("a point file may have at most {} points", kMostSurveyPoints));
        }
        measured_.add(place, line.number, layout_.columns.name ? row_[*layout_.columns.name] : std::string_view());
        habits_.note(row_);
        insideQuotes_ = row_.openQuote;
    }

    std::optional<double> number(std::size_t column) const { return readNumber(row_[column], layout_.thousandsMark); }

    bool runsOn() const { return row_.fields.size() > layout_.mostFields && number(layout_.mostFields); }

    std::optional<Vec3> place() const {
        const PointColumns& columns = layout_.columns;
        if (row_.fields.size() <= columns.last() || runsOn()) return std::nullopt;
        const auto east = number(columns.east), north = number(columns.north), height = number(columns.height);
        if (!east || !north || (!height && !meansNoValue(row_[columns.height]))) return std::nullopt;
        return Vec3(*east, *north, height.value_or(std::nan("")));
    }

    // Two of its three coordinates are there.
    bool likePoint() const {
        const PointColumns& columns = layout_.columns;
        return (number(columns.east) ? 1 : 0) + (number(columns.north) ? 1 : 0) + (number(columns.height) ? 1 : 0) >= 2;
    }

    // Such as "Total: 121 points". What is left of a point's name at the very end of a file is none.
    bool isFooter(const TextLine& line) const {
        if (isDigit(withoutBlanks(line.text)[0]) || readNumber(row_[0])) return false;
        return line.ended || line.text.find_first_of(": ") != std::string_view::npos || lowerCase(line.text) == "end";
    }

    void noteProblem(const TextLine& line) {
        problemLine_ = line.number;
        firstProblem_ = problemWith(line);
    }

    std::string problemWith(const TextLine& line) const {
        const PointColumns& columns = layout_.columns;
        const std::string reading = fmt::format("the columns are taken to be {}; {} gives another order",
                                                layout_.reading, options_.named("columns"));
        if (row_.fields.size() <= columns.last() || runsOn()) {
            return fmt::format("{}a point needs {} columns, but {} has {}; {}",
                               line.ended || runsOn() ? "" : "the file is cut short: ", columns.last() + 1,
                               inQuotes(line.text), row_.fields.size(), reading);
        }
        const auto [role, column] = !number(columns.east)    ? std::pair("easting", columns.east)
                                    : !number(columns.north) ? std::pair("northing", columns.north)
                                                             : std::pair("height", columns.height);
        return fmt::format("the {} in column {} must be a number, got {}; {}", role, column + 1, inQuotes(row_[column]),
                           reading);
    }

    void tellOfOtherLines() {
        const auto named = [](const std::vector<TextLine>& lines) {
            const std::string first = fmt::format("line {} ({})", lines[0].number, inQuotes(lines[0].text));
            return lines.size() == 1 ? first : fmt::format("{} to line {}", first, lines.back().number);
        };
        if (!titles_.empty()) survey_.assumed.push_back(fmt::format("The text on {} is a title.", named(titles_)));
        if (!footers_.empty()) {
            survey_.warnings.push_back(fmt::format("The text after the last point is not read: {}.", named(footers_)));
        }
        if (commentedOut_.empty()) return;
        survey_.warnings.push_back(
            fmt::format("Points on lines marked as comments are not read: {} in all, from line {}.",
                        commentedOut_.size(), commentedOut_[0]));
    }

    const PointLayout& layout_;
    const SurveyOptions& options_;
    SurveyFile& survey_;
    MeasuredPoints measured_;

    FieldRow row_;
    RowHabits habits_;
    bool insideQuotes_ = false;  // a description runs on over a line break
    std::vector<TextLine> titles_, footers_;
    std::vector<std::size_t> commentedOut_;
    std::string firstProblem_;  // with a line that was taken for a title or a footer, should it turn out to be neither
    std::size_t problemLine_ = 0;
};

// The places of `mark` in a line where it ends a field that is a number with decimals.
std::vector<std::size_t> marksIn(std::string_view line, std::string_view mark) {
    std::vector<std::size_t> found;
    for (std::size_t at = 1; (at = line.find(mark, at)) != std::string_view::npos; ++at) {
        const std::size_t point = line.find_last_not_of("0123456789", at - 1), end = at + mark.size();
        if (point >= at - 1 || point == 0 || (line[point] != '.' && line[point] != ',')) continue;
        const std::size_t before = line.find_last_not_of("-0123456789", point - 1);
        const bool quoted = before < point && line[before] == '\'';
        if (!quoted && (end == line.size() || line.substr(end, 1).find_first_of("\t;| ,\"") == 0)) found.push_back(at);
    }
    return found;
}

// CAD tables put the unit after every coordinate, as in 5401000.250m or 1698454.12'. It is blanked out and returned.
std::optional<LengthUnit> takeUnitMarks(std::string& text) {
    constexpr std::size_t kLinesLookedAt = 50;
    for (const std::string_view mark : {"m", "'", "ft"}) {
        std::size_t looked = 0, marked = 0;
        TextLine line;
        for (LineReader lines(text); looked < kLinesLookedAt && lines.next(line); ++looked) {
            if (marksIn(line.text, mark).size() >= 3) ++marked;
        }
        if (marked < 3 || marked * 2 < looked) continue;
        for (LineReader lines(text); lines.next(line);) {
            for (const std::size_t at : marksIn(line.text, mark))
                std::fill_n(text.begin() + (line.text.data() - text.data()) + at, mark.size(), ' ');
        }
        return mark == "m" ? LengthUnit::metre : LengthUnit::foot;
    }
    return std::nullopt;
}

}  // namespace

SurveyFile readPointFile(const std::filesystem::path& file, const SurveyOptions& options, const OnProgress& progress) {
    SurveyFile survey{.file = file, .format = "point file", .kind = SurveyFile::Kind::points};
    std::string text = readTextFile(file, kMostSurveyMegabytes);
    const std::optional<LengthUnit> marked = takeUnitMarks(text);
    PointLayout layout = findLayout(text, options, survey);
    if (!layout.stated.unit) layout.stated.unit = marked;
    MeasuredPoints measured = PointReader(text, layout, options, survey).read(progressBetween(progress, 0, 0.15));
    placePoints(measured, false, layout.stated, options, survey);
    triangulate(std::move(measured), options, survey, progressBetween(progress, 0.15, 1));
    if (options.columns.empty() && looksSwapped(survey)) {
        survey.warnings.push_back(
            fmt::format("The eastings look like northings, and the northings like eastings. If the site is mirrored, "
                        "give {} as \"{}\".",
                        options.named("columns"), layout.swappedLetters()));
    }
    return survey;
}

}  // namespace berm
