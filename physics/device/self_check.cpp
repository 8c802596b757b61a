#include "physics/device/self_check.hpp"

#include <sstream>

namespace berm {

void SelfCheck::judge(std::string_view things, double placeAllowed, double velocityAllowed) {
    if (!fault.empty() || (worstPlace <= placeAllowed && worstVelocity <= velocityAllowed)) return;
    std::ostringstream text;
    text.precision(2);
    text << "its " << things << " are up to " << worstPlace << " m and " << worstVelocity << " m/s from the CPU's";
    fault = text.str();
}

}  // namespace berm
