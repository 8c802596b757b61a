#include "app/ui/text_field.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>
#include <utility>

namespace berm {
namespace {

constexpr float kInset = 0.8F;
constexpr ImU32 kWell = IM_COL32(10, 12, 16, 255), kKeyFill = IM_COL32(44, 50, 60, 235);

struct KeyLayout {
    std::string_view name, small, capital;
};

constexpr std::size_t kAcross = 10, kKeyRows = 4;
constexpr std::array kLayouts{
    KeyLayout{"abc", "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-", "1234567890QWERTYUIOPASDFGHJKL'ZXCVBNM,.-"},
    KeyLayout{"àéñ", "áàâäãåąæçčćđéèêëęěíîïłñńóôöõøřšśßúùüýžżğ", "ÁÀÂÄÃÅĄÆÇČĆĐÉÈÊËĘĚÍÎÏŁÑŃÓÔÖÕØŘŠŚßÚÙÜÝŽŻĞ"},
    KeyLayout{"абв", "абвгдеёжзийклмнопрстуфхцчшщъыьэюяієїўј.-", "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЄЇЎЈ.-"},
    KeyLayout{"?/#", "!?:;\"'()[]/\\_-+=*%&@#<>~.,°$€£{}|^`±²³µ×", "!?:;\"'()[]/\\_-+=*%&@#<>~.,°$€£{}|^`±²³µ×"}};

bool continues(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

std::size_t after(std::string_view text, std::size_t at) {
    if (at >= text.size()) return text.size();
    for (++at; at < text.size() && continues(text[at]);) ++at;
    return at;
}

std::size_t before(std::string_view text, std::size_t at) {
    if (at == 0) return 0;
    for (--at; at > 0 && continues(text[at]);) --at;
    return at;
}

// A line of text and the place in it at which typing goes.
struct Line {
    std::string& text;
    std::size_t& caret;
    std::size_t most;  // characters

    void insert(std::string_view typed) const {
        auto count = static_cast<std::size_t>(std::count_if(text.begin(), text.end(), std::not_fn(continues)));
        std::size_t end = 0;
        for (; end < typed.size() && count < most; ++count) end = after(typed, end);
        text.insert(caret, typed.substr(0, end));
        caret += end;
    }

    void apply(Edit edit) const {
        if (edit == Edit::home) caret = 0;
        if (edit == Edit::end) caret = text.size();
        if (edit == Edit::backspace && caret == 0) return;
        if (edit == Edit::backspace) caret = before(text, caret);
        if (edit == Edit::backspace || edit == Edit::erase) text.erase(caret, after(text, caret) - caret);
    }
};

// Text too long for the box is shown round the caret. With none, its start is shown.
void drawLine(Ui& ui, const Box& box, const std::string& text, std::optional<std::size_t> caret) {
    const Canvas canvas = ui.canvas();
    const float room = box.width() - 1, x = box.from.x + 0.5F, y = box.centre().y - 0.5F;
    const auto shown = [&](std::size_t from, std::size_t to) {
        return ui.atlas().legible(text.substr(from, to - from));
    };
    std::size_t first = caret.value_or(0), last = first;
    while (first > 0 && canvas.width(shown(before(text, first), last)) < room) first = before(text, first);
    const float lead = canvas.width(shown(first, last));
    while (last < text.size() && canvas.width(shown(first, after(text, last))) < room) last = after(text, last);
    canvas.rounded(box, kWell, 0.2F);
    canvas.text({x, y}, shown(first, last));
    if (caret) canvas.box({x + lead, y - 0.05F}, {x + lead + 0.1F, y + 1.05F}, ink::kAccent);
}

bool drawKey(Ui& ui, const Box& box, const std::string& label, bool lit = false) {
    const Ui::Spot place = ui.spot(box, label);
    const Canvas canvas = ui.canvas();
    canvas.rounded(box, place.focused ? ink::kAccent : kKeyFill, 0.25F);
    canvas.text({box.centre().x, box.centre().y - 0.5F}, label,
                place.focused ? ink::kOnKey : (lit ? ink::kAccent : ink::kText), kCentre);
    return place.pressed;
}

}  // namespace

FieldResult textField(Ui& ui, const std::string& label, std::string& text, std::size_t most) {
    const Ui::Spot place = ui.row(label, 0);
    FieldResult result{.pressed = place.pressed, .focused = place.focused};
    if (place.focused) {
        ui.wantText();
        const std::string was = text;
        std::size_t caret = text.size();
        const Line line{text, caret, most};
        line.insert(ui.input().typed);
        line.apply(ui.input().edit);
        result.changed = text != was;
    }
    if (!place.shown) return result;
    const Box& box = place.box;
    const float left = box.from.x + std::min(ui.canvas().width(label) + 2 * kInset, box.width() - 4);
    drawLine(ui, {{left, box.from.y + 0.25F}, {box.to.x - 0.25F, box.to.y - 0.25F}}, text,
             place.focused ? std::optional(text.size()) : std::nullopt);
    return result;
}

void TextPrompt::open(std::string title, std::string text, std::string subtitle, std::size_t most) {
    title_ = std::move(title);
    text_ = std::move(text);
    subtitle_ = std::move(subtitle);
    most_ = most;
    caret_ = text_.size();
    layout_ = 0;
    open_ = fresh_ = true;
    shifted_ = false;
}

void TextPrompt::moveCaret(Ui& ui) {
    if (ui.take(Nav::left)) caret_ = before(text_, caret_);
    if (ui.take(Nav::right)) caret_ = after(text_, caret_);
}

bool TextPrompt::draw(Ui& ui) {
    if (std::exchange(fresh_, false)) ui.forgetFocus("prompt");
    const Box page = ui.page("prompt", title_, ui.atlas().legible(subtitle_));
    const Box room{page.from, {std::min(page.to.x, page.from.x + 40), page.to.y}};
    const UiInput input = ui.input();
    const Line line{text_, caret_, most_};
    ui.wantText();
    line.insert(input.typed);
    line.apply(input.edit);
    if (ui.take(Nav::previous)) line.apply(Edit::backspace);
    if (ui.take(Nav::next)) line.insert(" ");

    // Enter on a keyboard always accepts, wherever the mouse has left the focus.
    bool accepted = ui.take(Nav::start) || (!input.byPad && ui.take(Nav::accept));
    const Box field{room.from, {room.to.x, room.from.y + 2.4F}};
    const Ui::Spot place = ui.spot(field, "Text");
    if (place.focused || !input.byPad) moveCaret(ui);
    accepted = drawKeys(ui, {{room.from.x, field.to.y + 0.8F}, room.to}) || accepted;
    drawLine(ui, field, text_, caret_);
    ui.canvas().outline(field, place.focused || !input.byPad ? ink::kAccent : ink::kFaint, 0.2F);
    ui.hints({{"", "A", "Type"},
              {"", "LB", "Delete"},
              {"", "RB", "Space"},
              {"Enter", "Start", "Done"},
              {"Esc", "B", "Cancel"}});
    if (accepted || ui.back()) open_ = false;
    return accepted;
}

bool TextPrompt::drawKeys(Ui& ui, const Box& room) {
    const ImVec2 pitch{(room.width() + 0.3F) / kAcross, std::min(2.7F, room.height() / (kKeyRows + 1))};
    const auto boxOf = [&](std::size_t column, std::size_t row, float wide) {
        const ImVec2 from{room.from.x + pitch.x * static_cast<float>(column),
                          room.from.y + pitch.y * static_cast<float>(row)};
        return Box{from, {from.x + wide * pitch.x - 0.3F, from.y + pitch.y - 0.3F}};
    };
    const Line line{text_, caret_, most_};
    // Short text is a name, whose every word has a capital.
    const bool capital = (caret_ == 0 || (most_ <= 100 && text_[caret_ - 1] == ' ')) != shifted_;
    const std::string_view letters = capital ? kLayouts.at(layout_).capital : kLayouts.at(layout_).small;
    for (std::size_t at = 0, k = 0; at < letters.size(); at = after(letters, at), ++k) {
        const std::string letter(letters.substr(at, after(letters, at) - at));
        if (drawKey(ui, boxOf(k % kAcross, k / kAcross, 1), letter)) {
            line.insert(letter);
            shifted_ = false;
        }
        if (ui.fresh() && ui.input().byPad && k == kAcross) ui.focusHere();
    }
    const std::size_t next = (layout_ + 1) % kLayouts.size();
    if (drawKey(ui, boxOf(0, kKeyRows, 2), "Shift", capital)) shifted_ = !shifted_;
    if (drawKey(ui, boxOf(2, kKeyRows, 2), std::string(kLayouts.at(next).name))) layout_ = next;
    if (drawKey(ui, boxOf(4, kKeyRows, 2), "Space")) line.insert(" ");
    if (drawKey(ui, boxOf(6, kKeyRows, 2), "Delete")) line.apply(Edit::backspace);
    return drawKey(ui, boxOf(8, kKeyRows, 2), "Done", true);
}

}  // namespace berm
