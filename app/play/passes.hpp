// What a window's keys and mouse do to its pages and its cameras, and what it is then to show.
#pragma once

#include <array>
#include <functional>

#include "app/play/input_gate.hpp"
#include "app/play/mouse.hpp"
#include "physics/world/model.hpp"
#include "physics/world/snapshot.hpp"
#include "render/common/picture.hpp"
#include "render/common/shot.hpp"

struct ImDrawData;

namespace berm {

struct ShellFrame {
    std::shared_ptr<const Model> restart;  // if the picture is to start again, from the bare site of this
    std::vector<Snapshot> snapshots;
    Shot shot;
    ImDrawData* panels = nullptr;  // lasts until the next frame
    bool still = false;            // it looks as the last one did
};

// One layout for each press, and a last one with none, which shows the outcome. `corner` is that of the screen which
// has the panels, in pixels.
std::vector<UiInput> passesFor(const MenuReading& reading, const MouseNews& mouse, Vec2 corner);

// What the user has done to each view.
class Cameras {
public:
    CameraAdjustment& of(View view) { return adjustments_.at(static_cast<std::size_t>(view)); }
    const CameraAdjustment& of(View view) const { return adjustments_.at(static_cast<std::size_t>(view)); }

    // By `input`, and by the mouse where it is on the scene.
    void turn(View view, LookInput input, const MouseNews& mouse, PixelSize size, double elapsed,
              const std::function<bool(Vec2)>& onScene);

private:
    std::array<CameraAdjustment, kViews.size()> adjustments_;
};

}  // namespace berm
