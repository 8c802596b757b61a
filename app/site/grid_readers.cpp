// GeoTIFFs, PNG heightmaps and ESRI ASCII grids as surveys.
#include <fmt/format.h>

#include <mutex>
#include <numbers>

#include "app/files/wording.hpp"
#include "app/site/grid_raster.hpp"
#include "app/site/image_file.hpp"
#include "app/site/known_system.hpp"
#include "app/site/readers.hpp"
#include "app/site/sidecars.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr int kMostCellsASide = 100'000;
constexpr double kMostGeoTiffCells = 2.5e9;
constexpr double kMostHeightmapCells = 70e6;  // 8193 a side is a usual size
constexpr Vec2 kCellLimits{0.0003, 10'000};   // m

class ImageCells final : public GridCells {
public:
    explicit ImageCells(std::shared_ptr<const ImageFile> file) : file_(std::move(file)), image_(file_->open()) {}

    std::vector<ImageLevel> levels() const override { return file_->facts().levels; }

    void read(int level, const PixelBox& box, bool again, double* values) const override {
        const std::scoped_lock lock(turn_);
        file_->attempt([&] { image_->readValues(level, 0, box, values); });
        if (!again) image_->forget(level);
    }

    std::shared_ptr<const GridCells> another() const override { return std::make_shared<ImageCells>(file_); }

private:
    std::shared_ptr<const ImageFile> file_;
    std::unique_ptr<GdalImage> image_;
    mutable std::mutex turn_;
};

// What a grid's file and its sidecars say.
struct GridStatement {
    std::shared_ptr<const GridCells> cells;
    GeoTransform transform{};
    std::optional<Vec2> first;
    StatedReference reference;
    double scale = 1, offset = 0;
    std::optional<double> noData;
    bool singlePrecision = false;
};

HeightRule ruleOf(const GridStatement& grid, const SurveyOptions& options, LengthUnit unit) {
    HeightRule rule{.scale = options.heightScale.value_or(grid.scale),
                    .offset = options.heightOffset.value_or(grid.offset),
                    .metres = metresIn(unit)};
    const auto asStored = [&](double value) {
        return grid.singlePrecision && std::abs(value) < 1e30 ? static_cast<float>(value) : value;
    };
    if (options.noData) rule.noData[1] = asStored(*options.noData);
    // The user's mark takes the place of the file's, unless that could be no height.
    if (grid.noData && (!options.noData || *grid.noData < -90 || *grid.noData > 9000)) {
        rule.noData[0] = asStored(*grid.noData);
    }
    return rule;
}

void checkPlace(const SurveyFile& survey, const SurveyOptions& options) {
    const Lattice lattice = survey.raster->lattice();
    const Vec2 cell = lattice.spacing, farthest = glm::max(-lattice.edges().low, lattice.edges().high);
    if (std::min(cell.x, cell.y) < kCellLimits.x || std::max(cell.x, cell.y) > kCellLimits.y) {
        throw InputError(
            fmt::format("{}: in {} its cells are {:.3g} by {:.3g} m, and they must be from {} to {} m; "
                        "give the right unit as {}",
                        survey.file.string(), unitInWords(survey.georeference.unit), cell.x, cell.y, kCellLimits.x,
                        kCellLimits.y, options.named("unit")));
    }
    if (std::max(farthest.x, farthest.y) > 2 * kFarthestCoordinate) {
        throw InputError(fmt::format("{}: it reaches {:.4g} m from the origin, and the limit is {:g} m",
                                     survey.file.string(), std::max(farthest.x, farthest.y), 2 * kFarthestCoordinate));
    }
}

void finish(SurveyFile& survey, const GridStatement& grid, SurveyOptions options) {
    const ImageLevel shape = grid.cells->levels()[0];
    const SiteBox edges = ownEdges(grid.transform, shape);
    if (!options.unit && options.system.empty() && grid.reference.system.empty() &&
        looksLikeDegrees(grid.transform, edges) && !findSidecar(survey.file, {".prj"})) {
        options.unit = LengthUnit::degree;
        survey.assumed.push_back(
            fmt::format("It names no unit, and its cells are so small that degrees are assumed; "
                        "{} says otherwise.",
                        options.named("unit")));
    }
    settleReference(survey, grid.reference, options, edges.low, edges.high);
    if (!isUpright(grid.transform, shape)) {
        survey.assumed.push_back(
            fmt::format("Its rows run {:.4g} degrees from east, so it is resampled north up.",
                        std::atan2(grid.transform[4], grid.transform[1]) * 180 / std::numbers::pi));
    }
    survey.raster = makeRaster({.file = survey.file,
                                .cells = grid.cells,
                                .rule = ruleOf(grid, options, survey.georeference.heightUnit),
                                .transform = grid.transform,
                                .reference = survey.georeference,
                                .noDataOption = options.named("no_data"),
                                .scaleOption = options.named("height_scale")},
                               grid.first);
    checkPlace(survey, options);
}

// The band's unit is free text.
void takeBandUnit(const ImageFacts& facts, const SurveyOptions& options, GridStatement& grid, SurveyFile& survey) {
    std::string word = lowerCase(facts.unit);
    std::erase_if(word, [](char c) { return c < 'a' || c > 'z'; });
    if (word.empty() || word == "unknown" || word == "unspecified") return;
    const auto has = [&](const char* part) { return word.find(part) != std::string::npos; };
    if (has("foot") || has("feet") || word.starts_with("ft") || word.ends_with("ft")) {
        const bool us = has("us") || has("survey");
        grid.reference.heightUnit = us ? LengthUnit::usFoot : LengthUnit::foot;
        grid.reference.anyFoot = !us && !has("int");
    } else if (word == "m" || word.starts_with("met")) {
        grid.reference.heightUnit = LengthUnit::metre;
    } else if (word == "cm" || word == "mm" || word.starts_with("centimet") || word.starts_with("millimet")) {
        if (options.heightUnit || options.heightScale) return;
        grid.reference.heightUnit = LengthUnit::metre;
        grid.scale *= word[0] == 'c' ? 0.01 : 0.001;
        grid.offset *= word[0] == 'c' ? 0.01 : 0.001;
    } else if (!options.heightUnit) {
        survey.warnings.push_back(fmt::format("Its values are in {}, which is no known unit of height; {} gives one.",
                                              inQuotes(facts.unit), options.named("height_unit")));
    }
}

// The options come before the file. Without either, a cell is one unit and the corner is at (0, 0).
GeoTransform placeImage(const ImageFile& image, const SurveyOptions& options, SurveyFile& survey) {
    const ImageFacts& facts = image.facts();
    const int rows = facts.levels[0].height;
    if (facts.transform && !options.pixel && !options.corner) return *facts.transform;
    if (facts.tiePointsOnly && !options.pixel) {
        image.fail("is placed only by tie points that no even grid fits; export it north up, as gdalwarp does");
    }
    GeoTransform t = facts.transform.value_or(GeoTransform{0, 1, 0, 1.0 * rows, 0, -1});
    const Vec2 corner = options.corner.value_or(ownEdges(t, facts.levels[0]).low);
    if (options.pixel) t = {0, *options.pixel, 0, 0, 0, -*options.pixel};
    const Vec2 shift = corner - ownEdges(t, facts.levels[0]).low;
    t[0] += shift.x;
    t[3] += shift.y;
    if (!facts.transform && !options.pixel) {
        survey.warnings.push_back(
            fmt::format("It does not say how large its cells are, so each is taken as one unit; "
                        "{} says otherwise.",
                        options.named("pixel")));
    }
    if (!facts.transform && !options.corner) {
        survey.assumed.push_back(
            fmt::format("It does not say where it is, so its south-west corner is put at 0, 0; "
                        "{} says otherwise.",
                        options.named("corner")));
    }
    return t;
}

SurveyFile surveyOfImage(const ImageFile& image, const char* format, std::shared_ptr<const GridCells> cells,
                         const SurveyOptions& options) {
    const ImageFacts& facts = image.facts();
    if (std::min(facts.levels[0].width, facts.levels[0].height) < 2) {
        image.fail(fmt::format("has {} x {} cells, and a grid needs 2 or more each way", facts.levels[0].width,
                               facts.levels[0].height));
    }
    SurveyFile survey{.file = image.path(), .format = format, .assumed = image.assumed()};
    GridStatement grid{.cells = std::move(cells),
                       .transform = placeImage(image, options, survey),
                       .reference = {.system = facts.system},
                       .scale = facts.scale.value_or(1),
                       .offset = facts.offset.value_or(0),
                       .noData = facts.noData,
                       .singlePrecision = facts.floating && facts.bits <= 32};
    takeBandUnit(facts, options, grid, survey);
    const double scale = options.heightScale.value_or(grid.scale), offset = options.heightOffset.value_or(grid.offset);
    if (!std::isnormal(scale) || !std::isfinite(offset)) {
        image.fail(fmt::format("its heights have a scale of {} and an offset of {}; give others as {} and {}", scale,
                               offset, options.named("height_scale"), options.named("height_offset")));
    }
    if (scale != 1 || offset != 0) {
        survey.assumed.push_back(fmt::format("A height is {:.10g} + {:.10g} x its value; {} and {} say otherwise.",
                                             offset, scale, options.named("height_offset"),
                                             options.named("height_scale")));
    }
    if (facts.bits <= 8) {
        survey.warnings.push_back(
            fmt::format("It has only {} bits a cell, so the ground comes in steps of {:.4g}; "
                        "export it with 16 or more, if it holds heights at all.",
                        facts.bits, scale));
    }
    if (facts.bands > 2 && !facts.coloured) {
        survey.assumed.push_back(fmt::format("It has {} bands, and the first is taken as the heights.", facts.bands));
    }
    if (const auto mask = findSidecar(image.path(), {".msk"})) {
        survey.warnings.push_back(
            fmt::format("The mask in {} is not read; give the value of the cells that it hides as {}.",
                        mask->filename().string(), options.named("no_data")));
    }
    finish(survey, grid, options);
    return survey;
}

[[noreturn]] void refusePhoto(const ImageFile& image) {
    image.fail(
        "is a picture in colour, and holds no heights. Give the elevation model (DSM, DTM or DEM) that came "
        "with it; this file can be draped on that as its photo");
}

// A PNG can be read only from its start, so it is held. Some tools save grey as three equal colours.
std::shared_ptr<const GridCells> holdPicture(const ImageFile& file, const OnProgress& progress) {
    const ImageLevel shape = file.facts().levels[0];
    const std::unique_ptr<GdalImage> image = file.open();
    std::vector<float> values;
    std::vector<double> row(shape.width), other(shape.width);
    for (int y = 0; y < shape.height; ++y) {
        const PixelBox box{0, y, shape.width, 1};
        file.attempt([&] { image->readValues(0, 0, box, row.data()); });
        for (int band = 1; file.facts().coloured && band < 3; ++band) {
            file.attempt([&] { image->readValues(0, band, box, other.data()); });
            const auto same = [](double a, double b) { return a == b || std::isnan(a); };
            if (!std::equal(row.begin(), row.end(), other.begin(), same)) refusePhoto(file);
        }
        image->forget(0);
        if (y == 0) values.reserve(box.count() * shape.height);
        values.insert(values.end(), row.begin(), row.end());
        if (progress) progress((y + 1.0) / shape.height);
    }
    return std::make_shared<HeldCells<float>>(shape.width, shape.height, std::move(values));
}

SurveyFile surveyOfText(const fs::path& file, EsriGrid text, const SurveyOptions& options) {
    const Lattice& own = text.lattice;
    const SiteBox edges = own.edges();
    SurveyFile survey{.file = file, .format = "ESRI ASCII grid"};
    if (!text.doubtOfEnd.empty()) survey.warnings.push_back("Line " + text.doubtOfEnd + ".");
    finish(survey,
           {.cells = std::make_shared<HeldCells<double>>(own.columns, own.rows, std::move(text.values)),
            .transform = {edges.low.x, own.spacing.x, 0, edges.high.y, 0, -own.spacing.y},
            .first = own.first,
            .noData = text.noData},
           options);
    return survey;
}

}  // namespace

