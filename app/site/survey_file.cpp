#include "app/site/survey_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "app/files/input_error.hpp"
#include "app/files/sources.hpp"
#include "app/files/wording.hpp"
#include "app/site/esri_grid.hpp"
#include "app/site/readers.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using Reader = SurveyFile (*)(const fs::path&, const SurveyOptions&, const OnProgress&);

constexpr std::size_t kHeadBytes = 8192;
constexpr std::string_view kFormats = "a GeoTIFF, an ESRI ASCII grid, a 16-bit PNG, LandXML or a text file of points";

// Formats that people will try, and that Berm does not read.
struct Foreign {
    std::string_view start, what, advice;
};
constexpr std::array<Foreign, 11> kForeign{{
    {"LASF", "a LAS or LAZ point cloud", "export its ground as a GeoTIFF or as XYZ points"},
    {"PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", "a workbook or a DGN drawing", "save the sheet as CSV, or the surface as LandXML"},
    {"\x1F\x8B", "packed with gzip", "unpack it first"},
    {"AC10", "a DWG drawing", "export its surface as LandXML"},
    {"AutoCAD Binary DXF", "a DXF drawing", "export its surface as LandXML"},
    {"\xFF\xD8\xFF", "a JPEG picture, which holds no heights", "it can be draped on the ground as a photo"},
    {"%PDF", "a PDF", "ask its author for the surface as LandXML"},
    {"SQLite format 3", "a GeoPackage or another database", "export the surface as a GeoTIFF"},
    {"EHFA_HEADER_TAG", "an ERDAS Imagine raster", "`gdal_translate -of GTiff` converts it"},
    {"\0\0\x27\x0A"sv, "a shapefile", "export its points as CSV"},
}};

std::string headOf(const fs::path& file) {
    if (const Sources* given = givenSources()) {
        const std::string* bytes = given->find(file);
        if (bytes == nullptr) throw InputError(file.string() + ": is not among the files that were recorded");
        return bytes->substr(0, kHeadBytes);
    }
    std::error_code error;
    if (fs::is_directory(file, error)) throw InputError(file.string() + ": is a folder, not a file");
    if (fs::is_other(file, error)) throw InputError(file.string() + ": is a pipe or a device; save it as a file first");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw InputError(
            fmt::format("{}: cannot be opened: {}", file.string(), std::generic_category().message(errno)));
    }
    std::string head(kHeadBytes, '\0');
    stream.read(head.data(), static_cast<std::streamsize>(head.size()));
    head.resize(static_cast<std::size_t>(stream.gcount()));
    return head;
}

// Its ASCII in lower case, which is the same in UTF-8 and UTF-16, with a line break in front.
std::string plainText(const std::string& head) {
    std::string text = "\n";
    for (const char c : lowerCase(head)) {
        const bool blank = c == ' ' || c == '\t' || c == '"';
        if (c == '\0' || static_cast<unsigned char>(c) > 0x7F || (blank && text.back() == '\n')) continue;
        text += c == '\r' ? '\n' : c;
    }
    return text;
}

// Null if the first bytes do not tell.
Reader readerByMarks(const std::string& head) {
    for (const std::string_view mark : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (head.starts_with(mark)) return readGeoTiff;
    }
    if (head.starts_with("\x89PNG")) return readHeightmap;
    const std::string text = plainText(head);
    const std::size_t first = text.find_first_not_of('\n');
    if (first != std::string::npos && text[first] == '<') return readLandXml;
    if (looksLikeEsriGrid(text)) return readAsciiGrid;
    if (text.find("\n<landxml") != std::string::npos) return readLandXml;
    return nullptr;
}

void refuseForeign(const fs::path& file, const std::string& head) {
    const auto refuse = [&](std::string_view what, std::string_view advice) {
        throw InputError(fmt::format("{}: is {}; {}. Berm reads {}", file.string(), what, advice, kFormats));
    };
    // A title or a point's name may begin with the same letters, but text has no zero byte.
    const bool binary = head.find('\0') != std::string::npos;
    for (const Foreign& foreign : kForeign) {
        if (head.starts_with(foreign.start) && (binary || foreign.start == "%PDF"))
            refuse(foreign.what, foreign.advice);
    }
    if (plainText(head).find("\n0\nsection\n") != std::string::npos ||
        plainText(head).find("\n0\n\nsection\n") != std::string::npos)
        refuse("a DXF drawing", "export its surface as LandXML");
    // Rows of these would pass for points.
    const std::string text = plainText(head);
    if (text.starts_with("\ndsaa\n")) refuse("a Surfer grid", "`gdal_translate -of GTiff` converts it");
    if (text.starts_with("\nnorth:") && text.find("\ncols:") != std::string::npos)
        refuse("a GRASS ASCII grid", "`gdal_translate -of GTiff` converts it");
    if (head.empty()) throw InputError(fmt::format("{}: is empty; it must be {}", file.string(), kFormats));
}

}  // namespace

std::string SurveyOptions::named(std::string_view key) const {
    return spell ? spell(key) : fmt::format("\"{}\"", key);
}

SurveyFile readSurvey(const fs::path& file, const SurveyOptions& options, const OnProgress& progress) {
    const std::string head = headOf(file);
    refuseForeign(file, head);
    const Reader reader = readerByMarks(head);
    return (reader != nullptr ? reader : readPointFile)(file, options, progress);
}

bool looksLikeSurvey(const fs::path& file) {
    std::string head;
    try {
        head = headOf(file);
    } catch (const InputError&) {
        return false;
    }
    if (readerByMarks(head) != nullptr) return true;
    // Rows of points are mostly digits, and a list of names is not.
    const std::string text = plainText(head);
    const auto digits = std::count_if(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
    const auto letters = std::count_if(text.begin(), text.end(), [](char c) { return c >= 'a' && c <= 'z'; });
    const std::string extension = lowerCase(file.extension().string());
    return digits > std::max<std::ptrdiff_t>(letters, 8) || extension == ".xyz" || extension == ".pnezd" ||
           extension == ".penzd";
}

}  // namespace berm
