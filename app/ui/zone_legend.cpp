#include "app/ui/zone_legend.hpp"

#include <array>

#include "app/ui/controls_key.hpp"
#include "render/zone_colours.hpp"

namespace berm {
namespace {

enum class Mark { area, disc, arrow };

struct Entry {
    Mark mark;
    glm::vec4 colour;
    const char* meaning;
};

constexpr std::array<Entry, 7> kEntries{{{Mark::area, render::kWedgeEdge, "Failure wedge"},
                                         {Mark::area, render::kFailurePlane, "Failure plane"},
                                         {Mark::disc, render::kWedgeAggregate, "Wedges' aggregate"},
                                         {Mark::disc, render::kCarriedAggregate, "Carried aggregate"},
                                         {Mark::arrow, render::kToolForce, "Force on the tool"},
                                         {Mark::arrow, render::kPlaneForce, "Force on the ground"},
                                         {Mark::arrow, render::kVelocity, "Aggregate's velocity"}}};

void drawMark(const Canvas& card, float y, const Entry& entry) {
    const ImU32 colour = ImColor(entry.colour.r, entry.colour.g, entry.colour.b);
    switch (entry.mark) {
        case Mark::area:
            card.box({0, y - 0.35F}, {1.2F, y + 0.35F}, colour);
            break;
        case Mark::disc:
            card.disc({0.6F, y}, 0.42F, colour);
            break;
        case Mark::arrow:
            for (const ImVec2 from : {ImVec2(0, y), ImVec2(0.75F, y - 0.3F), ImVec2(0.75F, y + 0.3F)}) {
                card.line(from, {1.2F, y}, colour, 0.15F);
            }
            break;
    }
}

}  // namespace

float drawZoneLegend(const Canvas& screen, ImVec2 size, float floor) {
    constexpr float kHeight = Canvas::kLine * (kEntries.size() - 1) + 1;
    const float top = floor - kHeight - 2.5F * Canvas::kPadding;
    const Canvas card = screen.card({size.x - kKeyCardWidth - 3 * Canvas::kPadding, top}, {kKeyCardWidth, kHeight});
    float y = 0;
    for (const Entry& entry : kEntries) {
        drawMark(card, y + 0.5F, entry);
        card.text({1.8F, y}, entry.meaning, ink::kDim);
        y += Canvas::kLine;
    }
    return top;
}

}  // namespace berm
