#include "app/play/booth.hpp"

namespace berm {
namespace {

LookInput flightBy(const KeyboardState& keys) {
    const auto axis = [&](Key more, Key less) { return (keys.down(more) ? 1.0 : 0) - (keys.down(less) ? 1.0 : 0); };
    return {.move = {axis('W', 'S'), axis('D', 'A'), axis('E', 'Q')}};
}

}  // namespace

void Booth::follow(bool broken, const std::vector<Snapshot>& snapshots) {
    broken_ = broken_ || broken;
    if (broken_) {
        snapshots_ = {};
        return;
    }
    for (const Snapshot& snapshot : snapshots) snapshots_.push(snapshot);
}

ImDrawData* Booth::layOut(PixelSize size, const MouseNews& mouse, const KeyboardState& keys, WallTime now,
                          const std::function<InstructorNews()>& news,
                          const std::function<void(const InstructorOrders&)>& obey) {
    const double elapsed = toSeconds(now - std::exchange(lastFrame_, now));
    std::vector<UiInput> passes = passesFor({.presses = pressesIn(keys)}, mouse, Vec2(0));
    passes.front().elapsed = elapsed;
    ImDrawData* data = nullptr;
    for (const UiInput& input : passes) {
        InstructorNews told = news();
        told.view = view_;
        told.ownWindow = true;
        ui_.begin(size, input);
        InstructorOrders orders = panel_.layOut(ui_, told);
        data = ui_.end();
        view_ = std::exchange(orders.view, std::nullopt).value_or(view_);
        obey(orders);
    }
    const bool flying = view_ == View::free && !ui_.typing();
    cameras_.turn(view_, flying ? flightBy(keys) : LookInput(), mouse, size, elapsed,
                  [&](Vec2 at) { return !ui_.covers(at); });
    return data;
}

ShellFrame Booth::scene(const std::shared_ptr<const Model>& model, const SceneMemory& memory, const Shot& trainees) {
    ShellFrame frame{.snapshots = snapshots_.take(),
                     .shot = {.view = view_,
                              .adjustment = cameras_.of(view_),
                              .weather = trainees.weather,
                              .blend = trainees.blend,
                              .aids = trainees.aids}};
    frame.shot.adjustment.seat = trainees.adjustment.seat;
    frame.shot.adjustment.sae = trainees.adjustment.sae;
    if (std::exchange(broken_, false)) {
        frame.restart = model;
        frame.snapshots = memory.whole();
    }
    return frame;
}

}  // namespace berm
