#include "app/review/review_cards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr ImU32 kPlate = IM_COL32(52, 58, 69, 235), kFocusedPlate = IM_COL32(74, 82, 96, 250);
constexpr ImU32 kSolidCard = IM_COL32(16, 19, 24, 235);
constexpr float kCorner = 0.25F, kMarkReach = 0.45F;

ImU32 colourOf(TimeMark::Kind kind) {
    constexpr std::array kColours{ink::kWarning, ink::kAccent, ink::kGood, ink::kPad, ink::kText, ink::kDim};
    return kColours.at(static_cast<std::size_t>(kind));
}

// Each kind has a shape of its own, as well as a colour.
void drawMark(const Canvas& canvas, TimeMark::Kind kind, ImVec2 at) {
    const ImU32 colour = colourOf(kind);
    const auto [x, y] = at;
    switch (kind) {
        case TimeMark::Kind::fault:
            return canvas.polygon(std::array<ImVec2, 3>{{{x - 0.45F, y - 0.4F}, {x + 0.45F, y - 0.4F}, {x, y + 0.45F}}},
                                  colour);
        case TimeMark::Kind::warning:
            return canvas.polygon(std::array<ImVec2, 3>{{{x - 0.3F, y - 0.15F}, {x + 0.3F, y - 0.15F}, {x, y + 0.45F}}},
                                  colour);
        case TimeMark::Kind::comment:
            return canvas.rounded({{x - 0.3F, y - 0.2F}, {x + 0.3F, y + 0.35F}}, colour, 0.1F);
        case TimeMark::Kind::hazard:
            return canvas.polygon(
                std::array<ImVec2, 4>{{{x, y - 0.25F}, {x + 0.33F, y + 0.08F}, {x, y + 0.41F}, {x - 0.33F, y + 0.08F}}},
                colour);
        case TimeMark::Kind::stepDone:
            return canvas.disc({x, y + 0.15F}, 0.2F, colour);
        case TimeMark::Kind::other:
            return canvas.ring({x, y + 0.15F}, 0.18F, colour);
    }
}

// Lines of text that are measured before their card is drawn.
class TextBlock {
public:
    TextBlock(Ui& ui, float mostWidth) : ui_(ui), most_(mostWidth) {}

    void add(ImFont& font, const std::string& text, ImU32 colour, std::size_t mostLines = 4) {
        if (text.empty()) return;
        const Canvas canvas = ui_.canvas().in(font);
        std::vector<std::string> lines = canvas.wrapped(text, most_);
        if (lines.size() > mostLines) {
            lines[mostLines - 1] = canvas.shortened(lines[mostLines - 1] + " " + lines[mostLines], most_);
            lines.resize(mostLines);
        }
        for (const std::string& line : lines) {
            lines_.push_back({canvas, ui_.atlas().legible(line), colour, size_.y});
            size_ = {std::max(size_.x, canvas.width(lines_.back().text)), size_.y + 1.22F * canvas.textHeight()};
        }
        size_.y += 0.15F;
    }

    ImVec2 size() const { return {size_.x + 2 * kInset, size_.y + 0.8F}; }

    void draw(ImVec2 corner, ImU32 stripe) const {
        const Box box{corner, {corner.x + size().x, corner.y + size().y}};
        ui_.canvas().rounded(box, kSolidCard, kCorner);
        ui_.canvas().box(box.from, {box.from.x + 0.22F, box.to.y}, stripe);
        for (const Line& line : lines_)
            line.canvas.text({corner.x + kInset, corner.y + 0.55F + line.y}, line.text, line.colour);
    }

private:
    static constexpr float kInset = 0.85F;

    struct Line {
        Canvas canvas;
        std::string text;
        ImU32 colour;
        float y;
    };

    Ui& ui_;
    float most_;
    std::vector<Line> lines_;
    ImVec2 size_{0, 0};
};

std::string stepLine(const Score& score, double time) {
    for (std::size_t k = 0; k < score.steps.size(); ++k) {
        if (score.steps[k].doneAt.value_or(kInfinity) > time)
            return fmt::format("Step {} of {}: {}", k + 1, score.steps.size(), score.steps[k].prompt);
    }
    return "All steps are done.";
}

