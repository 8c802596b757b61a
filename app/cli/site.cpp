// berm site: survey and design files.
#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "app/cli/job.hpp"
#include "app/cli/site_options.hpp"
#include "app/files/input_error.hpp"
#include "app/files/output_file.hpp"
#include "app/files/std_error.hpp"
#include "app/files/wording.hpp"
#include "app/run/map_picture.hpp"
#include "app/site/conversion.hpp"
#include "app/site/sidecars.hpp"
#include "app/site/survey_facts.hpp"
#include "app/site/volumes.hpp"
#include "app/site/writers.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

struct Options {
    fs::path ground, design, out, map, like;
    SurveyOptions single, groundOptions, designOptions;
    std::optional<SiteBox> crop;
    std::optional<double> cell;
    int size = 1400;
    bool json = false;
};

void print(const Json& document) {
    fmt::print("{}\n", document.dump(2, ' ', false, Json::error_handler_t::replace));
}

std::string_view nameOf(LengthUnit unit) {
    return kUnitNames.at(static_cast<std::size_t>(unit));
}

Json infoJson(const SurveyFile& survey, const SurveyFacts& facts) {
    const Georeference& reference = survey.georeference;
    Json json{{"kind", SurveyFile::kKindNames.at(static_cast<std::size_t>(survey.kind))},
              {"file_format", survey.format},
              {"unit", nameOf(reference.unit)},
              {"height_unit", nameOf(reference.heightUnit)},
              {"crs", reference.systemName.empty() ? Json() : Json(reference.systemName)},
              {"extent_east_m", facts.box.size().x},
              {"extent_north_m", facts.box.size().y},
              {"west_m", facts.box.low.x},
              {"south_m", facts.box.low.y},
              {"min_z_m", facts.lowest},
              {"max_z_m", facts.highest},
              {"area_m2", facts.area},
              {"no_data", facts.missing}};
    if (survey.raster) {
        const Lattice cells = survey.raster->lattice();
        json.update({{"columns", cells.columns},
                     {"rows", cells.rows},
                     {"cell_east_m", cells.spacing.x},
                     {"cell_north_m", cells.spacing.y}});
    } else {
        json.update({{"points", survey.tin->points.size()}, {"faces", survey.tin->faces.size()}});
    }
    if (!survey.surfaces.empty()) json.update({{"surfaces", survey.surfaces}, {"surface", survey.surface + 1}});
    json["assumed"] = survey.assumed;
    json["warnings"] = facts.warnings;
    return json;
}

SurveyFile read(const fs::path& file, const SurveyOptions& options) {
    return readSurvey(file, options, taskProgress("Reading"));
}

int info(const Options& o) {
    const SurveyFile survey = read(o.ground, o.single);
    const SurveyFacts facts = factsOf(survey, taskProgress("Checking"));
    if (o.json) {
        print(infoJson(survey, facts));
    } else {
        fmt::print("{}\n", o.ground.string());
        for (const auto& [name, value] : describeSurvey(survey, facts)) fmt::print("  {:<11}{}\n", name, value);
        for (const std::string& note : survey.assumed) fmt::print("  {:<11}{}\n", "Assumed", note);
    }
    std::fflush(stdout);
    printNotes(o.ground, {}, facts.warnings);
    return 0;
}

// A ground, and perhaps a design that is lined up with it.
struct Pair {
    Landform ground;
    std::optional<Landform> design;
    std::vector<std::string> assumed, warnings;  // each with its file's name

    explicit Pair(const Options& o) : ground(read(o.ground, o.groundOptions)) {
        if (!o.design.empty()) design.emplace(read(o.design, o.designOptions), ground, o.designOptions);
        const SiteBox box = design ? ground.box().within(design->box()) : ground.box();
        if (o.crop && o.crop->within(box).empty()) {
            throw InputError(fmt::format("--crop must hold some of the site, which covers {:.2f},{:.2f},{:.2f},{:.2f}",
                                         box.low.x, box.low.y, box.high.x, box.high.y));
        }
        note(ground.survey());
        if (design) note(design->survey());
    }

