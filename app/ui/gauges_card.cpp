#include "app/ui/gauges_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace berm {
namespace {

constexpr float kWidth = 12.5F, kPlotHeight = 3, kGap = 0.4F, kStageLine = 1.1F;
constexpr float kToolHeight = 3 * Canvas::kLine + kPlotHeight + 2 * kGap;
constexpr float kCostHeight = 4 * Canvas::kLine, kStagesHeight = kStageNames.size() * kStageLine + kGap;
constexpr double kReliefShown = 0.3;  // after it has shut, s
constexpr double kMuchSlip = 0.4;

struct Dial {
    std::string name, value;
    std::optional<double> bar;  // 0..1
    ImU32 colour = ink::kText;
};

// Writes lines down a card.
struct Column {
    Canvas canvas;
    float y = 0;

    void row(const std::string& name, const std::string& value, ImU32 colour = ink::kText) {
        canvas.text({0, y}, name, ink::kDim);
        canvas.text({kWidth, y}, value, colour, kRight);
        y += Canvas::kLine;
    }

    void dial(const Dial& dial) {
        if (dial.bar) {
            const float end = kWidth * static_cast<float>(std::clamp(*dial.bar, 0.0, 1.0));
            canvas.box({0, y + 1.08F}, {kWidth, y + 1.22F}, ink::kFaint);
            canvas.box({0, y + 1.08F}, {end, y + 1.22F}, dial.colour == ink::kWarning ? ink::kWarning : ink::kAccent);
        }
        row(dial.name, dial.value, dial.colour);
    }
};

std::vector<Dial> dialsOf(const MachineGauges& machine) {
    std::vector<Dial> dials{{"Engine", fmt::format("{:.0f} rpm", 10 * std::round(machine.revs * 3 / kPi)),
                             machine.revs / (1.15 * machine.ratedRevs)}};
    if (machine.pressure) {
        const bool relieving = machine.sinceRelief < kReliefShown;
        dials.push_back({relieving ? "Pump, on relief" : "Pump", fmt::format("{:.0f} MPa", *machine.pressure / 1e6),
                         *machine.pressure / machine.reliefPressure, relieving ? ink::kWarning : ink::kText});
    }
    dials.push_back({machine.onTyres ? "Tyre slip" : "Track slip", fmt::format("{:.0f} %", 100 * machine.slip),
                     machine.slip, machine.slip > kMuchSlip ? ink::kWarning : ink::kText});
    dials.push_back(
        {machine.gear ? fmt::format("Gear {}", *machine.gear) : "Speed",
         fmt::format("{}{:.1f} km/h", machine.speed < -0.03 ? "back " : "", 3.6 * std::abs(machine.speed))});
    dials.push_back({"Fuel used", fmt::format("{:.2f} L", machine.fuel)});
    if (machine.bedLoad)
        dials.push_back({"Payload", fmt::format("{:.1f} t", *machine.bedLoad / 1000), {}, ink::kAccent});
    if (machine.slingLoad) dials.push_back({"Sling", fmt::format("{:.0f} kg", *machine.slingLoad), {}, ink::kAccent});
    return dials;
}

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

void drawGauges(const Canvas& screen, const std::string& title, const PlayStatus& status, double frameRate,
                float floor) {
    const Gauges& gauges = status.gauges;
    float height = 1 + kGap + (status.seats > 0 ? Canvas::kLine : 0);
    if (gauges.tool) height += kToolHeight + (gauges.tool->layer.empty() ? 0 : Canvas::kLine);
    const auto makeRoom = [&](float more) {
        const bool fits = height + more + 3.5F * Canvas::kPadding <= floor;
        if (fits) height += more;
        return fits;
    };
    const bool costFirst = status.view == View::zones && makeRoom(kCostHeight + kStagesHeight);
    std::vector<Dial> dials = gauges.machine ? dialsOf(*gauges.machine) : std::vector<Dial>{};
    if (!dials.empty() && !makeRoom(Canvas::kLine * static_cast<float>(dials.size()) + kGap)) dials.clear();
    const bool cost = costFirst || makeRoom(kCostHeight), stages = costFirst || makeRoom(kStagesHeight);
    Column column{screen.card({Canvas::kPadding, Canvas::kPadding}, {kWidth, height})};

    const int seconds = static_cast<int>(gauges.time);
    const float clock =
        column.canvas.text({kWidth, 0}, fmt::format("{}:{:02}", seconds / 60, seconds % 60), ink::kDim, kRight);
    column.canvas.text({0, 0}, column.canvas.shortened(title, kWidth - clock - 0.5F));
    column.y = Canvas::kLine;
    if (status.seats > 0) {
        const std::string place = status.seats > 1 ? fmt::format("{} of {}", status.seat + 1, status.seats) : "";
        column.row(column.canvas.shortened(status.machineName, kWidth - column.canvas.width(place + " ")), place);
    }
    column.y += kGap;

    for (const Dial& dial : dials) column.dial(dial);
    if (!dials.empty()) column.y += kGap;
    if (gauges.tool) drawTool(column, *gauges.tool);
    if (!cost) return;
    column.row("Particles", fmt::format("{}", gauges.particles));
    column.row("Step", fmt::format("{:.2f} ms", gauges.profile.total()));
    if (stages) drawStages(column, gauges.profile);
    column.row("Simulated / wall", status.paused ? "paused" : fmt::format("{:.2f}", status.speed),
               status.speed < kSlowSpeed ? ink::kWarning : ink::kText);
    column.row("Frames a second", frameRate > 0 ? fmt::format("{:.0f}", frameRate) : "-");
}

}  // namespace berm