std::string costOf(const Fault& fault) {
    if (fault.severity == Severity::fail) return "Fails the attempt";
    if (fault.severity == Severity::warning) return "Warning";
    return fmt::format("{:.0f} {} off", fault.points, std::lround(fault.points) == 1 ? "point" : "points");
}

// Those that are not as they are in ordinary work.
std::vector<std::string> switchNotes(const Switches& switches) {
    std::vector<std::string> notes;
    if (switches.horn) notes.emplace_back("Horn");
    if (switches.inspect) notes.emplace_back("Walking round");
    if (!switches.ignition) notes.emplace_back("Engine off");
    if (switches.lock) notes.emplace_back("Lock lever shut");
    if (!switches.belt) notes.emplace_back("Belt off");
    if (switches.ignition && switches.throttle < 0.99)
        notes.push_back(fmt::format("Throttle {:.0f} %", 100 * switches.throttle));
    return notes;
}

}  // namespace

float Timeline::xOf(double time) const {
    return box.from.x + box.width() * static_cast<float>(duration > 0 ? time / duration : 0);
}

double Timeline::timeAt(float x) const {
    return duration * std::clamp((x - box.from.x) / box.width(), 0.0F, 1.0F);
}

const TimeMark* Timeline::markAt(std::span<const TimeMark> marks, ImVec2 mouse) const {
    if (mouse.y < box.from.y || mouse.y > box.from.y + 1) return nullptr;
    const TimeMark* nearest = nullptr;
    float least = kInfinity;
    for (const TimeMark& mark : marks) {
        const float distance = std::abs(xOf(mark.time) - mouse.x), ranked = distance + (mark.fault ? 0 : 0.1F);
        if (distance > kMarkReach || ranked >= least) continue;
        least = ranked;
        nearest = &mark;
    }
    return nearest;
}

void Timeline::draw(const Ui& ui, std::span<const TimeMark> marks, double time, const Understudy::Status& check,
                    bool focused) const {
    const Canvas canvas = ui.canvas();
    const float y = box.from.y + 1.3F;
    const auto bar = [&](double from, double to, float half, ImU32 colour) {
        canvas.box({xOf(from), y - half}, {xOf(to), y + half}, colour);
    };
    bar(0, duration, 0.16F, ink::kFaint);
    bar(0, static_cast<double>(check.checked) * kStep, 0.16F, IM_COL32(255, 255, 255, 60));
    bar(0, time, 0.16F, ink::kAccent);
    if (check.mismatch) {
        canvas.box({xOf(static_cast<double>(check.mismatch->differs) * kStep), y + 0.28F}, {box.to.x, y + 0.38F},
                   ink::kWarning);
    }
    // Faults lie on top.
    for (int kind = static_cast<int>(TimeMark::Kind::other); kind >= 0; --kind) {
        for (const TimeMark& mark : marks) {
            if (static_cast<int>(mark.kind) == kind) drawMark(canvas, mark.kind, {xOf(mark.time), box.from.y + 0.5F});
        }
    }
    canvas.disc({xOf(time), y}, 0.4F, focused ? ink::kAccent : ink::kText);
    if (focused) canvas.ring({xOf(time), y}, 0.56F, ink::kText);
}

void drawReviewButton(const Ui& ui, const Ui::Spot& spot, const std::string& text, bool enabled, bool main) {
    const Canvas canvas = ui.canvas(), small = canvas.in(*ui.fonts().panel);
    canvas.rounded(spot.box, spot.focused ? kFocusedPlate : kPlate, kCorner);
    if (spot.focused) canvas.outline(spot.box, ink::kAccent, kCorner);
    const ImU32 colour = !enabled ? IM_COL32(176, 182, 188, 110) : main ? ink::kAccent : ink::kText;
    small.text({spot.box.centre().x, spot.box.centre().y - small.textHeight() / 2},
               small.shortened(text, spot.box.width() - 0.2F), colour, kCentre);
}

