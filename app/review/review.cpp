#include "app/review/review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "app/review/projector.hpp"
#include "app/review/review_cards.hpp"

namespace berm {
namespace {

constexpr double kLeadIn = 3;        // that is played before a fault that is jumped to, s
constexpr double kCardLasts = 6;     // s of the recording
constexpr double kLongestFrame = 1;  // s
constexpr float kBarHeight = 7.0F, kSide = 1.4F, kButtonHeight = 1.8F, kButtonGap = 0.3F;

std::vector<TimeMark> withComments(const Recording& recording, const ReviewOptions& options) {
    std::vector<TimeMark> marks = marksOf(recording);
    double ownFrom = 0;
    for (const Event& event : recording.events) {
        if (event.kind == Event::Kind::takeOver) ownFrom = event.time();
    }
    std::erase_if(marks, [&](const TimeMark& mark) {
        return options.commentsAreAll && mark.kind == TimeMark::Kind::comment && mark.time >= ownFrom;
    });
    for (const ReviewOptions::Comment& comment : options.comments) {
        const double time = std::clamp(comment.time, 0.0, recording.duration());
        const auto same = [&](const TimeMark& mark) {
            return mark.text == comment.text && std::abs(mark.time - time) < 1;
        };
        if (std::none_of(marks.begin(), marks.end(), same))
            marks.push_back({TimeMark::Kind::comment, time, "Comment", comment.text});
    }
    std::stable_sort(marks.begin(), marks.end(), [](const TimeMark& a, const TimeMark& b) { return a.time < b.time; });
    return marks;
}

int weightOf(const TimeMark& mark) {
    return mark.fault ? 2 : mark.kind == TimeMark::Kind::comment ? 1 : 0;
}

// A ground for the hints.
Box drawFoot(const Ui& ui) {
    const Box foot{{0, ui.size().y - 2.8F}, ui.size()};
    ui.canvas().box(foot.from, foot.to, ink::kCard);
    return foot;
}

struct ReviewButton {
    std::string text;
    std::string widest;  // that it may say, if that is not `text`
    std::function<void()> press;
    bool enabled = true, main = false;
};

}  // namespace

struct Review::Inside {
    Inside(std::shared_ptr<const Recording> loaded, ReviewOptions options)
        : recording(std::move(loaded)),
          marks(withComments(*recording, options)),
          playhead(recording->duration()),
          projector(recording),
          understudy(recording, options.threads, std::move(options.states)),
          view(options.view) {}

    void seek(double time) {
        playhead.seek(time);
        chosen = nullptr;
        refusal.clear();
    }

    // The one that a jump this way goes to, if any.
    const TimeMark* faultToward(int way) const {
        const TimeMark* found = nullptr;
        for (const TimeMark& mark : marks) {
            if (!mark.fault) continue;
            const bool before = chosen != nullptr ? &mark < chosen : mark.time <= playhead.time();
            if (way > 0 && !before && &mark != chosen) return &mark;
            if (way < 0 && before) found = &mark;
        }
        return found;
    }

    void show(const TimeMark* mark) {
        if (mark == nullptr) return;
        seek(mark->time);
        if (mark->fault) playhead.playUpTo(mark->time - kLeadIn, mark->time);
        chosen = mark;
    }

    const TimeMark* faultToRetry() const {
        if (chosen != nullptr && chosen->fault) return chosen;
        return faultToward(-1) != nullptr ? faultToward(-1) : faultToward(1);
    }

    // The one that was jumped to, or else the weightiest of the last few seconds.
    const TimeMark* markToExplain() const {
        if (chosen != nullptr) return chosen;
        const TimeMark* found = nullptr;
        for (const TimeMark& mark : marks) {
            const double age = playhead.time() - mark.time;
            if (age < 0 || age > kCardLasts || mark.kind == TimeMark::Kind::stepDone) continue;
            if (found == nullptr || weightOf(mark) >= weightOf(*found)) found = &mark;
        }
        return found;
    }

