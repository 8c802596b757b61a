#include "tests/physics/particles/scene.hpp"

#include <algorithm>
#include <cmath>

namespace berm {
namespace {

Quat turnInAStep(const Vec3& spin) {
    return spin == Vec3(0) ? Quat(1, 0, 0, 0) : glm::angleAxis(glm::length(spin) * kStep, glm::normalize(spin));
}

}  // namespace

void PlaneFloor::touch(const Particles& particles, std::size_t first, std::span<FloorContact> contacts) const {
    for (std::size_t k = 0; k < contacts.size(); ++k) {
        const double gap = particles.position(first + k).z - particles.radius[first + k];
        contacts[k] = {static_cast<float>(gap < 1 ? gap : kInfinity)};
    }
}

std::uint32_t Scene::add(const Vec3& position, double radius, const Vec3& velocity) {
    const std::size_t i = particles.add(position, velocity, radius);
    particles.mass[i] = massOf(kDensity * 4 / 3 * kPi * radius * radius * radius);
    return particles.id[i];
}

void Scene::addLattice(const Vec3& low, const glm::ivec3& counts, double radius, const Vec3& velocity) {
    for (int site = 0; site < counts.x * counts.y * counts.z; ++site) {
        const Vec3 cell(site % counts.x, site / counts.x % counts.y, site / counts.x / counts.y);
        const std::uint64_t key = 4 * std::uint64_t{particles.nextId};
        const Vec3 jitter = Vec3(scatter(key), scatter(key + 1), scatter(key + 2)) * 0.1;
        add(low + (cell * 2.1 + 1.0 + jitter) * radius, radius * (1 + scatter(key + 3)) / 2, velocity);
    }
}

void Scene::run(int steps, int threads) {
    Workers workers(threads);
    for (int k = 0; k < steps; ++k) step(workers);
}

void Scene::step(Workers& workers) {
    solver.step(particles, surroundings(), settings, workers);
    movePlates();
}

void Scene::movePlates() {
    for (Plate& plate : plates) {
        plate.pose = {plate.pose.position + plate.velocity * kStep, turnInAStep(plate.spin) * plate.pose.rotation};
    }
}

void Scene::drive(const Vec3& pivot, const Vec3& velocity, const Vec3& spin) {
    for (Plate& plate : plates) {
        const Vec3 arm = plate.pose.position - pivot;
        plate.velocity = velocity + (turnInAStep(spin) * arm - arm) / kStep;
        plate.spin = spin;
    }
}

Surroundings Scene::surroundings() const {
    return {gravity, walls, plates, floor ? &*floor : nullptr};
}

std::size_t Scene::indexOf(std::uint32_t id) const {
    return std::find(particles.id.begin(), particles.id.end(), id) - particles.id.begin();
}

Vec3 Scene::spin(std::uint32_t id) const {
    const std::size_t i = indexOf(id);
    return {particles.wx[i], particles.wy[i], particles.wz[i]};
}

double Scene::topSpeed() const {
    double top = 0;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const double speed = glm::length(particles.velocity(i));
        if (std::isnan(speed + glm::length(particles.position(i)))) return std::nan("");
        top = std::max(top, speed);
    }
    return top;
}

std::uint64_t Scene::hash() const {
    Hasher hasher;
    particles.hash(hasher);
    solver.hash(hasher);
    return hasher.digest();
}

Plate rectangle(const Vec3& centre, const Vec3& along, const Vec3& across, double friction) {
    const Vec3 x = glm::normalize(along);
    const Vec3 y = glm::normalize(across);
    const double a = glm::length(along);
    const double b = glm::length(across);
    return {.pose = {centre, glm::quat_cast(Mat3(x, y, glm::cross(x, y)))},
            .corners = {Vec2(-a, -b), {a, -b}, {a, b}, {-a, b}},
            .cornerCount = 4,
            .friction = friction};
}

std::vector<Plate> bucket(const Vec3& centre, int facets) {
    std::vector<Plate> plates;
    Plate side{.pose = {centre, glm::angleAxis(kPi / 2, Vec3(1, 0, 0))}, .cornerCount = facets + 1, .friction = 0.5};
    for (int k = 0; k <= facets; ++k) side.corners[k] = -Vec2(std::cos(kPi * k / facets), std::sin(kPi * k / facets));
    for (int k = 0; k < facets; ++k) {
        const Vec3 from = side.pose.toParent(Vec3(side.corners[k], 0));
        const Vec3 to = side.pose.toParent(Vec3(side.corners[k + 1], 0));
        plates.push_back(rectangle((from + to) / 2.0, (to - from) / 2.0, {0, 0.5, 0}));
    }
    for (const double y : {-0.5, 0.5}) {
        plates.push_back(side);
        plates.back().pose.position.y += y;
    }
    return plates;
}

Scene busyScene(const glm::ivec3& counts) {
    Scene scene;
    scene.settings.materials = {
        {.friction = 0.4, .rollingResistance = 0.1, .floorFriction = 0.8, .floorRollingResistance = 0.6}};
    scene.floor.emplace();
    scene.walls.push_back({{1, 0, 0}, -1, 0.3});
    scene.plates = bucket({0, 0, 1.05}, 5);
    scene.drive({0, 0, 1.05}, {0.2, 0, -0.1}, {0, 0.5, 0});
    scene.addLattice({-1, -0.7, 0.1}, counts, 0.05, {-0.5, 0, -1});
    return scene;
}

void mixKinds(Scene& scene) {
    scene.settings.clodSize = 0.3;
    scene.settings.materials.push_back({0.3, 0.2, 0.6, 0.5, 3000, 150});
    scene.settings.materials.push_back({0.1, 0, 0.4, 0.3, 20000, 1000});
    for (std::size_t i = 0; i < scene.particles.size(); ++i) scene.particles.kind[i] = scene.particles.id[i] / 5 % 4;
}

}  // namespace berm
