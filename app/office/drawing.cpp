#include "app/office/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/records/words.hpp"
#include "app/training/exercise.hpp"

namespace berm::office {
namespace {

constexpr ImU32 kPlate = IM_COL32(30, 35, 43, 235);

}  // namespace

bool drawRow(Ui& ui, const ListRow& row) {
    const Ui::Spot place = ui.slot(Ui::kRow, row.text);
    if (!place.shown) return place.pressed;
    const Canvas canvas = ui.canvas(), small = canvas.in(*ui.fonts().panel);
    const Box& box = place.box;
    canvas.rounded(box, place.focused ? IM_COL32(74, 82, 96, 250) : IM_COL32(44, 50, 60, 215), 0.25F);
    if (place.focused) canvas.outline(box, ink::kAccent, 0.25F);
    const float y = box.centre().y - 0.5F, left = box.from.x + 0.8F;
    float right = box.to.x - 0.8F;
    right -= std::max(canvas.text({right, y}, row.figure, row.colour, kRight), row.figure.empty() ? -1 : 4.8F) + 1;
    const std::string text = ui.atlas().legible(row.text);
    const float room = right - left;
    const std::string remark =
        small.shortened(ui.atlas().legible(row.remark), std::max(0.4F * room, room - canvas.width(text) - 1));
    right -= small.text({right, y + 0.12F}, remark, ink::kDim, kRight) + 0.5F;
    canvas.text({left, y}, canvas.shortened(text, right - left));
    return place.pressed;
}

void drawWords(Ui& ui, const std::string& text, float width, ImU32 colour) {
    ui.atlas().legible(text);  // asks for its letters
    for (const std::string& line : ui.canvas().wrapped(text, width - 0.5F)) {
        ui.paragraph(ui.atlas().legible(line), colour);
        ui.space(-Ui::kRowGap);
    }
    ui.space(2 * Ui::kRowGap);
}

void drawProgress(Ui& ui, const Box& box, const std::vector<ProgressPoint>& points) {
    const Canvas canvas = ui.canvas().in(*ui.fonts().panel);
    canvas.rounded(box, kPlate, 0.25F);
    const Box plot{{box.from.x + 2.4F, box.from.y + 0.9F}, {box.to.x - 0.8F, box.to.y - 1.6F}};
    const auto height = [&](float score) { return plot.to.y - plot.height() * score / 100; };
    for (const int score : {0, 50, 100}) {
        const float y = height(static_cast<float>(score));
        canvas.line({plot.from.x, y}, {plot.to.x, y}, ink::kFaint);
        canvas.text({plot.from.x - 0.4F, y - 0.4F}, std::to_string(score), ink::kDim, kRight);
    }
    if (points.empty()) return;
    canvas.text({plot.from.x, plot.to.y + 0.45F}, localDay(points.front().at), ink::kDim);
    canvas.text({plot.to.x, plot.to.y + 0.45F}, localDay(points.back().at), ink::kDim, kRight);
    const float pitch = plot.width() / static_cast<float>(points.size());
    const auto across = [&](std::size_t k) { return plot.from.x + pitch * (static_cast<float>(k) + 0.5F); };
    int sum = 0;
    ImVec2 last;
    for (std::size_t k = 0; k < points.size(); ++k) {
        sum += points[k].total - (k >= 5 ? points[k - 5].total : 0);
        const ImVec2 mean{across(k),
                          height(static_cast<float>(sum) / static_cast<float>(std::min<std::size_t>(k + 1, 5)))};
        if (k > 0) canvas.line(last, mean, ink::kPad, 0.1F);
        last = mean;
    }
    for (std::size_t k = 0; k < points.size(); ++k) {
        const ImVec2 at{across(k), height(static_cast<float>(points[k].total))};
        if (points[k].passed) canvas.disc(at, 0.2F, ink::kGood);
        if (!points[k].passed) canvas.ring(at, 0.17F, ink::kWarning);
    }
}

void drawMarks(Ui& ui, const Box& box, const AttemptEntry& attempt) {
    const Canvas canvas = ui.canvas(), small = canvas.in(*ui.fonts().panel);
    canvas.rounded(box, kPlate, 0.25F);
    const ImVec2 middle{box.from.x + 4, box.centre().y};
    canvas.in(*ui.fonts().heading)
        .text({middle.x, middle.y - 1.6F}, std::to_string(attempt.total), colourOf(attempt), kCentre);
    canvas.text({middle.x, middle.y + 0.4F}, resultText(attempt), colourOf(attempt), kCentre);
    const float left = box.from.x + 13, right = box.to.x - 3, pitch = (box.height() - 0.8F) / kAspectNames.size();
    for (std::size_t k = 0; k < kAspectNames.size(); ++k) {
        const float y = box.from.y + 0.4F + pitch * (static_cast<float>(k) + 0.5F);
        const std::optional<double>& part = attempt.parts.at(k);
        const float share = static_cast<float>(std::clamp(part.value_or(0) / 100, 0.0, 1.0));
        small.text({left - 0.6F, y - 0.4F}, capitalised(kAspectNames.at(k)), ink::kDim, kRight);
        canvas.box({left, y - 0.18F}, {right, y + 0.18F}, ink::kFaint);
        canvas.box({left, y - 0.18F}, {left + share * (right - left), y + 0.18F}, ink::kAccent);
        small.text({box.to.x - 0.8F, y - 0.4F}, part ? fmt::format("{:.0f}", *part) : "–", ink::kText, kRight);
    }
}

ImU32 colourOf(const AttemptEntry& attempt) {
    return attempt.passed ? (attempt.counts() ? ink::kGood : ink::kAccent) : ink::kWarning;
}

}  // namespace berm::office
