#include "app/job/job_script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "app/scenario/json_layout.hpp"
#include "app/scenario/scenario.hpp"

namespace berm {
namespace {

using Json = nlohmann::ordered_json;
using Kind = JobMachine::Kind;

Json tidy(double value, double parts = 1000) {
    const double near = std::round(value * parts) / parts;
    return near == std::trunc(near) ? Json(std::llround(near)) : Json(near);
}

Json placeOf(const Vec2& at, const Vec3& origin, double parts = 100) {
    return {tidy(at.x + origin.x, parts), tidy(at.y + origin.y, parts)};
}

Json placesOf(const std::vector<Vec2>& points, const Vec3& origin, double parts = 100) {
    Json list = Json::array();
    for (const Vec2& at : points) list.push_back(placeOf(at, origin, parts));
    return list;
}

Json unitsOf(const Georeference& reference) {
    return {{"unit", kUnitNames[static_cast<std::size_t>(reference.unit)]},
            {"height_unit", kUnitNames[static_cast<std::size_t>(reference.heightUnit)]}};
}

Json shapeOf(const char* name, const Earthwork& work, const Vec3& origin) {
    return {{"name", name},
            {"outline", placesOf(work.outline, origin)},
            {"level", tidy(work.level + origin.z)},
            {"gradient", {tidy(work.gradient.x), tidy(work.gradient.y)}},
            {"side_deg", tidy(degrees(work.side))}};
}

Json terrainOf(const JobScript& script) {
    Json terrain{{"file", script.ground},
                 {"read", unitsOf(script.reference)},
                 {"cell", script.cell},
                 {"depth", tidy(script.depth)},
                 {"soil", script.soil}};
    if (!script.layout) return terrain;
    if (!script.photo.empty()) terrain["photo"] = script.photo;
    if (script.layout->bench)
        terrain["shapes"].push_back(shapeOf("parking bench", *script.layout->bench, script.origin));
    if (script.layout->heap) terrain["shapes"].push_back(shapeOf("borrow heap", *script.layout->heap, script.origin));
    return terrain;
}

Json worksiteOf(const JobLayout& layout, const Vec3& origin) {
    Json worksite = Json::object();
    for (const Stake& stake : layout.stakes)
        worksite["stakes"].push_back({{"at", placeOf(stake.at, origin)}, {"label", stake.label}});
    if (layout.edge.size() > 2)
        worksite["paint"].push_back({{"line", placesOf(layout.edge, origin)}, {"colour", "white"}});

    // An exam draws no markers.
    std::vector<Vec2> ring;
    for (int k = 0; k <= 8; ++k) ring.push_back(*layout.to + 1.5 * Vec2(std::cos(k * kPi / 4), std::sin(k * kPi / 4)));
    worksite["paint"].push_back({{"line", placesOf(ring, origin)}, {"colour", "pink"}});
    return worksite;
}

std::string cubicMetres(double volume) {
    return fmt::format("{:.{}f} cubic metres", volume, volume < 10 ? 1 : 0);
}

bool inFeet(const JobScript& script) {
    return script.reference.heightUnit != LengthUnit::metre;
}

// The guidance and the stakes are in the survey's unit, so a height is given in that too.
std::string alsoInFeet(const JobScript& script, double height) {
    return inFeet(script) ? fmt::format(" ({:.2f} ft)", height / metresIn(script.reference.heightUnit)) : "";
}

std::string millimetres(const JobScript& script, double height) {
    return fmt::format("{:g} mm{}", 1000 * height, alsoInFeet(script, height));
}

std::string summaryOf(const JobScript& script) {
    const Volumes& volumes = script.volumes;
    const std::string work = volumes.fill < 0.05  ? "Cut " + cubicMetres(volumes.cut)
                             : volumes.cut < 0.05 ? "Fill " + cubicMetres(volumes.fill)
                                                  : fmt::format("Cut {:.{}f} and fill {}", volumes.cut,
                                                                volumes.cut < 10 ? 1 : 0, cubicMetres(volumes.fill));
    return fmt::format("{}, to within {} of the design.", work, millimetres(script, script.tolerance));
}

std::string figuresOf(const JobScript& script) {
    const Volumes& volumes = script.volumes;
    std::string text = fmt::format("The work inside the white line covers {:.0f} square metres.", volumes.area);
    if (volumes.cut >= 0.05)
        text += fmt::format(" There are {} to cut, {:.2f} m{} at the deepest.", cubicMetres(volumes.cut),
                            volumes.deepestCut, alsoInFeet(script, volumes.deepestCut));
    if (volumes.fill >= 0.05)
        text += fmt::format(" There are {} to fill, {:.2f} m{} at the deepest.", cubicMetres(volumes.fill),
                            volumes.deepestFill, alsoInFeet(script, volumes.deepestFill));
    return text;
}

const char* methodOf(Kind kind) {
    if (kind == Kind::dozer) {
        return "Work in lanes that overlap, from the high ground to the low. Take thin cuts that keep the tracks "
               "gripping, and carry what you cut into the hollows. Then trim with a light load on the blade.";
    }
    if (kind == Kind::loader) {
        return "Take thin, level cuts with the bucket flat, and carry it low. Tip fill in thin layers, and draw the "
               "edge back over it to finish.";
    }
    return "Begin at the far end and back away as you go, so that you never stand on finished ground or at the edge "
           "of your own cut. Stop a hand's depth above the design, and take the rest in one slow pass.";
}

Json briefingOf(const JobScript& script) {
    const JobLayout& layout = *script.layout;
    Json briefing{figuresOf(script) + " The guidance display and the colours on the ground show what is left."};
    if (!layout.stakes.empty()) {
        briefing.push_back(
            fmt::format("Each stake gives the cut or fill in the middle of the work abreast of it: C 0.40 means that "
                        "0.40 {} is to come off there, and F that it is to go on.",
                        inFeet(script) ? "ft" : "m"));
    }
    briefing.push_back(methodOf(script.machine.kind));
    briefing.push_back(
        (layout.heap ? fmt::format("The cut does not give enough fill, so {} stand in a heap by the work. ",
                                   cubicMetres(layout.heapVolume))
                     : "") +
        "Put what is left over at the pink ring, or anywhere else outside the work and back from its edge.");
    if (script.volumes.deepestCut > 1.4) {
        briefing.push_back(
            std::string("Where the cut ends in a face 1.5 m high, lay that back to 45 degrees. You may dig "
                        "outside the white line to do so.") +
            (script.deepTrench ? " In a trench, a steeper side that the design does not ask for fails the attempt."
                               : ""));
    }
    briefing.push_back(
        fmt::format("The finish is marked in bands of {:g}, {:g} and {:g} mm, and digging too deep costs more than "
                    "staying high. Ground that is on grade already earns nothing, but costs marks if you spoil it.{}",
                    500 * script.tolerance, 1000 * script.tolerance, 2000 * script.tolerance,
                    script.gradeSides ? "" : " Faces steeper than 1 in 2.5 are not marked."));
    return briefing;
}

Json stepsOf(const JobScript& script) {
    const JobLayout& layout = *script.layout;
    const auto grade = [&](const std::string& prompt, double within, double share) {
        Json step{
            {"do", "grade"}, {"prompt", prompt}, {"shape", "design"}, {"within", tidy(within, 1e4)}, {"share", share}};
        if (layout.from) step["from"] = placeOf(*layout.from, script.origin);
        step["to"] = placeOf(*layout.to, script.origin);
        return step;
    };
    const Volumes& volumes = script.volumes;
    const char* deed = volumes.fill < 0.1 * volumes.cut   ? "Cut the bulk away"
                       : volumes.cut < 0.1 * volumes.fill ? "Bring the fill in from the heap"
                                                          : "Cut the high ground and fill the low";
    Json steps = Json::array();
    steps.push_back({{"do", "start_up"},
                     {"prompt", "Fasten the belt, sound the horn, start the engine and release the lock lever."}});
    if (script.bulk)
        steps.push_back(grade(fmt::format("{}, to within {} of the design.", deed, millimetres(script, *script.bulk)),
                              *script.bulk, 0.7));
    steps.push_back(
        grade(fmt::format("Trim the ground inside the white line to within {}.", millimetres(script, script.tolerance)),
              script.tolerance, 0.7));
    steps.push_back({{"do", "shut_down"},
                     {"prompt", "When you are content with the surface, lower the tool to the ground and shut down."}});
    return steps;
}

Json exerciseOf(const JobScript& script) {
    const double par = std::min(10 * std::ceil(script.parTime / 10), kLongestDuration), tolerance = script.tolerance;
    Json limits{{"grade_bands", {tidy(tolerance / 2, 1e4), tidy(tolerance, 1e4), tidy(2 * tolerance, 1e4)}},
                {"stray_margin", script.machine.kind == Kind::excavator ? 3 : 7}};

    // All of the heap is there to be dug.
    if (script.layout->heap) limits["stray_reach"] = tidy(std::clamp(std::ceil(script.layout->heapReach), 5.0, 50.0));
    return {
        {"summary", summaryOf(script)},
        {"briefing", briefingOf(script)},
        {"time_limit", tidy(std::clamp(300 * std::ceil(par / 75), 1800.0, kLongestDuration))},
        {"weights", {{"safety", 20}, {"quality", 40}, {"production", 15}, {"fuel", 10}, {"care", 15}}},
        {"par", {{"time", tidy(par)}, {"fuel_l", tidy(std::clamp(par * script.machine.fuel, 0.01, 10'000.0), 100)}}},
        {"limits", limits},
        {"steps", stepsOf(script)}};
}

}  // namespace

std::string scenarioText(const JobScript& script) {
    Json top{{"format", 1}, {"name", script.name}};
    if (script.design.empty()) top["duration"] = 60;
    if (script.machine.kind == Kind::dozer) top["particle_budget"] = 1000;
    if (!script.soilFile.empty()) top["soils"] = script.soilFile;
    top["terrain"] = terrainOf(script);
    if (script.layout) {
        Json machine{{"model", script.machine.model},
                     {"at", placeOf(script.layout->start, script.origin)},
                     {"heading_deg", tidy(degrees(script.layout->heading), 10)}};
        if (!script.design.empty()) machine["start"] = "cold";
        top["machines"].push_back(machine);
    }
    if (!script.design.empty()) {
        Json design{{"name", "design"},
                    {"file", script.design},
                    {"read", unitsOf(script.reference)},
                    {"outline", placesOf(script.outline, Vec3(0), 1000)}};
        if (script.design.ends_with(".xml")) design["read"]["axes"] = "ne";
        if (script.gradeSides) design["grade_sides"] = true;
        top["design"].push_back(design);
    }
    if (!script.design.empty() && script.layout) {
        top["worksite"] = worksiteOf(*script.layout, script.origin);
        top["exercise"] = exerciseOf(script);
    }
    return layOutJson(top);
}

}  // namespace berm
