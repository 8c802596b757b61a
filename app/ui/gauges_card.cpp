#include "app/ui/gauges_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace berm {
namespace {

constexpr float kWidth = 12.5F, kGap = 0.4F, kBarRoom = 0.3F;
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
        if (dial.bar) y += kBarRoom;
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

std::vector<Dial> dialsOf(const ToolGauges& tool, const Canvas& canvas) {
    std::vector<Dial> dials{{"Load", fmt::format("{:.0f} kg", 10 * std::round(tool.load / 10)), {}, ink::kAccent},
                            {tool.depth > 0 ? "Edge depth" : "Edge height",
                             fmt::format("{:.2f} m", std::abs(tool.depth)),
                             {},
                             tool.depth > 0 ? ink::kAccent : ink::kText}};
    if (!tool.layer.empty()) dials.push_back({"Layer", canvas.shortened(tool.layer, kWidth - 3.5F)});
    return dials;
}

float heightOf(const std::vector<Dial>& dials) {
    float height = dials.empty() ? 0 : kGap;
    for (const Dial& dial : dials) height += Canvas::kLine + (dial.bar ? kBarRoom : 0);
    return height;
}

}  // namespace

float drawGauges(const Canvas& screen, const std::string& title, const PlayStatus& status, float floor) {
    const Gauges& gauges = status.gauges;
    const std::vector<Dial> work = gauges.tool ? dialsOf(*gauges.tool, screen) : std::vector<Dial>{};
    std::vector<Dial> dials = gauges.machine ? dialsOf(*gauges.machine) : std::vector<Dial>{};
    if (1 + heightOf(work) + heightOf(dials) + 3.5F * Canvas::kPadding > floor) dials.clear();
    Column column{screen.card({Canvas::kPadding, Canvas::kPadding}, {kWidth, 1 + heightOf(work) + heightOf(dials)})};

    const int seconds = static_cast<int>(gauges.time);
    const float clock =
        column.canvas.text({kWidth, 0}, fmt::format("{}:{:02}", seconds / 60, seconds % 60), ink::kDim, kRight);
    column.canvas.text({0, 0},
                       column.canvas.shortened(status.seats > 0 ? status.machineName : title, kWidth - clock - 0.5F));
    column.y = Canvas::kLine + kGap;
    for (const Dial& dial : work) column.dial(dial);
    if (!work.empty()) column.y += kGap;
    for (const Dial& dial : dials) column.dial(dial);
    return 1 + heightOf(work) + heightOf(dials) + 3 * Canvas::kPadding;
}

}  // namespace berm
