#include "app/guidance/guidance.hpp"

#include <algorithm>
#include <cmath>

#include "app/guidance/cards.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/aids.hpp"
#include "render/machine_extent.hpp"

namespace berm {
namespace {

// In the ems of panels.
constexpr float kWidth = kKeyCardWidth, kEdges = 2 * Canvas::kPadding, kGap = 0.4F, kKeysHeight = 1.2F;
constexpr float kLongHeight = 7.2F, kCrossHeight = 4.6F, kLeastSection = 3.4F;
constexpr float kPlanHeight = 10.4F + kPlanFooter, kLeastPlan = 6 + kPlanFooter;

constexpr double kSamplesAcross = 64;  // of the plan
constexpr double kZoomLag = 0.35;      // of the sections, s

// What is kept for the machine that is sat in.
struct Station {
    Station(const std::shared_ptr<const Model>& model, std::size_t seat)
        : machine(seat),
          bulk(*model->machines[seat].model),
          extent(*model, seat),
          planWidth(extent.drives() ? std::max(7 * model->tool(model->toolOf(seat).value()).width, 28.0)
                                    : 26 * extent.armScale()),
          map(model, planWidth / kSamplesAcross) {}

    std::size_t machine;
    Bulk bulk;
    render::MachineExtent extent;
    double planWidth;  // m
    PlanMap map;
    double aim = 0, aimedAt = -kInfinity;  // see GuidanceFrame; s
};

BladeMode modeOf(const PlayStatus& status, const MachineReading& reading) {
    if (!status.guidance.autoBlade) return BladeMode::none;
    return !status.switches.autoBlade ? BladeMode::manual : reading.onAuto ? BladeMode::automatic : BladeMode::ready;
}

// As many as fit, the most used first. A pad works them from the list of switches.
void drawKeys(const Canvas& card, float y, const ControlsKey& key, bool byPad) {
    float x = 0;
    if (byPad && !padLabel(key.of(Action::switches)).empty()) {
        x = card.padButton({0, y}, padLabel(key.of(Action::switches)));
        card.text({x + 0.3F, y}, "lists the switches", ink::kDim);
        return;
    }
    constexpr std::array<std::pair<Switch, const char*>, 4> kNamed{{{Switch::autoBlade, "Auto"},
                                                                    {Switch::offset, "Offset"},
                                                                    {Switch::guidance, "Less"},
                                                                    {Switch::colours, "Tint"}}};
    for (const auto& [which, word] : kNamed) {
        for (const SwitchBinding& binding : key.status.layout->switches) {
            if (binding.which != which || binding.plus.keys.empty()) continue;
            const std::string minus = key.keyCap(binding.minus), plus = key.keyCap(binding.plus);
            if (x + card.keyWidth(minus) + card.keyWidth(plus) + card.width(word) + 0.4F > kWidth) return;
            if (!minus.empty()) x += card.key({x, y}, minus) + 0.12F;
            x += card.key({x, y}, plus) + 0.28F;
            x += card.text({x, y}, word, ink::kDim) + 0.7F;
        }
    }
}

// It stands on the floor of its room. The sections shrink, and then go, to fit.
void drawEdgeCard(const Ui& ui, const Box& room, const GuidanceFrame& frame, bool whole, const ControlsKey* key) {
    float spare = whole ? room.height() - kEdges - kReadoutHeight : 0, height = kReadoutHeight;
    const auto take = [&](float least, float most) {
        if (spare < least + kGap) return 0.0F;
        const float taken = std::min(spare - kGap, most);
        spare -= taken + kGap;
        height += taken + kGap;
        return taken;
    };
    const float along = take(kLeastSection, kLongHeight), across = take(kLeastSection, kCrossHeight);
    const float keys = key != nullptr ? take(kKeysHeight, kKeysHeight) : 0;
    const Canvas card = ui.panelCanvas().card({room.from.x, room.to.y - height - kEdges}, {kWidth, height});
    drawReadout(card, ui.fonts(), kWidth, frame);
    const float first = kReadoutHeight + kGap, second = first + along + kGap;
    if (along > 0) drawLongSection(card, {{0, first}, {kWidth, first + along}}, frame);
    if (across > 0) drawCrossSection(card, {{0, second}, {kWidth, second + across}}, frame);
    if (keys > 0) drawKeys(card, height - 1, *key, ui.input().byPad);
}

}  // namespace

struct Guidance::Inside {
    bool shows(const PlayStatus& status) const {
        const auto& walks = readings.worksite.walks;
        return status.guidance.layout != GuidanceLayout::off && status.seat < readings.machines.size() &&
               !(status.seat < walks.size() && walks[status.seat].onFoot);
    }

