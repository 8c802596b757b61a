#include "app/instructor/score_card.hpp"
#include "app/files/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace berm {
namespace {

// Writes lines down a box, and drops those that do not fit.
class Column {
public:
    Column(const Canvas& canvas, const Box& box) : canvas_(canvas), box_(box), y_(box.from.y) {}

    bool fits(float height) const { return y_ + height <= box_.to.y; }
    void gap(float height = 0.5F) { y_ += height; }

    void words(const std::string& text, ImU32 colour) {
        for (const std::string& line : canvas_.wrapped(text, box_.width())) figure(line, "", colour);
    }

    void figure(const std::string& name, const std::string& value, ImU32 colour = ink::kDim) {
        if (!fits(Canvas::kLine)) return;
        const float taken = canvas_.text({box_.to.x, y_}, value, ink::kText, kRight);
        canvas_.text({box_.from.x, y_}, canvas_.shortened(name, box_.width() - taken - (taken > 0 ? 0.5F : 0)), colour);
        y_ += Canvas::kLine;
    }

    void bar(double share, ImU32 colour) {
        if (!fits(0.6F)) return;
        canvas_.box({box_.from.x, y_ - 0.1F}, {box_.to.x, y_ + 0.2F}, ink::kFaint);
        canvas_.box({box_.from.x, y_ - 0.1F}, {box_.from.x + static_cast<float>(share) * box_.width(), y_ + 0.2F},
                    colour);
        y_ += 0.5F;
    }

private:
    Canvas canvas_;
    Box box_;
    float y_;
};

void writeFaults(Column& column, const Score& score) {
    column.figure("Faults and warnings", std::to_string(score.faults.size()), ink::kAccent);
    for (auto fault = score.faults.rbegin(); fault != score.faults.rend() && column.fits(2 * Canvas::kLine); ++fault) {
        const std::string cost = fault->severity == Severity::penalty
                                     ? fmt::format("-{:g}", fault->points)
                                     : std::string(kSeverityNames[static_cast<std::size_t>(fault->severity)]);
        column.figure(clockText(fault->time) + "  " + fault->title, cost,
                      fault->severity == Severity::warning ? ink::kText : ink::kWarning);
        column.words(fault->what, ink::kDim);
        column.gap(0.2F);
    }
}

}  // namespace

void drawScoreCard(const Ui& ui, const Box& box, const Score& score, bool over) {
    const Canvas canvas = ui.panelCanvas();
    canvas.rounded(box, IM_COL32(13, 16, 21, 228), 0.4F);
    Column column(canvas, box.grown(-Canvas::kPadding));
    column.words(score.title, ink::kAccent);
    const auto step =
        std::find_if(score.steps.begin(), score.steps.end(), [](const StepResult& one) { return !one.doneAt; });
    if (over || step == score.steps.end()) {
        column.words(score.verdict, score.passed ? ink::kGood : ink::kWarning);
    } else {
        column.words(fmt::format("{} of {}: {}", step - score.steps.begin() + 1, score.steps.size(), step->prompt),
                     ink::kText);
    }
    column.figure("Work done", fmt::format("{:.0f} %", 100 * score.progress));
    column.bar(score.progress, ink::kPad);
    column.figure(over ? "Score" : "Score if it ended now", std::to_string(score.total), ink::kText);
    column.gap();
    for (const ScorePart& part : score.parts) {
        if (part.weight == 0 || part.name.empty()) continue;
        column.figure(capitalised(part.name), fmt::format("{:.0f}", part.score));
        column.bar(part.score / 100, part.score >= score.passMark ? ink::kGood : ink::kWarning);
    }
    column.figure("Time", clockText(score.time) + (score.parTime > 0 ? ", par " + clockText(score.parTime) : ""));
    column.figure("Fuel", fmt::format("{:.2f} L", score.fuel));
    if (!score.cycles.empty())
        column.figure("Loads", fmt::format("{}, {:.1f} t", score.cycles.size(), score.moved / 1000));
    column.gap();
    writeFaults(column, score);
}

}  // namespace berm
