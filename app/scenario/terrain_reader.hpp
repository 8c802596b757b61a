// A scenario's "terrain" and "output".
#pragma once

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "app/scenario/soil_file.hpp"

namespace berm {

class Landform;

struct StartingGround {
    std::shared_ptr<Site> site;                // the model's, which may be added to while it is read
    std::shared_ptr<const Landform> landform;  // null for flat ground
};

// Sets the model's site and origin, and the scenario's ground file, georeference and notes. The photo comes later.
StartingGround readTerrain(const JsonValue& terrain, Model& model, Scenario& scenario);

// Sets the model's soil and layers, once its site is set. The scenario's `own` soils hide shipped ones of the same
// name.
void readStrata(const JsonValue& terrain, SoilLibrary own, Model& model, Scenario& scenario);

// The samples inside [west, south, east, north].
SampleWindow readWindow(const JsonValue& window, const Model& model);

// "x 0 to 14 and y 0 to 8", in the scenario's coordinates.
std::string describeBounds(const Model& model);

}  // namespace berm
