#include "input/gamepads.hpp"

#include <SDL.h>

#include <algorithm>

namespace berm {
namespace {

struct AxisSource {
    PadControl control;
    SDL_GameControllerAxis axis;
    double sign;  // SDL's y is positive toward the person
};

constexpr std::array<AxisSource, 10> kAxes{{{PadControl::leftForward, SDL_CONTROLLER_AXIS_LEFTY, -1},
                                            {PadControl::leftBack, SDL_CONTROLLER_AXIS_LEFTY, 1},
                                            {PadControl::leftLeft, SDL_CONTROLLER_AXIS_LEFTX, -1},
                                            {PadControl::leftRight, SDL_CONTROLLER_AXIS_LEFTX, 1},
                                            {PadControl::rightForward, SDL_CONTROLLER_AXIS_RIGHTY, -1},
                                            {PadControl::rightBack, SDL_CONTROLLER_AXIS_RIGHTY, 1},
                                            {PadControl::rightLeft, SDL_CONTROLLER_AXIS_RIGHTX, -1},
                                            {PadControl::rightRight, SDL_CONTROLLER_AXIS_RIGHTX, 1},
                                            {PadControl::leftTrigger, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1},
                                            {PadControl::rightTrigger, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1}}};

struct ButtonSource {
    PadControl control;
    SDL_GameControllerButton button;
};

constexpr std::array<ButtonSource, 14> kButtons{{{PadControl::leftBumper, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
                                                 {PadControl::rightBumper, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
                                                 {PadControl::a, SDL_CONTROLLER_BUTTON_A},
                                                 {PadControl::b, SDL_CONTROLLER_BUTTON_B},
                                                 {PadControl::x, SDL_CONTROLLER_BUTTON_X},
                                                 {PadControl::y, SDL_CONTROLLER_BUTTON_Y},
                                                 {PadControl::back, SDL_CONTROLLER_BUTTON_BACK},
                                                 {PadControl::start, SDL_CONTROLLER_BUTTON_START},
                                                 {PadControl::leftClick, SDL_CONTROLLER_BUTTON_LEFTSTICK},
                                                 {PadControl::rightClick, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
                                                 {PadControl::dpadUp, SDL_CONTROLLER_BUTTON_DPAD_UP},
                                                 {PadControl::dpadDown, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
                                                 {PadControl::dpadLeft, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
                                                 {PadControl::dpadRight, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}}};
static_assert(kAxes.size() + kButtons.size() == kPadControls.size());

const char* nameOrDefault(const char* name) {
    return name != nullptr && *name != '\0' ? name : "Unnamed controller";
}

void addTravel(SDL_GameController* pad, PadState& state) {
    const auto add = [&](PadControl control, double travel) {
        double& most = state.travel[indexOf(control)];
        most = std::clamp(travel, most, 1.0);
    };
    for (const AxisSource& source : kAxes) {
        add(source.control, source.sign * SDL_GameControllerGetAxis(pad, source.axis) / SDL_JOYSTICK_AXIS_MAX);
    }
    for (const ButtonSource& source : kButtons) add(source.control, SDL_GameControllerGetButton(pad, source.button));
}

}  // namespace

struct Gamepads::Pad {
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> handle{nullptr, SDL_GameControllerClose};
};

Gamepads::Gamepads() {
    // The window is not SDL's, so SDL would take the program to be always in the background.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // Ctrl-C must end the program, rather than become an event.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // On Windows, the thread that reads the pads has no message loop to hear of new ones.
    SDL_SetHint(SDL_HINT_JOYSTICK_THREAD, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        failure_ = std::string("SDL did not start: ") + SDL_GetError();
        return;
    }
    for (int device = 0; device < SDL_NumJoysticks(); ++device) open(device);
}

Gamepads::~Gamepads() {
    pads_.clear();
    if (failure_.empty()) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

std::vector<ControllerInfo> Gamepads::controllers() const {
    std::vector<ControllerInfo> found;
    for (int device = 0; failure_.empty() && device < SDL_NumJoysticks(); ++device) {
        found.push_back({nameOrDefault(SDL_JoystickNameForIndex(device)), SDL_IsGameController(device) == SDL_TRUE});
    }
    return found;
}

void Gamepads::open(int device) {
    auto pad = std::make_unique<Pad>();
    pad->handle.reset(SDL_GameControllerOpen(device));
    const auto same = [&](const auto& other) { return other->handle == pad->handle; };
    if (pad->handle && std::none_of(pads_.begin(), pads_.end(), same)) pads_.push_back(std::move(pad));
}

void Gamepads::read(PadState& state) {
    state.name.clear();
    state.travel.fill(0);
    state.pressed.clear();
    if (!failure_.empty()) return;

    // Presses come as events, so that a tap between two readings is not lost.
    SDL_GameControllerUpdate();
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        if (event.type == SDL_CONTROLLERDEVICEADDED) open(event.cdevice.which);
        if (event.type != SDL_CONTROLLERBUTTONDOWN) continue;
        for (const ButtonSource& source : kButtons) {
            if (source.button == event.cbutton.button) state.pressed.push_back(source.control);
        }
    }
    std::erase_if(pads_, [](const auto& pad) { return SDL_GameControllerGetAttached(pad->handle.get()) == SDL_FALSE; });

    for (const auto& pad : pads_) addTravel(pad->handle.get(), state);
    if (pads_.empty()) return;
    state.name = nameOrDefault(SDL_JoystickName(SDL_GameControllerGetJoystick(pads_.front()->handle.get())));
}

}  // namespace berm
