#include "app/ui/form.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr float kRowsWanted = 25;
constexpr float kGap = 0.22F, kCorner = 0.22F, kTrackWidth = 5.6F, kValueWidth = 5.2F;
constexpr ImU32 kPlate = IM_COL32(52, 59, 70, 255), kTrack = IM_COL32(96, 104, 118, 255);

Box scaled(const Box& box, float by) {
    return {{box.from.x * by, box.from.y * by}, {box.to.x * by, box.to.y * by}};
}

// From 0 at the first stop to 1 at the last.
float shareOf(std::span<const double> stops, double value) {
    const auto above =
        std::clamp(std::lower_bound(stops.begin(), stops.end(), value), stops.begin() + 1, stops.end() - 1);
    const double between = std::clamp((value - above[-1]) / (above[0] - above[-1]), 0.0, 1.0);
    return static_cast<float>((static_cast<double>(above - stops.begin() - 1) + between) /
                              static_cast<double>(stops.size() - 1));
}

double nextStop(std::span<const double> stops, double value, bool up) {
    const double slack = 1e-9 * std::abs(value);
    const auto above = std::upper_bound(stops.begin(), stops.end(), up ? value + slack : value - slack - 1e-12);
    if (up) return above == stops.end() ? value : *above;
    return above == stops.begin() ? value : above[-1];
}

}  // namespace

Form::Form(Ui& ui, FormMemory& memory, const Box& room)
    : ui_(ui),
      memory_(memory),
      canvas_(ui.panelCanvas()),
      room_(room),
      row_(std::clamp(room.height() / kRowsWanted, 1.25F, 1.75F)),
      y_(room.from.y) {
    memory_.boxes.clear();
    if (!ui.input().mouseDown) memory_.dragged.clear();
}

void Form::across(int count) {
    if (filled_ > 0) y_ += row_;
    across_ = count;
    filled_ = 0;
}

void Form::gap() {
    across(1);
    y_ += 0.4F * row_;
}

Box Form::next(float height) {
    const float pitch = (room_.width() + kGap) / static_cast<float>(across_);
    const float left = room_.from.x + pitch * static_cast<float>(filled_);
    const Box box{{left, y_}, {left + pitch - kGap, y_ + height - kGap}};
    filled_ = (filled_ + 1) % across_;
    if (filled_ == 0) y_ += height;
    return box;
}

Ui::Spot Form::spot(const std::string& text, const Box& box) {
    memory_.boxes[text] = scaled(box, canvas_.em());
    return ui_.spot(scaled(box, canvas_.em() / ui_.canvas().em()));
}

void Form::write(const Box& box, float x, const std::string& text, ImU32 colour, float align) const {
    canvas_.text({x, box.centre().y - 0.52F}, canvas_.shortened(text, box.width()), colour, align);
}

bool Form::button(const std::string& text, bool lit) {
    const Box box = next(row_);
    const Ui::Spot place = spot(text, box);
    canvas_.rounded(box, lit ? ink::kAccent : kPlate, kCorner);
    if (place.focused) canvas_.outline(box, ink::kText, kCorner);
    write(box, box.centre().x, text, lit ? ink::kOnKey : ink::kText, kCentre);
    return place.pressed;
}

bool Form::tick(const std::string& text, bool on) {
    const Box box = next(row_);
    const Ui::Spot place = spot(text, box);
    const ImVec2 at{box.from.x + 0.7F, box.centre().y};
    canvas_.rounded(Box{at, at}.grown(0.45F), on ? ink::kAccent : kTrack, 0.15F);
    if (on) {
        canvas_.line({at.x - 0.3F, at.y}, {at.x - 0.08F, at.y + 0.22F}, ink::kOnKey, 0.13F);
        canvas_.line({at.x - 0.12F, at.y + 0.22F}, {at.x + 0.27F, at.y - 0.25F}, ink::kOnKey, 0.13F);
    }
    if (place.focused) canvas_.outline(box, ink::kText, kCorner);
    write(box, box.from.x + 1.5F, text, on ? ink::kText : ink::kDim, kLeft);
    return place.pressed;
}

std::optional<double> Form::slider(const Slider& slider) {
    const Box box = next(row_);
    const Ui::Spot place = spot(slider.text, box);
    const float right = box.to.x - kValueWidth - 0.5F, y = box.centre().y;
    const Box track{{right - kTrackWidth, box.from.y}, {right, box.to.y}};
    memory_.boxes[slider.text] = scaled(track, canvas_.em());

    double value = slider.value;
    if (place.focused && ui_.take(Nav::left)) value = nextStop(slider.stops, value, false);
    if (place.focused && ui_.take(Nav::right)) value = nextStop(slider.stops, value, true);
    const UiInput& input = ui_.input();
    if (input.mouse) {
        const ImVec2 mouse(static_cast<float>(input.mouse->x) / canvas_.em(),
                           static_cast<float>(input.mouse->y) / canvas_.em());
        if (input.mousePressed && place.pressed && track.grown(0.5F).holds(mouse)) memory_.dragged = slider.text;
        const float share = std::clamp((mouse.x - track.from.x) / kTrackWidth, 0.0F, 1.0F);
        if (memory_.dragged == slider.text)
            value = slider.stops[std::lround(share * static_cast<float>(slider.stops.size() - 1))];
    }

    const bool changed = std::abs(slider.value - slider.start) > 1e-9 * std::abs(slider.start);
    const auto xOf = [&](double at) { return track.from.x + kTrackWidth * shareOf(slider.stops, at); };
    canvas_.box({track.from.x, y - 0.1F}, {track.to.x, y + 0.1F}, kTrack);
    canvas_.box({xOf(slider.start) - 0.06F, y - 0.4F}, {xOf(slider.start) + 0.06F, y + 0.4F}, ink::kDim);
    canvas_.disc({xOf(value), y}, 0.36F, changed ? ink::kAccent : ink::kText);
    if (place.focused) canvas_.outline(box, ink::kText, kCorner);
    write({box.from, {track.from.x - 0.7F, box.to.y}}, box.from.x + 0.3F, slider.text, ink::kDim, kLeft);
    write(box, box.to.x - 0.3F, slider.shown, changed ? ink::kAccent : ink::kText, kRight);
    return value != slider.value ? std::optional(value) : std::nullopt;
}

void Form::figure(const std::string& text, const std::string& value, ImU32 colour) {
    const Box box = next(std::min(row_, 1.4F));
    if (box.to.y > room_.to.y) return;
    write(box, box.to.x - 0.3F, value, colour, kRight);
    write({box.from, {box.to.x - canvas_.width(value) - 1, box.to.y}}, box.from.x + 0.3F, text, ink::kDim, kLeft);
}

void Form::note(const std::string& text) {
    for (const std::string& line : canvas_.wrapped(text, room_.width() - 0.6F)) {
        const Box box = next(1.25F);
        if (box.to.y <= room_.to.y) write(box, box.from.x + 0.3F, line, ink::kDim, kLeft);
    }
}

}  // namespace berm
