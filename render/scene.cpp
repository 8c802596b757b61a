#include "render/scene.hpp"

#include <algorithm>
#include <cmath>

#include "physics/world/grain_plan.hpp"
#include "render/common/daylight.hpp"
#include "render/director/zone_framing.hpp"

namespace berm::render {
namespace {

Pose mix(const Pose& from, const Pose& to, double share) {
    return {glm::mix(from.position, to.position, share), glm::slerp(from.rotation, to.rotation, share)};
}

void moveBack(const PersonReading& from, PersonReading& to, double share) {
    if (!from.present) return;
    to.position = glm::mix(from.position, to.position, share);
    to.heading = std::lerp(from.heading, to.heading, share);
    to.walked = std::lerp(from.walked, to.walked, share);
}

// `to`, with its bodies only `share` of the way there from `from`.
Readings mix(const Readings& from, Readings to, double share) {
    for (std::size_t k = 0; k < std::min(from.tools.size(), to.tools.size()); ++k) {
        to.tools[k].pose = mix(from.tools[k].pose, to.tools[k].pose, share);
    }
    for (std::size_t m = 0; m < std::min(from.machines.size(), to.machines.size()); ++m) {
        std::vector<Pose>& parts = to.machines[m].parts;
        for (std::size_t k = 0; k < parts.size(); ++k) parts[k] = mix(from.machines[m].parts.at(k), parts[k], share);
        std::vector<double>& angles = to.machines[m].angles;
        for (std::size_t k = 0; k < angles.size(); ++k)
            angles[k] = std::lerp(from.machines[m].angles.at(k), angles[k], share);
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
    for (std::size_t k = 0; k < std::min(from.worksite.people.size(), to.worksite.people.size()); ++k)
        moveBack(from.worksite.people[k], to.worksite.people[k], share);
    for (std::size_t k = 0; k < std::min(from.worksite.walks.size(), to.worksite.walks.size()); ++k)
        moveBack(from.worksite.walks[k].walker, to.worksite.walks[k].walker, share);
    return to;
}

// Where the soil is grains, the ground is drawn only to fill the gaps under the top ones.
std::shared_ptr<const TileImage> beneathGrains(const TileImage& tile, double diameter, const Site& site) {
    auto lowered = std::make_shared<TileImage>(tile);
    for (float& height : lowered->height) height = static_cast<float>(std::max(height - diameter, site.rock));
    return lowered;
}

}  // namespace

Scene::Scene(std::shared_ptr<const Model> model, const Settings& settings)
    : ground_(model->site, Palette(model->soil, model->layers)),
      setting_{model, settings, ground_},
      director_(std::move(model)) {
    makeElements();
}

void Scene::makeElements() {
    elements_.clear();
    for (const auto make : {makeCabs, makeInspection, makeMachines, makeDefects, makeWorksite, makeAids, makeGround,
                            makeLooseSoil, makeSky}) {
        elements_.push_back(make(setting_));
    }
}

void Scene::setSettings(const Settings& settings) {
    setting_.settings = settings;
    makeElements();
    std::vector<SampleRange> changed;
    for (const auto& [tile, range] : everChanged_) changed.push_back(range);
    for (const std::unique_ptr<Element>& element : elements_) element->accept(last_, changed);
}

void Scene::accept(Snapshot snapshot) {
    const GrainPlan* grains = setting_.model->grains.get();
    std::vector<SampleRange> changed;
    for (const std::shared_ptr<const TileImage>& tile : snapshot.tiles) {
        const std::optional<SampleRange> range = ground_.accept(
            grains != nullptr && !grains->continuum ? beneathGrains(*tile, grains->diameter, *setting_.model->site)
                                                    : tile,
            snapshot.readings.time());
        if (!range) continue;
        changed.push_back(*range);
        SampleRange& ever = everChanged_.try_emplace({tile->x, tile->y}, *range).first->second;
        ever = {glm::min(ever.low, range->low), glm::max(ever.high, range->high)};
    }
    for (const std::unique_ptr<Element>& element : elements_) element->accept(snapshot, changed);
    snapshot.tiles.clear();
    director_.follow(snapshot.readings, ground_);
    before_ = std::move(last_.readings);
    last_ = std::move(snapshot);
}

FramePlan Scene::plan(const Shot& shot, PixelSize size) {
    // The snapshot before may be many steps old.
    const double stepsBack = 1 - std::clamp(shot.blend, 0.0, 1.0);
    const std::int64_t gap = last_.readings.steps - before_.steps;
    const double share = gap > 0 ? 1 - stepsBack / static_cast<double>(gap) : 1;
    const double rewind = std::min(stepsBack * kStep, last_.readings.time());
    const Readings shown = mix(before_, last_.readings, share);

    const Settings& settings = setting_.settings;
    const PixelSize screen{std::max(1, size.width / (shot.screens == 3 ? 3 : 1)), size.height};
    camera_ = director_.camera(shot.view, shot.adjustment, shown, share, ground_, shot.aids.get());
    FramePlan plan{
        .origin = camera_.eye,
        .time = shown.time() - rewind,
        .screens = {camera_},
        .aspect = static_cast<double>(screen.width) / screen.height,
        .cascades = sunViews(camera_, keyLightDirection(shot.weather), settings.cascades, settings.shadowSize)};
    if (shot.screens == 3) {
        const std::array<Camera, 3> cameras = threeScreens(camera_, plan.aspect);
        plan.screens.assign(cameras.begin(), cameras.end());
        camera_ = cameras[1];
    } else if (shot.view != View::cab) {
        plan.screens[0] = camera_ = besidePanels(camera_, shot.overlays.covered, plan.aspect);
    }
    plan.pixel = 2 * camera_.halfHeight / settings.drawnSize(screen).height;
    const Moment moment{shot, last_, shown, rewind, camera_, settings.drawnSize(screen)};
    for (const std::unique_ptr<Element>& element : elements_) element->plan(moment, plan);
    return plan;
}

}  // namespace berm::render
