#include "app/site/landxml_surface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <unordered_map>

#include "app/files/wording.hpp"
#include "app/site/survey_text.hpp"

namespace berm {
namespace {

constexpr std::size_t kReportEvery = 1U << 14U;

// Takes the next word off the text; empty at its end.
std::string_view takeWord(std::string_view& text, bool commasPart) {
    const auto parts = [&](char c) { return isBlank(c) || (commasPart && c == ','); };
    std::size_t start = 0;
    while (start < text.size() && parts(text[start])) ++start;
    std::size_t end = start;
    while (end < text.size() && !parts(text[end])) ++end;
    const std::string_view word = text.substr(start, end - start);
    text.remove_prefix(end);
    return word;
}

// Commas are decimal marks, unless the numbers have points, or nothing else parts them.
void readNumbers(const XmlFile& xml, pugi::xml_node node, std::vector<double>& numbers) {
    std::string_view text = withoutBlanks(xml.textOf(node));
    const auto has = [&](const auto& piece) { return text.find(piece) != std::string_view::npos; };
    const bool commasPart = has(',') && (has('.') || has(", ") || std::none_of(text.begin(), text.end(), isBlank));
    numbers.clear();
    for (std::string_view word; !(word = takeWord(text, commasPart)).empty();) {
        const auto number = readNumber(word);
        if (!number && lowerCase(word) != "nan") {
            xml.refuse(node, fmt::format("<{}> must hold numbers, got {}", node.name(), inQuotes(word)));
        }
        numbers.push_back(number.value_or(std::nan("")));
    }
}

void addPoint(const XmlFile& xml, pugi::xml_node node, const Vec3& numbers, std::string_view name,
              MeasuredPoints& measured) {
    if (std::isnan(numbers.x + numbers.y)) xml.refuse(node, "a northing and an easting must be numbers, got NaN");
    if (measured.points.size() == kMostSurveyPoints) {
        xml.refuse(node, fmt::format("a surface may have at most {} points", kMostSurveyPoints));
    }
    measured.add({numbers.y, numbers.x, numbers.z}, xml.lineOf(node), name);
}

// Ids are mostly small numbers, which a table finds fastest. Any other text will do too.
class PointIds {
public:
    static constexpr std::uint32_t kUnknown = ~0U;

    explicit PointIds(std::size_t points) : table_(4 * points + 1000, kUnknown) {}

    std::uint32_t& operator[](std::string_view id) {
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(id.data(), id.data() + id.size(), number);
        if (error != std::errc() || end != id.data() + id.size()) {
            return names_.try_emplace(std::string(id), kUnknown).first->second;
        }
        if (!first_) first_ = number - std::min<std::uint64_t>(number, table_.size() / 2);
        if (number - *first_ < table_.size()) return table_[number - *first_];
        return numbers_.try_emplace(number, kUnknown).first->second;
    }

private:
    std::optional<std::uint64_t> first_;  // the table's; set so that it reaches both ways from the first id
    std::vector<std::uint32_t> table_;
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
    std::unordered_map<std::string, std::uint32_t> names_;
};

// A point may leave its numbers to a <CgPoint>, which its pntRef names.
class PointReferences {
public:
    explicit PointReferences(const XmlFile& xml) : xml_(xml) {}

    // None if it names none.
    std::vector<double> numbersOf(pugi::xml_node point) {
        const std::string_view name = attributeOf(point, "pntref");
        if (name.empty()) return {};
        if (named_.empty()) {
            for (const pugi::xml_node node : elementsBelow(xml_.root(), "cgpoint"))
                named_.try_emplace(std::string(attributeOf(node, "name")), Named{node});
        }
        const auto found = named_.find(std::string(name));
        if (found == named_.end())
            xml_.refuse(point,
                        fmt::format("pntRef names point {}, which is missing from the <CgPoints>", inQuotes(name)));
        auto& [node, numbers] = found->second;
        if (numbers.empty()) readNumbers(xml_, node, numbers);
        return numbers;
    }

private:
    struct Named {
        pugi::xml_node node;
        std::vector<double> numbers;  // once they have been read
    };

