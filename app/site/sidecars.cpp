#include "app/site/sidecars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <pugixml.hpp>

#include "app/files/input_error.hpp"
#include "app/files/sources.hpp"
#include "app/files/text_file.hpp"
#include "app/files/utf8.hpp"
#include "app/files/wording.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostMegabytes = 16;

// Up to the first word that is no number.
std::vector<double> numbersIn(std::string_view text) {
    constexpr std::string_view between = " \t\r\n,;+";
    std::vector<double> numbers;
    for (std::size_t at = text.find_first_not_of(between); at < text.size(); at = text.find_first_not_of(between, at)) {
        double value = 0;
        const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), value);
        if (error != std::errc()) break;
        numbers.push_back(value);
        at = static_cast<std::size_t>(end - text.data());
    }
    return numbers;
}

// Its place is that of the first pixel's middle.
GeoTransform readWorldFile(const fs::path& file) {
    std::string text = readTextFile(file, kMostMegabytes);
    if (text.find('.') == std::string::npos) std::replace(text.begin(), text.end(), ',', '.');
    const std::vector<double> n = numbersIn(text);
    if (n.size() < 6) {
        throw InputError(fmt::format("{}:{}: a world file has six numbers, one to a line, and this has {}",
                                     file.string(), n.size() + 1, n.size()));
    }
    return {n[4] - (n[0] + n[2]) / 2, n[0], n[2], n[5] - (n[1] + n[3]) / 2, n[1], n[3]};
}

// GDAL and ArcGIS keep there what the image has no room for, and let it override the image. Returns whether it had any.
bool readAuxiliary(const fs::path& file, ImageFacts& facts) {
    const std::string text = readTextFile(file, kMostMegabytes);
    pugi::xml_document document;  // it expands no entities
    if (!document.load_string(text.c_str())) return false;
    const pugi::xml_node top = document.child("PAMDataset");
    const pugi::xml_node band = top.find_child_by_attribute("PAMRasterBand", "band", "1");
    bool any = false;
    const auto takeText = [&](std::string_view given, std::string& into) {
        if (given.empty()) return;
        into = mendedUtf8(std::string(given));
        any = true;
    };
    const auto takeNumber = [&](const char* name, std::optional<double>& into) {
        const std::vector<double> numbers = numbersIn(band.child_value(name));
        if (numbers.empty()) return;
        into = numbers[0];
        any = true;
    };
    takeText(top.child_value("SRS"), facts.system);
    takeText(band.child_value("UnitType"), facts.unit);
    takeNumber("NoDataValue", facts.noData);
    takeNumber("Scale", facts.scale);
    takeNumber("Offset", facts.offset);
    const std::vector<double> n = numbersIn(top.child_value("GeoTransform"));
    if (n.size() == 6) facts.transform = {n[0], n[1], n[2], n[3], n[4], n[5]};
    return any || n.size() == 6;
}

}  // namespace

std::optional<fs::path> findSidecar(const fs::path& file, std::initializer_list<std::string> endings) {
    const fs::path folder = file.parent_path();
    std::vector<fs::path> others = sourceFilesIn(folder.empty() && givenSources() == nullptr ? "." : folder);
    const std::string stem = file.stem().string(), start = lowerCase(stem);
    std::erase_if(others,
                  [&](const fs::path& other) { return !lowerCase(other.filename().string()).starts_with(start); });
    std::sort(others.begin(), others.end());
    // Of a.prj and A.prj, the one that is spelt as the file is.
    std::stable_partition(others.begin(), others.end(),
                          [&](const fs::path& other) { return other.filename().string().starts_with(stem); });
    for (const std::string& ending : endings) {
        for (const std::string& wanted : {file.filename().string() + ending, stem + ending}) {
            for (const fs::path& other : others) {
                const fs::path path = folder / other.filename();
                if (lowerCase(other.filename().string()) == lowerCase(wanted) && isSourceFile(path)) return path;
            }
        }
    }
    return std::nullopt;
}

void readSidecars(const fs::path& file, ImageFacts& facts, std::vector<std::string>& assumed) {
    if (const auto auxiliary = findSidecar(file, {".aux.xml"}); auxiliary && readAuxiliary(*auxiliary, facts)) {
        assumed.push_back(fmt::format("What {} says of it was used.", auxiliary->filename().string()));
    }
    if (facts.transform) return;
    // The usual ending is the first and last letters of the image's, and a w.
    const std::string own = file.extension().string();
    const std::string usual = own.size() > 2 ? own.substr(0, 2) + own.back() + "w" : ".wld";
    std::optional<fs::path> world = findSidecar(file, {usual, own + "w", ".wld"});
    const std::array<std::string, 5> known{".tif", ".tiff", ".png", ".jpg", ".jpeg"};
    if (!world && std::count(known.begin(), known.end(), lowerCase(own)) == 0) {
        world = findSidecar(file, {".tfw", ".pgw", ".jgw"});
    }
    if (!world) return;
    facts.transform = readWorldFile(*world);
    assumed.push_back(fmt::format("Its place and cell size are from {}.", world->filename().string()));
}

}  // namespace berm
