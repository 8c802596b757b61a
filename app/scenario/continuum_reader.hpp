// A scenario's `continuum`. docs/engineer/engines.md describes it.
#pragma once

#include "app/scenario/json_reader.hpp"
#include "physics/sph/settings.hpp"

namespace berm {

// `top` is the whole file. The one material has the values that all the soils share.
sph::Settings readContinuum(const JsonValue& top);

}  // namespace berm
