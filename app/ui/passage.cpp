#include "app/ui/passage.hpp"

#include <algorithm>

namespace berm {

void layOutPassage(Ui& ui, float width, const std::string& text, ImU32 colour, bool small) {
    constexpr std::size_t kLinesAtOnce = 4;
    constexpr float kIndent = 0.6F;
    const Canvas screen = small ? ui.canvas().in(*ui.fonts().panel) : ui.canvas();
    const float pitch = Canvas::kLine * screen.textHeight();
    const std::vector<std::string> lines = screen.wrapped(ui.atlas().legible(text), width - kIndent);
    for (std::size_t first = 0; first < lines.size(); first += kLinesAtOnce) {
        const std::size_t count = std::min(kLinesAtOnce, lines.size() - first);
        const Ui::Spot place = ui.slot(pitch * static_cast<float>(count) - Ui::kRowGap, text);
        if (!place.shown) continue;
        const ImVec2 at = place.box.from;
        if (place.focused) screen.box(at, {at.x + 0.15F, place.box.to.y}, ink::kAccent);
        for (std::size_t k = 0; k < count; ++k)
            screen.text({at.x + kIndent, at.y + pitch * static_cast<float>(k)}, lines[first + k], colour);
    }
}

}  // namespace berm
