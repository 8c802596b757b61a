#include "app/site/esri_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "app/files/input_error.hpp"
#include "app/files/text_file.hpp"
#include "app/files/wording.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostMegabytes = 700;

// Tools in some countries write a decimal comma. No tool groups a grid's digits in thousands.
std::optional<double> parseNumber(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    std::string withPoint;
    if (const std::size_t comma = word.find(','); comma < word.size() - 1) {
        withPoint = word;
        withPoint[comma] = '.';
        word = withPoint;
    }
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
    return value;
}

// A file's words, one at a time.
class Words {
public:
    explicit Words(const std::filesystem::path& file)
        : name_(file.string()), text_(readTextFile(file, kMostMegabytes)) {
        next();
    }

    // Empty at the end of the file.
    std::string_view word() const { return std::string_view(text_).substr(start_, end_ - start_); }
    int line() const { return line_; }
    std::size_t bytesLeft() const { return text_.size() - start_; }

    void next() {
        int line = line_;
        for (start_ = end_; start_ < text_.size() && isSpace(text_[start_]); ++start_) {
            if (text_[start_] == '\n' || (text_[start_] == '\r' && text_[start_ + 1] != '\n')) ++line;
        }
        for (end_ = start_; end_ < text_.size() && !isSpace(text_[end_]);) ++end_;
        if (end_ > start_) line_ = line;
    }

    [[noreturn]] void fail(std::string_view problem) const { failAt(line_, problem); }
    [[noreturn]] void failAt(int line, std::string_view problem) const {
        throw InputError(fmt::format("{}:{}: {}", name_, line, problem));
    }

private:
    static bool isSpace(char c) { return static_cast<unsigned char>(c) <= ' '; }

    std::string name_, text_;
    std::size_t start_ = 0, end_ = 0;
    int line_ = 1;
};

class Header {
public:
    // Reads up to the first height.
    explicit Header(Words& words) : words_(words) {
        const std::vector<std::string_view> keys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                                 "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
        for (; startsWithKey(words.word()); words.next()) {
            std::string key = lowerCase(words.word());
            if (key.ends_with("llcentre")) std::swap(key[key.size() - 2], key.back());
            if (std::find(keys.begin(), keys.end(), key) == keys.end()) {
                words.fail(fmt::format("{} is not a header key of an ESRI ASCII grid; {}", inQuotes(words.word()),
                                       suggest(key, keys)));
            }
            if (has(key)) words.fail(key + " is given twice");
            words.next();
            const auto value = parseNumber(words.word());
            if (!value) words.fail(fmt::format("{} must be a number, got {}", key, inQuotes(words.word())));
            entries_[key] = {*value, words.line()};
        }
        if (entries_.empty()) words.fail("is not an ESRI ASCII grid, which starts with a line such as `ncols 100`");
    }

    int count(const std::string& key) const {
        const double value = number(key, 2, kMostGridSamples);
        if (value != std::floor(value)) failAt(key, fmt::format("must be a whole number, got {}", value));
        return static_cast<int>(value);
    }

    double spacing(const std::string& axis) const { return number(either("cellsize", "d" + axis), 0.001, 1000); }

    // A height belongs to the middle of its cell.
    double firstSample(const std::string& axis) const {
        const std::string key = either(axis + "llcorner", axis + "llcenter");
        return number(key, -kFarthestCoordinate, kFarthestCoordinate) +
               (key.ends_with("corner") ? spacing(axis) / 2 : 0);
    }

    double noData() const { return has("nodata_value") ? entries_.at("nodata_value").value : -9999; }

private:
    struct Entry {
        double value;
        int line;
    };

    static bool startsWithKey(std::string_view word) {
        return !word.empty() && std::string_view("+-.0123456789").find(word[0]) == std::string_view::npos &&
               !parseNumber(word);
    }

    bool has(const std::string& key) const { return entries_.contains(key); }

    std::string either(const std::string& usual, const std::string& other) const {
        if (has(usual) && has(other)) failAt(other, fmt::format("and {} are both given; keep one", usual));
        return has(other) ? other : usual;
    }

