// What helps a trainee: markers, the design, and services seen through the ground. Machines and cabs draw the ghost,
// and the ground its own cut and fill.
#include <algorithm>
#include <cmath>
#include <utility>

#include "render/plan/element.hpp"
#include "render/plan/zone_lettering.hpp"
#include "render/worksite/aid_markers.hpp"
#include "render/worksite/fill_net.hpp"
#include "render/worksite/ribbon_drawing.hpp"
#include "render/worksite/site_shapes.hpp"

namespace berm::render {
namespace {

constexpr glm::vec4 kOutline{1, 1, 1, 0.85}, kFloorLine{1, 1, 1, 0.5};
constexpr glm::vec4 kWhereHidden{1, 1, 1, 0.2};  // a marker still shows faintly through what is in front of it

class TrainingAids : public Element {
public:
    explicit TrainingAids(const Setting& setting)
        : site_(setting.model->worksite), ground_(setting.ground), net_(site_.design, ground_) {}

    void plan(const Moment& moment, FramePlan& plan) override {
        if (moment.shot.ribbon) planRibbon(*moment.shot.ribbon, moment, ground_, plan);
        const Aids* aids = moment.shot.aids.get();
        if (aids == nullptr) return;
        Drape drape(ground_, plan.origin);
        Pen pen(moment.camera, moment.size.height);
        if (aids->design) planOutlines(drape, pen);
        if (aids->design && moment.shot.view != View::top) planNet(moment, aids->gradeOffset, plan);
        for (const Marker& marker : aids->markers) drawMarker(marker, plan.time, ground_, drape, pen);
        if (aids->services) planServices(aids->clearance, pen, plan);
        const std::shared_ptr<const Mesh> draped = drape.finish();
        addDecal(plan, kAid, draped, plan.origin, 0.09);
        if (moment.shot.view != View::cab) addDecal(plan, kAidThrough, draped, plan.origin, 0, kWhereHidden);
        addPenned(plan, kPenOver, pen.finish());
    }

private:
    struct Seen {
        std::shared_ptr<const Mesh> pipe, sleeve;
    };

    void planNet(const Moment& moment, double offset, FramePlan& plan) {
        const auto isSurface = [](const Earthwork& work) { return work.surface != nullptr; };
        if (std::none_of(site_.design.begin(), site_.design.end(), isSurface)) return;
        Pen pen(moment.camera, moment.size.height);
        net_.draw(offset, pen);
        addPenned(plan, kPenInScene, pen.finish());
    }

    // A flat floor's outline is drawn on the ground, and again at its own level, with a post at each sharp corner.
    void planOutlines(Drape& drape, Pen& pen) const {
        const Vec2 eye(pen.camera().eye);
        for (const Earthwork& work : site_.design) {
            if (work.surface) continue;
            const std::size_t count = work.outline.size();
            for (std::size_t k = 0; k < count; ++k) {
                const Vec2 &before = work.outline[(k + count - 1) % count], &at = work.outline[k];
                const Vec2& next = work.outline[(k + 1) % count];
                const Vec3 floor(at, work.floorAt(at));
                drape.strip(at, next, 0.05, kOutline);
                lineAhead(pen, floor, {next, work.floorAt(next)}, 0.002, kFloorLine);
                if (glm::dot(at - before, next - at) < 0.7 * glm::distance(before, at) * glm::distance(at, next))
                    lineAhead(pen, floor, {at, ground_.startHeightSeen(at, eye)}, 0.002, kFloorLine);
            }
        }
    }

    void planServices(double clearance, Pen& pen, FramePlan& plan) {
        if (std::exchange(clearance_, clearance) != clearance) services_.clear();
        for (std::size_t k = 0; k < site_.services.size(); ++k) {
            const Service& service = site_.services[k];
            if (k == services_.size())
                services_.push_back({tube(service, service.diameter), tube(service, service.diameter + 2 * clearance)});
            const glm::vec3 colour = colourOf(service.kind);
            addDecal(plan, kSolidThrough, services_[k].sleeve, service.path.front(), 0, {colour, 0.15F});
            addDecal(plan, kSolidThrough, services_[k].pipe, service.path.front(), 0, {colour, 0.6F});
            labelService(service, pen);
        }
    }

    static std::shared_ptr<const Mesh> tube(const Service& service, double diameter) {
        std::vector<Vec3> path = service.path;
        for (Vec3& point : path) point -= service.path.front();
        return meshOf(std::array{Coat().tube(std::move(path), diameter)}, Detail::fine);
    }

    // With its cover, a little to one side of where the camera is looking.
    void labelService(const Service& service, Pen& pen) const {
        constexpr double kAside = 2.5;  // m
        const Vec3 subject = pen.camera().subject;
        Vec3 best = service.path.front();
        for (std::size_t k = 1; k < service.path.size(); ++k) {
            const Vec3 &from = service.path[k - 1], run = service.path[k] - from;
            const double length = std::max(glm::length(run), 1e-9);
            const Vec3 near =
                from + std::clamp((glm::dot(subject - from, run) / length + kAside) / length, 0.0, 1.0) * run;
            if (k == 1 || glm::distance(near, subject) < glm::distance(best, subject)) best = near;
        }
        const double cover = ground_.startHeight(Vec2(best)) - best.z - service.diameter / 2;
        pen.sign(best,
                 std::string(Service::kNames.at(static_cast<std::size_t>(service.kind))) + ", " +
                     figureWithUnit(std::max(cover, 0.0), 1, " m down"),
                 {colourOf(service.kind), 1}, 1);
    }

    const Worksite& site_;
    const GroundImage& ground_;
    FillNet net_;
    std::vector<Seen> services_;
    double clearance_ = 0;  // that their sleeves were made for, m
};

}  // namespace

std::unique_ptr<Element> makeAids(const Setting& setting) {
    return std::make_unique<TrainingAids>(setting);
}

}  // namespace berm::render
