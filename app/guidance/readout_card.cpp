#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/guidance/cards.hpp"

namespace berm {
namespace {

constexpr ImU32 kCut = IM_COL32(255, 104, 80, 255), kFill = IM_COL32(96, 176, 255, 255);
constexpr ImU32 kGreen = IM_COL32(70, 230, 110, 255), kUnlit = IM_COL32(255, 255, 255, 30);
constexpr float kBarWidth = 2;

ImU32 inkFor(std::optional<int> arrows) {
    return !arrows ? ink::kDim : *arrows == 0 ? kGreen : *arrows > 0 ? kCut : kFill;
}

void drawArrow(const Canvas& card, const Box& box, bool down, ImU32 colour) {
    const float middle = box.centre().x;
    card.polygon(down ? std::array<ImVec2, 3>{box.from, {box.to.x, box.from.y}, {middle, box.to.y}}
                      : std::array<ImVec2, 3>{box.to, {box.from.x, box.to.y}, {middle, box.from.y}},
                 colour);
}

// The arrows point at the green lamp, the way that the edge must go.
void drawLightBar(const Canvas& card, float left, std::optional<int> arrows) {
    constexpr float kMiddle = kReadoutHeight / 2, kLamp = 0.5F, kGap = 0.14F;
    constexpr float kPitch = (kMiddle - kLamp) / GradeReadout::kArrows;
    const float right = left + kBarWidth;
    card.rounded({{left, kMiddle - kLamp}, {right, kMiddle + kLamp}}, arrows == 0 ? kGreen : kUnlit, 0.2F);
    for (int k = 1; k <= GradeReadout::kArrows; ++k) {
        const float far = kLamp + kPitch * static_cast<float>(k), near = far - kPitch + kGap;
        const int lit = arrows.value_or(0);
        drawArrow(card, {{left, kMiddle - far}, {right, kMiddle - near}}, true, lit >= k ? kCut : kUnlit);
        drawArrow(card, {{left, kMiddle + near}, {right, kMiddle + far}}, false, lit <= -k ? kFill : kUnlit);
    }
}

// One end of the edge: an arrow the way that it must go, and how far.
void drawEnd(const Canvas& card, ImVec2 at, float align, std::optional<double> above, const SiteUnits& units) {
    const std::string side = align == kLeft ? "L" : "R", figure = above ? units.height(std::abs(*above)) : "--";
    const ImU32 colour = inkFor(arrowsFor(above));
    const float left = at.x - align * (1.85F + card.width(figure));
    card.text({left, at.y}, side, ink::kDim);
    if (above && figure != units.height(0))
        drawArrow(card, {{left + 0.85F, at.y + 0.22F}, {left + 1.65F, at.y + 0.85F}}, *above > 0, colour);
    card.text({left + 1.85F, at.y}, figure, colour);
}

void drawMode(const Canvas& card, ImVec2 corner, BladeMode mode) {
    const std::string word = mode == BladeMode::manual ? "MANUAL" : mode == BladeMode::ready ? "AUTO READY" : "AUTO";
    const Box badge{{corner.x - card.width(word) - 0.6F, corner.y - 0.1F}, {corner.x, corner.y + 1.1F}};
    card.rounded(badge, mode == BladeMode::manual ? kUnlit : mode == BladeMode::ready ? ink::kAccent : kGreen, 0.2F);
    card.text({badge.centre().x, corner.y}, word, mode == BladeMode::manual ? ink::kText : ink::kOnKey, kCentre);
}

// The arrow points downhill.
std::string fallOf(double slope) {
    const double percent = std::abs(100 * slope);
    const char* way = percent < 0.05 ? "" : slope > 0 ? "\u2192" : "\u2190";
    return fmt::format("{}{:.{}f}%", way, std::min(percent, 999.0), percent < 9.95 ? 1 : 0);
}

}  // namespace

void drawReadout(const Canvas& card, const Fonts& fonts, float width, const GuidanceFrame& frame) {
    const EdgeFigures& edge = frame.edge;
    const GradeReadout readout = readoutOf(edge, frame.units);
    drawLightBar(card, 0, readout.bars.front());
    if (edge.blade) drawLightBar(card, width - kBarWidth, readout.bars.back());
    const float left = kBarWidth + 0.5F, right = width - (edge.blade ? left : 0), middle = (left + right) / 2;

    const ImU32 colour = inkFor(readout.middle);
    const bool badged = frame.mode != BladeMode::none;
    if (badged) drawMode(card, {right, 0.1F}, frame.mode);
    const Canvas bold = card.in(*fonts.bold), large = card.in(*fonts.heading);
    if (readout.middle) {
        const Canvas& word = badged && readout.middle == 0 ? card : bold;
        word.text({badged ? left : middle, 0.6F - word.textHeight() / 2}, readout.word, colour,
                  badged ? kLeft : kCentre);
        const float half = large.text({middle - 0.4F, 1.4F}, readout.figure, colour, kCentre) / 2;
        card.text({middle + half - 0.1F, 2.3F}, readout.unit, ink::kDim);
    } else {
        bold.text({middle, 1.8F}, "Off the design", ink::kText, kCentre);
    }
    drawEnd(card, {left, 3.9F}, kLeft, edge.above.front(), frame.units);
    drawEnd(card, {right, 3.9F}, kRight, edge.above.back(), frame.units);

    const auto row = [&](float y, const std::string& name, const std::string& value, ImU32 ink) {
        card.text({left, y}, name, ink::kDim);
        card.text({right, y}, value, ink, kRight);
    };
    row(5.1F, "Edge slope", fallOf(edge.slope), ink::kText);
    if (edge.unsurveyed) card.text({middle, 6.2F}, "No survey here", ink::kAccent, kCentre);
    if (!edge.unsurveyed) row(6.2F, "Design slope", edge.designSlope ? fallOf(*edge.designSlope) : "--", ink::kText);
    row(7.3F, "Offset",
        fmt::format("{}{} {}", frame.offset > 0 ? "+" : "", frame.units.height(frame.offset), readout.unit),
        frame.offset == 0 ? ink::kText : ink::kAccent);
}

}  // namespace berm
