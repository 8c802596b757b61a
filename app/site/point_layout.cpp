#include "app/site/point_layout.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/files/wording.hpp"
#include "app/site/survey_text.hpp"

namespace berm {
namespace {

constexpr std::size_t kHeadLines = 300;     // in which the header and the separator are looked for
constexpr std::size_t kSampleLines = 1000;  // taken from all over the rest
constexpr std::size_t kWidest = 200;        // columns

constexpr double kAboveAnyHeight = 30000;

// The rows that the layout is judged from: those with three numbers.
struct Sample {
    std::vector<FieldRow> rows;
    std::vector<TextLine> lines;
    std::vector<bool> numeric;  // by column: most of what it holds is numbers

    template <class Test>
    double share(const Test& test) const {
        return std::count_if(rows.begin(), rows.end(), test) / std::max<double>(1, rows.size());
    }
    bool isNumeric(std::size_t column) const { return column < numeric.size() && numeric[column]; }
    std::size_t numbersFrom(std::size_t column) const { return isNumeric(column) ? 1 + numbersFrom(column + 1) : 0; }
    std::vector<double> values(std::size_t column) const {
        std::vector<double> found;
        for (const FieldRow& row : rows) {
            if (const auto value = readNumber(row[column])) found.push_back(*value);
        }
        return found;
    }
};

// The first lines, and others at uneven steps, so that they fall in no one column of a grid.
std::vector<TextLine> chooseLines(std::string_view text, const std::filesystem::path& file) {
    std::vector<TextLine> lines;
    LineReader reader(text);
    const std::size_t stride = text.size() / kSampleLines;
    std::size_t count = 0, due = 0;
    for (TextLine line; reader.next(line);) {
        if (++count > kMostSurveyPoints + kHeadLines) {
            refuseLine(file, line.number,
                       fmt::format("a point file may have at most {} points; thin it, or save it as a GeoTIFF",
                                   kMostSurveyPoints));
        }
        const std::size_t done = text.size() - reader.bytesLeft();
        if (count > kHeadLines && done < due) continue;
        lines.push_back(line);
        due = done + stride * (lines.size() * 7 % 11) / 5;
    }
    return lines;
}

Sample takeSample(std::span<const TextLine> lines, const PointLayout& layout) {
    Sample sample;
    for (const TextLine& line : lines) {
        if (line.number <= layout.header.number || commentIn(line.text, layout.separator)) continue;
        FieldRow row;
        row.split(line.text, layout.separator);
        if (row.numbers() < 3) continue;
        sample.numeric.resize(std::clamp(row.fields.size(), sample.numeric.size(), kWidest));
        sample.rows.push_back(std::move(row));
        sample.lines.push_back(line);
    }
    for (std::size_t k = 0; k < sample.numeric.size(); ++k) {
        const double numbers = sample.share([&](const FieldRow& row) { return readNumber(row[k]); });
        sample.numeric[k] = numbers > sample.share([&](const FieldRow& row) { return !meansNoValue(row[k]); }) / 2;
    }
    return sample;
}

// The last line that names the columns before the points begin. It may be a comment, with a separator of its own.
std::vector<ColumnTitle> findHeader(std::span<const TextLine> head, PointLayout& layout) {
    std::vector<ColumnTitle> found;
    FieldRow row;
    std::size_t numbered = 0;
    for (const TextLine& line : head) {
        const auto comment = commentIn(line.text, layout.separator);
        row.split(line.text, layout.separator);
        if (!comment && row.numbers() >= 3 && (!found.empty() || ++numbered > 5)) break;
        for (const char separator : layout.separator + std::string(",;\t| ")) {
            std::vector<ColumnTitle> titles = readTitles(comment.value_or(line.text), separator);
            // A sentence about northings and eastings is no header.
            const auto others = std::count_if(titles.begin(), titles.end(),
                                              [](const auto& title) { return title.role == ColumnTitle::Role::other; });
            const bool foreign = separator != layout.separator;
            if (titles.size() < 3 || (foreign && (others > 1 || !found.empty()))) continue;
            found = std::move(titles);
            layout.header = line;
            break;
        }
    }
    return found;
}

double usualSize(const Sample& sample, std::size_t column) {
    std::vector<double> sizes = sample.values(column);
    std::erase(sizes, -9999);
    for (double& size : sizes) size = std::abs(size);
    std::sort(sizes.begin(), sizes.end());
    return sizes.empty() ? 0 : sizes[sizes.size() / 2];
}

// Of four or more columns of numbers. The other reading is x y z, and then a colour or an intensity.
bool holdsPointNumbers(const Sample& sample, std::size_t column) {
    constexpr double kMapCoordinate = 100000;
    const auto size = [&](std::size_t k) { return usualSize(sample, column + k); };
    if (size(2) > kAboveAnyHeight) return true;
    if (size(0) > kMapCoordinate && size(1) > kMapCoordinate) return false;
    const auto isMeasure = [&](const FieldRow& row) { return readNumber(row[column]) && !allDigits(row[column]); };
    if (sample.share(isMeasure) > 0.2) return false;
    std::vector<double> numbers = sample.values(column);
    const std::size_t count = numbers.size();
    std::sort(numbers.begin(), numbers.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    if (numbers.size() * 10 < count * 7) return false;
    // A wide grid's eastings may not come round again in the sample, but then its northing hardly changes.
    std::vector<double> next = sample.values(column + 1);
    next.erase(std::unique(next.begin(), next.end()), next.end());
    return count < kHeadLines || next.size() * 50 > count || numbers.size() == count;
}

// Codes may stand between a point's number and its place, which is then told by the size of its numbers.
std::optional<std::size_t> placeAfterCodes(const Sample& sample, std::size_t first) {
    for (std::size_t k = first; sample.numbersFrom(k) >= 3; ++k) {
        const bool place = std::min(usualSize(sample, k), usualSize(sample, k + 1)) > kAboveAnyHeight &&
                           usualSize(sample, k + 2) <= kAboveAnyHeight;
        if (place) return k > first + 1 ? std::optional(k) : std::nullopt;
        if (sample.share([&](const FieldRow& row) { return allDigits(row[k]); }) < 0.9) break;
    }
    return std::nullopt;
}

std::optional<PointColumns> guessColumns(const Sample& sample) {
    std::size_t first = 0;
    while (first < sample.numeric.size() && sample.numbersFrom(first) < 3) ++first;
    if (first == sample.numeric.size()) return std::nullopt;
    if (const auto place = placeAfterCodes(sample, first)) return PointColumns{*place + 1, *place, *place + 2, first};
    const bool four = sample.numbersFrom(first) > 3 &&
                      sample.share([&](const FieldRow& row) { return readNumber(row[first + 3]); }) > 0.5;
    if (four && holdsPointNumbers(sample, first)) return PointColumns{first + 2, first + 1, first + 3, first};
    for (std::size_t k = 0; k < first; ++k) {
        if (sample.share([&](const FieldRow& row) { return !row[k].empty(); }) > 0) {
            return PointColumns{first + 1, first, first + 2, k};
        }
    }
    return PointColumns{first, first + 1, first + 2, std::nullopt};
}

PointColumns columnsByLetter(const SurveyOptions& options, const std::filesystem::path& file) {
    std::string letters = lowerCase(options.columns);
    std::erase_if(letters, [](char c) { return c == ',' || c == ' '; });
    std::replace(letters.begin(), letters.end(), 'x', 'e');
    std::replace(letters.begin(), letters.end(), 'y', 'n');
    const auto once = [&](char c) { return std::count(letters.begin(), letters.end(), c) == 1; };
    if (!once('e') || !once('n') || !once('z') || letters.find_first_not_of("pnezd-") != std::string::npos) {
        refuseLine(file, 0,
                   fmt::format("{} must have a letter for each column: one each of e (or x), n (or y) and z, with p "
                               "for the point's name and d or - for others, such as \"penzd\"; got {}",
                               options.named("columns"), inQuotes(options.columns)));
    }
    PointColumns columns{letters.find('e'), letters.find('n'), letters.find('z'), std::nullopt};
    if (once('p')) columns.name = letters.find('p');
    return columns;
}

// Commas that both part the fields and stand inside the numbers leave rows such as 1,431000,50,5401000,25,80,75.
void refuseSplitNumbers(const Sample& sample, std::size_t titles, const SurveyOptions& options,
                        const std::filesystem::path& file) {
    const auto isSplit = [&](const FieldRow& row) {
        if (titles > 0 && row.filled() <= titles) return false;
        std::size_t whole = 0, thousands = 0;
        for (std::size_t k = 0; k < row.fields.size(); ++k) {
            const std::string_view field = row[k].substr(row[k].starts_with('-') ? 1 : 0);
            whole += whole + 1 >= k && allDigits(field) ? 1 : 0;
            thousands += allDigits(field) && field.size() <= 3 && row[k + 1].find('.') == 3 ? 1 : 0;
        }
        return whole >= (titles > 0 ? 4 : 6) || (thousands >= 2 && row.numbers() >= 5);
    };
    if (sample.share(isSplit) < 0.6) return;
    refuseLine(file, sample.lines[0].number,
               fmt::format("it is ambiguous whether the commas in {} only part the columns, or also stand inside "
                           "numbers; save it with semicolons between the columns, or if each is a whole column, give "
                           "their order with {}",
                           inQuotes(sample.lines[0].text), options.named("columns")));
}

// Whether 1,234 and 1.234 have decimals is told by the file's other numbers.
char findThousandsMark(const Sample& sample, const PointLayout& layout, SurveyFile& survey) {
    bool points = false, commas = false, unmarked = false, openPoint = false;
    std::string_view openComma;
    std::size_t line = 0;
    for (std::size_t r = 0; r < sample.rows.size(); ++r) {
        for (const std::size_t k : {layout.columns.east, layout.columns.north, layout.columns.height}) {
            const std::string_view field = sample.rows[r][k];
            const auto value = readNumber(field);
            if (!value || *value == -9999) continue;
            const char mark = decimalMarkOf(field);
            const bool comma = field.find(',') != std::string_view::npos,
                       point = field.find('.') != std::string_view::npos;
            points = points || mark == '.';
            commas = commas || mark == ',';
            unmarked = unmarked || (!comma && !point);
            openPoint = openPoint || (mark == 0 && point);
            if (mark == 0 && comma && line == 0) std::tie(openComma, line) = std::pair(field, sample.lines[r].number);
        }
    }
    if (points != commas) return points ? ',' : '.';
    if (line == 0 || points) return 0;
    if (openPoint || (unmarked && layout.separator != ';')) {
        refuseLine(survey.file, line,
                   fmt::format("it is ambiguous whether the comma in {} marks decimals or thousands; save the file "
                               "with decimal points and no thousands separators",
                               inQuotes(openComma)));
    }
    survey.assumed.push_back(fmt::format("The comma in numbers such as {} marks decimals, not thousands.", openComma));
    return 0;
}

// Lines above the points may say "Units: US survey feet" or "EPSG:2232", or hold a system's WKT.
void readRemarks(std::span<const TextLine> head, std::size_t firstPoint, PointLayout& layout) {
    for (const TextLine& line : head) {
        if (line.number >= firstPoint) break;
        const std::string text = lowerCase(line.text.substr(0, 1000));
        const auto has = [&](auto... pieces) { return ((text.find(pieces) != std::string::npos) || ...); };
        if (const std::size_t at = std::min({text.find("compd_cs["), text.find("projcs["), text.find("geogcs[")});
            at != std::string::npos) {
            layout.stated.system = line.text.substr(at);
            continue;
        }
        if (const std::size_t at = text.find("epsg"); at != std::string::npos) {
            const std::size_t from = std::min(text.find_first_not_of(":=_ ", at + 4), text.size());
            const std::string code = text.substr(from, text.find_first_not_of("0123456789+", from) - from);
            if (code.size() >= 4) layout.stated.system = "EPSG:" + code;
        }
        const bool underHeader = layout.header.number > 0 && line.number == layout.header.number + 1;
        if (line.number == layout.header.number || has("angle", "angular")) continue;
        if (!underHeader && !has("unit", "survey feet", "survey foot", "ftus", "usft", "international f")) continue;
        auto& unit = has("vertical", "height", "elev") && !has("horiz") ? layout.stated.heightUnit : layout.stated.unit;
        if (!unit) unit = unitNamedIn(text);
    }
}

void takeUnits(std::span<const ColumnTitle> titles, const SurveyOptions& options, PointLayout& layout) {
    const auto sizeOf = [&](std::size_t k) { return k < titles.size() && !options.unit ? titles[k].unitSize : 1; };
    layout.unitSize = {sizeOf(layout.columns.east), sizeOf(layout.columns.north),
                       options.heightUnit ? 1 : sizeOf(layout.columns.height)};
    const auto unitOf = [&](std::size_t k) { return k < titles.size() ? titles[k].unit : std::nullopt; };
    layout.stated.unit = unitOf(layout.columns.east) ? unitOf(layout.columns.east) : unitOf(layout.columns.north);
    if (const auto unit = unitOf(layout.columns.height); unit != LengthUnit::degree && unit != layout.stated.unit) {
        layout.stated.heightUnit = unit;
        layout.stated.anyFoot = unit == LengthUnit::foot;
    }
}

// "point, northing, easting, height"
std::string readingOf(const PointColumns& columns, std::span<const ColumnTitle> titles) {
    std::vector<std::string> parts;
    for (std::size_t k = 0; k <= columns.last(); ++k) {
        const char* role = k == columns.east     ? "easting"
                           : k == columns.north  ? "northing"
                           : k == columns.height ? "height"
                                                 : nullptr;
        if (titles.empty()) {
            parts.emplace_back(role != nullptr ? role : k == columns.name ? "point" : "unused");
        } else if (role != nullptr) {
            parts.push_back(fmt::format("{} ({})", role, inQuotes(titles[k].text)));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

// A GIS writes 0 for the Z of flat points, whose heights are then in a column of their own.
void passOverEmptyHeights(const Sample& sample, std::vector<ColumnTitle>& titles) {
    const auto isHeight = [](const ColumnTitle& title) { return title.role == ColumnTitle::Role::height; };
    for (std::size_t k = 0; k < titles.size(); ++k) {
        if (!isHeight(titles[k]) || sample.share([&](const FieldRow& row) { return readNumber(row[k]) != 0.0; }) > 0)
            continue;
        titles[k].rank = std::numeric_limits<int>::max();
    }
}

void chooseColumns(const Sample& sample, std::vector<ColumnTitle>& titles, const SurveyOptions& options,
                   PointLayout& layout, SurveyFile& survey) {
    const std::string option = options.named("columns");
    if (!options.columns.empty()) {
        layout.columns = columnsByLetter(options, survey.file);
        layout.reading = readingOf(layout.columns, {});
        survey.assumed.push_back(fmt::format("Columns are read as {}, as {} says.", layout.reading, option));
        return;
    }
    const auto guessed = guessColumns(sample);
    // In "# N E Z" over point numbers, the # is a title.
    if (layout.separator == ' ' && layout.header.text.starts_with("# ") && guessed && guessed->name == 0 &&
        titles[0].role != ColumnTitle::Role::name && titles[0].role != ColumnTitle::Role::other) {
        titles.insert(titles.begin(), {.text = "#", .role = ColumnTitle::Role::name});
    }
    passOverEmptyHeights(sample, titles);
    const auto columns = titles.empty() ? guessed : columnsByTitle(titles, sample.numeric);
    if (!columns) {
        refuseLine(survey.file, titles.empty() ? sample.lines[0].number : layout.header.number,
                   fmt::format("cannot tell which columns hold numbers for the easting, the northing and the height in "
                               "{}; give their order with {}, such as \"penzd\"",
                               inQuotes((titles.empty() ? sample.lines[0] : layout.header).text), option));
    }
    layout.columns = *columns;
    layout.reading = readingOf(*columns, titles);
    survey.assumed.push_back(
        titles.empty()
            ? fmt::format("No header names the columns, so they are read as {} ({}); {} gives another order.",
                          columns->name ? "PNEZD" : "x y z", layout.reading, option)
            : fmt::format("By the header, columns are read as {}; {} gives another order.", layout.reading, option));
}

}  // namespace

std::string PointLayout::swappedLetters() const {
    std::string letters(columns.last() + 1, '-');
    if (columns.name && *columns.name < letters.size()) letters[*columns.name] = 'p';
    letters[columns.east] = 'n';
    letters[columns.north] = 'e';
    letters[columns.height] = 'z';
    return letters;
}

PointLayout findLayout(std::string_view text, const SurveyOptions& options, SurveyFile& survey) {
    const std::vector<TextLine> lines = chooseLines(text, survey.file);
    const auto head = std::span(lines).first(std::min(lines.size(), kHeadLines));
    PointLayout layout{.separator = findSeparator(lines)};
    std::vector<ColumnTitle> titles = findHeader(head, layout);
    Sample sample = takeSample(lines, layout);
    if (layout.separator == '\t' && !(titles.empty() ? guessColumns(sample) : columnsByTitle(titles, sample.numeric)) &&
        sample.share([](const FieldRow& row) { return row[1].empty() || row[2].empty(); }) > 0.5) {
        // Runs of tabs line the columns up.
        layout = {.separator = ' '};
        titles = findHeader(head, layout);
        sample = takeSample(lines, layout);
    }
    if (sample.rows.empty()) {
        refuseLine(survey.file, lines.empty() ? 0 : std::max(layout.header.number, lines[0].number),
                   "has no points: a point file has a row for each, with numbers for its easting, northing and height, "
                   "parted by commas, semicolons, tabs, bars or spaces");
    }
    if (layout.separator == ',' && options.columns.empty())
        refuseSplitNumbers(sample, titles.size(), options, survey.file);
    chooseColumns(sample, titles, options, layout, survey);
    layout.thousandsMark = findThousandsMark(sample, layout, survey);
    takeUnits(titles, options, layout);
    readRemarks(head, sample.lines[0].number, layout);

    const std::size_t needed = layout.columns.last() + 1;
    const bool bare = !layout.columns.name && titles.size() <= needed && options.columns.empty();
    if (bare && sample.share([&](const FieldRow& row) { return row.filled() <= needed; }) > 0.9)
        layout.mostFields = needed;
    return layout;
}

}  // namespace berm