    void takeOver(double time) {
        const std::int64_t step = takeOverStep(*recording, time);
        seek(static_cast<double>(step) / kStepsPerSecond);
        playhead.pause();
        understudy.ask(step);
    }

    void retry() {
        if (const TimeMark* fault = faultToRetry()) takeOver(fault->time - kRunUp);
    }

    void nextView() { view = kViews[(static_cast<std::size_t>(view) + 1) % kViews.size()]; }

    void fly() {
        view = View::free;
        flying = true;
    }

    void obeyKey(char key);
    void obeyShortcuts(Ui& ui);
    std::vector<ReviewButton> buttons();
    const TimeMark* layOutTimeline(Ui& ui, const Box& room, const Understudy::Status& check);
    void layOutButtons(Ui& ui, const Box& room);
    void layOutBar(Ui& ui, const Understudy::Status& check);
    void layOutWait(Ui& ui, double progress);
    void layOutFlight(Ui& ui);

    std::shared_ptr<const Recording> recording;
    std::vector<TimeMark> marks;
    Playhead playhead;
    Projector projector;
    Understudy understudy;
    View view;

    const TimeMark* chosen = nullptr;
    std::string refusal;
    ReviewOrders orders;
    double covered = 0;  // the share of the screen's height that the bar hides
    bool fresh = true, flying = false, dragging = false;
};

void Review::Inside::obeyKey(char key) {
    switch (std::tolower(static_cast<unsigned char>(key))) {
        case ' ':
            return playhead.toggle();
        case ',':
        case '.':
            return playhead.stepBy(key == ',' ? -1 : 1);
        case '-':
            return playhead.changeSpeed(-1);
        case '+':
        case '=':
            return playhead.changeSpeed(1);
        case 'p':
            return show(faultToward(-1));
        case 'n':
            return show(faultToward(1));
        case 'v':
            flying = false;
            return nextView();
        case 'f':
            return fly();
        case 't':
            return takeOver(playhead.time());
        case 'r':
            return retry();
        default:
            return;
    }
}

void Review::Inside::obeyShortcuts(Ui& ui) {
    const UiInput& input = ui.input();
    if (input.typed.size() == 1) obeyKey(input.typed[0]);
    if (input.edit == Edit::home) seek(0);
    if (input.edit == Edit::end) seek(recording->duration());
    if (ui.take(Nav::start)) playhead.toggle();
    if (ui.take(Nav::previous)) show(faultToward(-1));
    if (ui.take(Nav::next)) show(faultToward(1));
}

std::vector<ReviewButton> Review::Inside::buttons() {
    std::vector<ReviewButton> list{
        {playhead.playing() ? "Pause" : "Play", "Pause", [this] { playhead.toggle(); }},
        {fmt::format("Speed {:g}×", playhead.speed()), "Speed 0.25×", [this] { playhead.nextSpeed(); }},
        {fmt::format("View: {}", viewName(view)), "View: chase", [this] { nextView(); }},
        {"Fly", "", [this] { fly(); }}};
    if (faultToRetry() != nullptr) {
        list.push_back({"Previous fault", "", [this] { show(faultToward(-1)); }, faultToward(-1) != nullptr});
        list.push_back({"Next fault", "", [this] { show(faultToward(1)); }, faultToward(1) != nullptr});
        list.push_back({"Retry before the fault", "", [this] { retry(); }, true, true});
    }
    list.push_back({"Take over from here", "", [this] { takeOver(playhead.time()); }, true, true});
    list.push_back({"Close", "", [this] { orders.close = true; }});
    return list;
}

// Returns the mark under the mouse, if any.
const TimeMark* Review::Inside::layOutTimeline(Ui& ui, const Box& room, const Understudy::Status& check) {
    const Canvas canvas = ui.canvas();
    const std::string length = playingTime(recording->duration());
    const float label = canvas.width(length) + 1;
    const Timeline timeline{{{room.from.x + label, room.from.y}, {room.to.x - label, room.to.y}},
                            recording->duration()};
    const Ui::Spot spot = ui.spot(room, "Timeline");
    const TimeMark* pointed = dragging ? nullptr : timeline.markAt(marks, ui.mouse());
    const bool clicked = spot.pressed && ui.input().mousePressed;
    if (spot.pressed && !clicked) playhead.toggle();
    if (clicked) show(pointed);
    if (clicked && pointed == nullptr) dragging = true;
    if (dragging && ui.input().mouse && timeline.timeAt(ui.mouse().x) != playhead.time())
        seek(timeline.timeAt(ui.mouse().x));
    dragging = dragging && ui.input().mouseDown;
    if (const int way = !spot.focused ? 0 : ui.take(Nav::left) ? -1 : ui.take(Nav::right) ? 1 : 0) {
        playhead.scrub(way);
        seek(playhead.time());
    }
    timeline.draw(ui, marks, playhead.time(), check, spot.focused);
    canvas.text({room.from.x, room.from.y + 0.8F}, playingTime(playhead.time()));
    canvas.text({room.to.x, room.from.y + 0.8F}, length, ink::kDim, kRight);
    return pointed;
}

void Review::Inside::layOutButtons(Ui& ui, const Box& room) {
    const std::vector<ReviewButton> list = buttons();
    const Canvas small = ui.canvas().in(*ui.fonts().panel);
    const auto widthOf = [&](const ReviewButton& button) {
        return small.width(button.widest.empty() ? button.text : button.widest) + 1.6F;
    };
    float wanted = 0;
    for (const ReviewButton& button : list) wanted += widthOf(button);
    const float scale = std::min((room.width() - kButtonGap * static_cast<float>(list.size() - 1)) / wanted, 1.3F);
    float x = room.centre().x - (scale * wanted + kButtonGap * static_cast<float>(list.size() - 1)) / 2;
    for (const ReviewButton& button : list) {
        const Ui::Spot spot = ui.spot({{x, room.from.y}, {x + scale * widthOf(button), room.to.y}}, button.text);
        drawReviewButton(ui, spot, button.text, button.enabled, button.main);
        if (spot.pressed && button.enabled) button.press();
        x = spot.box.to.x + kButtonGap;
    }
}

void Review::Inside::layOutBar(Ui& ui, const Understudy::Status& check) {
    obeyShortcuts(ui);
    if (ui.back()) orders.close = true;
    const Box bar{{0, ui.size().y - kBarHeight}, ui.size()};
    ui.cover(bar);
    covered = kBarHeight / ui.size().y;
    ui.canvas().box(bar.from, bar.to, IM_COL32(13, 16, 21, 225));
    const float top = bar.from.y + 0.3F, right = bar.to.x - kSide;
    const TimeMark* pointed = layOutTimeline(ui, {{kSide, top}, {right, top + 2.1F}}, check);
    layOutButtons(ui, {{kSide, top + 2.3F}, {right, top + 2.3F + kButtonHeight}});
    if (const TimeMark* mark = pointed != nullptr ? pointed : markToExplain())
        drawMarkCard(ui, *mark, bar.from.y - 0.5F);
    const std::size_t seat = recording->seatAt(playhead.step());
    if (const std::vector<MachineReading>& machines = projector.readings().machines; seat < machines.size())
        drawLeversCard(ui, *recording->scenario.model->machines[seat].model, machines[seat], bar.from.y - 0.5F);
    drawReviewHeading(ui, *recording, playhead.time());

    std::vector<Hint> hints{{"Space", "Start", playhead.playing() ? "Pause" : "Play"},
                            {"Left / Right", "D-pad", "Scrub"}};
    if (faultToRetry() != nullptr) hints.push_back({"P / N", "LB / RB", "Faults"});
    hints.insert(hints.end(),
                 {{"- / +", "", "Speed"}, {"V", "", "View"}, {"T", "", "Take over"}, {"Esc", "B", "Close"}});
    ui.hints(hints);
}

void Review::Inside::layOutWait(Ui& ui, double progress) {
    if (ui.back()) understudy.ask(std::nullopt);
    drawProgressCard(ui, "Getting ready to take over at " + playingTime(playhead.time()), progress);
    drawFoot(ui);
    ui.hints({{"Esc", "B", "Cancel"}});
}

void Review::Inside::layOutFlight(Ui& ui) {
    obeyShortcuts(ui);
    if (ui.back() || ui.take(Nav::accept)) flying = false;
    const Box foot = drawFoot(ui);
    ui.cover(foot);
    ui.canvas().text({foot.to.x - kSide, foot.from.y + 0.85F}, playingTime(playhead.time()), ink::kText, kRight);
    ui.hints({{"W A S D", "Left stick", "Fly"},
              {"Q / E", "LT / RT", "Down, up"},
              {"Drag", "Right stick", "Look"},
              {"Space", "Start", playhead.playing() ? "Pause" : "Play"},
              {"Esc", "B", "Done"}});
}

Review::Review(std::shared_ptr<const Recording> recording, ReviewOptions options) {
    const double start = options.startAt;
    const bool paused = options.paused, takeOver = options.takeOverAtOnce;
    inside_ = std::make_unique<Inside>(std::move(recording), std::move(options));
    if (!paused) inside_->playhead.toggle();
    inside_->seek(start);
    if (takeOver) inside_->takeOver(start);
}

Review::~Review() = default;

ReviewOrders Review::layOut(Ui& ui) {
    Inside& in = *inside_;
    if (std::exchange(in.fresh, false)) {
        ui.forgetFocus("review");
    } else if (!in.dragging) {
        in.playhead.pass(std::min(ui.input().elapsed, kLongestFrame));
    }
    if (in.chosen != nullptr && in.playhead.time() > in.chosen->time + 1) in.chosen = nullptr;
    in.understudy.focusOn(in.playhead.step());
    const Understudy::Status check = in.understudy.status();
    if (std::optional<Understudy::Answer> answer = in.understudy.takeAnswer()) {
        in.orders.takeOver = std::move(answer->takeOver);
        in.refusal = std::move(answer->refusal);
    }

    ui.barePage("review");
    if (check.preparing) {
        in.layOutWait(ui, *check.preparing);
    } else if (in.flying) {
        in.layOutFlight(ui);
    } else {
        in.layOutBar(ui, check);
    }
    if (const std::string text = notice(); !text.empty() && !in.flying) ui.message(text, true);
    return std::exchange(in.orders, {});
}

ReviewScene Review::takeScene() {
    const TimeMark* mark = inside_->markToExplain();
    ReviewScene scene = inside_->projector.scene(inside_->playhead, inside_->view,
                                                 mark != nullptr && mark->fault ? &*mark->fault : nullptr);
    if (view() != View::free) scene.shot.overlays.covered.y = inside_->covered;
    return scene;
}

std::string Review::notice() const {
    if (!inside_->refusal.empty()) return inside_->refusal;
    std::string ending = endingNotice(recording());
    const std::optional<Mismatch> mismatch = inside_->understudy.status().mismatch;
    if (!mismatch) return ending;
    return mismatchNotice(recording(), *mismatch) +
           " You see it as it happened, but cannot take over past that point. " + ending;
}

bool Review::flying() const {
    return inside_->flying;
}

const Recording& Review::recording() const {
    return *inside_->recording;
}

double Review::time() const {
    return inside_->playhead.time();
}

bool Review::playing() const {
    return inside_->playhead.playing();
}

View Review::view() const {
    return inside_->view;
}

void Review::seek(double time) {
    inside_->seek(time);
}

}  // namespace berm
