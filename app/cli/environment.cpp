#include "app/cli/environment.hpp"

#include <stdexcept>

#include "app/files/input_error.hpp"
#include "render/common/settings.hpp"

namespace berm {

// The renderer itself would object only at the first picture, which may come at the end of a long run.
void checkDrawingEnvironment() {
    try {
        render::chooseSettings(Quality::automatic, render::Destination::picture, render::DeviceClass::cpu);
    } catch (const std::invalid_argument& error) {
        throw InputError(error.what());
    }
}

}  // namespace berm