    void note(const SurveyFile& survey) {
        constexpr std::size_t kQuickToCheck = 25'000'000;  // cells; a larger grid is read only under the design
        const bool check = survey.raster && survey.raster->lattice().count() <= kQuickToCheck;
        const std::string name = survey.file.string() + ": ";
        for (const std::string& one : survey.assumed) assumed.push_back(name + one);
        for (const std::string& one : check ? factsOf(survey).warnings : survey.warnings)
            warnings.push_back(name + one);
    }

    void printNotes() const {
        std::fflush(stdout);
        for (const std::string& one : assumed) printAside("note: " + one);
        for (const std::string& one : warnings) printAside("warning: " + one);
    }

    void saveMap(const Options& o, const fs::path& file) const {
        saveMapPicture(ground, design ? &*design : nullptr, o.crop, o.size, file, taskProgress("Drawing"));
    }
};

// Before the surveys are read, which may take minutes.
void checkOutput(const fs::path& out, const Options& o) {
    if (out.empty()) return;
    std::error_code error;
    for (const fs::path* source : {&o.ground, &o.design, &o.like}) {
        if (fs::equivalent(out, *source, error))
            throw InputError(out.string() + ": is a file that is being read; give the result another name");
    }
    const OutputFile trial(out);
}

// An ASCII grid gets a .prj, and a source of the same name would be read in that system from then on.
void refuseToShareProjection(const Options& o) {
    if (o.like.empty() || lowerCase(o.out.extension().string()) != ".asc") return;
    const auto own = findSidecar(o.ground, {".prj"});
    if (std::error_code error; !own || !fs::equivalent(*own, findSidecar(o.out, {".prj"}).value_or(""), error)) return;
    throw InputError(fmt::format("{}: would replace {}, the coordinate system of {}; give the result another name",
                                 o.out.string(), own->string(), o.ground.string()));
}

int volumes(const Options& o) {
    checkOutput(o.map, o);
    Pair pair(o);
    const Volumes found = measureVolumes(pair.ground, *pair.design, o.crop, taskProgress("Measuring"));
    if (const std::string doubt = doubtOf(found); !doubt.empty()) pair.warnings.push_back(doubt);
    if (!o.map.empty()) pair.saveMap(o, o.map);
    if (o.json) {
        print({{"cut_m3", found.cut},
               {"fill_m3", found.fill},
               {"net_m3", found.cut - found.fill},
               {"area_m2", found.area},
               {"cut_area_m2", found.cutArea},
               {"fill_area_m2", found.fillArea},
               {"deepest_cut_m", found.deepestCut},
               {"deepest_fill_m", found.deepestFill},
               {"method", found.method},
               {"assumed", pair.assumed},
               {"warnings", pair.warnings}});
    } else {
        constexpr double kCubicYard = 0.764554857984;  // m^3
        const LengthUnit unit = pair.ground.georeference().unit;
        const auto volume = [&](double cubicMetres) {
            const bool yards = unit == LengthUnit::foot || unit == LengthUnit::usFoot;
            return fmt::format("{:12.2f} m3{}", cubicMetres,
                               yards ? fmt::format(" ({:.2f} yd3)", cubicMetres / kCubicYard) : "");
        };
        fmt::print("Cut    {} over {:.1f} m2, to {:.3f} m deep\n", volume(found.cut), found.cutArea, found.deepestCut);
        fmt::print("Fill   {} over {:.1f} m2, to {:.3f} m deep\n", volume(found.fill), found.fillArea,
                   found.deepestFill);
        fmt::print("{}{} before any swell or shrinkage\n", found.cut >= found.fill ? "Surplus" : "Short  ",
                   volume(std::abs(found.cut - found.fill)));
        fmt::print("Measured {}, over the {:.1f} m2 where both surfaces exist.\n", found.method, found.area);
    }
    pair.printNotes();
    return 0;
}

