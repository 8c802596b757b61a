#include "app/scenario/exercise_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/scenario/design_reader.hpp"
#include "app/scenario/rulebook_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "app/training/full_load.hpp"
#include "app/training/survey.hpp"
#include "physics/earthmoving/tool_geometry.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

using Kind = Step::Kind;
using Keys = std::vector<std::string_view>;

constexpr std::size_t kMostSteps = 200, kMostOfEach = 32;
constexpr Range kTimes{0, kLongestDuration, "s"}, kHeights{-100, 100, "m"}, kAngles{-36000, 36000, "degrees"};

// What a kind of step takes, and its defaults.
struct Form {
    Keys required, optional;
    double within = 1, seconds = 0;
};

Form formOf(Kind kind) {
    switch (kind) {
        case Kind::shutDown:
            return {.seconds = 1};
        case Kind::lever:
            return {{"lever"}, {"way", "seconds"}, 1, 1};
        case Kind::drive:
            return {{"at"}, {"within", "heading_deg", "heading_within_deg", "stop", "reverse", "seconds", "via"}};
        case Kind::place:
            return {{"at"}, {"within", "height", "rake_deg", "seconds"}, 0.3, 1};
        case Kind::grade:
            return {{}, {"shape", "within", "share", "area", "from", "to", "via"}, 0.1, 1};
        case Kind::fill:
            return {{"mass"}, {"from", "via"}, 1, 0.5};
        case Kind::moveSoil:
            return {{"to", "volume"}, {"from", "within", "via", "area"}, 3};
        case Kind::loadTruck:
            return {{"mass"}, {"truck", "from", "via", "area"}, 1, 0.5};
        case Kind::rip:
            return {{"area", "depth"}, {"share", "heading_deg", "from", "to", "via"}};
        case Kind::hook:
            return {{}, {"prop", "height", "seconds"}};
        case Kind::setDown:
            return {{"at"}, {"prop", "within", "heading_deg", "heading_within_deg", "via", "seconds"}, 0.5, 1};
        case Kind::wait:
            return {{"seconds"}, {"horn"}};
        default:
            return {};
    }
}

int readLever(const JsonValue& name, const MachineModel& machine) {
    return static_cast<int>(name.choice({machine.levers.begin(), machine.levers.end()}));
}

Hazard readHazard(const JsonValue& entry, std::size_t machine, const Model& model) {
    entry.allowKeys({"kind", "lever"});
    Hazard hazard{static_cast<Hazard::Kind>(entry["kind"].choice({Hazard::kNames.begin(), Hazard::kNames.end()})),
                  machine};
    if (const auto lever = entry.find("lever")) hazard.lever = readLever(*lever, *model.machines[machine].model);
    return hazard;
}

Marker readMarker(const JsonValue& entry, const Model& model) {
    entry.allowKeys({"kind", "at", "height", "radius", "heading_deg", "points", "label"});
    Marker marker{.radius = entry.numberOr("radius", {0.01, 1000, "m"}, 1), .label = entry.textOr("label", "")};
    if (const auto kind = entry.find("kind"))
        marker.kind = static_cast<Marker::Kind>(kind->choice({"ring", "target", "area", "path"}));
    if (marker.kind == Marker::Kind::area) marker.points = readPolygon(entry["points"], model);
    if (marker.kind == Marker::Kind::path) marker.points = readSpots(entry["points"], 2, model);
    const Vec2 at = marker.points.empty() || entry.find("at") ? readSpot(entry["at"], model) : marker.points.front();
    marker.at = {at, startingHeight(*model.site, at) + entry.numberOr("height", kHeights, 0)};
    if (const auto heading = entry.find("heading_deg")) marker.heading = radians(heading->number(kAngles));
    return marker;
}

void readPlaces(const JsonValue& entry, const Model& model, Step& step) {
    if (const auto at = entry.find("at")) step.at = readSpot(*at, model);
    if (const auto from = entry.find("from")) step.from = readSpot(*from, model);
    if (const auto to = entry.find("to")) step.to = readSpot(*to, model);
    if (const auto via = entry.find("via")) step.via = readSpots(*via, 0, model);
    if (const auto area = entry.find("area")) step.area = readPolygon(*area, model);
    if (const auto heading = entry.find("heading_deg")) step.heading = radians(heading->number(kAngles));
    if (const auto rake = entry.find("rake_deg")) step.rake = radians(rake->number({-180, 180, "degrees"}));
}

