// The instructor's side of the glass: a panel and a view of the trainee's scene, with a mouse and keys of their own. It
// needs no window.
#pragma once

#include "app/instructor/instructor_panel.hpp"
#include "app/play/clock.hpp"
#include "app/play/passes.hpp"
#include "app/play/snapshot_queue.hpp"

namespace berm {

class Booth {
public:
    explicit Booth(WallTime now) : lastFrame_(now) {}

    Ui& ui() { return ui_; }

    // With each of the trainee's frames. If `broken`, these do not follow on from those before.
    void follow(bool broken, const std::vector<Snapshot>& snapshots);
    void startAgain() { follow(true, {}); }

    // Gives `obey` the orders of each layout, and asks for the news before it.
    ImDrawData* layOut(PixelSize size, const MouseNews& mouse, const KeyboardState& keys, WallTime now,
                       const std::function<InstructorNews()>& news,
                       const std::function<void(const InstructorOrders&)>& obey);

    // The trainee's shot, through this window's camera.
    ShellFrame scene(const std::shared_ptr<const Model>& model, const SceneMemory& memory, const Shot& trainees);

private:
    Ui ui_;
    InstructorPanel panel_;
    View view_ = View::chase;
    Cameras cameras_;
    SnapshotQueue snapshots_;
    bool broken_ = true;
    WallTime lastFrame_;
};

}  // namespace berm