int map(const Options& o) {
    checkOutput(o.out, o);
    const Pair pair(o);
    pair.saveMap(o, o.out);
    pair.printNotes();
    return 0;
}

int convert(const Options& o) {
    checkSurfaceName(o.out);
    checkOutput(o.out, o);
    refuseToShareProjection(o);
    SurveyFile survey = read(o.ground, o.single);
    const Landform surface = o.like.empty() ? Landform(std::move(survey))
                                            : Landform(std::move(survey), Landform(read(o.like, {})), o.single);
    convertSurface(surface, o.crop, o.cell, o.out, taskProgress("Converting"));
    printNotes(o.ground, surface.survey().assumed, surface.survey().warnings);
    return 0;
}

void addSite(CommandLine& program) {
    const auto options = std::make_shared<Options>();
    Options& o = *options;
    CommandLine& site = program.command("site", "Read survey and design files, and make exercises of them", {});
    const auto command = [&](const char* name, const char* help, int (*work)(const Options&)) -> CommandLine& {
        return site.command(name, help, [options, work] { return work(*options); });
    };
    const auto path = [](fs::path& into, const char* extension = "") {
        return [&into, extension](const OptionValue& value) { into = value.path(extension); };
    };
    const auto addCrop = [&](CommandLine& to) {
        to.option(
            "--crop", "W,S,E,N", "Only this part, in the ground's eastings and northings in metres",
            [&o](const OptionValue& value) { o.crop = readCrop(value); }, false);
    };
    const auto addPair = [&](CommandLine& to, bool needsDesign) {
        to.option("GROUND", "", "The surveyed ground", path(o.ground), true);
        to.option("DESIGN", "", "The surface that it is to have", path(o.design), needsDesign);
        addCrop(to);
        to.option(
            "--size", "PIXELS", "Of the map's longest side (default: 1400)",
            [&o](const OptionValue& value) { o.size = value.integer(500, 8000); }, false);
    };
    const char* anyFormat = "A GeoTIFF, ASCII grid, 16-bit PNG, LandXML or point file";

    CommandLine& describe = command("info", "Describe a survey or design file, and say what was assumed", info);
    describe.option("FILE", "", anyFormat, path(o.ground), true);
    describe.flag("--json", "Print one JSON document", o.json);
    addSurveyOptions(describe, "", o.single);

    CommandLine& measure = command("volumes", "Measure the cut and fill between a ground and a design", volumes);
    addPair(measure, true);
    measure.option("--map", "FILE.png", "Draw them too", path(o.map, ".png"), false);
    measure.flag("--json", "Print one JSON document", o.json);
    addSurveyOptions(measure, o.groundOptions, o.designOptions);

    CommandLine& draw = command("map", "Draw the cut and fill, or with no design the ground's heights", map);
    addPair(draw, false);
    draw.option("--out", "FILE.png", "The picture", path(o.out, ".png"), true);
    addSurveyOptions(draw, o.groundOptions, o.designOptions);

    addExerciseCommand(site);

    CommandLine& write = command("export", "Write a surface as a GeoTIFF, an ASCII grid or LandXML", convert);
    write.option("FILE", "", anyFormat, path(o.ground), true);
    write.option("--out", "FILE", "Its extension chooses the format: .tif, .asc or .xml", path(o.out), true);
    write.option("--like", "FILE", "In this file's units and coordinate system", path(o.like), false);
    write.option(
        "--cell", "METRES", "Of the grid (default: the file's own, or one that suits its triangles)",
        [&o](const OptionValue& value) { o.cell = value.number(0.001, 1000); }, false);
    addCrop(write);
    addSurveyOptions(write, "", o.single);
}

const MoreCommands kCommands(addSite);

}  // namespace
}  // namespace berm
