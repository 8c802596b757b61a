#include "app/guidance/guidance.hpp"

#include <algorithm>
#include <cmath>

#include "app/guidance/cards.hpp"
#include "physics/machine/machine_model.hpp"
#include "physics/worksite/aids.hpp"
#include "render/cab/cab_optics.hpp"
#include "render/machines/machine_extent.hpp"

namespace berm {
namespace {

// In the ems of panels.
constexpr float kWidth = kKeyCardWidth, kEdges = 2 * Canvas::kPadding, kGap = 0.4F, kKeysHeight = 1.2F;
constexpr float kLongHeight = 7.2F, kCrossHeight = 4.6F, kLeastSection = 3.4F;
constexpr float kPlanHeight = 10.4F + kPlanFooter, kLeastPlan = 6 + kPlanFooter;

constexpr double kSamplesAcross = 64;  // of the plan
constexpr double kZoomLag = 0.35;      // of the sections, s

// Whether the seat has a mirror ahead and to the right, where the plan would lie on it.
bool mirrorAtRight(const MachineModel& machine) {
    const std::vector<CabMirror>& mirrors = render::cabOf(machine).mirrors;
    return std::any_of(mirrors.begin(), mirrors.end(), [](const CabMirror& mirror) {
        const double bearing = degrees(std::atan2(-mirror.at.y, mirror.at.x));
        return bearing > 30 && bearing < 55;
    });
}

// What is kept for the machine that is sat in.
struct Station {
    Station(const std::shared_ptr<const Model>& model, std::size_t seat)
        : machine(seat),
          bulk(*model->machines[seat].model),
          extent(*model, seat),
          planWidth(extent.drives() ? std::max(7 * model->tool(model->toolOf(seat).value()).width, 28.0)
                                    : 24 * extent.armScale()),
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

// Laid twice, so that no label in the scene shows through the figures.
Canvas darkCard(const Ui& ui, ImVec2 corner, ImVec2 contents) {
    ui.panelCanvas().card(corner, contents);
    return ui.panelCanvas().card(corner, contents);
}

// As many as fit, the most used first. A pad works them from the list of switches.
void drawKeys(const Canvas& card, float y, const ControlsKey& key, bool byPad) {
    float x = 0;
    if (byPad && !padLabel(key.of(Action::switches)).empty()) {
        x = card.padButton({0, y}, padLabel(key.of(Action::switches)));
        card.text({x + 0.3F, y}, "lists the switches", ink::kDim);
        return;
    }
    constexpr std::array<std::pair<Switch, const char*>, 5> kNamed{{{Switch::autoBlade, "Auto"},
                                                                    {Switch::passHint, "Hint"},
                                                                    {Switch::offset, "Offset"},
                                                                    {Switch::guidance, "Less"},
                                                                    {Switch::colours, "Colours"}}};
    for (const auto& [which, word] : kNamed) {
        for (const SwitchBinding& binding : key.status.layout->switches) {
            if (binding.which != which || binding.plus.keys.empty()) continue;
            if (which == Switch::passHint && !key.status.guidance.hasHint) continue;
            const std::string minus = key.keyCap(binding.minus), plus = key.keyCap(binding.plus);
            if (x + card.keyWidth(minus) + card.keyWidth(plus) + card.width(word) + 0.4F > kWidth) return;
            if (!minus.empty()) x += card.key({x, y}, minus) + 0.12F;
            x += card.key({x, y}, plus) + 0.28F;
            x += card.text({x, y}, word, ink::kDim) + 0.5F;
        }
    }
}

// Shares out a card's height from the top.
struct CardStack {
    float room, height = -kGap;

    // It shrinks to fit, and is empty if even the least would not.
    Box take(float least, float most) {
        const float top = height + kGap, taken = std::min(room - kEdges - top, most);
        if (taken < least) return {};
        height = top + taken;
        return {{0, top}, {kWidth, height}};
    }
};

struct SectionBoxes {
    explicit SectionBoxes(CardStack& stack)
        : along(stack.take(kLeastSection, kLongHeight)), across(stack.take(kLeastSection, kCrossHeight)) {}

    void draw(const Canvas& card, const GuidanceFrame& frame) const {
        if (along.height() > 0) drawLongSection(card, along, frame);
        if (across.height() > 0) drawCrossSection(card, across, frame);
    }