    double number(const std::string& key, double low, double high) const {
        if (!has(key)) words_.fail(fmt::format("the header needs {} before the first height", key));
        const double value = entries_.at(key).value;
        if (value >= low && value <= high) return value;
        failAt(key, fmt::format("must be from {} to {}, got {}", low, high, value));
    }

    [[noreturn]] void failAt(const std::string& key, std::string_view problem) const {
        words_.failAt(entries_.at(key).line, fmt::format("{} {}", key, problem));
    }

    const Words& words_;
    std::map<std::string, Entry> entries_;
};

double readHeight(const Words& words, double noData) {
    const auto height = parseNumber(words.word());
    if (!height) words.fail(fmt::format("heights must be numbers with spaces between, got {}", inQuotes(words.word())));
    // The lowest float is a common mark, and the header and the rows may round it differently.
    if (std::isnan(*height) || *height == noData || (noData < -1e30 && *height < -1e30)) return std::nan("");
    if (*height < kHeightLimits.x || *height > kHeightLimits.y || *height == -9999) {
        words.fail(
            fmt::format("a height must be from {} to {} m and not -9999, got {}; if that marks a gap, give it "
                        "as the header's NODATA_value",
                        kHeightLimits.x, kHeightLimits.y, *height));
    }
    return *height;
}

// The format lets rows be wrapped, or all stand on one line. Any other file has a row to a line, and is held to that:
// a short row and a long one, or swapped ncols and nrows, would give the right count and scramble the ground.
void readHeights(Words& words, double noData, HeightGrid& grid) {
    const auto columns = static_cast<std::size_t>(grid.columns);
    const std::size_t count = columns * grid.rows;
    grid.heights.reserve(std::min(count, words.bytesLeft()));
    bool wrapped = false;
    while (!words.word().empty()) {
        const int line = words.line();
        const std::size_t before = grid.heights.size();
        for (; !words.word().empty() && words.line() == line; words.next()) {
            if (grid.heights.size() == count) {
                words.fail(fmt::format("ncols x nrows is {}, but more follows: {}", count, inQuotes(words.word())));
            }
            grid.heights.push_back(readHeight(words, noData));
        }
        const std::size_t onLine = grid.heights.size() - before;
        if (before == 0)
            wrapped = onLine == count || (onLine < columns && onLine != static_cast<std::size_t>(grid.rows));
        if (!wrapped && onLine != columns) {
            words.failAt(line, fmt::format("this row has {} heights, but ncols is {}", onLine, columns));
        }
    }
    if (grid.heights.size() < count) {
        words.fail(fmt::format("the file ends after {} heights, but ncols x nrows is {}", grid.heights.size(), count));
    }
}

void turnSouthFirst(HeightGrid& grid) {
    const auto row = [&](int j) { return grid.heights.begin() + static_cast<std::ptrdiff_t>(j) * grid.columns; };
    for (int j = 0; j < grid.rows / 2; ++j) std::swap_ranges(row(j), row(j + 1), row(grid.rows - 1 - j));
}

}  // namespace

HeightGrid readEsriGrid(const std::filesystem::path& file) {
    Words words(file);
    const Header header(words);
    HeightGrid grid{.columns = header.count("ncols"),
                    .rows = header.count("nrows"),
                    .first = {header.firstSample("x"), header.firstSample("y")},
                    .spacing = {header.spacing("x"), header.spacing("y")}};
    if (static_cast<double>(grid.columns) * grid.rows > kMostGridSamples) {
        words.failAt(
            1, fmt::format("ncols x nrows may be at most {}, got {} x {}", kMostGridSamples, grid.columns, grid.rows));
    }
    readHeights(words, header.noData(), grid);
    if (std::all_of(grid.heights.begin(), grid.heights.end(), [](double height) { return std::isnan(height); })) {
        words.fail("every height is the NODATA_value; at least one must be measured");
    }
    turnSouthFirst(grid);
    return grid;
}

}  // namespace berm
