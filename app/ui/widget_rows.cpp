// How each widget looks, and what a press does to it.
#include <algorithm>
#include <array>
#include <cmath>

#include "app/ui/widgets.hpp"

namespace berm {
namespace {

constexpr float kInset = 0.8F;  // from a row's ends to its words
constexpr float kCorner = 0.25F, kTextDrop = (Ui::kRow - 1) / 2;
constexpr float kTileFoot = 2.65F, kShortFoot = 1.75F;
constexpr ImU32 kRowFill = IM_COL32(44, 50, 60, 215), kFocusFill = IM_COL32(74, 82, 96, 250);

void drawArrow(const Canvas& canvas, ImVec2 at, float way, ImU32 colour) {
    const float reach = 0.22F * way, half = 0.32F * way;
    canvas.polygon(
        std::array<ImVec2, 3>{{{at.x - reach, at.y - half}, {at.x + reach, at.y}, {at.x - reach, at.y + half}}},
        colour);
}

void drawPlate(const Canvas& canvas, const Ui::Spot& place) {
    canvas.rounded(place.box, place.focused ? kFocusFill : kRowFill, kCorner);
    if (place.focused) canvas.outline(place.box, ink::kAccent, kCorner);
}

ImU32 shaded(ImU32 colour, float share) {
    const ImVec4 c = ImGui::ColorConvertU32ToFloat4(colour);
    return ImGui::ColorConvertFloat4ToU32({c.x * share, c.y * share, c.z * share, 1});
}

// A sky, two heaps and level ground.
void drawLandscape(const Canvas& canvas, const Box& box, ImU32 tint) {
    const auto at = [&](float x, float y) {
        return ImVec2(box.from.x + x * box.width(), box.from.y + y * box.height());
    };
    canvas.fade({box.from, at(1, 0.7F)}, IM_COL32(74, 108, 150, 255), IM_COL32(186, 198, 208, 255), true);
    canvas.polygon(std::array{at(0.5F, 0.7F), at(0.7F, 0.46F), at(0.75F, 0.46F), at(0.96F, 0.7F)}, shaded(tint, 0.72F));
    canvas.fade({at(0, 0.69F), box.to}, shaded(tint, 0.8F), shaded(tint, 0.5F), true);
    canvas.polygon(std::array{at(0.08F, 0.8F), at(0.36F, 0.3F), at(0.42F, 0.3F), at(0.7F, 0.8F), at(0.4F, 0.86F)},
                   tint);
    canvas.polygon(std::array{at(0.42F, 0.3F), at(0.7F, 0.8F), at(0.47F, 0.845F)}, shaded(tint, 0.7F));
}

void drawTick(const Canvas& canvas, ImVec2 at) {
    canvas.disc(at, 0.62F, ink::kAccent);
    canvas.line({at.x - 0.32F, at.y}, {at.x - 0.08F, at.y + 0.25F}, ink::kOnKey, 0.13F);
    canvas.line({at.x - 0.12F, at.y + 0.25F}, {at.x + 0.3F, at.y - 0.25F}, ink::kOnKey, 0.13F);
}

}  // namespace

void Ui::label(const std::string& text) {
    Box box{{columns_.back().from.x, y_}, {columns_.back().to.x, y_ + 1}};
    y_ += 1.3F;
    const Canvas small = canvas().in(*fonts().panel);
    if (scrollIntoColumn(box)) small.text(box.from, small.shortened(text, box.width()), ink::kAccent);
}

void Ui::paragraph(const std::string& text, ImU32 colour) {
    const Box room = columns_.back();
    for (const std::string& line : canvas().wrapped(text, room.width())) {
        Box box{{room.from.x, y_}, {room.to.x, y_ + 1}};
        if (scrollIntoColumn(box)) canvas().text(box.from, line, colour);
        y_ += Canvas::kLine;
    }
    y_ += kRowGap;
}

// The plate and the words at its left, which leave `valueWidth` free.
Ui::Spot Ui::row(const std::string& text, float valueWidth) {
    const Spot place = addSpot({{columns_.back().from.x, y_}, {columns_.back().to.x, y_ + kRow}}, true, text);
    y_ += kRow + kRowGap;
    if (!place.shown) return place;
    drawPlate(canvas(), place);
    canvas().text({place.box.from.x + kInset, place.box.from.y + kTextDrop},
                  canvas().shortened(text, place.box.width() - 2 * kInset - valueWidth));
    return place;
}

int Ui::stepAsked(const Spot& place) {
    if (!place.focused) return 0;
    if (take(Nav::left)) return -1;
    return take(Nav::right) ? 1 : 0;
}

bool Ui::button(const std::string& text, const std::string& detail) {
    const float room = columns_.back().width() - 2 * kInset;
    const std::string shown =
        detail.empty() ? "" : canvas().shortened(detail, std::max(room / 2, room - canvas().width(text) - 1));
    const Spot place = row(text, shown.empty() ? 0 : canvas().width(shown) + 0.5F);
    if (place.shown) canvas().text({place.box.to.x - kInset, place.box.from.y + kTextDrop}, shown, ink::kDim, kRight);
    return place.pressed;
}

bool Ui::mainButton(const std::string& text) {
    constexpr float kHeight = 2.6F;
    const Spot place = addSpot({{columns_.back().from.x, y_}, {columns_.back().to.x, y_ + kHeight}}, true, text);
    y_ += kHeight + kRowGap;
    if (!place.shown) return place.pressed;
    const Canvas bold = canvas().in(*fonts().bold);
    const ImU32 colour = place.focused ? ink::kOnKey : ink::kAccent;
    const float middle = place.box.centre().y;
    bold.rounded(place.box, place.focused ? ink::kAccent : kRowFill, kCorner);
    bold.text({place.box.from.x + kInset, middle - 0.5F}, bold.shortened(text, place.box.width() - 3 * kInset), colour);
    drawArrow(bold, {place.box.to.x - kInset - 0.2F, middle}, 1.3F, colour);
    return place.pressed;
}

bool Ui::choice(const std::string& text, std::size_t& index, const std::vector<std::string>& names) {
    float widest = 4;
    for (const std::string& name : names) widest = std::max(widest, canvas().width(name));
    const float room = columns_.back().width() - 2 * kInset - 2.6F;
    widest = std::min(widest, std::max(room / 2, room - canvas().width(text)));
    const Spot place = row(text, widest + 2.5F);
    const float right = place.box.to.x - kInset - 0.2F, left = right - widest - 1.6F, middle = place.box.centre().y;
    int step = stepAsked(place);
    if (place.pressed) step = input_.mousePressed && std::abs(mouse().x - left) < 1.2F ? -1 : 1;
    if (names.empty()) return false;
    index = (index + (step < 0 ? names.size() - 1 : static_cast<std::size_t>(step))) % names.size();
    if (place.shown) {
        const ImU32 colour = place.focused ? ink::kAccent : ink::kDim;
        drawArrow(canvas(), {left, middle}, -1, colour);
        drawArrow(canvas(), {right, middle}, 1, colour);
        canvas().text({(left + right) / 2, middle - 0.5F}, canvas().shortened(names[index], widest), ink::kText,
                      kCentre);
    }
    return step != 0;
}

bool Ui::toggle(const std::string& text, bool& on) {
    const Spot place = row(text, 5);
    const bool changed = stepAsked(place) != 0 || place.pressed;
    if (changed) on = !on;
    if (!place.shown) return changed;
    const float right = place.box.to.x - kInset, middle = place.box.centre().y;
    canvas().rounded({{right - 2.1F, middle - 0.55F}, {right, middle + 0.55F}}, on ? ink::kAccent : ink::kFaint, 0.55F);
    canvas().disc({right - (on ? 0.55F : 1.55F), middle}, 0.4F, on ? ink::kOnKey : ink::kDim);
    canvas().text({right - 2.6F, middle - 0.5F}, on ? "On" : "Off", ink::kText, kRight);
    return changed;
}

bool Ui::slider(const std::string& text, double& value, double low, double high, double step,
                const std::string& shown) {
    const float words = std::max(3.2F, canvas().width(shown) + 0.2F);
    const float length = std::min(0.3F * columns_.back().width(), 10.0F);
    const Spot place = row(text, length + words + 1.2F);
    const float right = place.box.to.x - kInset - words - 0.5F, left = right - length, middle = place.box.centre().y;
    if (place.pressed && input_.mousePressed && mouse().x > left - 1) dragged_ = spots_.size();

    const double before = value;
    const int steps = stepAsked(place);
    const bool dragging = dragged_ == spots_.size();
    if (steps != 0 || dragging) {
        const double wanted =
            dragging ? std::lerp(low, high, double{(mouse().x - left) / length}) : value + steps * step;
        value = std::clamp(low + std::round((wanted - low) / step) * step, low, high);
    }
    if (place.shown) {
        const float knob = left + length * static_cast<float>(std::clamp((value - low) / (high - low), 0.0, 1.0));
        canvas().box({left, middle - 0.1F}, {right, middle + 0.1F}, ink::kFaint);
        canvas().box({left, middle - 0.1F}, {knob, middle + 0.1F}, ink::kAccent);
        canvas().disc({knob, middle}, 0.38F, place.focused ? ink::kAccent : ink::kText);
        canvas().text({place.box.to.x - kInset, middle - 0.5F}, shown, ink::kText, kRight);
    }
    return value != before;
}

float Ui::tileHeight(float columnWidth, int across, bool withDetails) {
    const float width = (columnWidth + kTileGap) / static_cast<float>(across) - kTileGap;
    return width * 9 / 16 + (withDetails ? kTileFoot : kShortFoot);
}

std::optional<std::size_t> Ui::tiles(const std::vector<PictureTile>& list, int across) {
    const Box room = columns_.back();
    const auto perRow = static_cast<std::size_t>(across);
    const float pitch = (room.width() + kTileGap) / static_cast<float>(across), width = pitch - kTileGap;
    const bool details =
        std::any_of(list.begin(), list.end(), [](const PictureTile& tile) { return !tile.detail.empty(); });
    const float height = std::min(tileHeight(room.width(), across, details), room.height());
    std::optional<std::size_t> pressed;
    for (std::size_t k = 0; k < list.size(); ++k) {
        if (fresh_ && (list[k].chosen || list[k].suggested)) page_->focus = spots_.size();
        const float x = room.from.x + pitch * static_cast<float>(k % perRow);
        const Spot place = addSpot({{x, y_}, {x + width, y_ + height}}, true, list[k].title);
        if (place.shown) drawTile(list[k], place, details);
        if (place.pressed) pressed = k;
        if ((k + 1) % perRow == 0 || k + 1 == list.size()) y_ += height + kTileGap;
    }
    return pressed;
}

void Ui::drawTile(const PictureTile& tile, const Spot& place, bool withDetails) const {
    const Canvas screen = canvas(), bold = screen.in(*fonts().bold), small = screen.in(*fonts().panel);
    const Box& box = place.box;
    const Box picture{box.from, {box.to.x, box.to.y - (withDetails ? kTileFoot : kShortFoot)}};
    screen.box({box.from.x, picture.to.y}, box.to, place.focused ? kFocusFill : kRowFill);
    if (const std::optional<Box> inAtlas = atlas_.find(tile.picture)) {
        screen.picture(picture, *inAtlas);
    } else {
        drawLandscape(screen, picture, tile.tint);
    }
    const float x = box.from.x + 0.55F, room = box.width() - 1.1F;
    const Canvas title = bold.width(tile.title) <= room ? bold : screen.width(tile.title) <= room ? screen : small;
    title.text({x, picture.to.y + 1.3F - title.textHeight()}, title.shortened(tile.title, room));
    small.text({x, picture.to.y + 1.48F}, small.shortened(tile.detail, room), ink::kDim);
    if (!tile.caption.empty()) {
        screen.box(box.from, {x + small.width(tile.caption) + 0.55F, box.from.y + 1.3F}, IM_COL32(13, 16, 21, 225));
        small.text({x, box.from.y + 0.25F}, tile.caption, ink::kAccent);
    }
    if (tile.chosen || tile.ticked) drawTick(screen, {box.to.x - 1, box.from.y + 1});
    if (place.focused) screen.outline(box.grown(0.08F), ink::kAccent, 0.1F, 0.2F);
}

}  // namespace berm
