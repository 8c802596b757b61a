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
#include "app/site/grid_cells.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostMegabytes = 700;
constexpr std::size_t kMostHeaderBytes = 4096;  // with its title
constexpr std::array<std::string_view, 10> kKeys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                                 "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

// As older Windows programs print a NaN, and as GRASS marks a gap.
bool spellsNoValue(std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(1);
    return word.starts_with("1.#IND") || word.starts_with("1.#QNAN") || word == "null" || word == "NULL";
}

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
    if (error != std::errc() || end != word.data() + word.size())
        return spellsNoValue(word) ? std::optional(std::nan("")) : std::nullopt;
    return value;
}

// Where the header starts, after any title. None if there is no header.
std::optional<std::size_t> findHeader(std::string_view text) {
    const std::string start = lowerCase(text.substr(0, kMostHeaderBytes));
    const auto keyAt = [&](std::size_t at, std::string_view key) {
        const std::size_t value = start.find_first_not_of(" \t\r\n,;\"=:", at + key.size());
        // A number may be "nan" or "inf".
        return start.compare(at, key.size(), key) == 0 && value != std::string::npos && value > at + key.size() &&
               std::string_view("+-.0123456789ni").find(start[value]) != std::string_view::npos;
    };
    for (std::size_t line = 0; line < start.size(); line = start.find_first_of("\r\n", line)) {
        line = start.find_first_not_of(" \t\r\n,;\"", line);
        if (line == std::string::npos) break;
        const auto startsLine = [&](std::string_view key) { return keyAt(line, key); };
        const bool british = startsLine("xllcentre") || startsLine("yllcentre");
        if (!british && std::none_of(kKeys.begin(), kKeys.end(), startsLine)) continue;
        if (start.find("ncols", line) == std::string::npos || start.find("nrows", line) == std::string::npos) break;
        return line;
    }
    return std::nullopt;
}

// A file's words, one at a time. Spaces and semicolons part them, and so does a comma that is no decimal mark.
class Words {
public:
    explicit Words(const std::filesystem::path& file)
        : name_(file.string()), text_(readTextFile(file, kMostMegabytes)) {
        const std::size_t header = findHeader(text_).value_or(0);
        next();
        while (start_ < header) next();
    }

    // Empty at the end of the file.
    std::string_view word() const { return std::string_view(text_).substr(start_, end_ - start_); }
    int line() const { return line_; }
    std::size_t bytesLeft() const { return text_.size() - start_; }
    double shareRead() const { return static_cast<double>(start_) / text_.size(); }

    void next() {
        int line = line_;
        for (start_ = end_; start_ < text_.size() && isBetween(start_); ++start_) {
            if (text_[start_] == '\n' || (text_[start_] == '\r' && text_[start_ + 1] != '\n')) ++line;
            if (text_[start_] == '"') quoted_ = !quoted_;
        }
        if (line != line_) quoted_ = text_[start_ - 1] == '"';
        for (end_ = start_; end_ < text_.size() && !isBetween(end_);) ++end_;
        if (end_ > start_) line_ = line;
    }

    // Call at a key: a comma straight after it parts every word.
    void noteKey() { commasPart_ = commasPart_ || text_[text_[end_] == '"' ? end_ + 1 : end_] == ','; }

    // Call at the first height: so do the commas of "1,2,3" and "1.5,2".
    void noteHeights() {
        const std::string_view first = word();
        if (first.find(',') == std::string_view::npos || parseNumber(first)) return;
        commasPart_ = true;
        end_ = start_;
        next();
    }

    // The last few hundred words from the end back, unless something follows the very last.
    std::vector<std::string_view> unendedTail() const {
        constexpr std::size_t kMostWords = 300;
        std::vector<std::string_view> tail;
        for (std::size_t end = text_.size(); end > 0 && !isBetween(end - 1) && tail.size() < kMostWords;) {
            std::size_t start = end;
            while (start > 0 && !isBetween(start - 1)) --start;
            tail.push_back(std::string_view(text_).substr(start, end - start));
            for (end = start; end > 0 && isBetween(end - 1);) --end;
        }
        return tail;
    }

