#pragma once

#include "app/scenario/json_reader.hpp"
#include "app/training/exercise.hpp"
#include "physics/world/model.hpp"

namespace berm {

// A scenario's "exercise", once all the rest has been read.
Exercise readExercise(const JsonValue& value, const Model& model);

}  // namespace berm
