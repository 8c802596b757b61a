#include "render/scene.hpp"

#include <algorithm>
#include <cmath>

#include "physics/machine/machine_model.hpp"
#include "render/bed_shapes.hpp"
#include "render/prop_meshes.hpp"
#include "render/tool_shapes.hpp"
#include "render/zone_overlay.hpp"

namespace berm::render {
namespace {

constexpr double kTexturePeriod = 1024;  // m. Every texture on the ground repeats a whole number of times in this
constexpr double kHidden = 0.05;         // a prop under this much soil is not drawn, m

Pose mix(const Pose& from, const Pose& to, double share) {
    return {glm::mix(from.position, to.position, share), glm::slerp(from.rotation, to.rotation, share)};
}

// `to`, with its bodies only `share` of the way there from `from`.
Readings mix(const Readings& from, Readings to, double share) {
    for (std::size_t k = 0; k < std::min(from.tools.size(), to.tools.size()); ++k) {
        to.tools[k].pose = mix(from.tools[k].pose, to.tools[k].pose, share);
    }
    for (std::size_t m = 0; m < std::min(from.machines.size(), to.machines.size()); ++m) {
        std::vector<Pose>& parts = to.machines[m].parts;
        for (std::size_t k = 0; k < parts.size(); ++k) parts[k] = mix(from.machines[m].parts.at(k), parts[k], share);
    }
    for (std::size_t k = 0; k < std::min(from.beds.size(), to.beds.size()); ++k) {
        to.beds[k].pose = mix(from.beds[k].pose, to.beds[k].pose, share);
    }
    for (std::size_t k = 0; k < std::min(from.blocks.size(), to.blocks.size()); ++k) {
        to.blocks[k] = mix(from.blocks[k], to.blocks[k], share);
    }
    for (std::size_t k = 0; k < std::min(from.props.size(), to.props.size()); ++k) {
        to.props[k].pose = mix(from.props[k].pose, to.props[k].pose, share);
    }
    for (std::size_t k = 0; k < std::min(from.slings.size(), to.slings.size()); ++k) {
        if (!from.slings[k].hooked) continue;
        to.slings[k].eye = glm::mix(from.slings[k].eye, to.slings[k].eye, share);
        to.slings[k].end = glm::mix(from.slings[k].end, to.slings[k].end, share);
    }
    return to;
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

Placement place(const Pose& pose, const Vec3& eye) {
    const Quat& q = pose.rotation;
    return {{q.x, q.y, q.z, q.w}, {pose.position - eye, 0}};
}

// Rubber is the dullest finish, and the one that takes the most dirt.
Shape concreteBox(const Vec3& size) {
    return {.size = size, .colour = {0.66, 0.65, 0.62}, .finish = Finish::rubber};
}

// Null if there is nothing to draw.
std::shared_ptr<const Mesh> shared(Mesh mesh) {
    return mesh.indices.empty() ? nullptr : std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

Scene::Scene(std::shared_ptr<const Model> model, const Settings& settings)
    : model_(std::move(model)),
      settings_(settings),
      ground_(model_->site, settings, Palette(model_->soil, model_->layers)),
      director_(model_),
      clodMesh_(std::make_shared<const Mesh>(clodMesh(settings.rich))) {
    for (std::size_t k = 0; k < model_->toolCount(); ++k) {
        tools_.push_back(makeBody(toolShapes(model_->tool(k))));
    }
    for (const PlacedMachine& machine : model_->machines) {
        std::vector<Body>& parts = parts_.emplace_back();
        for (const Part& part : machine.model->parts) parts.push_back(makeBody(part.shapes));
    }
    for (std::size_t k = 0; k < model_->bedCount(); ++k) beds_.push_back({makeBody(bedShapes(model_->bed(k)))});
    for (const Block& block : model_->blocks) blocks_.push_back(makeBody({concreteBox(block.size)}));
}

Scene::Body Scene::makeBody(const std::vector<Shape>& shapes) {
    Mesh solid, glass;
    for (const Shape& shape : shapes) addShape(shape.finish == Finish::glass ? glass : solid, shape);
    return {shared(std::move(solid)), shared(std::move(glass))};
}

void Scene::accept(Snapshot snapshot) {
    for (std::shared_ptr<const TileImage>& tile : snapshot.tiles) ground_.accept(std::move(tile));
    snapshot.tiles.clear();
    for (std::size_t k = 0; k < snapshot.beds.size(); ++k) {
        Bed& bed = beds_.at(k);
        if (bed.image == snapshot.beds[k]) continue;
        bed.image = snapshot.beds[k];
        bed.soil = bed.image ? shared(bedSoilMesh(model_->bed(k), *bed.image)) : nullptr;
    }
    director_.follow(snapshot.readings, ground_.image());
    before_ = std::move(last_.readings);
    last_ = std::move(snapshot);
}

FramePlan Scene::plan(View view, const CameraAdjustment& adjustment, double blend, PixelSize size) {
    // The snapshot before may be many steps old.
    const double stepsBack = 1 - std::clamp(blend, 0.0, 1.0);
    const std::int64_t gap = last_.readings.steps - before_.steps;
    const double share = gap > 0 ? 1 - stepsBack / static_cast<double>(gap) : 1;
    const Readings shown = mix(before_, last_.readings, share);

    const Camera camera = director_.camera(view, adjustment, shown, share, ground_.image());
    const double aspect = static_cast<double>(size.width) / size.height;
    const glm::dmat4 toScreen = camera.matrix(aspect);
    const SunView sun = sunView(camera, settings_.shadowSize);
    const Vec2 eye(camera.eye);

    FramePlan plan{.clodMesh = clodMesh_,
                   .clods = arrangeClods(last_, ground_.image().palette(), camera.eye, stepsBack * kStep)};
    plan.uniforms = {
        .toScreen = toScreen,
        .toSun = sun.matrix,
        .right = {camera.right() * camera.halfHeight * aspect, 0},
        .up = {camera.up * camera.halfHeight, 0},
        .forward = {camera.forward, 0},
        .sun = {sunDirection(), sun.texel},
        .eye = {glm::mod(camera.eye, kTexturePeriod), 1 / (350 + 5 * glm::distance(camera.eye, camera.subject))},
        .site = {-eye, model_->site->extent() - eye},
        .machine = nearestMachine(shown, camera),
        .soil = {ground_.image().palette().atDepth(0), 1.0 / settings_.shadowSize}};
    planSoils(plan.uniforms, camera.eye);
    planProps(plan, shown, camera.eye);
    planBodies(plan, shown, camera.eye);
    planGround(plan, camera.eye, Frustum(toScreen, camera.eye), Frustum(sun.matrix, camera.eye));
    if (view == View::zones) {
        Mesh overlay = zoneOverlay(last_.zones, camera, model_->soil.density);
        if (!overlay.indices.empty()) plan.overlay.push_back({std::make_shared<const Mesh>(std::move(overlay))});
    }
    return plan;
}

void Scene::planSoils(FrameUniforms& uniforms, const Vec3& eye) const {
    const Palette& palette = ground_.image().palette();
    const std::size_t count = std::min(palette.layers().size(), kMostLayersDrawn);
    uniforms.ground = {model_->site->rock - eye.z, palette.growsGrass() ? 1 : 0, count, 0};
    for (std::size_t k = 0; k < count; ++k) {
        uniforms.layers[k] = {palette.ofKind(palette.layers()[k].kind), palette.layers()[k].top};
    }
}

void Scene::planProps(FramePlan& plan, const Readings& shown, const Vec3& eye) {
    props_.resize(shown.props.size());
    for (std::size_t k = 0; k < shown.props.size(); ++k) {
        if (shown.props[k].cover > kHidden) continue;
        if (!props_[k]) props_[k] = std::make_shared<const Mesh>(propMesh(*model_->props.at(k).shape));
        plan.solids.push_back({props_[k], place(shown.props[k].pose, eye)});
    }
    for (const SlingReading& sling : shown.slings) {
        if (sling.hooked) plan.solids.push_back({std::make_shared<const Mesh>(slingMesh(sling, *model_, shown, eye))});
    }
}

void Scene::planBodies(FramePlan& plan, const Readings& shown, const Vec3& eye) const {
    const auto add = [&](const Body& body, const Pose& pose) {
        if (body.solid) plan.solids.push_back({body.solid, place(pose, eye)});
        if (body.glass) plan.glass.push_back({body.glass, place(pose, eye)});
    };
    for (std::size_t k = 0; k < shown.tools.size(); ++k) add(tools_.at(k), shown.tools[k].pose);
    for (std::size_t m = 0; m < shown.machines.size(); ++m) {
        const std::vector<Pose>& poses = shown.machines[m].parts;
        for (std::size_t k = 0; k < poses.size(); ++k) add(parts_.at(m).at(k), poses[k]);
    }
    for (std::size_t k = 0; k < shown.blocks.size(); ++k) add(blocks_.at(k), shown.blocks[k]);
    for (std::size_t k = 0; k < shown.beds.size(); ++k) {
        add(beds_.at(k).body, shown.beds[k].pose);
        if (!beds_[k].soil) continue;
        Draw soil{beds_[k].soil, place(shown.beds[k].pose, eye)};
        soil.placement.position.w = 1;  // its textures go with it
        plan.workedGround.push_back(soil);
        plan.casters.push_back(soil);
    }
    plan.casters.insert(plan.casters.end(), plan.solids.begin(), plan.solids.end());
}

void Scene::planGround(FramePlan& plan, const Vec3& eye, const Frustum& seen, const Frustum& sunlit) {
    for (const GroundPatch& patch : ground_.select(eye, seen)) {
        (patch.worked ? plan.workedGround : plan.plainGround).push_back({patch.mesh, place({patch.origin}, eye)});
        if (!patch.crumbs) continue;
        for (Clod crumb : *patch.crumbs) {
            crumb.position += glm::vec3(patch.origin - eye);
            if (crumb.radius > settings_.smallestCrumb * glm::length(crumb.position)) plan.clods.push_back(crumb);
        }
    }
    for (const GroundPatch& patch : ground_.select(eye, sunlit)) {
        if (patch.highest > patch.lowest) plan.casters.push_back({patch.mesh, place({patch.origin}, eye)});
    }
}

}  // namespace berm::render
