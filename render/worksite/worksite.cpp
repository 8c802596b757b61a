// People, cones, stakes, paint, buried services and overhead lines.
#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/worksite/upright.hpp"
#include "render/plan/element.hpp"
#include "render/plan/solids.hpp"
#include "render/plan/zone_pen.hpp"
#include "render/worksite/people_figures.hpp"
#include "render/worksite/site_paint.hpp"
#include "render/worksite/site_shapes.hpp"

namespace berm::render {
namespace {

constexpr double kStrideLag = 0.12;  // s
constexpr double kLegible = 45;      // a stake's label can be read from this far, m
constexpr glm::vec4 kWireInk{0.07, 0.07, 0.08, 0.9}, kLabelInk{1, 0.75, 0.86, 1};

class SiteThings : public Element {
public:
    explicit SiteThings(const Setting& setting)
        : site_(setting.model->worksite),
          ground_(setting.ground),
          detail_(setting.settings.rich ? Detail::fine : Detail::coarse),
          paint_(site_, ground_) {
        if (!site_.cones.empty()) cone_ = meshOf(coneShapes(), detail_);
        if (!site_.stakes.empty()) {
            stake_ = meshOf(stakeShapes(), Detail::coarse);
            ribbon_ = meshOf(ribbonShapes(), Detail::coarse);
        }
        for (const Service& service : site_.services) pipes_.push_back(meshOf(pipeShapes(service), Detail::fine));
        for (const OverheadLine& line : site_.lines) {
            lines_.push_back(meshOf(
                lineShapes(line, ground_.startHeight(Vec2(line.from)), ground_.startHeight(Vec2(line.to))), detail_));
        }
    }

    void accept(const Snapshot& snapshot, std::span<const SampleRange> changed) override {
        paint_.noteChanges(changed);
        const double elapsed = snapshot.readings.time() - std::exchange(time_, snapshot.readings.time());
        const double share = 1 - std::exp(-std::abs(elapsed) / kStrideLag);
        const WorksiteReading& site = snapshot.readings.worksite;
        strides_.resize(site.walks.size() + site.people.size());
        for (std::size_t k = 0; k < strides_.size(); ++k) {
            const PersonReading& person =
                k < site.walks.size() ? site.walks[k].walker : site.people[k - site.walks.size()];
            strides_[k] = std::lerp(strides_[k], std::min(std::sqrt(person.speed / Person().speed), 1.2), share);
        }
    }

    void plan(const Moment& moment, FramePlan& plan) override {
        paint_.plan(plan);
        planPeople(moment, plan);
        for (const StandingReading& cone : moment.shown.worksite.cones) add(cone_, cone.pose, plan);
        Pen pen(moment.camera, moment.size.height);
        planStakes(moment.shown.worksite.stakes, pen, plan);
        for (std::size_t k = 0; k < pipes_.size(); ++k) {
            const Instance placed = plan.place({site_.services[k].path.front()});
            plan.draws.push_back({&kSolid, pipes_[k], caked(soiled(placed, soil(), -100, 0.7F), 0.45F)});
        }
        for (std::size_t k = 0; k < lines_.size(); ++k) {
            plan.draws.push_back({&kSolid, lines_[k], plan.place({site_.lines[k].from})});
            drawWires(site_.lines[k], moment.size.height, pen);
        }
        addPenned(plan, kPenInScene, pen.finish());
    }

private:
    glm::vec3 soil() const { return ground_.palette().atDepth(0); }

    void add(const std::shared_ptr<const Mesh>& mesh, const Pose& pose, FramePlan& plan) const {
        const auto foot = static_cast<float>(pose.position.z - plan.origin.z - 0.7);
        if (mesh) plan.draws.push_back({&kSolid, mesh, soiled(plan.place(pose), soil(), foot, 0.35F)});
    }

    void planPeople(const Moment& moment, FramePlan& plan) {
        const auto draw = [&](const PersonReading& person, std::size_t outfit, std::size_t number) {
            if (!people_) people_.emplace(detail_);
            people_->draw(person, outfit, number < strides_.size() ? strides_[number] : 0, plan);
        };
        const WorksiteReading& site = moment.shown.worksite;
        for (std::size_t k = 0; k < site.walks.size(); ++k) {
            const bool own = k == std::min(moment.shot.adjustment.seat.value_or(0), site.walks.size() - 1);
            if (site.walks[k].onFoot && !(own && moment.shot.view == View::cab)) draw(site.walks[k].walker, 0, k);
        }
        for (std::size_t k = 0; k < site.people.size(); ++k) {
            if (site.people[k].present)
                draw(site.people[k], 1 + k % (PeopleFigures::kOutfits - 1), site.walks.size() + k);
        }
    }

    // The eye reads writing that is far too small for a screen's pixels, so a label is drawn at a size of its own.
    void planStakes(std::span<const StandingReading> stakes, Pen& pen, FramePlan& plan) const {
        constexpr double kHeight = Upright::kStake.height;
        std::vector<std::pair<double, std::size_t>> labelled;
        for (std::size_t k = 0; k < std::min(stakes.size(), site_.stakes.size()); ++k) {
            const Pose& pose = stakes[k].pose;
            const double gust = stakes[k].knocked ? 0 : std::sin(4.3 * plan.time + 1.7 * static_cast<double>(k));
            add(stake_, pose, plan);
            add(ribbon_, pose * Pose{{0, 0, kHeight - 0.12}} * aboutZ(0.7 + 0.3 * gust) * aboutY(0.15 * gust), plan);
            const double range = glm::distance(pose.position, plan.origin);
            if (!stakes[k].knocked && !site_.stakes[k].label.empty() && range < kLegible)
                labelled.emplace_back(range, k);
        }
        std::sort(labelled.begin(), labelled.end());
        for (const auto& [range, k] : labelled)
            pen.sign(stakes[k].pose.toParent({0, 0, kHeight}), site_.stakes[k].label, kLabelInk, range < 12 ? 1 : 0.8);
    }

    // A wire is thinner than a pixel from almost anywhere, and must still be seen.
    static void drawWires(const OverheadLine& line, int pixels, Pen& pen) {
        for (const int wire : {-1, 0, 1}) {
            for (int k = 0; k < kWirePieces; ++k) {
                const Vec3 from = line.wire(wire, 1.0 * k / kWirePieces), to = line.wire(wire, (k + 1.0) / kWirePieces);
                const Camera& camera = pen.camera();
                if (std::min(glm::dot(from - camera.eye, camera.forward), glm::dot(to - camera.eye, camera.forward)) >
                    1)
                    pen.line(from, to, 1.3 / pixels, kWireInk);
            }
        }
    }

    const Worksite& site_;
    const GroundImage& ground_;
    Detail detail_;
    SitePaint paint_;
    std::optional<PeopleFigures> people_;  // made when somebody first comes
    std::shared_ptr<const Mesh> cone_, stake_, ribbon_;
    std::vector<std::shared_ptr<const Mesh>> pipes_, lines_;
    std::vector<double> strides_;  // of each operator, then of each other person
    double time_ = -kInfinity;
};

}  // namespace

std::unique_ptr<Element> makeWorksite(const Setting& setting) {
    return std::make_unique<SiteThings>(setting);
}

}  // namespace berm::render