void readFigures(const JsonValue& entry, const Form& form, Step& step) {
    step.within = entry.numberOr("within", {0.005, 1000, "m"}, form.within);
    step.headingWithin = radians(entry.numberOr("heading_within_deg", {1, 180, "degrees"}, 15));
    step.stop = entry.booleanOr("stop", false);
    step.reverse = entry.booleanOr("reverse", false);
    step.horn = entry.booleanOr("horn", false);
    step.seconds = entry.numberOr("seconds", kTimes, step.stop ? 1 : form.seconds);
    step.height = entry.numberOr("height", kHeights, 0);
    step.depth = entry.numberOr("depth", {0.01, 10, "m"}, 0);
    step.share = entry.numberOr("share", {0.01, 1, ""}, step.share);
    step.mass = entry.numberOr("mass", {1, 1e6, "kg"}, 0);
    step.volume = entry.numberOr("volume", {0.01, 1e6, "m^3"}, 0);
    step.way = entry.integerOr("way", -1, 1, 1);
    if (step.way == 0) entry["way"].mustBe("1 or -1");
    step.hazardsAfter = entry.numberOr("hazards_after", kTimes, 0);
}

void readShape(const JsonValue& entry, const Model& model, Step& step) {
    const Design& design = model.worksite.design;
    if (design.empty()) entry.fail(R"(needs a shape to work to, and the scenario has no "design")");
    Keys names;
    for (const Earthwork& work : design) names.emplace_back(work.name);
    if (design.size() > 1 || entry.find("shape")) step.shape = entry["shape"].choice(names);
    if (!gradePoints(model, step.shape, step.area).points.empty()) return;
    if (design[step.shape].surface) {
        entry.fail(
            R"(has no ground to grade: the design must lie on surveyed ground, meet any "area", and either have )"
            R"(a part over 0.3 m wide that is no steeper than 1 in 2.5, or have "grade_sides": true)");
    }
    entry.fail("has no ground to grade: its floor must be over 0.3 m and a cell wide, and meet any \"area\"");
}

void readTruck(const JsonValue& entry, const Model& model, Step& step) {
    const int last = static_cast<int>(model.machines.size()) - 1;
    while (static_cast<int>(step.truck) < last && !model.bedOf(step.truck)) ++step.truck;
    step.truck = entry.integerOr("truck", 0, last, static_cast<int>(step.truck));
    if (!model.bedOf(step.truck)) entry.find("truck").value_or(entry).fail(R"(needs a truck among the "machines")");
    const double full = fullLoad(model, model.bed(*model.bedOf(step.truck)));
    if (model.machines[step.truck].job && step.mass > full)
        entry["mass"].mustBe(
            fmt::format("at most {:.0f} kg, the load with which the truck's driver leaves", full - 0.5));
}

// Refuses only what no heap on the bucket could come to.
void checkFill(const JsonValue& mass, const Model& model, const ToolShape& bucket) {
    constexpr double kHeaped = 2;  // over the struck capacity
    double density = model.soil.looseDensity();
    for (const SoilLayer& layer : model.layers) density = std::max(density, layer.soil.looseDensity());
    mass.number({1, std::ceil(kHeaped * ToolGeometry(bucket).capacity() * density), "kg"});
}

