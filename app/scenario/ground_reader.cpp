#include "app/scenario/ground_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/sources.hpp"
#include "app/scenario/survey_reader.hpp"
#include "app/site/esri_grid.hpp"
#include "app/site/kept_raster.hpp"
#include "app/site/sampled_raster.hpp"
#include "app/site/site_ground.hpp"

namespace berm {
namespace {

constexpr const char* kNothingMeasured = "covers no ground that was measured";
constexpr double kMostCellsASide = 100'000;
constexpr double kSlack = 1e-4;  // of a cell: how far a length may miss a sample through rounding

// `cells` are whole numbers. The blame goes to the cell's size if that was given, or else to the terrain.
void setSampleCounts(const Vec2& cells, const JsonValue& terrain, Site& site) {
    const bool tooMany = std::max(cells.x, cells.y) > kMostCellsASide;
    if (std::min(cells.x, cells.y) < 1 || tooMany) {
        terrain.find("cell").value_or(terrain).fail(fmt::format(
            "gives {} x {} cells of {} m; a side must have 1 to {}{}", cells.x, cells.y, site.cell, kMostCellsASide,
            tooMany && terrain.find("file") ? R"(, so set a "crop" or a larger "cell")" : ""));
    }
    site.columns = static_cast<int>(cells.x) + 1;
    site.rows = static_cast<int>(cells.y) + 1;
}

// Returns the first sample. A crop keeps the samples where the whole site has them.
Vec2 placeSamples(const Landform& ground, const JsonValue& terrain, Site& site) {
    const std::optional<Lattice> grid = ground.lattice();
    const Vec2 start = grid ? grid->first : ground.box().low;
    Vec2 first(0), last = grid
                              ? glm::floor(Vec2(grid->columns - 1, grid->rows - 1) * grid->spacing / site.cell + kSlack)
                              : glm::ceil(ground.box().size() / site.cell - kSlack);
    if (const auto crop = terrain.find("crop")) {
        const std::vector<double> edges = crop->numbers(4, {-kFarthestCoordinate, kFarthestCoordinate, "m"});
        const Vec2 end = start + last * site.cell;
        first = glm::max(glm::ceil((Vec2(edges[0], edges[1]) - start) / site.cell - kSlack), first);
        last = glm::min(glm::floor((Vec2(edges[2], edges[3]) - start) / site.cell + kSlack), last);
        if (last.x <= first.x || last.y <= first.y) {
            crop->mustBe(
                fmt::format("[west, south, east, north] in metres, around some of the survey, which covers x "
                            "{:.12g} to {:.12g} and y {:.12g} to {:.12g}",
                            start.x, end.x, start.y, end.y));
        }
    }
    setSampleCounts(last - first, terrain, site);
    return start + first * site.cell;
}

bool isLaidWhole(const SurveyFile& survey, const JsonValue& terrain, const Site& site) {
    return survey.format == "ESRI ASCII grid" && survey.georeference.unit == LengthUnit::metre &&
           !terrain.find("crop") && static_cast<double>(site.columns) * site.rows <= kMostGridSamples;
}

std::optional<LaidGround> laySurvey(const OpenedSurvey& opened, const Landform& ground, const Vec2& first, Site& site) {
    const Lattice samples{site.columns, site.rows, first, Vec2(site.cell)};
    const std::shared_ptr<const Raster>& raster = opened.survey.raster;
    // A TIN's coarse copy is not recorded, so it may be finer.
    if (!raster) return layRaster(sampledTin(ground, samples), first, site, {.roughSamples = 4e6});

    // Of a large grid that is much finer than the site, only the site's own samples are worth keeping.
    const std::size_t under = samplesUnder(raster->lattice(), first, site).count();
    if (under <= kMostHeldSamples || under <= 2 * samples.count()) return layRaster(raster, first, site);
    const auto thinned = opened.direct ? thinnedRaster(opened.direct, samples) : nullptr;
    return layRaster(keptRaster(thinned, samples, opened.name + "\nthinned", sourcePieces()), first, site);
}

void adopt(const LaidGround& laid, const Vec2& first, Site& site, Model& model, Scenario& scenario) {
    model.origin = {first, laid.datum};
    site.rock += laid.lowest;
    if (laid.missing == 0) return;
    const std::string count =
        laid.roughly ? fmt::format("about {:.0f} % of its", std::max(100.0 * laid.missing / laid.looked, 1.0))
                     : fmt::format("{} of {}", laid.missing, laid.looked);
    scenario.notes.push_back(
        fmt::format("{}: {} heights are missing, in gaps or beyond the survey's edge. That "
                    "ground is filled in for driving, and counts toward nothing",
                    scenario.groundFile.string(), count));
}

// Recordings made before there were pieces hold an ESRI ASCII grid as its text.
bool isRecordedAsText(const std::filesystem::path& file) {
    return givenSources() != nullptr && !givenSources()->find(file)->empty();
}

void readRecordedText(const JsonValue& terrain, Site& site, Model& model, Scenario& scenario) {
    HeightGrid grid = readEsriGrid(scenario.groundFile);
    if (!hasHeights(grid)) terrain["file"].fail(kNothingMeasured);
    const Vec2 first = grid.first;
    setSampleCounts(glm::floor(grid.extent() / site.cell + kSlack), terrain, site);
    if (static_cast<double>(site.columns) * site.rows > kMostGridSamples) terrain.fail("has too many samples");
    adopt(layWholeGrid(std::move(grid), site), first, site, model, scenario);
    scenario.georeference = std::make_shared<const Georeference>();
}

}  // namespace

void readFlatGround(const JsonValue& terrain, Site& site) {
    for (const char* key : {"read", "crop"}) {
        if (const auto value = terrain.find(key)) value->fail(R"(is for ground from a "file"; leave it out)");
    }
    setSampleCounts(glm::round(terrain["size"].vec2({0.1, 10'000, "m"}) / site.cell), terrain, site);
}

std::shared_ptr<const Landform> readSurveyedGround(const JsonValue& terrain, Site& site, Model& model,
                                                   Scenario& scenario) {
    scenario.groundFile = terrain["file"].existingFile();
    if (isRecordedAsText(scenario.groundFile)) {
        readRecordedText(terrain, site, model, scenario);
        return nullptr;
    }
    const OpenedSurvey opened = openSurvey(terrain);
    const SurveyFile& survey = opened.survey;
    auto ground = std::make_shared<const Landform>(survey);
    scenario.georeference = std::make_shared<const Georeference>(survey.georeference);
    noteSurvey(survey, scenario.notes);

    Vec2 first = placeSamples(*ground, terrain, site);
    std::optional<LaidGround> laid;
    if (isLaidWhole(survey, terrain, site)) {
        HeightGrid grid = heightsIn(*survey.raster, GridBlock::allOf(survey.raster->lattice()));
        if (hasHeights(grid)) laid = layWholeGrid(std::move(grid), site);
    } else {
        first = toMicrometres(first);
        laid = laySurvey(opened, *ground, first, site);
    }
    sourcePieces()->check();
    if (!laid) terrain.find("crop").value_or(terrain["file"]).fail(kNothingMeasured);
    laid->roughly = laid->roughly || !survey.raster;  // a count of a TIN's samples would mean nothing
    adopt(*laid, first, site, model, scenario);
    return ground;
}

}  // namespace berm