    Box along, across;
};

// The height of the edge's card when it has room for both sections.
constexpr float kWithSections = kEdges + kReadoutHeight + kLongHeight + kLeastSection + 2 * kGap;

// It stands on the floor of its room.
void drawEdgeCard(const Ui& ui, const Box& room, const GuidanceFrame& frame, bool withSections,
                  const ControlsKey* key) {
    CardStack stack{room.height(), kReadoutHeight}, none{0};
    const Box hint = frame.hint ? stack.take(kHintHeight, kHintHeight) : Box();
    const SectionBoxes sections(withSections ? stack : none);
    const bool keys = key != nullptr && stack.take(kKeysHeight, kKeysHeight).height() > 0;
    const Canvas card = darkCard(ui, {room.from.x, room.to.y - stack.height - kEdges}, {kWidth, stack.height});
    drawReadout(card, ui.fonts(), kWidth, frame);
    if (frame.hint && hint.height() > 0) drawHint(card, ui.fonts(), hint, *frame.hint);
    sections.draw(card, frame);
    if (keys) drawKeys(card, stack.height - 1, *key, ui.input().byPad);
}

}  // namespace

struct Guidance::Inside {
    bool seated(const PlayStatus& status) const {
        const auto& walks = readings.worksite.walks;
        return status.seat < readings.machines.size() && !(status.seat < walks.size() && walks[status.seat].onFoot);
    }
    bool shows(const PlayStatus& status) const {
        return status.guidance.layout != GuidanceLayout::off && seated(status);
    }
    bool hints(const PlayStatus& status) const { return status.guidance.hint && seated(status); }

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
                *model->machines[status.seat].model,
                machine,
                station->bulk,
                model->tool(tool),
                readings.tools[tool].pose,
                edge,
                status.switches.gradeOffset,
                station->aim,
                modeOf(status, machine),
                hints(status) ? std::optional(viewOf(keeper, edge, units)) : std::nullopt};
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
    HintKeeper keeper;
    Readings readings;
    std::optional<Station> station;
};

Guidance::Guidance(const Scenario& scenario, bool waitsForHint)
    : inside_(std::make_unique<Inside>(
          Inside{scenario.model,
                 {scenario.georeference ? *scenario.georeference : Georeference(), scenario.model->origin},
                 LiveGround(scenario.model->site),
                 HintKeeper(scenario.model, waitsForHint)})) {}

Guidance::~Guidance() = default;

void Guidance::restart() {
    inside_->keeper.forget();
    *inside_ = {inside_->model, inside_->units, LiveGround(inside_->model->site), std::move(inside_->keeper)};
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

void Guidance::follow(const PlayStatus& status) {
    if (!inside_->hints(status)) return inside_->keeper.forget();
    inside_->keeper.follow(inside_->readings, status.seat, inside_->ground, status.switches.gradeOffset);
}

void Guidance::addTo(Shot& shot, const PlayStatus& status) const {
    const double offset = status.switches.gradeOffset;
    if (shot.aids || status.guidance.colours) {
        Aids aids = shot.aids ? *shot.aids : Aids();
        aids.design = status.guidance.colours;
        aids.gradeOffset = offset;
        shot.aids = std::make_shared<const Aids>(std::move(aids));
    }
    if (!inside_->shows(status) && !inside_->hints(status)) return;
    const EdgeFigures edge = measureEdge(*inside_->model, inside_->readings, status.seat, offset);
    if (inside_->shows(status)) shot.readout = std::make_shared<const GradeReadout>(readoutOf(edge, inside_->units));
    if (!inside_->hints(status)) return;
    const HintView hint = viewOf(inside_->keeper, edge, inside_->units);
    if (hint.pass != nullptr) shot.ribbon = std::make_shared<const PassRibbon>(ribbonOf(hint, *inside_->model->site));
}

void Guidance::draw(const Ui& ui, const PanelRoom& room, const PlayStatus& status, const ControlsKey* key) {
    if (!inside_->shows(status)) return;
    const GuidanceFrame frame = inside_->frameFor(status);
    const bool whole = status.guidance.layout == GuidanceLayout::whole;
    const bool atLeft = room.left.height() >= kReadoutHeight + kEdges;
    const bool sectionsAtRight = atLeft && room.left.height() < kWithSections + (frame.hint ? kHintHeight + kGap : 0) &&
                                 room.right.height() >= kPlanHeight + kEdges + kGap + kLongHeight;
    if (atLeft || room.right.height() >= kReadoutHeight + kEdges)
        drawEdgeCard(ui, atLeft ? room.left : room.right, frame, whole && !sectionsAtRight, whole ? key : nullptr);

    CardStack stack{room.right.height()}, none{0};
    const Box plan = stack.take(kLeastPlan, kPlanHeight);
    if (!whole || !atLeft || plan.height() <= 0) return;
    const SectionBoxes sections(sectionsAtRight ? stack : none);
    const bool low = status.view == View::cab && mirrorAtRight(frame.build);
    const float top = low ? room.right.to.y - stack.height - kEdges : room.right.from.y;
    const Canvas card = darkCard(ui, {room.right.from.x, top}, {kWidth, stack.height});
    drawPlan(card, plan, frame, inside_->station->map, inside_->framingFor(frame));
    sections.draw(card, frame);
}

}  // namespace berm
