#include "app/guidance/guidance_pictures.hpp"

#include "app/guidance/offer.hpp"

namespace berm {

ImDrawData* GuidancePictures::layOut(Ui& ui, Shot& shot, PixelSize size) {
    PlayStatus status{.seat = shot.adjustment.seat.value_or(0), .view = shot.view};
    if (status.seat >= guidance_.readings().machines.size()) return nullptr;
    status.switches = guidance_.readings().machines[status.seat].switches;
    status.guidance = guidanceOffered(scenario_, status.seat, exam_);
    guidance_.addTo(shot, status);

    ui.begin(size, {}, shot.screens);
    const Box screen = Box{{0, 0}, ui.panelSize()}.grown(-Canvas::kPadding);
    const Box right{{screen.to.x - kKeyCardWidth - 2 * Canvas::kPadding, screen.from.y}, screen.to};
    guidance_.draw(ui, {screen, right}, status);
    return ui.end();
}

}  // namespace berm
