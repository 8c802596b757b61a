// A tool at work in the soil.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "physics/earthmoving/contact_rows.hpp"
#include "physics/earthmoving/moments.hpp"
#include "physics/earthmoving/tag.hpp"
#include "physics/earthmoving/tool_geometry.hpp"
#include "physics/earthmoving/wedge.hpp"

namespace berm {

// The soil of a zone, or of a load, as one rigid body (Servin, Berglund and Nystedt 2021, equations 32 to 36).
struct Aggregate {
    BodyId body = kNoBody;
    Moments soil;             // about the tool's edge, summed afresh in each step
    double joiningMass = 0;   // of that, what was not in it a step ago, kg
    Vec3 joiningMomentum{0};  // kg m/s

    BERM_SHARED void add(const Aggregate& more) {
        soil.add(more.soil);
        joiningMass += more.joiningMass;
        joiningMomentum += more.joiningMomentum;
    }
};

// The soil that a cutting edge is about to shear.
struct ActiveZone {
    double margin = 1;  // scales how far past its soil it looks, and keeps particles from settling
    bool active = false;
    bool shearing = false;     // its aggregate slid in the last step. Until it does, the wedges stay resting soil
    bool withdrawing = false;  // it did not, and the tool is being pulled up along its own face
    Vec2 travel{0};            // the edge's last few centimetres of motion, as (ahead, up)
    double plateRake = 0;      // of the separation plate: the bottom plate, or a bucket's load, rad
    Push push;
    Wedges wedges;
    Section section;
    double length = 0;       // in plan, wedges and pile together, m
    Spread spread;           // of its soil
    double restingMass = 0;  // in the wedges, kg
    double takenMass = 0;    // what the ground ahead of the edge has lost to the zone, kg
    double looseMass = 0;    // its particles and fluidized mass, kg
    // What its contacts keep from step to step: four on the tool, then four on the failure plane.
    std::array<double, 8> gaps{};              // m
    std::array<double, 8> crossCompliances{};  // see SoilContact
};

// What a contact with resting soil keeps from step to step.
struct Pressing {
    double strain = 0;    // of its spring, m
    double pressure = 0;  // on the ground, Pa
    double radius = 0;    // of the whole footing that it is a part of, m
};

struct Tool {
    int number = 0;
    std::shared_ptr<const ToolGeometry> geometry;
    BodyId body = kNoBody;
    Pose inBody;

    ToolStance stance, before;  // now, and a step ago
    Pose restingAt;             // where it was when it last moved enough to wake the particles
    ActiveZone zone;
    Aggregate wedge, carried;
    double enclosed = 0;  // the loose soil between its profile and chord, m^3
    double fill = 0;      // the share of its capacity that holds soil
    double load = 0;      // kg
    double sticking = 0;  // the cohesion of that load, Pa

    std::vector<SoilContact> wedgeContacts;  // none, or as ActiveZone::gaps
    std::optional<SoilContact> pileContact;
    std::vector<SoilContact> groundContacts;              // of its outside and teeth
    std::array<Pressing, kFirstRockContact> pressings{};  // by contact number
    int firstRow = 0, endRow = 0;                         // all its rows in the solver
    Vec3 force{0};                                        // of all soil on it, N
};

}  // namespace berm
