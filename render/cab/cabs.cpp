// Every machine's cab; and from a seat, its mirrors and its monitor.
#include <algorithm>
#include <cmath>
#include <map>

#include "physics/worksite/aids.hpp"
#include "render/cab/cab_meshes.hpp"
#include "render/cab/cab_monitor.hpp"
#include "render/cab/cab_optics.hpp"
#include "render/cab/cab_shell.hpp"
#include "render/common/frustum.hpp"
#include "render/plan/decals.hpp"
#include "render/plan/element.hpp"
#include "render/plan/solids.hpp"

namespace berm::render {
namespace {

constexpr Technique kTrim{"cab.vert", "cab_trim.frag", Layer::opaque, -10};
constexpr Technique kScreen{"cab.vert", "cab_screen.frag", Layer::opaque, -11};
constexpr Technique kPanes{"cab.vert", "cab_glass.frag", Layer::blended, 10, 0, true};

constexpr double kWipe = 2.2;         // the time that the wiper takes to go out and back, s
constexpr double kReliefShown = 0.4;  // how long the warning stays, s
constexpr double kMirrorBrightness = 0.93;

class Cabs : public Element {
public:
    explicit Cabs(const Setting& setting)
        : model_(setting.model), level_(setting.settings.level), relieved_(model_->machines.size(), -kInfinity) {}

    void accept(const Snapshot& snapshot, std::span<const SampleRange> /*changed*/) override {
        const double time = snapshot.readings.time();
        for (std::size_t k = 0; k < snapshot.readings.machines.size(); ++k) {
            if (relieved_.at(k) > time) relieved_[k] = -kInfinity;
            if (snapshot.readings.machines[k].relieving) relieved_[k] = time;
        }
    }

    void plan(const Moment& moment, FramePlan& plan) override {
        const std::size_t count = moment.shown.machines.size();
        for (std::size_t k = 0; k < count; ++k) {
            const MachineModel& machine = *model_->machines[k].model;
            const bool own = k == std::min(moment.shot.adjustment.seat.value_or(0), count - 1);
            const bool empty = k < moment.shown.worksite.walks.size() && moment.shown.worksite.walks[k].onFoot;
            const bool seated = own && moment.shot.view == View::cab && !empty;
            if (!seated && !machine.cab) continue;
            const MachineReading& reading = moment.shown.machines[k];
            const CabMeshes& meshes = meshesOf(machine, seated && plan.screens.size() > 1);
            const Cab cab{k,      machine, meshes, reading, reading.parts.at(machine.cabPart) * Pose{machine.eye},
                          seated, empty};
            addBody(cab, moment, plan);
            if (seated || cabOf(machine).shell) addInside(cab, own && moment.shot.adjustment.sae, plan);
            if (!seated) continue;
            addMonitor(cab, moment, plan);
            addMirrors(cab, moment, plan);
        }
        if (moment.shot.aids && moment.shot.aids->ghost) addGhost(*moment.shot.aids->ghost, plan);
    }

private:
    struct Cab {
        std::size_t number;
        const MachineModel& machine;
        const CabMeshes& meshes;
        const MachineReading& reading;
        Pose pose;    // of the eye at rest
        bool seated;  // it is seen from its own seat
        bool empty;   // its operator is on foot
    };

    void addGhost(const GhostPose& ghost, FramePlan& plan) {
        constexpr double kInside = 2.5;  // from nearer, it would only cloud the view, m
        if (ghost.machine >= model_->machines.size()) return;
        const MachineModel& machine = *model_->machines[ghost.machine].model;
        if (!machine.cab || machine.cabPart >= std::ssize(ghost.reading.parts)) return;
        const Pose pose = ghost.reading.parts[machine.cabPart] * Pose{machine.eye};
        if (glm::distance(pose.position, plan.origin) < kInside) return;
        const std::size_t first = plan.draws.size();
        add(plan, kSolid, meshesOf(machine, false).outside, plan.place(pose), kOnScreens);
        makeGhostly(plan, first);
    }

    const CabMeshes& meshesOf(const MachineModel& machine, bool wrapped) {
        const std::pair key(&machine, wrapped);
        if (const auto found = meshes_.find(key); found != meshes_.end()) return found->second;
        const CabModel& cab = cabOf(machine);
        return meshes_.try_emplace(key, machine, wrapped ? forThreeScreens(cab) : cab, level_ > 0).first->second;
    }

    static void add(FramePlan& plan, const Technique& technique, const CabMeshes::Shared& mesh,
                    const Instance& instance, unsigned shown) {
        if (mesh) plan.draws.push_back({.technique = &technique, .mesh = mesh, .instance = instance, .shown = shown});
    }

    void addBody(const Cab& cab, const Moment& moment, FramePlan& plan) const {
        add(plan, kSolid, cab.meshes.outside, plan.place(cab.pose), kEverywhere);
        const std::optional<CabShell>& shell = cab.meshes.cab.shell;
        if (!shell) return;
        const double rain = moment.shot.weather.rain;
        const double phase = rain > 0 && cab.reading.switches.ignition ? 2 * kPi * std::fmod(plan.time / kWipe, 1) : 0;
        add(plan, kSolid, cab.meshes.wiper, plan.place(cab.pose * wiperPose(*shell, phase)), kOnScreens);

        // From the seat, glass covers the whole picture, which costs too much for the little that it shows.
        if (cab.seated && level_ == 0) return;
        Instance glass = plan.place(cab.pose);
        glass.a = glm::vec4(cab.seated ? 1 : 0, rain, phase, cab.reading.switches.ignition ? kWipe / (2 * kPi) : 1e3);
        add(plan, kPanes, cab.meshes.glass, glass, cab.seated ? kOnScreens : kSeen);
        if (!cab.seated) return;
        glass.a.x = 0;
        add(plan, kPanes, cab.meshes.glass, glass, kInInsets);
    }

