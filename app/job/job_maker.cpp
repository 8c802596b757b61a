#include "app/job/job_maker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/files/wording.hpp"
#include "app/job/job_choice.hpp"
#include "app/job/job_files.hpp"
#include "app/job/job_script.hpp"
#include "app/scenario/design_surface.hpp"
#include "app/scenario/scenario.hpp"
#include "app/scenario/soil_file.hpp"
#include "app/scenario/user_files.hpp"
#include "app/site/survey_facts.hpp"
#include "app/training/survey.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr double kDeepestJob = 40;  // m
constexpr double kOverheads = 60;   // to start, reach the work and shut down, s

std::string describe(const SiteBox& box) {
    return fmt::format("{:.1f},{:.1f},{:.1f},{:.1f}", box.low.x, box.low.y, box.high.x, box.high.y);
}

void checkOrder(const JobOrder& order, const fs::path& file) {
    if (lowerCase(file.extension().string()) != ".json") throw InputError(file.string() + " must be named NAME.json");
    if (!(order.tolerance >= 0.01 && order.tolerance <= 0.5))
        throw InputError("the tolerance must be from 0.01 to 0.5 m");
    if (order.cell && !(*order.cell >= 0.05 && *order.cell <= 1)) throw InputError("the cell must be from 0.05 to 1 m");
    if (order.crop && order.crop->empty())
        throw InputError("the crop must be west,south,east,north, got " + describe(*order.crop));
}

class JobMaker {
public:
    JobMaker(const JobOrder& order, const fs::path& file, OnProgress progress)
        : order_(order),
          progress_(std::move(progress)),
          files_(file,
                 {order.ground, order.design, order.photo, order.machine, order.soil.substr(0, order.soil.rfind('#'))},
                 order.replace),
          made_{.file = file} {}

    MadeJob make() {
        if (!order_.machine.empty()) machine_ = jobMachine(order_.machine, !order_.design.empty());
        chooseSoil(order_.soil.empty() ? "dirt-1" : order_.soil);
        const Landform ground(readSurvey(order_.ground, order_.groundOptions, stage(0, 0.25)));
        noteFile(ground);
        checkCrop(ground);
        script_.name = !order_.name.empty() ? order_.name
                                            : (order_.design.empty() ? order_.ground : order_.design).stem().string();
        script_.reference = ground.georeference();
        script_.cell = order_.cell.value_or(0.1);
        if (order_.design.empty()) {
            planFreePlay(ground);
        } else {
            planExercise(ground);
        }
        if (script_.layout->bench)
            note("All the ground near the start is steep, so a bench was levelled for the machine.");
        load();
        tell(1);
        writeWhole(files_.draftScenario(), scenarioText(script_));
        files_.publish();
        made_.machine = script_.machine.model;
        return made_;
    }

private:
    void note(std::string text) { made_.notes.push_back(std::move(text)); }

    void tell(double share) const {
        if (progress_) progress_(share);
    }

    OnProgress stage(double from, double to) const {
        return [this, from, to](double share) { tell(std::lerp(from, to, share)); };
    }

    void noteFile(const Landform& form) {
        const SurveyFile& survey = form.survey();
        constexpr std::size_t kQuickToCheck = 25'000'000;  // cells
        const bool check = survey.raster && survey.raster->lattice().count() <= kQuickToCheck;
        const std::vector<std::string> warnings = check ? factsOf(survey).warnings : survey.warnings;
        for (const auto* lines : {&survey.assumed, &warnings}) {
            for (const std::string& line : *lines) note(survey.file.filename().string() + ": " + line);
        }
    }

    void checkCrop(const Landform& ground) {
        if (!order_.crop) return;
        const SiteBox crop = order_.crop->within(ground.box());
        if (crop.empty()) {
            const Georeference& reference = ground.georeference();
            const SiteBox meant{Vec2(reference.toMetres({order_.crop->low, 0})),
                                Vec2(reference.toMetres({order_.crop->high, 0}))};
            throw InputError(fmt::format("the crop, {}, lies off {}, which covers {} in metres{}",
                                         describe(*order_.crop), order_.ground.string(), describe(ground.box()),
                                         meant.within(ground.box()).empty()
                                             ? ""
                                             : ". If it is in the file's own unit, give " + describe(meant)));
        }
        if (std::max(crop.size().x, crop.size().y) > kLargestJob) {
            throw InputError(fmt::format("the crop is {:.0f} by {:.0f} m, and a side may be at most {:g} m",
                                         crop.size().x, crop.size().y, kLargestJob));
        }
        crop_ = crop;
    }

