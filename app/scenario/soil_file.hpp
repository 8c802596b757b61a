// Soils, from the shipped library, a soil file or a scenario.
#pragma once

#include <map>
#include <string>

#include "app/scenario/json_reader.hpp"
#include "physics/soil/soil.hpp"

namespace berm {

using SoilLibrary = std::map<std::string, Soil>;

// An object of soils by name.
SoilLibrary readSoils(const JsonValue& soils);

// {"format": 1, "soils": {...}}.
SoilLibrary readSoilFile(const JsonValue& top);

// Every file in assets/soils.
SoilLibrary shippedSoils();

}  // namespace berm
