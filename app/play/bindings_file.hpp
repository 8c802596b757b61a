// Reads the table of keys and buttons. docs/trainee/controls.md describes the format.
#pragma once

#include "app/scenario/json_reader.hpp"
#include "input/bindings.hpp"

namespace berm {

// Both throw an InputError.
Bindings readBindings(const JsonValue& top);
Bindings loadShippedBindings();

}  // namespace berm