    void chooseSoil(const std::string& name) {
        const std::size_t mark = name.rfind('#');
        const bool own = mark != std::string::npos;
        script_.soil = own ? name.substr(mark + 1) : name;
        script_.soilFile = own ? fs::absolute(name.substr(0, mark)).lexically_normal().generic_string() : "";
        const SoilLibrary library = own ? readSoilFile(JsonValue::read(script_.soilFile)) : shippedSoils();
        std::vector<std::string_view> names;
        for (const auto& entry : library) names.emplace_back(entry.first);
        if (!library.contains(script_.soil))
            throw InputError(
                fmt::format("there is no soil {}; {}", inQuotes(script_.soil), suggest(script_.soil, names)));
        swell_ = library.at(script_.soil).swell;
    }

    // As it would be played. Everything is set out on this, since site metres of degrees differ from the source's.
    Scenario load() const { return readScenario(JsonValue::parse(scenarioText(script_), files_.draftScenario())); }

    void copyGround(const Landform& ground, const SiteBox& box) {
        script_.ground = files_.copyGround(ground, box, script_.cell, stage(0.6, 0.75));
        if (!order_.photo.empty()) script_.photo = files_.copyPhoto(order_.photo, ground, box, made_.notes);
        tell(0.8);
    }

    void planFreePlay(const Landform& ground) {
        constexpr double kLeastSide = 40;  // m
        made_.crop = crop_ ? *crop_ : chooseGround(ground);
        if (!crop_ && made_.crop.size() != ground.box().size())
            note("The ground is wide, so its middle was taken. A crop chooses another part.");
        script_.machine = machine_ ? *machine_ : jobMachine("excavator");
        const Vec2 half = glm::max(made_.crop.size(), kLeastSide) / 2.0;
        copyGround(ground, {made_.crop.middle() - half, made_.crop.middle() + half});
        const Scenario bare = load();
        script_.origin = bare.model->origin;
        script_.layout = layOutFreePlay(*bare.model->site, script_.machine);
    }

    void planExercise(const Landform& ground) {
        const Landform design(readSurvey(order_.design, order_.designOptions, stage(0.25, 0.4)), ground,
                              order_.designOptions);
        noteFile(design);
        const JobChoice choice = chooseJob(ground, design, order_.tolerance, crop_, machine_);
        tell(0.5);
        checkChoice(choice, design);
        made_.crop = choice.crop;
        made_.volumes = measureVolumes(ground, design, choice.crop, stage(0.5, 0.6));
        made_.parTime = std::min(kOverheads + choice.facts.timeWith(choice.machine), kLongestDuration);
        if (order_.soil.empty() && choice.facts.walls > 0.05) chooseSoil("clay");
        noteChoice(choice);

        // Tracks pack loose fill again, and some is lost at the edges. A blade spills much of its load on the way.
        const Volumes& volumes = made_.volumes;
        const double lacking = 1.15 * volumes.fill - volumes.cut;
        const double spare = choice.machine.kind == JobMachine::Kind::dozer ? 1.5 : 1.15;
        const double borrow =
            lacking > 0.05 * (volumes.cut + volumes.fill) ? spare * lacking + 2 * choice.machine.scale : 0;
        const SiteBox site =
            choice.crop.within(design.box()).grown(roomRound(borrow) * std::max(choice.machine.scale, 1.0));
        copyGround(ground, site);
        script_.design = files_.copyDesign(design, site, script_.cell);
        script_.outline = asWritten(outlineOf(design, choice.crop));
        script_.machine = choice.machine;
        script_.depth = std::min(std::ceil(volumes.deepestCut) + 4, 200.0);
        script_.gradeSides = choice.facts.steepDesign > 0.75 || choice.facts.width < 0.5;
        script_.volumes = volumes;
        script_.tolerance = order_.tolerance;
        script_.parTime = made_.parTime;
        script_.deepTrench = choice.facts.width < 4.6;
        setOut(borrow, std::max(volumes.cut * (1 + swell_) - volumes.fill, 0.0));
    }

