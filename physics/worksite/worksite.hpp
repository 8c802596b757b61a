// What is on a working site beside soil and machines, as loaded. Local axes.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "physics/core/math.hpp"
#include "physics/worksite/design.hpp"

namespace berm {

struct Person {
    static constexpr double kHeight = 1.75, kRadius = 0.25;  // m

    std::vector<Vec2> route;  // one point for somebody who stands still
    double speed = 1.3;       // m/s
    double start = 0;         // when they set off, s
    double pause = 0;         // at each later point, s
    bool repeats = false;     // they go round again from the last point to the first
};

struct Stake {
    Vec2 at{0};
    std::string label;  // such as "C 1.20"
};

struct PaintMark {
    std::vector<Vec2> line;
    Vec3 colour{1};  // sRGB
    bool dashed = false;
};

// A buried pipe or cable.
struct Service {
    enum class Kind { power, gas, water, telecom, sewer };
    static constexpr std::array<std::string_view, 5> kNames{"power", "gas", "water", "telecom", "sewer"};

    Kind kind = Kind::water;
    std::vector<Vec3> path;  // of its axis; two points or more
    double diameter = 0.2;   // m
    bool marked = true;      // with paint and flags of its kind's colour on the ground above
};

// Three wires side by side between two poles.
struct OverheadLine {
    static constexpr double kSpacing = 0.6;  // between the wires, m

    Vec3 from{0}, to{0};  // the middle wire's ends
    double sag = 0.4;     // m
    double kilovolts = 20;

    // A point of the wire -1, 0 or 1, at this share of the way along.
    Vec3 wire(int which, double share) const {
        const Vec3 across = glm::normalize(Vec3(from.y - to.y, to.x - from.x, 0));
        return from + share * (to - from) + which * kSpacing * across - Vec3(0, 0, 4 * sag * share * (1 - share));
    }
};

// Something wrong with a machine, for a walk-round to find.
struct Defect {
    std::size_t machine = 0;
    int station = 0;  // among checkPoints() of that machine
};

struct Worksite {
    std::vector<Person> people;
    std::vector<Stake> stakes;
    std::vector<Vec2> cones;
    std::vector<PaintMark> paint;
    std::vector<Service> services;
    std::vector<OverheadLine> lines;
    std::vector<Defect> defects;
    Design design;
};

// What an instructor can make happen.
struct Hazard {
    enum class Kind {
        person,  // walks up to the machine, lingers in its reach, and leaves
        hose,    // bursts: the function loses its oil, and what it holds up sinks
        wall,    // the highest one near the machine gives way
    };
    static constexpr std::array<std::string_view, 3> kNames{"person", "hose", "wall"};

    Kind kind = Kind::person;
    std::size_t machine = 0;
    int lever = 0;  // of the function whose hose it is

    bool operator==(const Hazard&) const = default;
};

}  // namespace berm
