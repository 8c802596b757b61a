// The solids that a machine's parts are made of.
#pragma once

#include <string>
#include <vector>

#include "physics/core/math.hpp"

namespace berm {

enum class Finish { paint, steel, chrome, rubber, glass };

struct Shape {
    enum class Kind { box, cylinder, prism };

    Kind kind = Kind::box;
    Pose pose;                  // in the part's frame
    Vec3 size{0};               // m. Box: whole lengths. Cylinder: x is the diameter, y the length. Prism: y the width
    std::vector<Vec2> outline;  // prism: a simple polygon (x, z), swept along y, half the width each way
    Vec3 colour{0.5};           // sRGB, 0 to 1
    Finish finish = Finish::paint;
    bool solid = false;  // other bodies run into it. If not, it is only drawn
};

// Shapes that move as one.
struct Part {
    std::string name;
    std::vector<Shape> shapes;
};

}  // namespace berm
