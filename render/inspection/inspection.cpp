// The diagrams that look inside the model.
#include "render/common/overlay_colours.hpp"
#include "render/inspection/section_face.hpp"
#include "render/inspection/zone_overlay.hpp"
#include "render/plan/element.hpp"

namespace berm::render {
namespace {

constexpr Technique kOver{
    .vertex = "overlay.vert", .fragment = "overlay.frag", .layer = Layer::overlay, .twoSided = true};
constexpr Technique kOnFace{
    .vertex = "overlay.vert", .fragment = "overlay.frag", .layer = Layer::blended, .twoSided = true};
constexpr Technique kFace{.vertex = "overlay_section.vert", .fragment = "overlay_section.frag", .twoSided = true};

void addDraw(FramePlan& plan, const Technique& technique, Mesh mesh) {
    if (mesh.indices.empty()) return;
    plan.draws.push_back(
        {.technique = &technique, .mesh = std::make_shared<const Mesh>(std::move(mesh)), .shown = kOnScreens});
}

// Its outline on the ground, and a pin, since a cell may be smaller than a pixel.
void drawCell(Pen& pen, const GroundImage& ground, const Selection& cell) {
    const auto onGround = [&](const Vec2& offset) {
        const Vec2 at = (Vec2(cell.i, cell.j) + offset) * ground.site().cell;
        return Vec3(at, ground.height(at));
    };
    const std::array corners{onGround({-0.5, -0.5}), onGround({0.5, -0.5}), onGround({0.5, 0.5}),
                             onGround({-0.5, 0.5})};
    pen.polygon({corners[0], corners[1], corners[2], corners[3]}, {glm::vec3(kSelected), 0.45F});
    for (std::size_t k = 0; k < corners.size(); ++k) pen.line(corners[k], corners[(k + 1) % 4], 0.003, kSelected);
    const Vec3 foot = onGround({0, 0}), head = foot + Vec3(0, 0, pen.metres(foot, 0.08));
    pen.line(foot, head, 0.006, kBorder);
    pen.line(foot, head, 0.003, kSelected);
    pen.ball(head, pen.metres(head, 0.011), kSelected);
}

class Inspection : public Element {
public:
    explicit Inspection(const Setting& setting) : setting_(setting), face_(*setting.model, setting.ground) {}

    void accept(const Snapshot& snapshot, std::span<const SampleRange> /*changed*/) override { face_.accept(snapshot); }

    void plan(const Moment& moment, FramePlan& plan) override {
        const Overlays overlays = moment.shot.overlays.in(moment.shot.view);
        if (!overlays.any() && overlays.selection.kind == Selection::Kind::none) return;
        std::vector<Vec3> shifts(moment.shown.tools.size());
        for (std::size_t k = 0; k < shifts.size(); ++k)
            shifts[k] = moment.shown.tools[k].pose.position - moment.snapshot.readings.tools[k].pose.position;

        Pen over(moment.camera, moment.size.height);
        ZoneView zones = moment.snapshot.zones;
        if (overlays.has(Overlay::section)) {
            const SectionPlane plane = planSection(moment, over, plan);
            std::erase_if(zones.fluid, [&](const FluidView& parcel) { return plane.behind(parcel.position) < 0; });
        }
        drawZones(over, std::move(zones), overlays, setting_.model->soil.looseDensity(), shifts);
        if (overlays.selection.kind == Selection::Kind::cell) drawCell(over, setting_.ground, overlays.selection);
        addDraw(plan, kOver, over.finish());
    }

private:
    SectionPlane planSection(const Moment& moment, Pen& over, FramePlan& plan) const {
        const SectionPlane plane = sectionPlane(moment.shot.overlays.section, *setting_.model, moment.shown,
                                                moment.shot.adjustment.seat.value_or(0), plan.origin);
        plan.section = {plane.kept, 0, plane.behind(plan.origin)};
        Pen onFace(moment.camera, moment.size.height);
        addDraw(plan, kFace, face_.draw(plane, plan.aspect, onFace, over));
        addDraw(plan, kOnFace, onFace.finish());
        return plane;
    }

    const Setting& setting_;
    SectionFace face_;
};

}  // namespace

std::unique_ptr<Element> makeInspection(const Setting& setting) {
    return std::make_unique<Inspection>(setting);
}

}  // namespace berm::render