void drawReviewHeading(Ui& ui, const Recording& recording, double time) {
    const Fonts& fonts = ui.fonts();
    TextBlock block(ui, std::min(22.0F, 0.42F * ui.size().x));
    block.add(*fonts.bold, recording.scenario.model->name, ink::kText, 1);
    std::string who = "Replay";
    for (const std::string& word : {recording.header.trainee, recording.header.mode}) {
        if (!word.empty()) who += "  ·  " + word;
    }
    block.add(*fonts.panel, who, ink::kDim, 1);
    if (const std::optional<Score>& score = recording.score) {
        block.add(*fonts.panel,
                  fmt::format("{} with {} of 100",
                              score->passed     ? "Passed"
                              : score->finished ? "Not passed,"
                                                : "Unfinished,",
                              score->total),
                  score->passed ? ink::kGood : ink::kWarning);
        block.add(*fonts.panel, time >= recording.duration() ? score->verdict : stepLine(*score, time), ink::kText, 3);
    }
    block.draw({0.8F, 0.8F}, ink::kAccent);
}

void drawMarkCard(Ui& ui, const TimeMark& mark, float bottom) {
    const Fonts& fonts = ui.fonts();
    TextBlock block(ui, std::min(22.0F, ui.size().x - 15));
    block.add(*fonts.bold, mark.title, ink::kText, 2);
    block.add(*fonts.panel, playingTime(mark.time) + (mark.fault ? "  ·  " + costOf(*mark.fault) : ""),
              colourOf(mark.kind));
    block.add(*fonts.panel, mark.text, ink::kText, 6);
    if (mark.fault && !mark.fault->instead.empty())
        block.add(*fonts.panel, "Instead: " + mark.fault->instead, ink::kGood);
    block.draw({0.8F, bottom - block.size().y}, colourOf(mark.kind));
}

void drawLeversCard(const Ui& ui, const MachineModel& machine, const MachineReading& reading, float bottom) {
    constexpr float kWidth = 10, kHalfTravel = 1.8F;
    const Canvas small = ui.canvas().in(*ui.fonts().panel);
    const std::vector<std::string> notes = switchNotes(reading.switches);
    const float line = 1.2F * small.textHeight(), right = ui.size().x - 0.8F, left = right - kWidth;
    float y = bottom - 0.4F - line * static_cast<float>(machine.levers.size() + notes.size());
    small.rounded({{left, y - 0.5F}, {right, bottom}}, ink::kCard, kCorner);
    for (const std::string& note : notes) small.text({left + 0.6F, std::exchange(y, y + line)}, note, ink::kAccent);
    for (std::size_t k = 0; k < machine.levers.size(); ++k, y += line) {
        std::string name = machine.levers[k];
        std::replace(name.begin(), name.end(), '_', ' ');
        small.text({left + 0.6F, y}, small.shortened(name, kWidth - 2 * kHalfTravel - 1.5F), ink::kDim);
        const float middle = right - 0.6F - kHalfTravel, top = y + 0.28F, low = top + 0.34F;
        const float end = middle + kHalfTravel * static_cast<float>(std::clamp(reading.levers.at(k), -1.0, 1.0));
        small.box({middle - kHalfTravel, top}, {middle + kHalfTravel, low}, ink::kFaint);
        small.box({std::min(middle, end), top}, {std::max(middle, end), low}, ink::kAccent);
        small.box({middle - 0.04F, top - 0.1F}, {middle + 0.04F, low + 0.1F}, ink::kText);
    }
}

void drawProgressCard(const Ui& ui, const std::string& text, double share) {
    const Canvas canvas = ui.canvas();
    const ImVec2 middle{ui.size().x / 2, ui.size().y / 2};
    const float half = std::max(9.0F, canvas.width(text) / 2);
    canvas.rounded({{middle.x - half - 1.2F, middle.y - 2}, {middle.x + half + 1.2F, middle.y + 2}}, kSolidCard,
                   kCorner);
    canvas.text({middle.x, middle.y - 1.15F}, text, ink::kText, kCentre);
    const float left = middle.x - half, y = middle.y + 0.7F;
    canvas.box({left, y}, {middle.x + half, y + 0.3F}, ink::kFaint);
    canvas.box({left, y}, {left + 2 * half * static_cast<float>(share), y + 0.3F}, ink::kAccent);
}

}  // namespace berm
