// What the importer's buttons do, and the pages that they lead to.
#include <fmt/core.h>

#include "app/editor/shelf.hpp"
#include "app/files/input_error.hpp"
#include "app/files/output_file.hpp"
#include "app/importer/exports.hpp"
#include "app/importer/importer.hpp"
#include "app/records/reports.hpp"
#include "app/run/map_picture.hpp"
#include "app/scenario/json_reader.hpp"
#include "app/site/option_table.hpp"
#include "app/site/site_map.hpp"
#include "app/ui/passage.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using Finish = Errand::Finish;
using Report = Errand::Report;

constexpr float kSideWidth = 17;
constexpr int kTileWidth = 640, kMapSide = 1600;  // pixels

// All that an exercise is made from, so that the same one is not made twice.
std::string inWords(const JobOrder& order) {
    std::string words = fmt::format("{}|{}|{}|{}", order.name, order.machine, order.soil, order.tolerance);
    for (const fs::path& file : {order.ground, order.design, order.photo}) {
        std::error_code error;
        words += fmt::format("|{} {}", file.string(), fs::last_write_time(file, error).time_since_epoch().count());
    }
    for (const SurveyOption& option : surveyOptions())
        words += fmt::format("|{}|{}", option.get(order.groundOptions), option.get(order.designOptions));
    const SiteBox crop = order.crop.value_or(SiteBox());
    return words + fmt::format("|{} {} {} {}", crop.low.x, crop.low.y, crop.high.x, crop.high.y);
}

// Empty if the user has none of that name.
fs::path exerciseCalled(const std::string& name, const ExerciseShelf& shelf) {
    for (const fs::path& file : shelf.own()) {
        try {
            if (JsonValue::read(file).textOr("name", file.stem().string()) == name) return file;
        } catch (const InputError&) {
            // The course says what is wrong with it.
        }
    }
    return {};
}

