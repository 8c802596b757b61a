// The rules of a site, with the limits and penalties that an exercise may change.
#pragma once

#include <array>
#include <string_view>

#include "physics/core/math.hpp"

namespace berm {

enum class Rule {
    trenchSides,     // steeper than the soil's type allows, in a cut that is deep enough to matter
    spoilSetBack,    // spoil lies near a trench's edge
    machineSetBack,  // tracks or tyres stand near one
    serviceNear,     // a tool comes near a buried service
    serviceStrike,
    overheadLine,  // any part, or a slung load, comes near
    overCab,       // the tool passes over a truck's cab
    truckStrike,
    highDrop,  // soil is dropped into a truck from far above it
    overload,
    personUnderTool,
    personInSwing,  // the machine swings with somebody inside its tail swing
    personStruck,   // a moving machine touches somebody
    travelHeight,   // travel with the bucket too high or too low
    slope,
    rollover,
    spin,
    endStop,
    sweeping,    // shoving soil with the side of the bucket
    ripperTurn,  // turning or backing with the shanks in the ground
    relief,
    belt,        // moving with it off
    horn,        // starting the engine with none just before
    lockLever,   // starting or stopping the engine, or leaving the seat, with it open
    toolRaised,  // stopping the engine or leaving the seat with the tool in the air
    engineLeft,  // leaving the seat with the engine running
    missedDefect,
    falseDefect,
    knockedDown,   // a cone or a stake
    collision,     // with another machine, a prop, or its own cab or tracks
    burstHose,     // working on after one has burst
    loadDownhill,  // a loader travels with its load on the low side
    droppedLoad,   // a slung load is unhooked in the air
    strayDigging,  // outside the design, and away from where soil is to be taken
    spillage,      // soil falls beside a truck
};
inline constexpr std::size_t kRules = static_cast<std::size_t>(Rule::spillage) + 1;

enum class Severity { off, warning, penalty, fail };
inline constexpr std::array<std::string_view, 4> kSeverityNames{"off", "warning", "penalty", "fail"};

// In SI units and radians.
struct Limits {
    double trenchDepth = 1.5;                                                  // from which sides must be sloped
    std::array<double, 3> trenchSides{radians(53), radians(45), radians(34)};  // in soils of type A, B and C
    int soilType = 1;
    double trenchTolerance = radians(3);
    double trenchLength = 2;  // of side that may be too steep, such as the face being dug
    double edgeDepth = 0.8;   // a drop that makes an edge
    double spoilSetBack = 0.6, spoilHeight = 0.25;
    double spoilArea = 0.6, spoilTime = 30;  // that may lie inside the set-back, and for how long
    double machineSetBack = 0.6;
    double serviceClearance = 0.5;
    double lineClearance = 3, lineKilovolts = 50, linePerKilovolt = 0.01;  // more is needed above that voltage
    double cabMargin = 0;
    double strikeSpeed = 0.15;  // of the contact, for a truck or anything else
    double dropHeight = 1.5;    // of the cutting edge above the body's walls
    double payload = 24'000, overloadShare = 0.1;
    double personMargin = 0.5;  // round the tool and the tail swing

    // Of the bucket's lowest point. By default a loader's are 0.4 to 0.5 m, and an excavator's 0.2 to 0.3 m.
    double carryLow = 0.4, carryHigh = 0.5;
    double carryTolerance = 0.1;
    double carryFree = 6;  // travel outside the band that is free each time, as on the way up to a truck, m
    double slopeAlong = radians(30), slopeAcross = radians(15), rollover = radians(50);
    double spinSlip = 0.6, spinTime = 2;
    double endStopSpeed = 0.5;  // as a share of full speed, as the cylinder runs into its cushion
    int endStopsFree = 2;
    double sweepForce = 4000, sweepTime = 0.7;  // by default the force is in step with the machine's mass
    double reliefTime = 4;
    double hornTime = 15;  // before starting
    double groundedHeight = 0.1;
    double hoseTime = 12;                      // to stop work in
    double downhill = radians(5);              // from which a load must be kept uphill
    double releaseHeight = 0.25;               // of a slung load
    double strayDepth = 0.25, strayArea = 2;   // that may be dug where nothing is asked
    double strayMargin = 1.5, strayReach = 5;  // round the design; round a place to take soil from
    double spillVolume = 0.6;
    double abuseRepeat = 10;  // after which abuse that goes on is charged again

    // Quality. A sample in the first, second or third band earns that band's marks, and any other none.
    std::array<double, 3> gradeBands{0.025, 0.05, 0.1}, gradeMarks{100, 85, 60};
    double overDig = 1.5;  // an error below the design counts as this many times its size
};

struct Sanction {
    Severity severity = Severity::penalty;
    double points = 0;  // off its part of the score, each time; or for each metre of travel
    double most = 100;  // that a penalty costs in one attempt, however often
};

struct Rulebook {
    Rulebook();

    Limits limits;
    std::array<Sanction, kRules> sanctions;

    const Sanction& of(Rule rule) const { return sanctions[static_cast<std::size_t>(rule)]; }
};

struct RuleText {
    std::string_view key;      // as files name it: "trench_sides"
    std::string_view title;    // "Trench sides too steep"
    std::string_view instead;  // what to do
    bool safety = true;        // else it counts against the care of the machine
};

const RuleText& textOf(Rule rule);

}  // namespace berm
