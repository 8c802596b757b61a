// The pieces that pages are made of, and the one focus that a gamepad, the keyboard or the mouse moves among them.
// A page is laid out anew each frame, and a widget returns whether it was worked just now:
//
//     ui.begin(size, input);
//     ui.column(ui.page("settings", "Settings"));
//     if (ui.toggle("Full screen", full)) apply();
//     if (ui.button("Done") || ui.back()) close();
//     ui.hints({{"Enter", "A", "Choose"}, {"Esc", "B", "Back"}});
//     ImDrawData* data = ui.end();
//
// It needs no window and no Vulkan. Lengths are in ems of Fonts::text.
#pragma once

#include "app/ui/atlas.hpp"
#include "app/ui/ui_input.hpp"
#include "render/common/picture.hpp"

namespace berm {

struct PictureTile {
    std::string title, detail;
    std::filesystem::path picture;             // one that the atlas has; without it, a landscape is drawn
    ImU32 tint = IM_COL32(150, 118, 82, 255);  // of that landscape's ground
    bool chosen = false;
    std::string caption;                     // over the picture's corner
    bool ticked = false, suggested = false;  // each is half of `chosen`: the tick, and the first focus
};

struct Hint {
    std::string key, pad, label;  // it is left out if the device in use has nothing for it
};

// It owns an ImGui context. There may be several, but ImGui keeps the current one in a global: so one thread at a time
// may use them all, and one's layout must end before another's begins.
class Ui {
public:
    static constexpr float kRow = 2.0F, kRowGap = 0.3F;  // a row's height, and the space below it
    static constexpr float kTileGap = 0.8F;
    static constexpr float kMargin = 2.4F;  // at a page's sides

    Ui();
    ~Ui();
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;

    // For a renderer, which works on the current context. Making a Ui, fit() and begin() do this too.
    void makeCurrent() const;

    Atlas& atlas() { return atlas_; }
    const Fonts& fonts() const { return atlas_.fonts(); }
    void setTextSize(double scale) { textSize_ = static_cast<float>(scale); }

    // Makes the atlas for a window of this size, as begin() does.
    void fit(PixelSize window, int screens = 1);

    // Between these, ImGui's own windows may be used too. With three screens, all is laid out on the middle one.
    // What is returned lasts until the next begin().
    void begin(PixelSize window, const UiInput& input = {}, int screens = 1);
    ImDrawData* end();

    const UiInput& input() const { return input_; }
    bool back() { return take(Nav::back); }

    // Whether this was pressed. Nothing else then hears of it.
    bool take(Nav nav);

    // For a page that is waiting for any key or button: the rest of this layout hears nothing.
    void ignoreInput() { input_ = {.byPad = input_.byPad}; }

    // A text field that has the focus says so in each layout, and no key then reaches the machine.
    void wantText() { typing_ = true; }
    bool typing() const { return typing_; }

    // A page covers the whole screen, unless it says that it covers only this. The mouse works the scene elsewhere.
    void cover(const Box& box) { covered_ = box; }

    // Of the last layout. The place is in pixels.
    bool covers(Vec2 at) const;

    Canvas canvas() const;
    ImVec2 size() const;
    ImVec2 mouse() const;        // far away if there is none
    Canvas panelCanvas() const;  // in the smaller ems of Fonts::panel
    ImVec2 panelSize() const;

    // Darkens the scene and writes the heading. Returns the room between that and the hints.
    Box page(const std::string& id, const std::string& title, const std::string& subtitle = "");

    // A page that draws its own background. Each id remembers its focus.
    void barePage(const std::string& id);
    void forgetFocus(const std::string& id) { pages_.erase(id); }
    bool fresh() const { return fresh_; }  // the page had no focus to remember

    // The widgets that follow fill this box from the top. If they overflow it, it scrolls with the focus.
    void column(const Box& box);
    void space(float height) { y_ += height; }
    float cursor() const { return y_; }  // the top of the next widget

    void label(const std::string& text);  // over a group of rows
    void paragraph(const std::string& text, ImU32 colour = ink::kDim);

    bool button(const std::string& text, const std::string& detail = "");
    bool mainButton(const std::string& text);
    bool choice(const std::string& text, std::size_t& index, const std::vector<std::string>& names);
    bool toggle(const std::string& text, bool& on);
    bool slider(const std::string& text, double& value, double low, double high, double step, const std::string& shown);

    // Tiles fill the column in rows of `across`. Returns the one that was pressed.
    std::optional<std::size_t> tiles(const std::vector<PictureTile>& list, int across);
    static float tileHeight(float columnWidth, int across, bool withDetails);

    // For a widget that the caller draws, anywhere.
    struct Spot {
        Box box;  // after scrolling
        bool shown = true, focused = false, pressed = false;
    };
    Spot spot(const Box& box, const std::string& text = "");

    // For one that the caller finishes, in the column: a plate with words at its left, or only room of this height.
    Spot row(const std::string& text, float valueWidth);
    Spot slot(float height, const std::string& text);

    // Of the widget that was laid out last.
    bool focused() const { return page_ != nullptr && page_->focus + 1 == spots_.size(); }
    void focusHere() { page_->focus = spots_.size() - 1; }

    // The words of the widget that has the focus, in the last layout.
    const std::string& focusedText() const { return focusedText_; }

    // Along the bottom. A click on the one whose key is "Esc" goes back.
    void hints(const std::vector<Hint>& list, bool atRight = false);

    // A passing message, on a card above all else at the top right.
    void message(const std::string& text, bool warning = false);

private:
    struct PageMemory {
        std::size_t focus = 0;
        std::map<std::size_t, float> scrolls;  // by column
        bool backClicked = false;
    };
    struct Placed {
        Box box;  // before scrolling
        std::optional<std::size_t> column;
    };

    void feedImGui() const;
    bool scrollIntoColumn(Box& box);
    Spot addSpot(const Box& box, bool inColumn, const std::string& text);
    int stepAsked(const Spot& place);
    void drawTile(const PictureTile& tile, const Spot& place, bool withDetails) const;
    void moveFocus();
    void followFocus();

    ImGuiContext* context_;
    Atlas atlas_;
    float textSize_ = 1;
    PixelSize window_, screen_;
    UiInput input_;
    Box covered_;

    std::map<std::string, PageMemory> pages_;
    PageMemory* page_ = nullptr;
    bool fresh_ = false, typing_ = false;
    std::optional<std::size_t> dragged_;  // the slider that the mouse holds
    std::string focusedText_;

    std::vector<Placed> spots_;
    std::vector<Box> columns_;
    float y_ = 0, messageY_ = 0;
    bool hiddenAbove_ = false, hiddenBelow_ = false;  // in the column that is being filled
};

}  // namespace berm
