// A gamepad that exists only inside SDL, and is read by the same calls as a real one. While it lives, real ones are
// not taken for gamepads.
#pragma once

#include <SDL.h>

namespace berm {

// Any thread may move it. Failures throw std::runtime_error.
class SimulatedPad {
public:
    explicit SimulatedPad(const char* name);
    ~SimulatedPad();  // pulls the plug
    SimulatedPad(const SimulatedPad&) = delete;
    SimulatedPad& operator=(const SimulatedPad&) = delete;

    // A stick, in -1..1: right and back are positive.
    void push(SDL_GameControllerAxis axis, double travel);

    // A trigger, in 0..1.
    void pull(SDL_GameControllerAxis trigger, double travel) { push(trigger, 2 * travel - 1); }

    void hold(SDL_GameControllerButton button, bool down);

    // Down and up again, before anyone reads the pad.
    void tap(SDL_GameControllerButton button);

private:
    SDL_Joystick* joystick_ = nullptr;
};

}  // namespace berm
