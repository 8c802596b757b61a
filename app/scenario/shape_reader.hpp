// The looks of a machine's parts.
#pragma once

#include <vector>

#include "app/scenario/json_reader.hpp"
#include "physics/collision/shape.hpp"

namespace berm {

// A file's named colours and finishes.
class Paints {
public:
    explicit Paints(const JsonValue& paints);

    // A shape with the colour and finish that `name` names.
    Shape painted(const JsonValue& name) const;

private:
    std::vector<std::string> names_;
    std::vector<Shape> samples_;
};

// Appends a box, cylinder or prism, and its twin if it is mirrored.
void readShape(const JsonValue& value, const Paints& paints, std::vector<Shape>& shapes);

}  // namespace berm
