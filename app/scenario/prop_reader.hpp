// A scenario's "props". The model's site, origin and machines must be set.
#pragma once

#include "app/scenario/json_reader.hpp"
#include "physics/world/model.hpp"

namespace berm {

struct Convex;

// Appends the prop of one entry, or all those that it scatters.
void readProps(const JsonValue& entry, Model& model);

// One of a list of "pieces".
Convex readPiece(const JsonValue& piece);

inline constexpr std::size_t kMostProps = 1000;

}  // namespace berm
