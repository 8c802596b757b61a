#include "app/importer/map_pane.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr double kLeastAcross = 8;  // the nearest zoom, m
constexpr double kRim = 1.05;       // leaves room for the handles of an area at the edge
constexpr double kZoomStep = 2, kWheelStep = 1.4;
constexpr double kGrip = 0.6, kSlip = 0.25;  // how near to an edge takes it, and how far a click may slip, ems
constexpr float kButtonsHeight = 1.7F, kLegendHeight = 2.6F;

Vec2 sizeOf(const Box& box) {
    return {box.width(), box.height()};
}

SiteBox around(const Vec2& middle, const Vec2& size) {
    return {middle - size / 2.0, middle + size / 2.0};
}

Vec2 arrowTaken(Ui& ui) {
    if (ui.take(Nav::left)) return {-1, 0};
    if (ui.take(Nav::right)) return {1, 0};
    if (ui.take(Nav::up)) return {0, 1};
    return {0, ui.take(Nav::down) ? -1 : 0};
}

}  // namespace

double roundBelow(double most) {
    const double decade = std::pow(10, std::floor(std::log10(most)));
    return decade * (most >= 5 * decade ? 5 : most >= 2 * decade ? 2 : 1);
}

ImVec2 MapPane::pointOf(const Vec2& place) const {
    const Vec2 off = (place - middle_) / scale_;
    return {frame_.centre().x + static_cast<float>(off.x), frame_.centre().y - static_cast<float>(off.y)};
}

Vec2 MapPane::placeAt(ImVec2 point) const {
    return middle_ + scale_ * Vec2(point.x - frame_.centre().x, frame_.centre().y - point.y);
}

Box MapPane::boxOf(const SiteBox& box) const {
    return {pointOf({box.low.x, box.high.y}), pointOf({box.high.x, box.low.y})};
}

SiteBox MapPane::seen() const {
    return around(middle_, scale_ * sizeOf(frame_));
}

void MapPane::fit(const SiteBox& box) {
    const Vec2 needed = kRim * box.size() / sizeOf(frame_);
    middle_ = box.middle();
    scale_ = std::max(needed.x, needed.y);
    zoom(1, middle_);
}

// It never shows more round the ground than it must.
void MapPane::zoom(double factor, const Vec2& about) {
    const Vec2 whole = kRim * site_.size() / sizeOf(frame_);
    const double before = scale_;
    scale_ = std::min(std::max(scale_ / factor, kLeastAcross / frame_.width()), std::max(whole.x, whole.y));
    const Vec2 slack = glm::max(kRim * site_.size() - scale_ * sizeOf(frame_), Vec2(0)) / 2.0;
    middle_ = glm::clamp(about + (middle_ - about) * scale_ / before, site_.middle() - slack, site_.middle() + slack);
}

void MapPane::keepInView(const Vec2& place) {
    if (around(middle_, 0.8 * seen().size()).holds(place)) return;
    middle_ = place;
    zoom(1, middle_);
}

// A new ground is shown whole, until a design turns out to be a small part of it.
void MapPane::followSite(const SiteDraft& draft) {
    const SiteBox all = draft.land(SiteRole::ground)->box();
    if (all.low != site_.low || all.high != site_.high) {
        site_ = all;
        framedJob_ = false;
        fit(all);
    }
    const Landform* design = draft.land(SiteRole::design);
    if (!std::exchange(framedJob_, design != nullptr) && design != nullptr) {
        const SiteBox job = design->box().within(all);
        fit(job.empty() ? all : around(job.middle(), 2.0 * job.size()));
    }
    zoom(1, middle_);
}

void MapPane::takeKeys(Ui& ui, SiteDraft& draft) {
    if (draft.land(SiteRole::ground) == nullptr) reset();
    if (!focused_ || ui.input().mousePressed) keys_ = Keys::none;
    if (!focused_) return;
    const SiteBox crop = draft.crop().value_or(around(middle_, shown().size() / 2.0));
    const std::string& typed = ui.input().typed;
    if (ui.take(Nav::next) || typed == "+" || typed == "=") zoom(kZoomStep, crop.middle());
    if (ui.take(Nav::previous) || typed == "-") zoom(1 / kZoomStep, crop.middle());
    if (ui.take(Nav::accept)) {
        keys_ = keys_ == Keys::none ? Keys::move : keys_ == Keys::move ? Keys::size : Keys::none;
        if (!draft.crop()) draft.setCrop(crop);
        keepInView(crop.middle());
    }
    if (keys_ == Keys::none) return;
    const Vec2 step = roundBelow(scale_) * arrowTaken(ui);
    if (step != Vec2(0)) {
        draft.setCrop(keys_ == Keys::move ? around(crop.middle() + step, crop.size())
                                          : around(crop.middle(), crop.size() + step));
        keepInView(draft.crop().value_or(crop).middle());
    }
    if (ui.back()) keys_ = Keys::none;
}

