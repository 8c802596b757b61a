// A terrain's "shapes".
#pragma once

#include "app/scenario/json_reader.hpp"
#include "physics/world/model.hpp"

namespace berm {

// Cuts them into `site`, which is the model's, or heaps them on it, each in turn. The rock stays `depth` below it.
void shapeSite(const JsonValue& list, double depth, const Model& model, Site& site);

}  // namespace berm
