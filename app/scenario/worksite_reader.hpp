// A scenario's "worksite". The model's site, origin and machines must be set.
#pragma once

#include "app/scenario/json_reader.hpp"
#include "physics/world/model.hpp"

namespace berm {

// Fills in all of the model's worksite but its design.
void readWorksite(const JsonValue& worksite, Model& model);

}  // namespace berm
