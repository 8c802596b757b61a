#include "app/operator/excavator/haulage.hpp"

#include <algorithm>
#include <array>

#include "app/operator/driving/truck_driver.hpp"
#include "physics/machine/machine_model.hpp"

namespace berm {
namespace {

constexpr double kBerth = 0.8;    // round a truck, m
constexpr double kCabSize = 2.5;  // from the driver's eye to the farthest of the cab and bonnet, m
constexpr double kRoof = 0.7;     // above the driver's eye, m

// Along the body from its rear. The front is left free, since the cab is there.
constexpr std::array kPlaces{0.68, 0.5, 0.34, 0.59, 0.42};

}  // namespace

double heightToClear(const World& world, const Vec2& point) {
    const Model& model = world.model();
    double height = world.groundHeight(point);
    for (std::size_t k = 0; k < model.machines.size(); ++k) {
        const std::optional<std::size_t> bed = model.bedOf(k);
        if (!bed) continue;
        const Pose& floor = world.readings().beds[*bed].pose;
        const Vec3& size = model.bed(*bed).size;
        const Vec3 local = floor.toLocal({point, floor.position.z});
        if (std::abs(local.x - size.x / 2) < size.x / 2 + kBerth && std::abs(local.y) < size.y / 2 + kBerth) {
            height = std::max(height, floor.toParent({std::clamp(local.x, 0.0, size.x), 0, size.z}).z);
        }
        const MachineModel& truck = *model.machines[k].model;
        const Vec3 eye = world.readings().machines[k].parts[truck.cabPart].toParent(truck.eye);
        if (glm::distance(Vec2(eye), point) < kCabSize) height = std::max(height, eye.z + kRoof);
    }
    return height;
}

std::optional<Vec2> placeInTruck(const World& world, const Vec2& axis, double nearest, double farthest, int turn) {
    for (std::size_t k = 0; k < world.model().machines.size(); ++k) {
        const std::optional<std::size_t> bed = world.model().bedOf(k);
        if (!bed || !truckAwaitsLoad(world, k)) continue;
        for (std::size_t tried = 0; tried < kPlaces.size(); ++tried) {
            const double along = kPlaces[(turn + tried) % kPlaces.size()] * world.model().bed(*bed).size.x;
            const Vec2 place(world.readings().beds[*bed].pose.toParent({along, 0, 0}));
            const double distance = glm::distance(place, axis);
            if (distance >= nearest && distance <= farthest) return place;
        }
    }
    return std::nullopt;
}

bool truckIsDue(const World& world, const Vec2& axis, double distance) {
    for (std::size_t k = 0; k < world.model().machines.size(); ++k) {
        const std::optional<Job>& job = world.model().machines[k].job;
        if (job && world.model().bedOf(k) && glm::distance(job->from, axis) < distance && !truckAwaitsLoad(world, k))
            return true;
    }
    return false;
}

}  // namespace berm
