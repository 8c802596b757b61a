// What is wrong with machines: planted defects, and hoses that have burst.
#include <algorithm>
#include <cmath>

#include "physics/core/hash.hpp"
#include "physics/machine/machine_model.hpp"
#include "render/common/daylight.hpp"
#include "render/plan/decals.hpp"
#include "render/plan/element.hpp"
#include "render/plan/solids.hpp"
#include "render/plan/zone_pen.hpp"
#include "render/worksite/defect_shapes.hpp"
#include "render/worksite/site_shapes.hpp"

namespace berm::render {
namespace {

constexpr double kParked = 0.5;  // a machine this near where it began still stands over its puddles, m
constexpr double kGush = 7;      // in this time a burst hose's jet loses 63 % of its strength, s
constexpr int kDrops = 400, kPuffs = 14;

std::shared_ptr<const Mesh> dropMesh(const Vec3& colour, double radius) {
    const Outline drop{{0.5 * radius, -radius}, {radius, 0}, {0.1 * radius, 4 * radius}};
    return meshOf(std::array{Coat{colour}.lathe(drop, upright())}, Detail::coarse);
}

class Defects : public Element {
public:
    explicit Defects(const Setting& setting)
        : model_(*setting.model), ground_(setting.ground), fittings_(model_.machines.size()) {}

    void accept(const Snapshot& snapshot, std::span<const SampleRange> /*changed*/) override {
        const std::vector<BurstHose>& hoses = snapshot.readings.worksite.hoses;
        spills_.resize(std::min(spills_.size(), hoses.size()));
        while (spills_.size() < hoses.size()) spills_.emplace_back(hoses[spills_.size()].place);
    }

    void plan(const Moment& moment, FramePlan& plan) override {
        const Readings& shown = moment.shown;
        for (std::size_t k = 0; k < std::min(shown.machines.size(), shown.worksite.walks.size()); ++k) {
            const WalkReading& walk = shown.worksite.walks[k];
            if (model_.worksite.defects.empty() && !walk.onFoot && walk.checked == 0) continue;
            if (fittings_[k].empty()) fit(k);
            for (const Fitting& fitting : fittings_[k])
                planFitting(fitting, model_.machines[k], shown.machines[k], plan);
        }
        for (std::size_t k = 0; k < std::min(spills_.size(), shown.worksite.hoses.size()); ++k)
            planBurst(shown.worksite.hoses[k], spills_[k], moment, plan);
    }

private:
    struct Fitting {
        CheckPoint point;
        std::shared_ptr<const Mesh> mesh, drop;  // it leaks if it has a drop
    };

    // A sound machine has only its extinguisher.
    void fit(std::size_t machine) {
        const std::vector<CheckPoint> points = checkPoints(*model_.machines[machine].model);
        const std::vector<Defect>& defects = model_.worksite.defects;
        for (int k = 0; k < std::ssize(points); ++k) {
            const bool faulty = std::any_of(defects.begin(), defects.end(), [&](const Defect& defect) {
                return defect.machine == machine && defect.station == k;
            });
            if (!faulty && points[k].kind != CheckPoint::Kind::extinguisher) continue;
            const Vec3 leak = leakOf(points[k].kind);
            fittings_[machine].push_back(
                {points[k], meshOf(faulty ? defectShapes(points[k]) : extinguisherShapes(true), Detail::fine),
                 leak == Vec3(0) ? nullptr : dropMesh(leak, 0.016)});
        }
    }

