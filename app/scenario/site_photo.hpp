// A terrain's "photo".
#pragma once

#include "app/scenario/json_reader.hpp"
#include "physics/world/model.hpp"

namespace berm {

class Landform;

// It is sharpest round the model's machines, rigs and design, so they are read first. `ground` is null if it is flat.
// A recording holds the photo's layers as JPEGs.
std::shared_ptr<const Orthophoto> readSitePhoto(const JsonValue& value, const Landform* ground, const Model& model,
                                                std::vector<std::string>& notes);

}  // namespace berm
