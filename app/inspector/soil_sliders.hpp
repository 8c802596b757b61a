// The sliders for one soil's values.
#pragma once

#include "app/ui/form.hpp"
#include "physics/soil/soil.hpp"

namespace berm {

// Returns whether it changed `soil`. Whatever is done to them, the change is one that faultOfChange() allows.
bool soilSliders(Form& form, Soil& soil, const Soil& start);

}  // namespace berm
