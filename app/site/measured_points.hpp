// The points of a LandXML or point file on their way to a surface, and the search for those that do not belong.
#pragma once

#include "app/site/delaunay.hpp"
#include "app/site/readers.hpp"

namespace berm {

struct MeasuredPoint {
    Vec3 place;                  // east, north and height; z is NaN if it has none, and x too if it is left out
    std::uint32_t line = 0;      // of the file
    std::uint32_t nameAt = 0;    // where its number or name stands in the file's text,
    std::uint32_t nameSize = 0;  // if it has one
};

struct MeasuredPoints {
    std::string_view text;  // that holds their names
    std::vector<MeasuredPoint> points;
    Vec3 unitSize{1};  // of the file's numbers in a LengthUnit: 0.001 for millimetres

    void add(const Vec3& place, std::size_t line, std::string_view name);

    // `point "CP1" on line 12`
    std::string nameOf(const MeasuredPoint& point) const;

    // The first few of them, each with what `detail` says of it in brackets, and how many more there are.
    std::string namesOf(std::span<const std::uint32_t> some,
                        const std::function<std::string(const Vec3&)>& detail) const;
};

// Settles the survey's georeference, and turns the file's own numbers into site metres. Filler heights become NaN, and
// points far from all the others are left out, each with a warning. Points that the file itself has `joined` by faces
// are given more trust. Throws an InputError for a number that no site can have.
void placePoints(MeasuredPoints& measured, bool joined, StatedReference stated, const SurveyOptions& options,
                 SurveyFile& survey);

// Warns of heights far from those of their neighbours, or of all the rest.
void warnOfSpikes(const MeasuredPoints& measured, std::span<const TinFace> faces, const SurveyOptions& options,
                  SurveyFile& survey);

// Whether a site's coordinates look like those of a map projection with northing and easting changed over.
bool looksSwapped(const SurveyFile& survey);

// The points that have a height, and the faces that join three of those.
Tin tinOfMeasured(const MeasuredPoints& measured, std::vector<TinFace> faces);

// Twice a triangle's area in plan, positive if it is anticlockwise.
inline double twiceArea(const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

}  // namespace berm