    // Off the design, the sections keep the ground in view instead.
    GuidanceFrame frameFor(const PlayStatus& status) {
        if (!station || station->machine != status.seat) station.emplace(model, status.seat);
        const EdgeFigures edge = measureEdge(*model, readings, status.seat, status.switches.gradeOffset);
        const double aim = edge.above[EdgeFigures::kMiddle].value_or(edge.middle().z - ground.height(edge.middle()));
        const double elapsed = readings.time() - std::exchange(station->aimedAt, readings.time());
        station->aim += (aim - station->aim) * std::min(std::abs(elapsed) / kZoomLag, 1.0);
        const std::size_t tool = model->toolOf(status.seat).value();
        const MachineReading& machine = readings.machines[status.seat];
        return {*model,
                ground,
                units,
                machine,
                station->bulk,
                model->tool(tool),
                readings.tools[tool].pose,
                edge,
                status.switches.gradeOffset,
                station->aim,
                modeOf(status, machine)};
    }

    // The seat faces up it. An arm reaches in and out under a plan that stays still.
    PlanFraming framingFor(const GuidanceFrame& frame) const {
        const Vec2 up = seatHeading(*model, readings, station->machine);
        const Vec2 swung = Vec2(frame.machine.position) + 0.16 * station->planWidth * up;
        return {station->extent.drives() ? Vec2(frame.edge.middle()) : swung, up, station->planWidth};
    }

    std::shared_ptr<const Model> model;
    SiteUnits units;
    LiveGround ground;
    Readings readings;
    std::optional<Station> station;
};

Guidance::Guidance(const Scenario& scenario)
    : inside_(std::make_unique<Inside>(
          Inside{scenario.model,
                 {scenario.georeference ? *scenario.georeference : Georeference(), scenario.model->origin},
                 LiveGround(scenario.model->site)})) {}

Guidance::~Guidance() = default;

void Guidance::restart() {
    *inside_ = {inside_->model, inside_->units, LiveGround(inside_->model->site)};
}

void Guidance::accept(const Snapshot& snapshot) {
    if (inside_->model->worksite.design.empty()) return;
    inside_->readings = snapshot.readings;
    inside_->ground.accept(snapshot);
    if (inside_->station) inside_->station->map.noteChanges(snapshot);
}

const Readings& Guidance::readings() const {
    return inside_->readings;
}

void Guidance::addTo(Shot& shot, const PlayStatus& status) const {
    const double offset = status.switches.gradeOffset;
    if (shot.aids || status.guidance.colours) {
        Aids aids = shot.aids ? *shot.aids : Aids();
        aids.design = status.guidance.colours;
        aids.gradeOffset = offset;
        shot.aids = std::make_shared<const Aids>(std::move(aids));
    }
    if (!inside_->shows(status)) return;
    const EdgeFigures edge = measureEdge(*inside_->model, inside_->readings, status.seat, offset);
    shot.readout = std::make_shared<const GradeReadout>(readoutOf(edge, inside_->units));
}

void Guidance::draw(const Ui& ui, const PanelRoom& room, const PlayStatus& status, const ControlsKey* key) {
    if (!inside_->shows(status)) return;
    const GuidanceFrame frame = inside_->frameFor(status);
    const bool whole = status.guidance.layout == GuidanceLayout::whole;
    const bool atLeft = room.left.height() >= kReadoutHeight + kEdges;
    if (atLeft || room.right.height() >= kReadoutHeight + kEdges)
        drawEdgeCard(ui, atLeft ? room.left : room.right, frame, whole, key);

    const float height = std::min(room.right.height() - kEdges, kPlanHeight);
    if (!whole || !atLeft || height < kLeastPlan) return;
    const Canvas card = ui.panelCanvas().card(room.right.from, {kWidth, height});
    drawPlan(card, {{0, 0}, {kWidth, height}}, frame, inside_->station->map, inside_->framingFor(frame));
}

}  // namespace berm