    void addInside(const Cab& cab, bool sae, FramePlan& plan) const {
        const glm::vec4 monitor(cab.pose.toParent(cab.meshes.cab.monitor) - plan.origin, 0);
        const auto addTrim = [&](const CabMeshes::Shared& mesh, const Pose& pose, unsigned shown) {
            Instance instance = plan.place(pose);
            instance.a = monitor;
            add(plan, kTrim, mesh, instance, shown);
        };
        const unsigned shown = level_ > 0 ? kSeen | kNearShadows : kOnScreens;
        addTrim(cab.meshes.inside, cab.pose, shown);
        if (!cab.seated && !cab.empty) addTrim(cab.meshes.driver, cab.pose, shown);
        if (glm::distance(cab.pose.position, plan.origin) > (level_ > 0 ? 40 : 8)) return;
        for (std::size_t k = 0; k < cab.meshes.controls.size(); ++k) {
            addTrim(cab.meshes.handles[k], cab.pose * controlPose(cab.meshes.controls[k], cab.reading, sae),
                    shown & ~kInInsets);
        }
    }

    static bool inSight(const Pane& pane, const FramePlan& plan) {
        const Vec3 reach = glm::abs(pane.pose.rotation * Vec3(pane.size.x / 2, 0, 0)) +
                           glm::abs(pane.pose.rotation * Vec3(0, pane.size.y / 2, 0));
        return pane.pose.toLocal(plan.origin).z > 0 &&
               std::any_of(plan.screens.begin(), plan.screens.end(), [&](const Camera& screen) {
                   return Frustum(screen.matrix(plan.aspect), screen.eye)
                       .touches(pane.pose.position - reach, pane.pose.position + reach);
               });
    }

    // Shows what `camera` sees on the pane, with about as many pixels as the pane takes at the usual zoom.
    Draw& addInset(const Pane& pane, const CabMeshes::Shared& mesh, const Camera& camera, double distance,
                   const Moment& moment, FramePlan& plan) const {
        const double density =
            std::min(moment.size.height * (level_ > 0 ? 1.5 : 0.85) / distance, 1024 / glm::length(pane.size));
        const glm::ivec2 pixels = glm::max(glm::ivec2(glm::round(density * pane.size)), 16);
        Draw draw{.technique = &kScreen,
                  .mesh = mesh,
                  .instance = plan.place(pane.pose),
                  .shown = kOnScreens,
                  .inset = static_cast<int>(plan.insets.size())};
        draw.instance.a = glm::vec4(-pane.size.y * pixels.x / pixels.y, pane.size.y, 1, 0);
        plan.insets.push_back({camera, {pixels.x, pixels.y}});
        return plan.draws.emplace_back(draw);
    }

    void addMonitor(const Cab& cab, const Moment& moment, FramePlan& plan) {
        const CabModel& model = cab.meshes.cab;
        Pane pane = monitorPane(model);
        pane.pose = cab.pose * pane.pose;
        if (!inSight(pane, plan)) return;
        if (!monitor_) monitor_.emplace(std::clamp(moment.size.height / 900.0, 1.0, 2.0));
        const bool on = cab.reading.switches.ignition;
        monitor_->show(monitorFigures(*model_, moment.shown, cab.number,
                                      moment.shown.time() < relieved_[cab.number] + kReliefShown,
                                      moment.shot.readout.get()));
        Draw screen{.technique = &kScreen,
                    .mesh = cab.meshes.screen,
                    .instance = plan.place(pane.pose),
                    .shown = kOnScreens,
                    .texture = monitor_->texture()};
        screen.instance.a = glm::vec4(pane.size, on ? 1 : 0, 0);
        plan.draws.push_back(screen);
        if (!on) return;

        const RearCamera rear = rearCameraOf(cab.machine);
        const Pose& body = cab.reading.parts.at(rear.mount.body);
        const Camera camera = rearView(rear, body);
        const Pane picture = rearPicturePane(pane);
        const double height = glm::dot(camera.eye - cab.reading.position, body.rotation * Vec3(0, 0, 1));
        Instance& guides =
            addInset(picture, cab.meshes.rearPicture, camera, glm::length(model.monitor), moment, plan).instance;
        guides.a.w = static_cast<float>(rear.width / 2);
        guides.b = glm::vec4(camera.halfHeight * picture.size / picture.size.y, -rear.pitch, std::max(height, 0.2));
    }

    void addMirrors(const Cab& cab, const Moment& moment, FramePlan& plan) const {
        const std::vector<CabMirror>& mirrors = cab.meshes.cab.mirrors;
        for (std::size_t k = 0; k < mirrors.size(); ++k) {
            Pane pane = mirrorPane(mirrors[k]);
            pane.pose = cab.pose * pane.pose;
            if (!inSight(pane, plan)) continue;
            const Camera camera = mirrorCamera(pane, mirrors[k].curvature, plan.origin);
            addInset(pane, cab.meshes.mirrors[k], camera, glm::length(mirrors[k].at), moment, plan).instance.a.z =
                kMirrorBrightness;
        }
    }

    std::shared_ptr<const Model> model_;
    int level_;
    std::vector<double> relieved_;  // when each machine last blew its relief valve, s
    std::map<std::pair<const MachineModel*, bool>, CabMeshes> meshes_;
    std::optional<Monitor> monitor_;
};

}  // namespace

std::unique_ptr<Element> makeCabs(const Setting& setting) {
    return std::make_unique<Cabs>(setting);
}

}  // namespace berm::render
