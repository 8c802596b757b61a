// The frame, the page and the focus. widget_rows.cpp draws the widgets.
#include "app/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <utility>

namespace berm {
namespace {

// The room that the panels want, in their ems, so that the middle of the window stays clear.
constexpr float kLeastWidth = 72, kLeastHeight = 45;

constexpr float kHintsHeight = 3.2F, kMessageWidth = 30;

// How far `to` is from `from` for a move this way; infinite if it does not lie that way.
float distanceToward(Nav way, const Box& from, const Box& to) {
    const bool across = way == Nav::left || way == Nav::right, forward = way == Nav::right || way == Nav::down;
    const auto along = [&](ImVec2 p) { return across ? p.x : p.y; };
    const auto aside = [&](ImVec2 p) { return across ? p.y : p.x; };
    const float gap = forward ? along(to.from) - along(from.to) : along(from.from) - along(to.to);
    const float miss = std::max({aside(to.from) - aside(from.to), aside(from.from) - aside(to.to), 0.0F});
    if (gap < -0.01F) return FLT_MAX;
    return gap + (miss > 0 ? 100 + miss : 0) + 0.01F * std::abs(aside(to.centre()) - aside(from.centre()));
}

}  // namespace

Ui::Ui() : context_(ImGui::CreateContext()) {
    makeCurrent();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

Ui::~Ui() {
    ImGuiContext* const current = ImGui::GetCurrentContext();
    makeCurrent();
    ImGui::DestroyContext(context_);
    if (current != context_) ImGui::SetCurrentContext(current);
}

void Ui::makeCurrent() const {
    ImGui::SetCurrentContext(context_);
}

void Ui::fit(PixelSize window, int screens) {
    makeCurrent();
    window_ = window;
    screen_ = {window.width / screens, window.height};
    atlas_.fit(textSize_ * std::min(static_cast<float>(screen_.width) / kLeastWidth,
                                    static_cast<float>(screen_.height) / kLeastHeight));
}

void Ui::begin(PixelSize window, const UiInput& input, int screens) {
    fit(window, screens);
    input_ = input;
    if (!input.mouseDown) dragged_.reset();
    page_ = nullptr;
    typing_ = false;
    covered_ = {};
    spots_.clear();
    columns_.clear();
    focusedText_.clear();
    messageY_ = 1;
    feedImGui();
    ImGui::NewFrame();
}

void Ui::feedImGui() const {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(screen_.width), static_cast<float>(screen_.height)};
    io.DeltaTime = std::max(static_cast<float>(input_.elapsed), 1e-4F);
    io.MousePos = input_.mouse ? ImVec2(static_cast<float>(input_.mouse->x), static_cast<float>(input_.mouse->y))
                               : ImVec2(-FLT_MAX, -FLT_MAX);
    io.MouseDown[0] = input_.mouseDown;
    io.MouseWheel = static_cast<float>(input_.wheel);
}

ImDrawData* Ui::end() {
    if (page_ != nullptr && !spots_.empty()) {
        page_->focus = std::min(page_->focus, spots_.size() - 1);
        moveFocus();
        followFocus();
    }
    ImGui::Render();
    ImDrawData* data = ImGui::GetDrawData();
    data->DisplayPos.x = -std::floor(static_cast<float>(window_.width - screen_.width) / 2);
    data->DisplaySize.x = static_cast<float>(window_.width);
    return data;
}

bool Ui::covers(Vec2 at) const {
    const float em = fonts().text->FontSize;
    return covered_.holds({static_cast<float>(at.x) / em, static_cast<float>(at.y) / em});
}

bool Ui::take(Nav nav) {
    if (input_.nav != nav) return false;
    input_.nav = Nav::none;
    return true;
}

Canvas Ui::canvas() const {
    return {*ImGui::GetBackgroundDrawList(), *fonts().text};
}

Canvas Ui::panelCanvas() const {
    return {*ImGui::GetBackgroundDrawList(), *fonts().panel};
}

ImVec2 Ui::size() const {
    const float em = fonts().text->FontSize;
    return {static_cast<float>(screen_.width) / em, static_cast<float>(screen_.height) / em};
}

ImVec2 Ui::panelSize() const {
    const float em = fonts().panel->FontSize;
    return {static_cast<float>(screen_.width) / em, static_cast<float>(screen_.height) / em};
}

ImVec2 Ui::mouse() const {
    const Vec2 at = input_.mouse.value_or(Vec2(-1e6)) / static_cast<double>(fonts().text->FontSize);
    return {static_cast<float>(at.x), static_cast<float>(at.y)};
}

void Ui::barePage(const std::string& id) {
    fresh_ = !pages_.contains(id);
    page_ = &pages_[id];
    covered_ = {{0, 0}, size()};
    if (std::exchange(page_->backClicked, false)) input_.nav = Nav::back;
}

Box Ui::page(const std::string& id, const std::string& title, const std::string& subtitle) {
    barePage(id);
    const Canvas screen = canvas();
    const ImVec2 ems = size();
    const float width = ems.x - 2 * kMargin;
    screen.fade({{0, 0}, ems}, IM_COL32(13, 16, 21, 240), IM_COL32(13, 16, 21, 218), true);
    screen.box({kMargin - 0.9F, 1.55F}, {kMargin - 0.6F, 3.05F}, ink::kAccent);
    const Canvas heading = screen.in(*fonts().heading);
    heading.text({kMargin, 1.4F}, heading.shortened(title, width));
    screen.text({kMargin, 3.35F}, screen.shortened(subtitle, width), ink::kDim);
    return {{kMargin, subtitle.empty() ? 4.2F : 5.3F}, {ems.x - kMargin, ems.y - kHintsHeight}};
}

void Ui::column(const Box& box) {
    columns_.push_back(box);
    y_ = box.from.y;
    hiddenAbove_ = hiddenBelow_ = false;
}

// Returns whether all of it is in view. An arrow marks each end beyond which there is more.
bool Ui::scrollIntoColumn(Box& box) {
    const Box& room = columns_.back();
    const float scroll = page_->scrolls[columns_.size() - 1];
    box.from.y -= scroll;
    box.to.y -= scroll;
    const bool above = box.from.y<room.from.y - 0.01F, below = box.to.y> room.to.y + 0.01F;
    const float x = room.centre().x, top = room.from.y - 0.25F, bottom = room.to.y + 0.25F;
    if (above && !std::exchange(hiddenAbove_, true)) {
        canvas().polygon(std::array<ImVec2, 3>{{{x - 0.6F, top}, {x, top - 0.45F}, {x + 0.6F, top}}}, ink::kAccent);
    }
    if (below && !std::exchange(hiddenBelow_, true)) {
        canvas().polygon(std::array<ImVec2, 3>{{{x + 0.6F, bottom}, {x, bottom + 0.45F}, {x - 0.6F, bottom}}},
                         ink::kAccent);
    }
    return !above && !below;
}

Ui::Spot Ui::spot(const Box& box, const std::string& text) {
    return addSpot(box, false, text);
}

Ui::Spot Ui::slot(float height, const std::string& text) {
    const Spot made = addSpot({{columns_.back().from.x, y_}, {columns_.back().to.x, y_ + height}}, true, text);
    y_ += height + kRowGap;
    return made;
}

Ui::Spot Ui::addSpot(const Box& box, bool inColumn, const std::string& text) {
    spots_.push_back({box, inColumn ? std::optional(columns_.size() - 1) : std::nullopt});
    Spot place{box};
    if (inColumn) place.shown = scrollIntoColumn(place.box);
    const bool hovered = place.shown && !dragged_ && place.box.holds(mouse());
    if (hovered && (input_.mouseMoved || input_.mousePressed)) focusHere();
    place.focused = focused();
    place.pressed = place.focused && (take(Nav::accept) || (hovered && input_.mousePressed));
    if (place.focused) focusedText_ = text;
    return place;
}

// To the nearest widget that way. Up and down wrap round; the wheel stops at the ends.
void Ui::moveFocus() {
    Nav way = input_.nav;
    if (input_.wheel != 0 && covered_.holds(mouse())) way = input_.wheel > 0 ? Nav::up : Nav::down;
    if (way != Nav::up && way != Nav::down && way != Nav::left && way != Nav::right) return;
    const auto moveFrom = [&](const Box from) {
        float least = FLT_MAX;
        for (std::size_t k = 0; k < spots_.size(); ++k) {
            const float distance = distanceToward(way, from, spots_[k].box);
            if (distance >= least) continue;
            least = distance;
            page_->focus = k;
        }
        return least < FLT_MAX;
    };
    const Box box = spots_[page_->focus].box;
    if (moveFrom(box) || way == Nav::left || way == Nav::right || input_.wheel != 0) return;
    const float beyond = way == Nav::down ? -1 : 2000;
    moveFrom({{box.from.x, beyond}, {box.to.x, beyond}});
}

void Ui::followFocus() {
    const Placed& placed = spots_[page_->focus];
    if (!placed.column) return;
    const Box& room = columns_[*placed.column];
    float& scroll = page_->scrolls[*placed.column];
    // What stands above a column's first widget, such as a label, comes back into view with it.
    const bool first = page_->focus == 0 || spots_[page_->focus - 1].column != placed.column;
    scroll = std::min(scroll, first ? 0 : placed.box.from.y - room.from.y);
    scroll = std::max(scroll, placed.box.to.y - room.to.y);
}

void Ui::hints(const std::vector<Hint>& list, bool atRight) {
    const Canvas screen = panelCanvas();
    const float scale = canvas().em() / screen.em(), y = panelSize().y - 2.4F;
    const auto widthOf = [&](const Hint& hint) {
        const std::string& cap = input_.byPad ? hint.pad : hint.key;
        return cap.empty() ? 0 : screen.keyWidth(cap) + 0.5F + screen.width(hint.label) + 1.8F;
    };
    float x = kMargin * scale;
    if (atRight) {
        x = panelSize().x - x + 1.8F;
        for (const Hint& hint : list) x -= widthOf(hint);
    }
    for (const Hint& hint : list) {
        const float width = widthOf(hint);
        if (width == 0 || x + width - 1.8F > panelSize().x) continue;
        const float cap = input_.byPad ? screen.padButton({x, y}, hint.pad) : screen.key({x, y}, hint.key);
        screen.text({x + cap + 0.5F, y}, hint.label);
        const Box target{{x / scale, (y - 0.5F) / scale}, {(x + width) / scale, (y + 1.5F) / scale}};
        if (page_ != nullptr && hint.key == "Esc" && input_.mousePressed && target.holds(mouse())) {
            page_->backClicked = true;
        }
        x += width;
    }
}

void Ui::message(const std::string& text, bool warning) {
    const Canvas screen(*ImGui::GetForegroundDrawList(), *fonts().panel);
    std::vector<std::string> lines = screen.wrapped(text, std::min(kMessageWidth, panelSize().x - 5));
    lines.resize(std::min<std::size_t>(lines.size(), 8));
    float width = 0;
    for (const std::string& line : lines) width = std::max(width, screen.width(line));
    const float right = panelSize().x - 1, height = Canvas::kLine * static_cast<float>(lines.size()) + 1.1F;
    const Box card{{right - width - 2, messageY_}, {right, messageY_ + height}};
    if (card.to.y > panelSize().y) return;
    screen.rounded(card, IM_COL32(30, 35, 43, 255), 0.3F);
    screen.box(card.from, {card.from.x + 0.3F, card.to.y}, warning ? ink::kWarning : ink::kAccent);
    float y = card.from.y + 0.7F;
    for (const std::string& line : lines) {
        screen.text({card.from.x + 1.1F, y}, line);
        y += Canvas::kLine;
    }
    messageY_ += height + 0.5F;
}

}  // namespace berm