    void checkChoice(const JobChoice& choice, const Landform& design) const {
        if (choice.crop.empty()) {
            throw InputError(fmt::format(
                "{} gives no work{}: wherever both have heights, {} is within {:g} mm of it. The design covers {}",
                order_.design.string(), crop_ ? " inside the crop" : "", order_.ground.string(),
                1000 * order_.tolerance, describe(design.box())));
        }
        if (choice.facts.depth <= kDeepestJob) return;
        throw InputError(fmt::format(
            "{} lies {:.0f} m {} the ground of {}, and a job may be at most {:g} m deep. Are their heights in other "
            "units ({}), "
            "or from another datum?",
            order_.design.string(), choice.facts.depth, choice.facts.cut > choice.facts.fill ? "below" : "above",
            order_.ground.string(), kDeepestJob, order_.designOptions.named("height_unit")));
    }

    void noteChoice(const JobChoice& choice) {
        if (!crop_ && !choice.whole)
            note(
                "The whole job is more than a sitting's work, so a part was taken. A crop chooses another part, or all "
                "of it.");
        if (!machine_) {
            note(fmt::format("The {} was chosen, for work that is {:.1f} m wide and mostly under {:.1f} m deep.",
                             choice.machine.model, std::max(choice.facts.width, 0.1),
                             std::ceil(10 * choice.facts.depth) / 10));
        }
        if (order_.soil.empty())
            note(fmt::format("A survey does not say what the soil is, so it is taken to be {}.", script_.soil));
        if (made_.parTime > 2 * 3600)
            note(fmt::format("This is {:.0f} hours' work or more. A smaller crop makes a sitting.",
                             made_.parTime / 3600));
        if (choice.facts.depth > 6)
            note(fmt::format(
                "The design is {:.0f} m from the ground here. Check that both have the same datum and height unit.",
                choice.facts.depth));
        if (choice.facts.steepGround > 0.5)
            note("Most of this ground is steeper than 1 in 3, so the machine may have to cut a bench to stand on.");
    }

    std::vector<Vec2> asWritten(std::vector<Vec2> points) const {
        const Georeference& source = script_.reference;
        if (source.unit != LengthUnit::degree) return points;
        const SurveyOptions options{.unit = source.unit, .heightUnit = source.heightUnit};
        const Georeference written = readSurvey(files_.draftOf(script_.ground), options).georeference;
        for (Vec2& at : points) at = Vec2(written.toMetres(source.toOwn({at, 0})));
        return points;
    }

    // The share of the ground to be worked that begins farther than this from the design.
    static double shareBeyond(const GradePoints& points, double error) {
        const auto beyond = [&](const GradePoint& point) { return std::abs(point.began) > error; };
        return 1.0 * std::count_if(points.points.begin(), points.points.end(), beyond) /
               std::max<double>(points.points.size(), 1);
    }

    void setOut(double borrow, double spoil) {
        Scenario bare = load();
        GradePoints points = pointsToWork(gradePoints(*bare.model, 0), order_.tolerance);
        if (shareBeyond(points, order_.tolerance) == 0 && !std::exchange(script_.gradeSides, true)) {
            bare = load();
            points = pointsToWork(gradePoints(*bare.model, 0), order_.tolerance);
        }
        if (shareBeyond(points, order_.tolerance) == 0) {
            throw InputError(fmt::format("{} gives no work that is wider than a cell of {:g} m", order_.design.string(),
                                         script_.cell));
        }
        tell(0.9);
        const double bulk = std::max(3 * order_.tolerance, 0.15);
        if (shareBeyond(points, 1.5 * bulk) > 0.25) script_.bulk = bulk;
        script_.origin = bare.model->origin;
        script_.layout = layOutJob(*bare.model, script_.machine, borrow, spoil, metresIn(script_.reference.heightUnit));
        if (script_.layout->heap)
            note(fmt::format("There is too little cut for the fill, so a heap of {:.0f} m3 stands by the work.",
                             script_.layout->heapVolume));
        if (bare.model->site->gaps)
            note(
                "Where the survey has no data the ground is made up, to drive on. It counts toward no volume or mark.");
    }

    const JobOrder& order_;
    OnProgress progress_;
    JobFiles files_;
    MadeJob made_;
    JobScript script_;
    std::optional<SiteBox> crop_;        // as ordered, on the ground
    std::optional<JobMachine> machine_;  // as ordered
    double swell_ = 0;
};

}  // namespace

SiteBox suggestCrop(const Landform& ground, const Landform& design) {
    const SiteBox crop = chooseJob(ground, design, JobOrder().tolerance, {}, {}).crop;
    return crop.empty() ? ground.box().within(design.box()) : crop;
}

MadeJob makeJob(const JobOrder& order, const fs::path& scenarioFile, const OnProgress& progress) {
    checkOrder(order, scenarioFile);
    return JobMaker(order, scenarioFile, progress).make();
}

}  // namespace berm
