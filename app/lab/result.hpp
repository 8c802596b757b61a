// What an experiment found. Keys are lower case with underscores, and end in their unit unless it is SI: `phi_deg`.
// Scripts rely on them, so they are only added to. A number that is not finite stands for "none".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace berm::lab {

struct Figure {
    std::string key, label;
    double value = 0;
    std::string unit;
    std::optional<double> reference;  // what a law, a paper or the soil gives, in the same unit
    std::string source;               // of that: "Beverloo"
};

struct Column {
    std::string key, label, unit;
};

using Cell = std::variant<double, std::string>;

struct Table {
    std::string key, title;
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;

    enum class Shown { everywhere, onPage, inFiles };  // the first is printed too; the last is only JSON and CSV
    Shown shown = Shown::onPage;

    double number(std::size_t row, std::string_view column) const;  // throws std::out_of_range
};

struct Point {
    double x = 0, y = 0;
};

struct Series {
    enum class Style { line, dashes, dots };

    std::string name;  // one with none is left out of the key
    std::vector<Point> points;
    Style style = Style::line;
    std::optional<std::size_t> colour;  // that of the series at this place, in place of its own
};

struct Plot {
    std::string key, title;
    Column x, y;
    std::vector<Series> series;
    bool equalAxes = false;  // for shapes
};

struct Attachment {
    std::string name, bytes;  // a further file for the folder
};

struct Result {
    std::string title;
    std::string method;            // a paragraph for the page
    std::vector<Figure> settings;  // the conditions, such as the number of grains
    std::vector<Figure> figures;
    std::vector<Table> tables;
    std::vector<Plot> plots;
    std::vector<std::string> warnings;  // whole sentences
    std::vector<Attachment> attachments;

    // Each throws std::out_of_range if there is none. The first looks among the settings too.
    const Figure& figure(std::string_view key) const;
    const Table& table(std::string_view key) const;
};

}  // namespace berm::lab
