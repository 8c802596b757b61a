// The resting soil: the ground, with its photo, marks, cut and fill and what grows on it, and what lies in beds.
#include <algorithm>
#include <cmath>

#include "physics/worksite/aids.hpp"
#include "render/common/daylight.hpp"
#include "render/common/overlay_colours.hpp"
#include "render/ground/grade_map.hpp"
#include "render/ground/ground_photo.hpp"
#include "render/ground/ground_tree.hpp"
#include "render/ground/markers.hpp"
#include "render/ground/soil_block.hpp"
#include "render/ground/tufts.hpp"
#include "render/machines/bed_shapes.hpp"
#include "render/plan/element.hpp"

namespace berm::render {
namespace {

// The bits of a variant of shaders/ground.frag.
constexpr int kWorked = 1, kMarked = 2, kWet = 4, kUnshaded = 8, kTinted = 16, kPhoto = 32, kNearPhoto = 64,
              kGraded = 128;
constexpr int kVariants = 256;

// Worked ground comes first, since heaps hide what lies behind them.
constexpr std::array<Technique, kVariants> kTechniques = [] {
    std::array<Technique, kVariants> techniques{};
    for (int variant = 0; variant < kVariants; ++variant) {
        techniques[variant] = {"ground.vert", "ground.frag", Layer::opaque, (variant & kWorked) != 0 ? 20 : 30,
                               variant};
    }
    return techniques;
}();

glm::vec3 compactionTint(float compaction) {
    const glm::vec3 shown = compactionColour(compaction);
    return shown * shown;
}

// Where the machine nearest the camera's subject is, from the eye; w is 0 if there is none.
glm::vec4 nearestMachine(const Readings& shown, const Camera& camera) {
    const auto distance = [&](const MachineReading& machine) {
        return glm::distance(machine.position, camera.subject);
    };
    const auto nearest = std::min_element(shown.machines.begin(), shown.machines.end(),
                                          [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
    return nearest == shown.machines.end() ? glm::vec4(0) : glm::vec4(nearest->position - camera.eye, 1);
}

class Ground : public Element {
public:
    explicit Ground(const Setting& setting)
        : model_(*setting.model),
          ground_(setting.ground),
          rich_(setting.settings.rich),
          tree_(setting.ground, setting.settings),
          soils_(setting.ground, rich_),
          photo_(setting.ground.site()),
          marks_(setting.ground, rich_ ? 2048 : 1024),
          markers_(*setting.model, setting.ground),
          tufts_(setting.ground, 10 + 7 * setting.settings.level),
          beds_(model_.bedCount()) {}

    void accept(const Snapshot& snapshot, std::span<const SampleRange> changed) override {
        for (const SampleRange& range : changed) {
            tree_.noteChange(range);
            tufts_.noteChange(range);
            if (grade_) grade_->noteChange(range);
        }
        for (const SampleRange& range : markers_.follow(snapshot.readings, changed, marks_)) tree_.noteMarks(range);
    }

    void plan(const Moment& moment, FramePlan& plan) override {
        const bool tinted = moment.shot.overlays.has(Overlay::compaction);
        tree_.setTint(tinted ? compactionTint : nullptr);
        SoilUniforms uniforms = planUniforms(moment, plan);
        const GradeMap* grade = tinted ? nullptr : planGrade(moment, uniforms, plan);
        plan.set(Block::soil, uniforms);
        planBeds(moment, plan);
        const Frustum seen = plan.seen(), sunlit = plan.sunlit();
        const int weather = tinted ? kTinted : wetness(moment.shot.weather) > 0.05 ? kWet : 0;
        const int photo = tinted ? 0 : std::array{0, kPhoto, kPhoto | kNearPhoto}.at(photo_.layerCount());
        for (const GroundPatch& patch : tree_.select(plan.origin, seen)) {
            int variant = weather | (patch.worked ? kWorked : 0) | (patch.marked && !tinted ? kMarked : 0);
            const Vec2 corner(patch.origin);
            const bool plain = !rich_ && variant == weather && patch.size > 10;
            if (plain && !sunlit.touches({corner, patch.lowest}, {corner + patch.size, patch.highest}))
                variant |= kUnshaded;
            if (grade != nullptr && grade->touches(corner, corner + patch.size)) variant |= kGraded;
            add(patch, variant | photo, kSeen, plan);
        }
        for (const GroundPatch& patch : tree_.select(plan.origin, sunlit)) {
            if (patch.highest > patch.lowest + 0.03) add(patch, kWorked, kShadows, plan);
        }
        if (rich_ && !tinted) tufts_.plan(seen, grade != nullptr, plan);
    }

private:
    struct Bed {
        std::shared_ptr<const BedImage> image;  // that `soil` was made from
        std::shared_ptr<const Mesh> soil;       // null if there is none
    };

    void planBeds(const Moment& moment, FramePlan& plan) {
        for (std::size_t k = 0; k < moment.snapshot.beds.size(); ++k) {
            Bed& bed = beds_.at(k);
            if (bed.image != moment.snapshot.beds[k]) {
                bed.image = moment.snapshot.beds[k];
                bed.soil = bed.image ? std::make_shared<const Mesh>(bedSoilMesh(model_.bed(k), *bed.image)) : nullptr;
            }
            if (!bed.soil) continue;
            plan.draws.push_back({&kTechniques[kWorked], bed.soil, plan.place(moment.shown.beds.at(k).pose)});
            plan.draws.back().instance.position.w = 1;  // its textures go with it
        }
    }

    SoilUniforms planUniforms(const Moment& moment, FramePlan& plan) {
        SoilUniforms uniforms = soils_.plan(plan);
        // Higher levels find the shade under a machine for themselves.
        uniforms.machine = nearestMachine(moment.shown, moment.camera) * glm::vec4(1, 1, 1, rich_ ? 0.6F : 1);
        uniforms.tint = {compactionTint(1), 0};
        if (std::shared_ptr<const Texture> window = marks_.window(moment.camera.subject)) {
            if (!patterns_) patterns_ = markers_.patterns().sheet();
            plan.bind(Slot::marks, std::move(window));
            plan.bind(Slot::markPatterns, patterns_);
            uniforms.marks = {marks_.windowCentre() - Vec2(plan.origin), marks_.windowSize() / 2,
                              1 / marks_.windowSize()};
        }
        photo_.plan(uniforms, plan);
        return uniforms;
    }

    // Null if there is nothing to show.
    const GradeMap* planGrade(const Moment& moment, SoilUniforms& uniforms, FramePlan& plan) {
        const Aids* aids = moment.shot.aids.get();
        const bool aided = aids != nullptr && aids->design, coloured = aided && !model_.worksite.design.empty();
        if (!coloured && !(ground_.site().gaps && (aided || moment.shot.view == View::top))) return nullptr;
        if (!grade_) grade_.emplace(model_.worksite.design, ground_, rich_);
        grade_->plan(moment.camera, coloured ? std::optional(aids->gradeOffset) : std::nullopt, uniforms, plan);
        return &*grade_;
    }

    static void add(const GroundPatch& patch, int variant, unsigned shown, FramePlan& plan) {
        Instance instance = plan.place({patch.origin});
        instance.a.x = static_cast<float>(1 - std::exp(std::min(patch.time - plan.time, 0.0) / kDryingTime));
        plan.draws.push_back(
            {.technique = &kTechniques.at(variant), .mesh = patch.mesh, .instance = instance, .shown = shown});
    }

    const Model& model_;
    const GroundImage& ground_;
    bool rich_;
    GroundTree tree_;
    SoilBlock soils_;
    GroundPhoto photo_;
    std::optional<GradeMap> grade_;  // made when first wanted
    MarkMap marks_;
    Markers markers_;
    Tufts tufts_;
    std::vector<Bed> beds_;
    std::shared_ptr<const Texture> patterns_;
};

}  // namespace

std::unique_ptr<Element> makeGround(const Setting& setting) {
    return std::make_unique<Ground>(setting);
}

}  // namespace berm::render
