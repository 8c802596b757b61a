// Machines, tools, beds, blocks and props.
#include <algorithm>
#include <map>

#include "physics/worksite/aids.hpp"
#include "physics/worksite/check_points.hpp"
#include "physics/world/prop_shape.hpp"
#include "render/common/daylight.hpp"
#include "render/machines/bed_shapes.hpp"
#include "render/machines/machine_figures.hpp"
#include "render/machines/prop_meshes.hpp"
#include "render/machines/tool_shapes.hpp"
#include "render/plan/baked_shade.hpp"
#include "render/plan/decals.hpp"
#include "render/plan/element.hpp"
#include "render/plan/solids.hpp"

namespace berm::render {
namespace {

constexpr double kHidden = 0.05;       // a prop under this much soil is not drawn, m
constexpr double kCoarsePixel = 0.07;  // where a pixel covers more than this, things are drawn coarse, m
constexpr double kBeaconLag = 0.23;    // of each machine's flash behind the last one's, s

class Machines : public Element {
public:
    explicit Machines(const Setting& setting)
        : model_(setting.model), ground_(setting.ground), rich_(setting.settings.rich) {
        for (const Rig& rig : model_->rigs) tools_.emplace_back(toolShapes(rig.tool));
        for (const BedRig& bed : model_->beds) beds_.emplace_back(bedShapes(bed.shape));
        for (std::size_t k = 0; k < model_->machines.size(); ++k) addMachine(*model_->machines[k].model, lacksTooth(k));
        for (const berm::Block& block : model_->blocks) blocks_.emplace_back(blockShapes(block.size));
    }

    void plan(const Moment& moment, FramePlan& plan) override {
        const Readings& shown = moment.shown;
        plan.bind(Slot::grime, grime_);
        for (std::size_t k = 0; k < shown.machines.size(); ++k) {
            const MachineReading& reading = shown.machines[k];
            const Showing showing{detailAt(reading.position, moment), soil(), lampsLit(moment.shot.weather),
                                  shown.time() - moment.rewind - kBeaconLag * k};
            machines_.at(model_->machines.at(k).model.get()).draw(reading, showing, plan);
        }
        const auto draw = [&](Figure& figure, const Pose& pose, float mud) {
            figure.draw(plan, detailAt(pose.position, moment), caked(muddy(pose, plan), mud));
        };
        for (std::size_t k = 0; k < shown.tools.size(); ++k) draw(tools_.at(k), shown.tools[k].pose, 0.7F);
        for (std::size_t k = 0; k < shown.beds.size(); ++k) draw(beds_.at(k), shown.beds[k].pose, 0.3F);
        for (std::size_t k = 0; k < shown.blocks.size(); ++k) {
            blocks_.at(k).draw(plan, detailAt(shown.blocks[k].position, moment), stained(shown.blocks[k], plan));
        }
        planProps(shown, plan);
        if (moment.shot.aids && moment.shot.aids->ghost) planGhost(*moment.shot.aids->ghost, plan);
    }

private:
    bool lacksTooth(std::size_t machine) const {
        const std::vector<Defect>& defects = model_->worksite.defects;
        return std::any_of(defects.begin(), defects.end(), [&](const Defect& defect) {
            return defect.machine == machine &&
                   checkPoints(*model_->machines[machine].model).at(defect.station).kind == CheckPoint::Kind::teeth;
        });
    }

    void planGhost(const GhostPose& ghost, FramePlan& plan) {
        if (ghost.machine >= model_->machines.size()) return;
        const MachineModel& machine = *model_->machines[ghost.machine].model;
        if (ghost.reading.parts.size() < machine.parts.size()) return;
        const std::size_t first = plan.draws.size(), tool = model_->toolOf(ghost.machine).value_or(0);
        machines_.at(&machine).draw(ghost.reading, {.detail = Detail::coarse}, plan);
        for (std::size_t k = 0; k < std::min(ghost.tools.size(), machine.tools.size()); ++k)
            tools_.at(tool + k).draw(plan, Detail::coarse, plan.place(ghost.tools[k]));
        if (const auto bed = model_->bedOf(ghost.machine); bed && machine.bed) {
            beds_.at(*bed).draw(plan, Detail::coarse,
                                plan.place(ghost.reading.parts.at(machine.bed->body) * machine.bed->frame));
        }
        makeGhostly(plan, first);
    }

    void addMachine(const MachineModel& machine, bool gapped) {
        machines_.try_emplace(&machine, machine);
        const Appearance* looks = machine.appearance.get();
        for (std::size_t k = 0; k < machine.tools.size(); ++k) {
            const bool imported = looks != nullptr && k < looks->tools.size() && !looks->tools[k].pieces.empty();
            tools_.push_back(imported ? Figure(looks->tools[k])
                                      : Figure(toolShapes(machine.tools[k].shape, gapped && k == 0)));
        }
        if (!machine.bed) return;
        const bool imported = looks != nullptr && !looks->bed.pieces.empty();
        beds_.push_back(imported ? Figure(looks->bed) : Figure(bedShapes(machine.bed->shape)));
    }

    Detail detailAt(const Vec3& point, const Moment& moment) const {
        const double pixel =
            2 * moment.camera.halfHeight * glm::distance(point, moment.camera.eye) / moment.size.height;
        return rich_ && pixel < kCoarsePixel ? Detail::fine : Detail::coarse;
    }

    glm::vec3 soil() const { return ground_.palette().atDepth(0); }

    // For what may be high over the ground, or far down a hole: its mud does not depend on its height.
    Instance muddy(const Pose& pose, const FramePlan& plan) const {
        return soiled(plan.place(pose), soil(), static_cast<float>(pose.position.z - plan.origin.z - 100));
    }

    // Small things are muddy only at their feet.
    Instance stained(const Pose& pose, const FramePlan& plan) const {
        const double foot = std::min(ground_.height(Vec2(pose.position)), pose.position.z);
        return soiled(plan.place(pose), soil(), static_cast<float>(foot - plan.origin.z - 0.4), 0.8F);
    }

    void planProps(const Readings& shown, FramePlan& plan) {
        for (std::size_t k = 0; k < shown.props.size(); ++k) {
            if (shown.props[k].cover > kHidden) continue;
            const PropShape& shape = *model_->props.at(k).shape;
            std::shared_ptr<const Mesh>& mesh = props_[&shape];
            if (!mesh) {
                Mesh made = propMesh(shape);
                if (shape.look.bore > 0) bakeShade(made);
                mesh = std::make_shared<const Mesh>(std::move(made));
            }
            Instance instance = stained(shown.props[k].pose, plan);
            instance.position.w = static_cast<float>(k);
            plan.draws.push_back({&kSolid, mesh, instance});
        }
        for (const SlingReading& sling : shown.slings) {
            if (!sling.hooked) continue;
            plan.draws.push_back(
                {&kSolid, std::make_shared<const Mesh>(slingMesh(sling, *model_, shown, plan.origin))});
        }
    }

    std::shared_ptr<const Model> model_;
    const GroundImage& ground_;
    bool rich_;
    std::shared_ptr<const Texture> grime_ = makeGrimeTexture();
    std::map<const MachineModel*, MachineFigures> machines_;
    std::vector<Figure> tools_, beds_, blocks_;
    std::map<const PropShape*, std::shared_ptr<const Mesh>> props_;  // each is made when it first comes to light
};

}  // namespace

std::unique_ptr<Element> makeMachines(const Setting& setting) {
    return std::make_unique<Machines>(setting);
}

}  // namespace berm::render
