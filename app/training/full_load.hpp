#pragma once

#include "physics/world/model.hpp"

namespace berm {

// The load at which a truck's driver leaves, kg: a little short of the payload, or of a bedful of the site's soil if
// that is less.
double fullLoad(const Model& model, const BedShape& bed);

}  // namespace berm
