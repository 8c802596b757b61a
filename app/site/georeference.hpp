// How the numbers in a survey or design file stand for places.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

enum class LengthUnit { metre, foot, usFoot, degree };
inline constexpr std::array<std::string_view, 4> kUnitNames{"m", "ft", "us-ft", "degree"};

// Not of a degree.
constexpr double metresIn(LengthUnit unit) {
    return unit == LengthUnit::foot ? 0.3048 : unit == LengthUnit::usFoot ? 1200.0 / 3937 : 1;
}

// Berm works in "site metres": the file's own eastings, northings and heights, in metres. Degrees are laid flat about
// the file's middle latitude, and measured from its south-west corner.
struct Georeference {
    LengthUnit unit = LengthUnit::metre, heightUnit = LengthUnit::metre;
    bool unitStated = false;  // by the file or the user, and not assumed
    std::string system;       // the coordinate system, as "EPSG:2232" or WKT; empty if none is named
    std::string systemName;   // for people

    Vec2 anchor{0};  // the file's (east, north) at (0, 0) in site metres; only degrees have one
    Vec2 scale{1};   // metres in one of its units, east and north

    Vec3 toMetres(const Vec3& own) const { return {(Vec2(own) - anchor) * scale, own.z * metresIn(heightUnit)}; }
    Vec3 toOwn(const Vec3& metres) const { return {Vec2(metres) / scale + anchor, metres.z / metresIn(heightUnit)}; }

    // Sets the anchor and scale from the unit, for a file that covers `low` to `high` in its own numbers.
    void layFlat(const Vec2& low, const Vec2& high);
};

// What a coordinate system says of itself. `text` is "EPSG:2232", a compound such as "EPSG:2232+6360", WKT or a PROJ
// string, and never a file or an address. It has no anchor or scale yet. Throws an InputError.
Georeference describeSystem(const std::string& text);

// Whether a place has other site metres in one than in the other: both name a coordinate system and not the same one,
// or both are degrees that were laid flat differently. Units apart, nothing else needs converting.
bool systemsDiffer(const Georeference& a, const Georeference& b);

// Sentences on what lining the two up cannot mend: heights from different datums, and a datum shift that is rough.
std::vector<std::string> systemWarnings(const Georeference& a, const Georeference& b);

// Moves points from one's site metres to the other's, where the systems differ. A point that cannot be moved becomes
// NaN. Any thread may call it.
void reproject(std::span<Vec3> points, const Georeference& from, const Georeference& to);

}  // namespace berm
