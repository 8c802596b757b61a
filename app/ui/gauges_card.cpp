#include "app/ui/gauges_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

constexpr float kWidth = 12.5F, kPlotHeight = 3, kGap = 0.4F, kStageLine = 1.1F;
constexpr float kToolHeight = 3 * Canvas::kLine + kPlotHeight + 2 * kGap;
constexpr float kCostHeight = 4 * Canvas::kLine + kStageNames.size() * kStageLine + 2 * kGap;

// Writes lines down a card.
struct Column {
    Canvas canvas;
    float y = 0;

    void row(const std::string& name, const std::string& value, ImU32 colour = ink::kText) {
        canvas.text({0, y}, name, ink::kDim);
        canvas.text({kWidth, y}, value, colour, kRight);
        y += Canvas::kLine;
    }
};

// 10, 20, 50, 100, ... kN: the first that holds the whole plot.
float plotTop(const ToolGauges& tool) {
    const float most = *std::max_element(tool.forceHistory.begin(), tool.forceHistory.end());
    float top = 1e4F;
    for (int step = 0; top < most && step < 12; ++step) top *= step % 3 == 1 ? 2.5F : 2.0F;
    return top;
}

void drawTool(Column& column, const ToolGauges& tool) {
    column.row("Load", fmt::format("{:.0f} kg", tool.load), ink::kAccent);
    column.row(tool.depth > 0 ? "Edge depth" : "Edge height", fmt::format("{:.2f} m", std::abs(tool.depth)),
               tool.depth > 0 ? ink::kAccent : ink::kText);
    if (!tool.layer.empty()) column.row("Layer", column.canvas.shortened(tool.layer, kWidth - 3.5F));
    column.row("Soil force", fmt::format("{:.0f} kN", tool.force / 1000), ink::kAccent);

    const ImVec2 from{0, column.y}, to{kWidth, column.y + kPlotHeight};
    const float top = plotTop(tool);
    column.canvas.box(from, to, IM_COL32(255, 255, 255, 18));
    column.canvas.plot(from, to, tool.forceHistory, top, IM_COL32(214, 150, 40, 190));
    column.canvas.text({0.25F, column.y + 0.1F}, fmt::format("{:.0f} kN", top / 1000), ink::kDim);
    column.canvas.text({kWidth - 0.25F, column.y + 0.1F}, fmt::format("{} s", ToolGauges::kHistorySeconds), ink::kDim,
                       kRight);
    column.y += kPlotHeight + 2 * kGap;
}

void drawStages(Column& column, const Profile& profile) {
    constexpr float kBarStart = 6, kBarLength = 3.8F;
    const double fullBar = std::max(profile.total(), 1.0);  // ms
    for (std::size_t stage = 0; stage < kStageNames.size(); ++stage) {
        const double spent = profile.milliseconds[stage];
        const float end = kBarStart + kBarLength * static_cast<float>(spent / fullBar);
        column.canvas.text({0.6F, column.y}, std::string(kStageNames[stage]), ink::kDim);
        column.canvas.box({kBarStart, column.y + 0.35F}, {kBarStart + kBarLength, column.y + 0.7F}, ink::kFaint);
        column.canvas.box({kBarStart, column.y + 0.35F}, {end, column.y + 0.7F}, ink::kPad);
        column.canvas.text({kWidth, column.y}, fmt::format("{:.2f}", spent), ink::kDim, kRight);
        column.y += kStageLine;
    }
    column.y += kGap;
}

}  // namespace

void drawGauges(const Canvas& screen, const std::string& title, const PlayStatus& status, double frameRate) {
    const Gauges& gauges = status.gauges;
    float height = 1 + kCostHeight;
    if (gauges.tool) height += kToolHeight + (gauges.tool->layer.empty() ? 0 : Canvas::kLine);
    Column column{screen.card({Canvas::kPadding, Canvas::kPadding}, {kWidth, height})};

    const int seconds = static_cast<int>(gauges.time);
    const float clock =
        column.canvas.text({kWidth, 0}, fmt::format("{}:{:02}", seconds / 60, seconds % 60), ink::kDim, kRight);
    column.canvas.text({0, 0}, column.canvas.shortened(title, kWidth - clock - 0.5F));
    column.y = Canvas::kLine + kGap;

    if (gauges.tool) drawTool(column, *gauges.tool);
    column.row("Particles", fmt::format("{}", gauges.particles));
    column.row("Step", fmt::format("{:.2f} ms", gauges.profile.total()));
    drawStages(column, gauges.profile);
    column.row("Simulated / wall", status.paused ? "paused" : fmt::format("{:.2f}", status.speed),
               status.speed < kSlowSpeed ? ink::kWarning : ink::kText);
    column.row("Frames a second", frameRate > 0 ? fmt::format("{:.0f}", frameRate) : "-");
}

}  // namespace berm
