// A small job, as files.
#pragma once

#include <sstream>
#include <string>

namespace berm {

// Level ground at a height of 100, from (5000, 2000), in cells of 1.
inline std::string levelGrid(int columns = 90, int rows = 70) {
    std::ostringstream text;
    text << "ncols " << columns << "\nnrows " << rows << "\nxllcorner 5000\nyllcorner 2000\ncellsize 1\n";
    for (int k = 1; k <= columns * rows; ++k) text << (k % columns == 0 ? "100\n" : "100 ");
    return text.str();
}

// A level rectangle, as a LandXML surface.
inline std::string levelSurface(const std::string& name, int west, int south, int east, int north, double height) {
    std::ostringstream text;
    text << "<Surface name='" << name << "'><Definition surfType='TIN'><Pnts>";
    int id = 0;
    for (const auto& [x, y] : {std::pair(west, south), {east, south}, {east, north}, {west, north}})
        text << "<P id='" << ++id << "'>" << y << ' ' << x << ' ' << height << "</P>";
    text << "</Pnts><Faces><F>1 2 3</F><F>1 3 4</F></Faces></Definition></Surface>";
    return text.str();
}

inline std::string landXml(const std::string& surfaces) {
    return "<?xml version='1.0'?>\n<LandXML><Units><Metric linearUnit='meter'/></Units><Surfaces>" + surfaces +
           "</Surfaces></LandXML>\n";
}

// 20 by 10 m, and 0.25 m below that ground: 50 m^3 of cut.
inline std::string padSurface() {
    return levelSurface("Proposed", 5030, 2030, 5050, 2040, 99.75);
}

}  // namespace berm