    void planFitting(const Fitting& fitting, const PlacedMachine& machine, const MachineReading& reading,
                     FramePlan& plan) const {
        const Pose frame = checkFrame(fitting.point, *machine.model, reading);
        if (!fitting.mesh->indices.empty()) plan.draws.push_back({&kSolid, fitting.mesh, plan.place(frame)});
        if (!fitting.drop) return;
        constexpr int kDrips = 16;
        const bool cylinder = fitting.point.cylinder >= 0;
        const Vec3 source = frame.toParent(cylinder ? Vec3(0.6 * fitting.point.size, 0, 0) : Vec3(0.05, 0, -0.3));
        const double height = std::max(source.z - ground_.height(Vec2(source)), 0.0);
        Draw drips{.technique = &kSolid, .mesh = fitting.drop, .shown = kSeen};
        for (int k = 0; k < kDrips; ++k) {
            const double share = glm::fract(plan.time / std::sqrt(2 * height / kGravity + 0.1) + 1.0 * k / kDrips);
            drips.instances.push_back(plan.place(
                {source + frame.rotation * Vec3(0, 0.04 * (k % 3 - 1), 0) - Vec3(0, 0, height * square(share))}));
        }
        plan.draws.push_back(std::move(drips));
        if (glm::distance(Vec2(reading.position), machine.at) < kParked)
            addPuddle(Vec2(source), 0.45, leakOf(fitting.point.kind), plan);
    }

    void addPuddle(const Vec2& at, double radius, const Vec3& colour, FramePlan& plan) const {
        Drape drape(ground_, plan.origin);
        drape.blot(at, radius, linearInk(0.55 * colour) * glm::vec4(1, 1, 1, 1.15F));
        addDecal(plan, kPaint, drape.finish(), plan.origin, 0.03);
    }

    // Each drop is thrown again and again, always the same way, so a picture depends only on the time.
    void planBurst(const BurstHose& hose, const Vec3& spill, const Moment& moment, FramePlan& plan) const {
        constexpr double kFlight = 1.1;  // s
        if (hose.machine >= moment.shown.machines.size()) return;
        const double age = std::max(plan.time - hose.since, 0.0), strength = 0.12 + 0.88 * std::exp(-age / kGush);
        const Quat& cab =
            moment.shown.machines[hose.machine].parts.at(model_.machines[hose.machine].model->cabPart).rotation;
        const auto flown = [&](std::uint64_t key, double time) {
            const Vec3 spread = Vec3(scatter(4 * key), scatter(4 * key + 1), scatter(4 * key + 2)) - 0.5;
            const Vec3 velocity = strength * (cab * Vec3(4.5, 0.6, 3) + 2.2 * spread);
            return hose.place + time * velocity - Vec3(0, 0, kGravity / 2 * square(time));
        };
        Pen pen(moment.camera, moment.size.height);
        const float day = lampsLit(moment.shot.weather) ? 0.35F : 1;
        for (int k = 0; k < kDrops * strength; ++k) {
            const double time = kFlight * square(glm::fract(age / kFlight + scatter(4 * k + 3)));
            const Vec3 at = flown(k, time);
            if (time > age || glm::dot(at - moment.camera.eye, moment.camera.forward) < 0.8) continue;
            pen.line(at, flown(k, time + 0.035), std::min(0.018 / pen.metres(at, 1), 0.004),
                     {day * (0.6 + 0.9 * scatter(k + kDrops)) * kHydraulicOil, 0.85});
        }
        for (int k = 0; k < kPuffs; ++k) {
            const double share = glm::fract(2 * age + 1.0 * k / kPuffs);
            pen.disc(flown(k, 0.4 * share), 0.06 + 0.55 * share * strength,
                     {day * glm::vec3(0.9, 0.78, 0.5), 0.4 * strength * (1 - share)});
        }
        addPenned(plan, kPenInScene, pen.finish());
        addPuddle(Vec2(spill + cab * Vec3(1.2, 0.5, 0)), 1.5 * std::sqrt(1 - std::exp(-age / kGush)), kHydraulicOil,
                  plan);
    }

    const Model& model_;
    const GroundImage& ground_;
    std::vector<std::vector<Fitting>> fittings_;  // of each machine, made when first wanted
    std::vector<Vec3> spills_;                    // where each hose was when it burst
};

}  // namespace

std::unique_ptr<Element> makeDefects(const Setting& setting) {
    return std::make_unique<Defects>(setting);
}

}  // namespace berm::render