// The course shows it. An exercise does well enough without.
void saveTile(const Landform& ground, const Landform& design, const SiteBox& crop, fs::path file) {
    try {
        const double width = 1.3 * std::max(crop.size().x, crop.size().y * 16 / 9);
        const Vec2 half{width / 2, width * 9 / 32};
        SiteMap map = drawSiteMap(ground, &design, {crop.middle() - half, crop.middle() + half}, kTileWidth);
        OutputFile tile(file.replace_extension(".png"));
        tile.close();
        savePng({{map.width, map.height}, std::move(map.rgb)}, tile.draft());
        tile.publish();
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace

std::string Importer::name() const {
    if (name_.find_first_not_of(' ') != std::string::npos) return name_;
    const fs::path& design = draft_.file(SiteRole::design).path;
    return (design.empty() ? draft_.file(SiteRole::ground).path : design).stem().string();
}

// Free driving keeps to the area only if the user has set it.
JobOrder Importer::order(bool graded) const {
    const DraftFile &ground = draft_.file(SiteRole::ground), &design = draft_.file(SiteRole::design);
    return {.ground = ground.path,
            .design = graded ? design.path : "",
            .photo = draft_.file(SiteRole::photo).path,
            .groundOptions = ground.options,
            .designOptions = design.options,
            .crop = graded || draft_.cropChosen() ? draft_.crop() : std::nullopt,
            .name = name(),
            .machine = offers_.machines.at(machine_).value,
            .soil = offers_.soils.at(soil_).value,
            .tolerance = kJobTolerances.at(tolerance_)};
}

// If it is not, the user is led to what is lacking.
bool Importer::ready(bool graded) {
    for (const SiteRole role : kSiteRoles) {
        const DraftFile& file = draft_.file(role);
        if ((role == SiteRole::design && !graded) || (role == SiteRole::photo && file.refusal.empty())) continue;
        if (file.path.empty()) {
            browse(role);
        } else if (!file.refusal.empty()) {
            showSheet(role);
        } else if (!file.land) {
            outcome_ = {"Not yet", {file.path.filename().string() + " is still being read."}};
        } else {
            continue;
        }
        return false;
    }
    if (dataFolder_.empty()) failure("Not made")("There is no data folder to save in. Set BERM_DATA_DIR.");
    return !dataFolder_.empty();
}

Errand::Failure Importer::failure(std::string title) {
    return [this, heading = std::move(title)](const std::string& message) {
        outcome_ = {.title = heading, .lines = {message}, .failed = true};
    };
}

void Importer::askToMake(bool play) {
    if (!ready(true)) return;
    const ExerciseShelf shelf(dataFolder_);
    const fs::path there = exerciseCalled(name(), shelf);
    if (play && !there.empty() && made_ == std::pair(inWords(order(true)), there)) return load(there);
    if (there.empty()) return make(shelf.newFile(name()), play, false);
    clash_ = {there, play};
}

void Importer::make(const fs::path& file, bool play, bool replace) {
    JobOrder job = order(true);
    job.replace = replace;
    made_ = {};
    making_.start(
        "Making the exercise",
        [this, job, file, play, ground = draft_.file(SiteRole::ground).land,
         design = draft_.file(SiteRole::design).land](const Report& report) -> Finish {
            const MadeJob made = makeJob(job, file, report);
            if (ground && design) saveTile(*ground, *design, made.crop, file);
            return [this, made, play, words = inWords(job), title = job.name] {
                made_ = {words, made.file};
                if (play) return load(made.file);
                outcome_ = {.title = "Made: " + title,
                            .lines = {"It is in Training, under Your own.", made.file.string()},
                            .notes = made.notes,
                            .exercise = made.file};
            };
        },
        failure("The exercise was not made"));
}

void Importer::load(const fs::path& file) {
    making_.start(
        "Loading the site",
        [this, file](const Report&) -> Finish {
            return [this, scenario = loadScenario(file.string())] { orders_.play = scenario; };
        },
        failure("It cannot be played"));
}

// Its files are Berm's own, and each drive takes the last one's place.
void Importer::drive() {
    if (!ready(false)) return;
    JobOrder job = order(false);
    job.replace = true;
    making_.start(
        "Laying out the ground",
        [this, job, file = dataFolder_ / "free-drive/site.json"](const Report& report) -> Finish {
            return [this, made = makeJob(job, file, report)] { load(made.file); };
        },
        failure("It cannot be driven on"));
}

void Importer::saveMap() {
    const bool graded = !draft_.file(SiteRole::design).path.empty();
    if (!ready(graded)) return;
    making_.start(
        "Drawing the map",
        [this, ground = *draft_.land(SiteRole::ground), design = draft_.file(SiteRole::design).land, box = map_.shown(),
         title = name(), folder = dataFolder_](const Report& report) -> Finish {
            const fs::path file = newExportFile(folder, title + " map", ".png");
            saveMapPicture(ground, design ? &*design : nullptr, box, kMapSide, file, report);
            return
                [this, file] { outcome_ = {.title = "The map is saved", .lines = {file.string()}, .picture = file}; };
        },
        failure("The map was not saved"));
}

// The safe answer has the focus.
void Importer::layOutClash(Ui& ui, const Clash& clash) {
    if (std::exchange(askedAnew_, false)) ui.forgetFocus("importer clash");
    const Box room = ui.page("importer clash", ui.atlas().legible("You have an exercise called " + name()),
                             ui.atlas().legible(clash.file.string()));
    ui.column({room.from, {room.from.x + kSideWidth, room.to.y}});
    const bool both = ui.mainButton("Keep both");
    const bool replace = ui.button("Replace it"), back = ui.button("Go back") || ui.back();
    ui.column({{room.from.x + kSideWidth + 1.6F, room.from.y}, room.to});
    ui.paragraph("To keep both, this one's name gets a number.");
    ui.paragraph("If you replace it, its records stay, and count for the new one.");
    ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
    if (!both && !replace && !back) return;
    clash_.reset();
    askedAnew_ = true;
    if (replace) make(clash.file, clash.play, true);
    if (!both) return;
    const ExerciseShelf shelf(dataFolder_);
    const std::string plain = name();
    for (int copy = 2; !exerciseCalled(name(), shelf).empty(); ++copy) name_ = fmt::format("{} {}", plain, copy);
    make(shelf.newFile(name()), clash.play, false);
}

void Importer::layOutOutcome(Ui& ui, const Outcome& outcome) {
    if (std::exchange(askedAnew_, false)) ui.forgetFocus("importer outcome");
    const Box room = ui.page("importer outcome", ui.atlas().legible(outcome.title));
    ui.column({room.from, {room.from.x + kSideWidth, room.to.y}});
    const bool play = !outcome.exercise.empty() && ui.mainButton("Play it now");
    const bool back = (outcome.exercise.empty() ? ui.mainButton("Back") : ui.button("Back")) || ui.back();
    if (!outcome.picture.empty() && ui.button("Open the folder")) openOnDesktop(outcome.picture.parent_path());

    const Box words{{room.from.x + kSideWidth + 1.2F, room.from.y}, room.to};
    ui.column(words);
    for (const std::string& line : outcome.lines) {
        layOutPassage(ui, words.width(), line, outcome.failed ? ink::kWarning : ink::kText);
        ui.space(0.5F);
    }
    for (const std::string& note : outcome.notes) {
        layOutPassage(ui, words.width(), note, ink::kDim, true);
        ui.space(0.3F);
    }
    ui.hints({{"Enter", "A", "Choose"}, {"Right", "D-right", "Read on"}, {"Esc", "B", "Back"}});
    if (play) load(outcome.exercise);
    if (!play && !back) return;
    outcome_.reset();
    askedAnew_ = true;
}

}  // namespace berm
