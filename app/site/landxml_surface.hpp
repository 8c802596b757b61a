// The points and faces in the elements of a LandXML file.
#pragma once

#include "app/site/measured_points.hpp"
#include "app/site/xml_file.hpp"

namespace berm {

// Each of these takes a point's first number as its northing, and throws an InputError.

// Adds the points of a <Surface>'s definition, and returns its visible faces, which may run either way round.
std::vector<TinFace> readDefinition(const XmlFile& xml, pugi::xml_node surface, MeasuredPoints& measured,
                                    const OnProgress& progress);

// The spot heights, breaklines, contours and boundaries that a <Surface> was to be made from.
void readSourceData(const XmlFile& xml, pugi::xml_node surface, MeasuredPoints& measured);

void readCgPoints(const XmlFile& xml, MeasuredPoints& measured);

}  // namespace berm
