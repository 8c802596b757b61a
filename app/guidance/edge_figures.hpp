// Where a machine's cutting edge stands against the design. Local axes, metres.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "app/site/georeference.hpp"
#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"
#include "render/common/grade_readout.hpp"

namespace berm {

// An arrow of the light bar comes on beyond each of these, m.
inline constexpr std::array<double, GradeReadout::kArrows> kArrowSteps{0.02, 0.05, 0.1, 0.25};

// Left and right are the operator's, whichever way the tool faces.
struct EdgeFigures {
    static constexpr std::size_t kMiddle = 1;

    std::array<Vec3, 3> points{};
    std::array<std::optional<double>, 3> above;  // the design and its offset; none off the design
    Vec2 ahead{1, 0};                            // level, square to the edge, and away from the operator
    bool blade = false;                          // and not a bucket

    // Along the edge, as the fall to the right over the level distance.
    double slope = 0;
    std::optional<double> designSlope;

    bool unsurveyed = false;  // under the middle

    const Vec3& middle() const { return points[kMiddle]; }
    Vec2 right() const { return {ahead.y, -ahead.x}; }
};

// Of the machine's first tool, which it must have.
EdgeFigures measureEdge(const Model& model, const Readings& readings, std::size_t machine, double offset);

// The level way that the seat faces.
Vec2 seatHeading(const Model& model, const Readings& readings, std::size_t machine);

// See GradeReadout.
std::optional<int> arrowsFor(std::optional<double> above);

// Writes figures as the site's survey has them.
struct SiteUnits {
    Georeference reference;
    Vec3 origin{0};  // Model::origin

    double heightUnit() const { return metresIn(reference.heightUnit); }  // m
    const char* heightName() const { return reference.heightUnit == LengthUnit::metre ? "m" : "ft"; }

    // To the millimetre or the hundredth of a foot, with no unit.
    std::string height(double metres) const;

    // Easting, northing and level.
    std::array<std::string, 3> place(const Vec3& local) const;
};

GradeReadout readoutOf(const EdgeFigures& edge, const SiteUnits& units);

}  // namespace berm