    const XmlFile& xml_;
    std::unordered_map<std::string, Named> named_;
};

PointIds readPoints(const XmlFile& xml, pugi::xml_node surface, MeasuredPoints& measured, const OnProgress& progress) {
    const std::vector<pugi::xml_node> nodes = elementsAt(surface, {"definition", "pnts", "p"});
    PointIds ids(nodes.size());
    PointReferences references(xml);
    measured.points.reserve(nodes.size());
    std::vector<double> numbers;
    for (std::uint32_t k = 0; k < nodes.size(); ++k) {
        const pugi::xml_node node = nodes[k];
        readNumbers(xml, node, numbers);
        if (numbers.empty()) numbers = references.numbersOf(node);
        if (numbers.size() != 3) {
            xml.refuse(node, fmt::format("a point needs a northing, an easting and a height, got {}",
                                         inQuotes(withoutBlanks(xml.textOf(node)))));
        }
        const std::string_view id = attributeOf(node, "id");
        std::uint32_t& number = id.empty() ? ids[std::to_string(k + 1)] : ids[id];
        if (number != PointIds::kUnknown) {
            xml.refuse(node, fmt::format("point id {} is repeated; line {} has it too, and each point needs its own",
                                         inQuotes(id), measured.points[number].line));
        }
        number = k;
        addPoint(xml, node, {numbers[0], numbers[1], numbers[2]}, id, measured);
        if (k % kReportEvery == 0) progress(static_cast<double>(k) / nodes.size());
    }
    return ids;
}

// Along the diagonal that has a corner on each side, in whatever order the corners come.
void splitQuad(const MeasuredPoints& measured, std::array<std::uint32_t, 4> corners, std::vector<TinFace>& faces) {
    const auto place = [&](std::size_t k) { return measured.points[corners[k]].place; };
    const auto parts = [&](std::size_t a, std::size_t b, std::size_t left, std::size_t right) {
        return twiceArea(place(a), place(b), place(left)) * twiceArea(place(a), place(b), place(right)) < 0;
    };
    if (!parts(0, 2, 1, 3)) {
        if (parts(1, 3, 0, 2)) {
            std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        } else if (parts(0, 3, 1, 2)) {
            std::swap(corners[2], corners[3]);
        } else if (parts(0, 1, 2, 3)) {
            std::swap(corners[1], corners[2]);
        }
    }
    faces.push_back({corners[0], corners[1], corners[2]});
    faces.push_back({corners[0], corners[2], corners[3]});
}

}  // namespace

std::vector<TinFace> readDefinition(const XmlFile& xml, pugi::xml_node surface, MeasuredPoints& measured,
                                    const OnProgress& progress) {
    PointIds ids = readPoints(xml, surface, measured, progressBetween(progress, 0, 0.5));
    const std::vector<pugi::xml_node> nodes = elementsAt(surface, {"definition", "faces", "f"});
    std::vector<TinFace> faces;
    faces.reserve(nodes.size());
    for (std::size_t k = 0; k < nodes.size(); ++k) {
        const pugi::xml_node node = nodes[k];
        std::array<std::uint32_t, 4> corners{};
        std::size_t count = 0;
        std::string_view text = xml.textOf(node);
        for (std::string_view id; !(id = takeWord(text, true)).empty() && ++count <= corners.size();) {
            corners[count - 1] = ids[id];
            if (corners[count - 1] != PointIds::kUnknown) continue;
            xml.refuse(node,
                       fmt::format("a face names point {}, which is missing from its surface's <Pnts>", inQuotes(id)));
        }
        if (count < 3 || count > 4) {
            xml.refuse(node, fmt::format("a face needs the ids of three points, or of four in a grid, got {}",
                                         inQuotes(withoutBlanks(xml.textOf(node)))));
        }
        if (k % kReportEvery == 0) progress(0.5 + 0.5 * k / nodes.size());
        const std::string_view invisible = attributeOf(node, "i");
        if (invisible == "1" || (invisible.size() == 4 && lowerCase(invisible) == "true")) continue;
        if (count == 3) {
            faces.push_back({corners[0], corners[1], corners[2]});
        } else {
            splitQuad(measured, corners, faces);
        }
    }
    if (faces.empty() && !nodes.empty())
        xml.refuse(surface, "every face of this surface is invisible; it needs one that is not");
    return faces;
}

void readSourceData(const XmlFile& xml, pugi::xml_node surface, MeasuredPoints& measured) {
    const pugi::xml_node source = childElement(surface, "sourcedata");
    std::vector<double> numbers;
    const auto readList = [&](pugi::xml_node list, std::optional<double> height) {
        const std::size_t each = height ? 2 : 3;
        readNumbers(xml, list, numbers);
        if (numbers.size() % each != 0) {
            xml.refuse(list, fmt::format("<{}> needs {} numbers for each point, got {} in all", list.name(), each,
                                         numbers.size()));
        }
        for (std::size_t k = 0; k < numbers.size(); k += each) {
            addPoint(xml, list, {numbers[k], numbers[k + 1], height ? *height : numbers[k + 2]}, {}, measured);
        }
    };
    for (const pugi::xml_node list : elementsBelow(source, "pntlist3d")) readList(list, std::nullopt);
    for (const pugi::xml_node list : elementsBelow(source, "pntlist2d")) {
        if (const auto height = readNumber(attributeOf(list.parent(), "elev"))) readList(list, height);
    }
}

void readCgPoints(const XmlFile& xml, MeasuredPoints& measured) {
    std::vector<double> numbers;
    for (const pugi::xml_node node : elementsBelow(xml.root(), "cgpoint")) {
        readNumbers(xml, node, numbers);
        if (numbers.empty()) continue;  // a group's reference to a point elsewhere
        if (numbers.size() == 2) numbers.push_back(std::nan(""));
        if (numbers.size() != 3) {
            xml.refuse(node, fmt::format("a point needs a northing, an easting and a height, got {}",
                                         inQuotes(withoutBlanks(xml.textOf(node)))));
        }
        addPoint(xml, node, {numbers[0], numbers[1], numbers[2]}, attributeOf(node, "name"), measured);
    }
}

}  // namespace berm