// Finds what the step names, and refuses what the machine could never do.
void readSubject(const JsonValue& entry, const Model& model, const MachineModel& machine, Step& step) {
    if (step.kind == Kind::lever) step.lever = readLever(entry["lever"], machine);
    if (step.kind == Kind::grade) readShape(entry, model, step);
    if (step.kind == Kind::loadTruck) readTruck(entry, model, step);
    if (step.kind == Kind::hook || step.kind == Kind::setDown) {
        if (model.props.empty()) entry.fail(R"(needs a load, and the scenario has no "props")");
        if (!machine.liftingEye) entry.fail("needs a machine with a lifting eye, which " + machine.name + " lacks");
        step.prop = entry.integerOr("prop", 0, static_cast<int>(model.props.size()) - 1, 0);
    }
    const bool bucket = step.kind == Kind::fill || step.kind == Kind::loadTruck;
    const bool tool = bucket || step.kind == Kind::place || step.kind == Kind::grade || step.kind == Kind::moveSoil ||
                      step.kind == Kind::rip;
    if (tool && (machine.tools.empty() || (bucket && !machine.tools[0].shape.sides)))
        entry.fail(std::string("needs a machine with a ") + (bucket ? "bucket" : "bucket or blade") + ", which " +
                   machine.name + " lacks");
    if (step.kind == Kind::fill) checkFill(entry["mass"], model, machine.tools[0].shape);
}

Step readStep(const JsonValue& entry, std::size_t machine, const Model& model) {
    Step step{.kind = static_cast<Kind>(entry["do"].choice({Step::kNames.begin(), Step::kNames.end()}))};
    const Form form = formOf(step.kind);
    Keys keys{"do", "prompt", "hazards", "hazards_after", "markers"};
    keys.insert(keys.end(), form.required.begin(), form.required.end());
    keys.insert(keys.end(), form.optional.begin(), form.optional.end());
    entry.allowKeys(keys);
    for (const std::string_view key : form.required) entry[key];
    step.prompt = entry["prompt"].text();
    readPlaces(entry, model, step);
    readFigures(entry, form, step);
    readSubject(entry, model, *model.machines[machine].model, step);
    for (const JsonValue& hazard : entry.itemsOrNone("hazards", kMostOfEach))
        step.hazards.push_back(readHazard(hazard, machine, model));
    for (const JsonValue& marker : entry.itemsOrNone("markers", kMostOfEach))
        step.markers.push_back(readMarker(marker, model));
    return step;
}

void readMarking(const JsonValue& value, Exercise& exercise) {
    exercise.timeLimit = value.numberOr("time_limit", {1, kLongestDuration, "s"}, exercise.timeLimit);
    exercise.passMark = value.numberOr("pass_mark", {0, 100, ""}, exercise.passMark);
    exercise.partPassMark = value.numberOr("part_pass_mark", {0, 100, ""}, exercise.partPassMark);
    exercise.stopOnFail = value.booleanOr("stop_on_fail", true);
    if (const auto weights = value.find("weights")) {
        weights->allowKeys({kAspectNames.begin(), kAspectNames.end()});
        for (std::size_t k = 0; k < kAspectNames.size(); ++k)
            exercise.weights[k] = weights->numberOr(kAspectNames[k], {0, 1000, ""}, exercise.weights[k]);
        if (std::accumulate(exercise.weights.begin(), exercise.weights.end(), 0.0) == 0)
            weights->fail("are all 0; give one a weight");
    }
    if (const auto par = value.find("par")) {
        par->allowKeys({"time", "fuel_l"});
        exercise.parTime = par->numberOr("time", kTimes, 0);
        exercise.parFuel = par->numberOr("fuel_l", {0, 10'000, "L"}, 0);
    }
}

}  // namespace

Exercise readExercise(const JsonValue& value, const Model& model) {
    value.allowKeys({"summary", "briefing", "machine", "steps", "time_limit", "pass_mark", "part_pass_mark",
                     "stop_on_fail", "weights", "par", "limits", "rules"});
    if (model.machines.empty()) value.fail(R"(needs a machine for the trainee, and "machines" has none)");
    Exercise exercise{.id = value.file().stem().string(), .title = model.name, .summary = value.textOr("summary", "")};
    for (const JsonValue& paragraph : value.itemsOrNone("briefing", kMostOfEach))
        exercise.briefing.push_back(paragraph.text());
    exercise.machine = value.integerOr("machine", 0, static_cast<int>(model.machines.size()) - 1, 0);
    for (const JsonValue& step : value["steps"].items(1, kMostSteps))
        exercise.steps.push_back(readStep(step, exercise.machine, model));
    readMarking(value, exercise);
    exercise.rules = readRulebook(value, *model.machines[exercise.machine].model);
    return exercise;
}

}  // namespace berm
