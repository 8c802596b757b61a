// Earthworks as files give them, in a scenario's "design" and its terrain's "shapes".
#pragma once

#include "app/scenario/json_reader.hpp"
#include "physics/world/model.hpp"

namespace berm {

class Landform;

// The model's site and origin must be set. A design from a file is lined up with `ground`; if that is null, the file's
// own metres count. What was assumed is added to `notes`.
Design readDesign(const JsonValue& value, const Model& model, const Landform* ground, std::vector<std::string>& notes);

// A strip, a polygon or a circle.
Earthwork readEarthwork(const JsonValue& entry, const Model& model);

// One that is given by its dimensions, and not by a file.
Earthwork readEarthwork(const JsonValue& entry, const Model& model);

// [x, y] on the terrain, and a list of them, in local axes.
Vec2 readSpot(const JsonValue& value, const Model& model);
std::vector<Vec2> readSpots(const JsonValue& list, std::size_t least, const Model& model);

// Anticlockwise, whichever way it was given.
std::vector<Vec2> readPolygon(const JsonValue& list, const Model& model);

}  // namespace berm
