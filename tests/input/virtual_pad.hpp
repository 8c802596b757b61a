// A gamepad that exists only inside SDL, and is read by the same calls as a real one.
#pragma once

#include <SDL.h>

#include <cmath>
#include <stdexcept>

namespace berm {

class VirtualPad {
public:
    explicit VirtualPad(const char* name = "Virtual pad") {
        // A real pad on the developer's desk must not work the levers. A virtual one has this vendor and product.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1209/0x0001");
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

    // Pulls the plug.
    ~VirtualPad() {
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

    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;

    // A stick, in -1..1: right and back are positive.
    void push(SDL_GameControllerAxis axis, double travel) {
        const auto raw = static_cast<Sint16>(std::lround(travel * (travel < 0 ? 32768 : 32767)));
        check(SDL_JoystickSetVirtualAxis(joystick_, axis, raw));
    }

    // A trigger, in 0..1.
    void pull(SDL_GameControllerAxis trigger, double travel) { push(trigger, 2 * travel - 1); }

    void hold(SDL_GameControllerButton button, bool down) {
        check(SDL_JoystickSetVirtualButton(joystick_, button, down ? SDL_PRESSED : SDL_RELEASED));
    }

    // Down and up again, before anyone reads the pad.
    void tap(SDL_GameControllerButton button) {
        for (const bool down : {true, false}) {
            hold(button, down);
            SDL_JoystickUpdate();
        }
    }

private:
    static int check(int result) {
        if (result < 0) throw std::runtime_error(SDL_GetError());
        return result;
    }

    SDL_Joystick* joystick_ = nullptr;
};

}  // namespace berm
