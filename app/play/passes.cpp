#include "app/play/passes.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr double kLongestLook = 0.25;  // that one slow frame may turn the camera for, s

}  // namespace

std::vector<UiInput> passesFor(const MenuReading& reading, const MouseNews& mouse, Vec2 corner) {
    UiInput rest{.byPad = reading.byPad, .mouseDown = mouse.down, .elapsed = 0};
    if (mouse.at) rest.mouse = *mouse.at - corner;

    std::vector<UiInput> passes;
    for (const NavPress& press : reading.presses) {
        passes.push_back(rest);
        passes.back().nav = press.nav;
        passes.back().byPad = press.byPad;
        passes.back().typed = press.typing.text;
        passes.back().edit = press.typing.edit;
    }
    for (const MouseNews::Change& change : mouse.changes) {
        passes.push_back(
            {.mouse = change.at - corner, .mouseDown = change.down, .mousePressed = change.down, .elapsed = 0});
        if (change.click) passes.back().sceneClick = change.at - corner;
    }
    if (passes.empty() && (reading.touched || mouse.any())) passes.push_back(rest);
    if (mouse.moved || mouse.wheel != 0) {
        passes.push_back(rest);
        passes.back().mouseMoved = mouse.moved;
        passes.back().wheel = mouse.wheel;
    }
    passes.push_back(rest);
    return passes;
}

void Cameras::turn(View view, LookInput input, const MouseNews& mouse, PixelSize size, double elapsed,
                   const std::function<bool(Vec2)>& onScene) {
    input.recentre = input.recentre || mouse.middleClick;
    if (onScene(mouse.dragFrom)) input.drag = {mouse.drag.x / size.height, -mouse.drag.y / size.height};
    if (mouse.at && onScene(*mouse.at)) input.notches = mouse.wheel;
    of(view) = looked(of(view), view, input, std::min(elapsed, kLongestLook));
}

}  // namespace berm
