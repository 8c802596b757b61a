// An exercise as loaded: what to do, in what order, and how it is marked.
// docs/instructor/exercises.md describes the format.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/training/rulebook.hpp"
#include "physics/worksite/aids.hpp"
#include "physics/worksite/worksite.hpp"

namespace berm {

// One thing to do. Each kind uses the members that its line names; their keys in a file are the same. Local axes.
struct Step {
    enum class Kind {
        walkRound,  // look at every check point, and get back in the seat
        startUp,    // belt, horn, engine, throttle, lock lever
        shutDown,   // tool grounded, throttle down, lock lever, engine off
        lever,      // hold `lever` the `way` given until its part has moved for `seconds`
        drive,      // bring the machine `within` of `at`; perhaps at a `heading`, and to a `stop` for `seconds`
        place,      // hold the cutting edge `within` of `at`, `height` above the starting ground, for `seconds`
        grade,  // bring a `share` of the design's `shape` to `within` of its surface. Spoil goes `to`; fill is `from`
        fill,   // have `mass` in the bucket, taken `from` there, clear of the ground
        moveSoil,   // bring `volume` more to lie `within` of `to`, taken `from` there
        loadTruck,  // have `mass` in the body of the machine `truck`, taken `from` there
        rip,        // loosen a `share` of `area` to `depth`
        hook,       // have the `prop` on the sling, `height` off the ground
        setDown,    // leave the `prop` at rest and unhooked `within` of `at`, perhaps at a `heading`
        wait,       // let `seconds` pass, perhaps after the `horn`
    };
    static constexpr std::array<std::string_view, 14> kNames{
        "walk_round", "start_up",  "shut_down",  "lever", "drive", "place",    "grade",
        "fill",       "move_soil", "load_truck", "rip",   "hook",  "set_down", "wait"};

    Kind kind = Kind::wait;
    std::string prompt;

    Vec2 at{0};
    std::optional<Vec2> from, to;
    std::vector<Vec2> via;   // a way there, which is drawn and which the demo operator takes
    std::vector<Vec2> area;  // a polygon. For `grade` it may limit the part of the shape that this step is about
    double within = 1;       // m
    std::optional<double> heading;
    double headingWithin = radians(15);
    bool stop = false, reverse = false;  // the last is advice: go there backward
    bool horn = false;
    double height = 0, depth = 0;  // m
    std::optional<double> rake;    // of the bucket at a `place`, to 15 degrees, rad
    double seconds = 0;
    double share = 0.9;
    double mass = 0;    // kg
    double volume = 0;  // m^3
    int lever = 0, way = 1;
    std::size_t shape = 0, truck = 0, prop = 0;

    std::vector<Hazard> hazards;  // that begin `hazardsAfter` into the step
    double hazardsAfter = 0;      // s
    std::vector<Marker> markers;  // the file's own, beside those that follow from the goal
};

// The parts of a score.
enum class Aspect { safety, quality, production, fuel, care };
inline constexpr std::array<std::string_view, 5> kAspectNames{"safety", "quality", "production", "fuel", "care"};

struct Exercise {
    std::string id;     // the file's name, less ".json"
    std::string title;  // the scenario's name
    std::string summary;
    std::vector<std::string> briefing;  // paragraphs
    std::size_t machine = 0;            // the trainee's
    std::vector<Step> steps;            // one or more

    double timeLimit = 1800;  // s
    double passMark = 70;
    double partPassMark = 50;  // that safety and care must each reach, if they have any weight
    bool stopOnFail = true;
    std::array<double, kAspectNames.size()> weights{30, 25, 20, 10, 15};
    double parTime = 0, parFuel = 0;  // s and L, for full marks; at 0 that part is not marked
    Rulebook rules;
};

}  // namespace berm
