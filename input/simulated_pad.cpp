#include "input/simulated_pad.hpp"

#include <cmath>
#include <stdexcept>

namespace berm {
namespace {

int check(int result) {
    if (result < 0) throw std::runtime_error(SDL_GetError());
    return result;
}

}  // namespace

SimulatedPad::SimulatedPad(const char* name) {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1209/0x0001");  // its own vendor and product
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    check(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER));
    SDL_VirtualJoystickDesc description{};
    description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    description.naxes = SDL_CONTROLLER_AXIS_MAX;
    description.nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1;
    description.vendor_id = 0x1209;
    description.product_id = 0x0001;
    description.name = name;
    joystick_ = SDL_JoystickOpen(check(SDL_JoystickAttachVirtualEx(&description)));
    pull(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
    pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
}

SimulatedPad::~SimulatedPad() {
    SDL_LockJoysticks();
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
        if (SDL_JoystickGetDeviceInstanceID(device) != SDL_JoystickInstanceID(joystick_)) continue;
        SDL_JoystickDetachVirtual(device);
        break;
    }
    SDL_JoystickClose(joystick_);
    SDL_UnlockJoysticks();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void SimulatedPad::push(SDL_GameControllerAxis axis, double travel) {
    const auto raw = static_cast<Sint16>(std::lround(travel * (travel < 0 ? 32768 : 32767)));
    check(SDL_JoystickSetVirtualAxis(joystick_, axis, raw));
}

void SimulatedPad::hold(SDL_GameControllerButton button, bool down) {
    check(SDL_JoystickSetVirtualButton(joystick_, button, down ? SDL_PRESSED : SDL_RELEASED));
}

void SimulatedPad::tap(SDL_GameControllerButton button) {
    for (const bool down : {true, false}) {
        hold(button, down);
        SDL_JoystickUpdate();
    }
}

}  // namespace berm