SurveyFile readGeoTiff(const fs::path& file, const SurveyOptions& options, const OnProgress& /*progress*/) {
    const auto image = std::make_shared<const ImageFile>(file);
    if (image->facts().coloured || (image->facts().paletted && image->facts().bits <= 8)) refusePhoto(*image);
    image->checkSize(kMostCellsASide, kMostGeoTiffCells);
    return surveyOfImage(*image, "GeoTIFF", std::make_shared<ImageCells>(image), options);
}

SurveyFile readHeightmap(const fs::path& file, const SurveyOptions& options, const OnProgress& progress) {
    const ImageFile image(file);
    const ImageFacts& facts = image.facts();
    if (facts.paletted) refusePhoto(image);
    image.checkSize(kMostCellsASide, kMostHeightmapCells);
    std::shared_ptr<const GridCells> cells = holdPicture(image, progress);

    std::vector<std::string> wanted;
    if (!options.pixel && !facts.transform) {
        wanted.push_back(fmt::format("the width of a pixel as {} (or in a world file)", options.named("pixel")));
    }
    if (!options.heightScale && !facts.scale) {
        wanted.push_back(fmt::format("the height of one step of grey as {}", options.named("height_scale")));
    }
    if (!wanted.empty()) {
        image.fail(fmt::format("a picture holds no scale: give {}. The height of black is {}, or else 0",
                               fmt::join(wanted, ", and "), options.named("height_offset")));
    }
    return surveyOfImage(image, "PNG heightmap", std::move(cells), options);
}

SurveyFile readAsciiGrid(const fs::path& file, const SurveyOptions& options, const OnProgress& progress) {
    EsriGrid text = parseEsriGrid(file, progress);
    if (!text.doubtOfEnd.empty()) throw DoubtfulEnd(file.string() + ":" + text.doubtOfEnd);
    return surveyOfText(file, std::move(text), options);
}

SurveyFile readAsciiGridAsItIs(const fs::path& file, const SurveyOptions& options) {
    return surveyOfText(file, parseEsriGrid(file, {}), options);
}

}  // namespace berm
