#include "app/school/sheet.hpp"

#include <algorithm>

#include "app/ui/controls_key.hpp"

namespace berm {
namespace {

constexpr float kCapGap = 0.25F, kCueGap = 1.2F, kCueLine = 1.5F;
constexpr std::size_t kMostLines = 5;

float widthOf(const Canvas& canvas, const Cue& cue) {
    float width = canvas.width(cue.label) + 0.1F;
    for (const std::string& key : cue.keys) width += canvas.keyWidth(key) + kCapGap;
    for (const std::string& pad : cue.pads) width += canvas.keyWidth(pad) + kCapGap;
    return width;
}

void drawCue(const Canvas& canvas, ImVec2 at, const Cue& cue) {
    for (const std::string& key : cue.keys) at.x += canvas.key(at, key) + kCapGap;
    for (const std::string& pad : cue.pads) at.x += canvas.padButton(at, pad) + kCapGap;
    canvas.text({at.x + 0.1F, at.y}, cue.label, cue.done ? ink::kGood : ink::kText);
}

}  // namespace

void Sheet::heading(const std::string& left, const std::string& right, ImU32 colour) {
    pieces_.emplace_back([=, y = y_, width = width_](const Canvas& card) {
        const float taken = card.text({0, y}, card.shortened(left, width), colour);
        if (taken + 1 + card.width(right) <= width) card.text({width, y}, right, ink::kDim, kRight);
    });
    y_ += 1 + kGap;
}

void Sheet::text(const std::string& words, ImU32 colour, ImFont* font) {
    const auto pen = [font](const Canvas& canvas) { return font != nullptr ? canvas.in(*font) : canvas; };
    std::vector<std::string> lines = pen(canvas_).wrapped(words, width_);
    lines.resize(std::min(lines.size(), kMostLines));
    for (const std::string& line : lines) {
        pieces_.emplace_back([=, y = y_](const Canvas& card) { pen(card).text({0, y}, line, colour); });
        y_ += pen(canvas_).textHeight() + 0.2F;
    }
    if (!lines.empty()) y_ += kGap - 0.1F;
}

void Sheet::cues(const std::vector<Cue>& list) {
    float x = 0;
    for (const Cue& cue : list) {
        const float width = widthOf(canvas_, cue);
        if (x > 0 && x + width > width_) {
            x = 0;
            y_ += kCueLine;
        }
        pieces_.emplace_back([cue, x, y = y_](const Canvas& card) { drawCue(card, {x, y + 0.1F}, cue); });
        x += width + kCueGap;
    }
    if (!list.empty()) y_ += kCueLine;
}

void Sheet::bar(std::vector<Cell> cells) {
    pieces_.emplace_back([all = std::move(cells), y = y_, width = width_](const Canvas& card) {
        const auto count = static_cast<float>(all.size());
        const float gap = std::min(0.25F, width / count / 4), pitch = (width + gap) / count;
        float x = 0;
        for (const Cell& cell : all) {
            card.box({x, y}, {x + pitch - gap, y + 0.35F}, ink::kFaint);
            card.box({x, y}, {x + (pitch - gap) * std::clamp(cell.share, 0.0F, 1.0F), y + 0.35F}, cell.colour);
            x += pitch;
        }
    });
    y_ += 0.5F + kGap;
}

void Sheet::draw(float middle, float top, ImU32 stripe) const {
    const float left = middle - width_ / 2 - Canvas::kPadding;
    const Canvas card = canvas_.card({left, top}, {width_, y_ - kGap});
    if (stripe != 0) canvas_.box({left, top + 0.3F}, {left + 0.25F, top + height() - 0.3F}, stripe);
    for (const auto& piece : pieces_) piece(card);
}

float middleWidth(const Ui& ui) {
    const float screen = ui.panelSize().x, between = screen - 2 * kKeyCardWidth - 10 * Canvas::kPadding;
    return std::clamp(between, std::min(20.0F, screen - 4 * Canvas::kPadding), 40.0F);
}

}  // namespace berm