    [[noreturn]] void fail(std::string_view problem) const { failAt(line_, problem); }
    [[noreturn]] void failAt(int line, std::string_view problem) const {
        throw InputError(fmt::format("{}:{}: {}", name_, line, problem));
    }

private:
    static bool isDigit(char c) { return c >= '0' && c <= '9'; }

    bool isBetween(std::size_t at) const {
        const char c = text_[at];
        if (c != ',')
            return static_cast<unsigned char>(c) <= ' ' || c == ';' || c == '"' || c == '|' || c == '=' || c == ':';
        if (commasPart_ && !(quoted_ && at > 0 && isDigit(text_[at - 1]))) return true;
        return !isDigit(text_[at + 1]) || at == 0 || text_[at - 1] == '"' || text_[at - 1] >= 'A';
    }

    std::string name_, text_;
    std::size_t start_ = 0, end_ = 0;
    int line_ = 1;
    bool commasPart_ = false, quoted_ = false;
};

class Header {
public:
    // Reads up to the first height.
    explicit Header(Words& words) : words_(words) {
        const std::vector<std::string_view> keys(kKeys.begin(), kKeys.end());
        for (; startsWithKey(words.word()); words.next()) {
            std::string key = lowerCase(words.word());
            if (key.ends_with("llcentre")) std::swap(key[key.size() - 2], key.back());
            if (key == "byteorder") {  // left over from the header of a binary grid
                words.next();
                continue;
            }
            if (std::find(keys.begin(), keys.end(), key) == keys.end()) {
                words.fail(fmt::format("{} is not a header key of an ESRI ASCII grid; {}", inQuotes(words.word()),
                                       suggest(key, keys)));
            }
            if (has(key)) words.fail(key + " is given twice");
            words.noteKey();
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

    double spacing(const std::string& axis) const {
        const bool maybeDegrees = std::abs(corner("x")) <= 360 && std::abs(corner("y")) <= 90;
        return number(either("cellsize", "d" + axis), maybeDegrees ? 1e-9 : 0.001, 1000);
    }

    // A height belongs to the middle of its cell.
    double firstSample(const std::string& axis) const {
        return corner(axis) + (has(axis + "llcorner") ? spacing(axis) / 2 : 0);
    }

    int lineOf(const std::string& key) const { return entries_.at(key).line; }

    std::optional<double> noData() const {
        return has("nodata_value") ? std::optional(entries_.at("nodata_value").value) : std::nullopt;
    }

private:
    struct Entry {
        double value;
        int line;
    };

    static bool startsWithKey(std::string_view word) {
        return !word.empty() && std::string_view("+-.0123456789").find(word[0]) == std::string_view::npos &&
               !parseNumber(word.substr(0, word.find(',')));
    }

    bool has(const std::string& key) const { return entries_.contains(key); }

    double corner(const std::string& axis) const {
        return number(either(axis + "llcorner", axis + "llcenter"), -kFarthestCoordinate, kFarthestCoordinate);
    }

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

double readHeight(const Words& words) {
    const auto height = parseNumber(words.word());
    if (!height) words.fail(fmt::format("heights must be numbers with spaces between, got {}", inQuotes(words.word())));
    // The header and the rows may round the lowest float differently, even to infinity.
    if (*height == kInfinity) words.fail("a height must be a finite number, got " + inQuotes(words.word()));
    return *height;
}

// The format lets rows be wrapped, or all stand on one line. Any other file has a row to a line, and is held to that:
// a short row and a long one, or swapped ncols and nrows, would give the right count and scramble the ground.
std::vector<double> readHeights(Words& words, const Lattice& grid, const OnProgress& progress) {
    const auto columns = static_cast<std::size_t>(grid.columns);
    const std::size_t count = grid.count();
    std::vector<double> heights;
    heights.reserve(std::min(count, words.bytesLeft()));
    words.noteHeights();
    bool wrapped = false;
    while (!words.word().empty()) {
        const int line = words.line();
        const std::size_t before = heights.size();
        for (; !words.word().empty() && words.line() == line; words.next()) {
            if (heights.size() == count) {
                words.fail(fmt::format("ncols x nrows is {}, but more follows: {}", count, inQuotes(words.word())));
            }
            heights.push_back(readHeight(words));
            if (progress && heights.size() % (1U << 16U) == 0) progress(words.shareRead());
        }
        const std::size_t onLine = heights.size() - before;
        if (before == 0)
            wrapped = onLine == count || (onLine < columns && onLine != static_cast<std::size_t>(grid.rows));
        if (!wrapped && onLine != columns) {
            words.failAt(line, fmt::format("this row has {} heights, but ncols is {}", onLine, columns));
        }
    }
    if (heights.size() < count) {
        words.fail(fmt::format("the file ends after {} heights, but ncols x nrows is {}", heights.size(), count));
    }
    return heights;
}

// A file that is cut within its last height still has the right count. That height then has fewer decimals than any
// before it, or is the start of its neighbour and shorter than them all.
std::string doubtOfEnd(const Words& words, const EsriGrid& grid) {
    constexpr std::size_t kEnoughHeights = 20;
    std::vector<std::string_view> tail = words.unendedTail();
    tail.resize(std::min(tail.size(), grid.values.size()));
    const double mark = grid.noData.value_or(-9999);
    if (tail.size() < kEnoughHeights || grid.values.back() == mark || !std::isfinite(grid.values.back())) return "";
    const auto decimals = [](std::string_view word) {
        return word.size() - std::min(word.find_first_of(".,"), word.size());
    };
    const std::string_view last = tail[0];
    bool fewerDecimals = true, shorter = tail[1].starts_with(last), measured = false;
    for (std::size_t k = 1; k < tail.size(); ++k) {
        shorter = shorter && last.size() < tail[k].size();
        if (parseNumber(tail[k]) == mark) continue;
        measured = true;
        fewerDecimals = fewerDecimals && decimals(last) < decimals(tail[k]);
    }
    if (!shorter && !(measured && fewerDecimals)) return "";
    return fmt::format(
        "{}: the file seems cut short: its last height, {}, is shorter than those before it; if it is "
        "whole, end the file with a line break",
        words.line(), inQuotes(last));
}

}  // namespace

EsriGrid parseEsriGrid(const std::filesystem::path& file, const OnProgress& progress) {
    Words words(file);
    const Header header(words);
    const Lattice grid{.columns = header.count("ncols"),
                       .rows = header.count("nrows"),
                       .first = {header.firstSample("x"), header.firstSample("y")},
                       .spacing = {header.spacing("x"), header.spacing("y")}};
    if (static_cast<double>(grid.columns) * grid.rows > kMostGridSamples) {
        words.failAt(header.lineOf("ncols"), fmt::format("ncols x nrows may be at most {}, got {} x {}",
                                                         kMostGridSamples, grid.columns, grid.rows));
    }
    EsriGrid read{grid, header.noData(), readHeights(words, grid, progress)};
    read.doubtOfEnd = doubtOfEnd(words, read);
    const double mark = read.noData.value_or(-9999);
    const auto missing = [&](double value) { return std::isnan(value) || value == mark || value < -1e30; };
    if (std::all_of(read.values.begin(), read.values.end(), missing)) {
        words.fail("every height is the NODATA_value; at least one must be measured");
    }
    return read;
}

HeightGrid readEsriGrid(const std::filesystem::path& file) {
    EsriGrid text = parseEsriGrid(file, {});
    const Lattice& own = text.lattice;
    HeightGrid grid{own.columns, own.rows, own.first, own.spacing, std::move(text.values)};
    const HeightRule rule{.noData = {text.noData.value_or(std::nan("")), std::nan("")}};
    for (double& value : grid.heights) value = rule.height(value);
    const auto row = [&](int j) { return grid.heights.begin() + static_cast<std::ptrdiff_t>(j) * grid.columns; };
    for (int j = 0; j < grid.rows / 2; ++j) std::swap_ranges(row(j), row(j + 1), row(grid.rows - 1 - j));
    return grid;
}

bool looksLikeEsriGrid(std::string_view start) {
    // A header with a key missing is still one, and gets this reader's message.
    const std::string text = "\n" + lowerCase(start.substr(0, kMostHeaderBytes));
    return findHeader(start) || text.find("\nncols") != std::string::npos || text.find("\nnrows") != std::string::npos;
}

}  // namespace berm
