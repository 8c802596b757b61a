#include "render/machines/machine_figures.hpp"

#include "render/machines/cylinder_shapes.hpp"
#include "render/machines/machine_lights.hpp"
#include "render/machines/track_shapes.hpp"
#include "render/machines/tyre_shapes.hpp"
#include "render/plan/shape_kit.hpp"
#include "render/plan/solids.hpp"

namespace berm::render {
namespace {

// The pattern of the dirt differs with `number`.
Instance placed(const Pose& pose, std::size_t number, const MachineReading& reading, const Showing& showing,
                const FramePlan& plan) {
    Instance instance = soiled(plan.place(pose), showing.soil, static_cast<float>(reading.position.z - plan.origin.z));
    instance.position.w = static_cast<float>(number);
    return instance;
}

template <class Sizes>
Figure figureOf(Shapes (*shapes)(const Sizes&, Detail), const Sizes& sizes) {
    return Figure([shapes, &sizes](Detail detail) { return shapes(sizes, detail); });
}

}  // namespace

MachineFigures::MachineFigures(const MachineModel& model) : model_(model) {
    addBodies();
    addCylinders();
    for (const Track& track : model.tracks) addTrack(track);
    for (const Tyre& tyre : model.tyres) {
        if (!isImported(tyre.wheel))
            parts_.push_back({static_cast<std::size_t>(tyre.wheel), figureOf(tyreShapes, tyre)});
    }
    if (!model.appearance) return;
    for (const Light& light : model.appearance->lights) lights_.push_back(figureOf(lightShapes, light));
}

bool MachineFigures::isImported(int body) const {
    return model_.appearance && !model_.appearance->bodies.at(body).mesh.pieces.empty();
}

void MachineFigures::addBodies() {
    for (std::size_t k = 0; k < model_.parts.size(); ++k) {
        Shapes shapes = model_.parts[k].shapes;
        if (model_.appearance && k < model_.appearance->bodies.size()) {
            const Appearance::Body& body = model_.appearance->bodies[k];
            if (!body.mesh.pieces.empty()) {
                parts_.push_back({k, Figure(body.mesh)});
                continue;
            }
            shapes.insert(shapes.end(), body.trim.begin(), body.trim.end());
        }
        std::erase_if(shapes, [](const Shape& shape) { return !shape.drawn; });
        if (!shapes.empty()) parts_.push_back({k, Figure(std::move(shapes))});
    }
}

// Their parts follow the bodies', as physics/machine/running_gear.hpp has it.
void MachineFigures::addCylinders() {
    std::size_t part = model_.bodies.size();
    for (const Actuator& actuator : model_.actuators) {
        if (actuator.kind != Actuator::Kind::cylinder) continue;
        for (int k = 0; k < actuator.cylinder.count && part + 1 < model_.parts.size(); ++k) {
            parts_.push_back({part++, figureOf(barrelShapes, actuator.cylinder)});
            parts_.push_back({part++, figureOf(rodShapes, actuator.cylinder)});
        }
    }
}

void MachineFigures::addTrack(const Track& track) {
    TrackFigures& figures = tracks_.emplace_back(TrackFigures{figureOf(shoeShapes, track)});
    if (track.rollers == 0) return;
    figures.roller = figureOf(rollerShapes, track);
    figures.frame = Figure(trackFrameShapes(track));
    figures.idler = figureOf(idlerShapes, track);
    if (!isImported(track.sprocket)) figures.sprocket = figureOf(sprocketShapes, track);
}

void MachineFigures::draw(const MachineReading& reading, const Showing& showing, FramePlan& plan) {
    for (auto& [part, figure] : parts_)
        figure.draw(plan, showing.detail, placed(reading.parts.at(part), part, reading, showing, plan));
    for (std::size_t k = 0; k < tracks_.size(); ++k) drawTrack(k, reading, showing, plan);
    drawLights(reading, showing, plan);
}

void MachineFigures::drawTrack(std::size_t k, const MachineReading& reading, const Showing& showing, FramePlan& plan) {
    const Track& track = model_.tracks[k];
    const BodyModel& sprocket = model_.bodies[track.sprocket];
    const Pose axle = reading.parts.at(sprocket.parent) * Pose{sprocket.pivot};
    const double angle = track.sprocket < std::ssize(reading.angles) ? reading.angles[track.sprocket] : 0;
    const Ball bounds{axle.toParent({track.length / 2, 0, 0}) - plan.origin,
                      static_cast<float>(track.length / 2 + track.radius + track.width)};
    const auto draw = [&](Figure& figure, const std::vector<Pose>& poses, float mud) {
        std::vector<Instance> instances;
        instances.reserve(poses.size());
        for (const Pose& pose : poses)
            instances.push_back(caked(placed(axle * pose, instances.size(), reading, showing, plan), mud));
        figure.draw(plan, showing.detail, std::move(instances), bounds);
    };
    TrackFigures& figures = tracks_[k];
    draw(figures.shoe, shoePoses(track, angle), 0.75F);
    draw(figures.roller, rollerPoses(track, angle), 0);
    draw(figures.frame, {Pose{}}, 0);
    draw(figures.sprocket, {aboutY(angle)}, 0);
    draw(figures.idler, {Pose{{track.length, 0, 0}} * aboutY(angle)}, 0);
}

void MachineFigures::drawLights(const MachineReading& reading, const Showing& showing, FramePlan& plan) {
    for (std::size_t k = 0; k < lights_.size(); ++k) {
        const Light& light = model_.appearance->lights[k];
        const Pose pose = reading.parts.at(light.body) * light.pose;
        const float strength = lightStrength(light.kind, model_, reading, showing.dark, showing.time);
        lights_[k].draw(plan, showing.detail, lit(plan.place(pose), strength));
        if (showing.dark && strength > 0)
            plan.lamps.push_back(lampOf(light, {pose.position - plan.origin, pose.rotation}, strength));
    }
}

}  // namespace berm::render
