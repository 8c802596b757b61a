#include "app/site/survey_bytes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "app/files/bytes.hpp"
#include "app/site/esri_grid.hpp"

namespace berm {
namespace {

using rec::ByteReader;
using rec::ByteWriter;
using rec::Unsound;

constexpr std::size_t kInAPart = std::size_t{1} << 20U;  // of a TIN's points, and of its faces
// No reader gives more than these.
constexpr std::uint64_t kMostASide = 25'000'000, kMostSentences = 10'000'000;
constexpr double kFarthest = 3 * kFarthestCoordinate, kHighest = 2 * kHeightLimits.y, kFinest = 1e-4;  // m

// Each as the bits in which it differs from the one `stride` before it; all the lowest bytes come first, and so on up.
void writeReals(ByteWriter& writer, const std::vector<double>& values, std::size_t stride) {
    const std::size_t start = writer.bytes.size(), count = values.size();
    writer.bytes.resize(start + 8 * count);
    char* bytes = writer.bytes.data() + start;
    for (std::size_t k = 0; k < count; ++k) {
        const std::uint64_t bits =
            std::bit_cast<std::uint64_t>(values[k]) ^ std::bit_cast<std::uint64_t>(k < stride ? 0 : values[k - stride]);
        for (std::size_t byte = 0; byte < 8; ++byte) bytes[byte * count + k] = static_cast<char>(bits >> (8 * byte));
    }
}

// The last of each `stride` is a height.
std::vector<double> readReals(ByteReader& reader, std::size_t count, std::size_t stride) {
    const char* bytes = reader.take(8 * count).data();
    std::vector<double> values(count);
    for (std::size_t k = 0; k < count; ++k) {
        std::uint64_t bits = 0;
        for (std::size_t byte = 8; byte-- > 0;) bits = bits << 8U | static_cast<unsigned char>(bytes[byte * count + k]);
        values[k] = std::bit_cast<double>(bits ^ std::bit_cast<std::uint64_t>(k < stride ? 0 : values[k - stride]));
        if (std::abs(values[k]) > (k % stride == stride - 1 ? kHighest : kFarthest)) throw Unsound();
    }
    return values;
}

void writePair(ByteWriter& writer, const Vec2& pair) {
    writer.real(pair.x);
    writer.real(pair.y);
}

Vec2 readPair(ByteReader& reader, double least) {
    const double x = reader.real(least, kFarthest);
    return {x, reader.real(least, kFarthest)};
}

void writeLattice(ByteWriter& writer, const Lattice& lattice) {
    writer.count(lattice.columns);
    writer.count(lattice.rows);
    writePair(writer, lattice.first);
    writePair(writer, lattice.spacing);
}

Lattice readLattice(ByteReader& reader) {
    const Lattice lattice{static_cast<int>(reader.count(kMostASide)), static_cast<int>(reader.count(kMostASide)),
                          readPair(reader, -kFarthest), readPair(reader, kFinest)};
    if (lattice.count() == 0) throw Unsound();
    return lattice;
}

void writeTexts(ByteWriter& writer, const std::vector<std::string>& texts) {
    writer.count(texts.size());
    for (const std::string& text : texts) writer.text(text);
}

std::vector<std::string> readTexts(ByteReader& reader) {
    std::vector<std::string> texts(reader.count(std::min<std::uint64_t>(reader.left(), kMostSentences)));
    for (std::string& text : texts) text = reader.text();
    return texts;
}

void writeReference(ByteWriter& writer, const Georeference& reference) {
    writer.count(static_cast<std::uint64_t>(reference.unit));
    writer.count(static_cast<std::uint64_t>(reference.heightUnit));
    writer.count(reference.unitStated ? 1 : 0);
    writer.text(reference.system);
    writer.text(reference.systemName);
    writePair(writer, reference.anchor);
    writePair(writer, reference.scale);
}

Georeference readReference(ByteReader& reader) {
    const auto unit = [&] { return static_cast<LengthUnit>(reader.count(kUnitNames.size() - 1)); };
    return {unit(),
            unit(),
            reader.count(1) == 1,
            reader.text(),
            reader.text(),
            readPair(reader, -kFarthest),
            readPair(reader, std::numeric_limits<double>::min())};
}

std::size_t partsOf(const Tin& tin) {
    return std::max(tin.points.size(), tin.faces.size()) / kInAPart + 1;
}

std::string partName(const std::string& name, std::size_t part) {
    return fmt::format("{}\ntin {}", name, part);
}

std::string tinPart(const Tin& tin, std::size_t part) {
    const std::size_t first = part * kInAPart;
    std::vector<double> coordinates;
    for (std::size_t k = first; k < std::min(first + kInAPart, tin.points.size()); ++k)
        coordinates.insert(coordinates.end(), {tin.points[k].x, tin.points[k].y, tin.points[k].z});
    ByteWriter writer;
    writer.count(coordinates.size() / 3);
    writeReals(writer, coordinates, 3);
    std::int64_t last = 0;
    for (std::size_t k = first; k < std::min(first + kInAPart, tin.faces.size()); ++k) {
        for (const std::uint32_t point : tin.faces[k]) writer.integer(point - std::exchange(last, point));
    }
    return writer.bytes;
}

void readTinPart(std::string_view bytes, Tin& tin) {
    ByteReader reader(bytes);
    const std::vector<double> coordinates = readReals(reader, 3 * reader.count(kInAPart), 3);
    for (std::size_t k = 0; k < coordinates.size(); k += 3)
        tin.points.emplace_back(coordinates[k], coordinates[k + 1], coordinates[k + 2]);
    for (std::int64_t last = 0; reader.left() > 0;) {
        for (std::uint32_t& point : tin.faces.emplace_back())
            point = static_cast<std::uint32_t>(last += reader.integer());
    }
}

std::string bytesNamed(const Pieces& pieces, const std::string& name) {
    std::optional<std::string> bytes = pieces.find(name);
    if (!bytes) throw Unsound();
    return std::move(*bytes);
}

std::shared_ptr<const Tin> readTin(const Pieces& pieces, const std::string& name, std::size_t parts) {
    auto tin = std::make_shared<Tin>();
    for (std::size_t part = 0; part < parts; ++part) readTinPart(bytesNamed(pieces, partName(name, part)), *tin);
    for (const Vec3& point : tin->points) {
        if (glm::any(glm::isnan(point))) throw Unsound();
    }
    for (const auto& face : tin->faces) {
        if (std::max({face[0], face[1], face[2]}) >= tin->points.size()) throw Unsound();
    }
    return tin;
}

}  // namespace

std::string gridBytes(const HeightGrid& grid) {
    ByteWriter writer;
    writeLattice(writer, grid.lattice());
    writeReals(writer, grid.heights, 1);
    return writer.bytes;
}

HeightGrid gridFromBytes(std::string_view bytes) {
    ByteReader reader(bytes);
    const Lattice lattice = readLattice(reader);
    return {lattice.columns, lattice.rows, lattice.first, lattice.spacing, readReals(reader, lattice.count(), 1)};
}

void describeInPieces(const SurveyFile& survey, const std::string& name, Pieces& pieces) {
    ByteWriter writer;
    writer.text(survey.format);
    writer.count(static_cast<std::uint64_t>(survey.kind));
    writeReference(writer, survey.georeference);
    for (const auto* texts : {&survey.surfaces, &survey.assumed, &survey.warnings}) writeTexts(writer, *texts);
    writer.count(survey.surface);
    writer.count(survey.leftOut);
    const std::size_t parts = survey.raster ? 0 : partsOf(*survey.tin);
    writer.count(parts);
    if (survey.raster) writeLattice(writer, survey.raster->lattice());
    pieces.add({name, [bytes = std::move(writer.bytes)] { return bytes; }});
    for (std::size_t part = 0; part < parts; ++part)
        pieces.add({partName(name, part), [tin = survey.tin, part] { return tinPart(*tin, part); }});
}

SurveyFile surveyFromPieces(const std::string& name, const Pieces& pieces, Lattice& lattice) {
    const std::string bytes = bytesNamed(pieces, name);
    ByteReader reader(bytes);
    SurveyFile survey;
    survey.format = reader.text();
    survey.kind = static_cast<SurveyFile::Kind>(reader.count(SurveyFile::kKindNames.size() - 1));
    survey.georeference = readReference(reader);
    for (auto* texts : {&survey.surfaces, &survey.assumed, &survey.warnings}) *texts = readTexts(reader);
    survey.surface = reader.count(survey.surfaces.size());
    survey.leftOut = static_cast<std::int64_t>(reader.count());
    if (const std::size_t parts = reader.count(); parts > 0) {
        survey.tin = readTin(pieces, name, parts);
    } else {
        lattice = readLattice(reader);
        const bool heldWhole = survey.format == "ESRI ASCII grid";
        if (std::min(lattice.columns, lattice.rows) < 2 || (heldWhole && lattice.count() > kMostGridSamples))
            throw Unsound();
    }
    return survey;
}

}  // namespace berm