// A drag moves the area from inside it, sizes it from an edge, and draws a new one from outside. A click moves it
// there.
void MapPane::followMouse(Ui& ui, SiteDraft& draft) {
    const UiInput input = ui.input();
    const bool over = frame_.holds(ui.mouse());
    const Vec2 at = glm::clamp(placeAt(ui.mouse()), site_.low, site_.high);
    if (over && input.wheel != 0) {
        zoom(std::pow(kWheelStep, input.wheel), at);
        ui.ignoreInput();  // or the wheel would also move the focus
    }
    if (over && input.mousePressed) {
        drag_ = {at, draft.crop().value_or(SiteBox())};
        const SiteBox& start = drag_->start;
        if (start.grown(kGrip * scale_).holds(at)) {
            const Vec2 grip = glm::min(Vec2(kGrip * scale_), start.size() / 4.0);
            drag_->low = glm::lessThan(at, start.low + grip);
            drag_->high = glm::greaterThan(at, start.high - grip);
            if (!glm::any(drag_->low) && !glm::any(drag_->high)) drag_->low = drag_->high = glm::bvec2(true);
        }
    }
    if (!drag_ || !input.mouse) return;
    const Drag drag = *drag_;
    const bool moved = drag.moved || glm::distance(at, drag.from) > kSlip * scale_;
    const bool held = glm::any(drag.low) || glm::any(drag.high);
    if (moved) {
        SiteBox box;
        box.add(held ? drag.start.low + Vec2(drag.low) * (at - drag.from) : drag.from);
        box.add(held ? drag.start.high + Vec2(drag.high) * (at - drag.from) : at);
        draft.setCrop(box);
    } else if (!input.mouseDown && !held && !drag.start.empty()) {
        draft.setCrop(around(at, drag.start.size()));
    }
    drag_->moved = moved;
    if (!input.mouseDown) drag_.reset();
}

void MapPane::layOutButtons(Ui& ui, const Box& strip, SiteDraft& draft) {
    const bool hasPhoto = !draft.file(SiteRole::photo).path.empty();
    std::vector<std::string> names{"+", "\u2013", "All", "Area", "Reset"};
    if (hasPhoto) names.emplace_back("Photo");
    photoShown_ = photoShown_ && hasPhoto;
    const Canvas small = ui.canvas().in(*ui.fonts().panel);
    float spare = strip.width() + Ui::kRowGap, x = strip.from.x;
    for (const std::string& name : names) spare -= small.width(name) + Ui::kRowGap;
    const SiteBox crop = draft.crop().value_or(seen());
    for (const std::string& name : names) {
        const Box box{{x, strip.from.y},
                      {x + small.width(name) + spare / static_cast<float>(names.size()), strip.to.y}};
        x = box.to.x + Ui::kRowGap;
        const Ui::Spot place = ui.spot(box, name);
        small.rounded(box, place.focused ? IM_COL32(74, 82, 96, 250) : IM_COL32(44, 50, 60, 215), 0.25F);
        if (place.focused) small.outline(box, ink::kAccent, 0.25F);
        small.text({box.centre().x, box.centre().y - small.textHeight() / 2}, name,
                   name == "Photo" && photoShown_ ? ink::kAccent : ink::kText, kCentre);
        if (!place.pressed) continue;
        if (name == names[0] || name == names[1])
            zoom(name == "+" ? kZoomStep : 1 / kZoomStep, seen().holds(crop.middle()) ? crop.middle() : middle_);
        if (name == "All") fit(site_);
        if (name == "Area") fit(around(crop.middle(), 1.8 * crop.size()));
        if (name == "Reset") draft.resetCrop();
        if (name == "Photo") photoShown_ = !photoShown_;
    }
}

void MapPane::layOut(Ui& ui, const Box& room, SiteDraft& draft) {
    const float buttons = room.to.y - kButtonsHeight;
    frame_ = {room.from, {room.to.x, buttons - kLegendHeight}};
    followSite(draft);
    focused_ = ui.spot(frame_, "Map").focused;
    followMouse(ui, draft);
    layOutButtons(ui, {{room.from.x, buttons}, room.to}, draft);

    const double pixels = std::max(shown().size().x, shown().size().y) / scale_ * ui.canvas().em();
    draft.look(shown(), std::clamp(static_cast<int>(std::lround(pixels)), 16, Atlas::kLiveSide), photoShown_);

    drawMap(ui, draft.map());
    if (const std::optional<SiteBox>& crop = draft.crop()) drawCrop(ui, *crop);
    drawBearings(ui);
    if (focused_) ui.canvas().outline(frame_.grown(0.1F), ink::kAccent, 0.1F);
    drawLegend(ui, {{room.from.x, frame_.to.y + 0.45F}, {room.to.x, buttons}}, draft.map());
}

std::vector<Hint> MapPane::hints() const {
    if (!focused_) return {};
    const Hint zoomHint{"+ \u2013", "LB RB", "Zoom"};
    if (keys_ == Keys::move)
        return {{"Arrows", "D-pad", "Move the area"}, {"Enter", "A", "Size it"}, zoomHint, {"Esc", "B", "Done"}};
    if (keys_ == Keys::size) return {{"Arrows", "D-pad", "Size the area"}, {"Enter", "A", "Done"}, zoomHint};
    return {{"Drag", "", "Draw, move or size the area"},
            {"Wheel", "LB RB", "Zoom"},
            {"Enter", "A", "Move the area"},
            {"Esc", "B", "Back"}};
}

}  // namespace berm
