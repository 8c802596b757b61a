#include "physics/particles/particles.hpp"

namespace berm {
namespace {

template <class Self, class Visit>
void forEachArray(Self& p, const Visit& visit) {
    for (auto* values : {&p.x, &p.y, &p.z, &p.vx, &p.vy, &p.vz, &p.wx, &p.wy, &p.wz, &p.radius}) visit(*values);
    visit(p.id);
    visit(p.kind);
    visit(p.age);
    visit(p.clod);
    visit(p.tag);
    visit(p.mass);  // last, since removeEmpty() reads it while it thins the others
}

}  // namespace

std::size_t Particles::add(const Vec3& position, const Vec3& velocity, double newRadius) {
    forEachArray(*this, [](auto& values) { values.emplace_back(); });
    x.back() = static_cast<float>(position.x - origin.x);
    y.back() = static_cast<float>(position.y - origin.y);
    z.back() = static_cast<float>(position.z - origin.z);
    vx.back() = static_cast<float>(velocity.x);
    vy.back() = static_cast<float>(velocity.y);
    vz.back() = static_cast<float>(velocity.z);
    radius.back() = static_cast<float>(newRadius);
    id.back() = nextId++;
    return size() - 1;
}

void Particles::removeEmpty() {
    const auto firstEmpty = static_cast<std::size_t>(std::find(mass.begin(), mass.end(), 0) - mass.begin());
    forEachArray(*this, [&](auto& values) {
        std::size_t kept = firstEmpty;
        for (std::size_t i = firstEmpty; i < values.size(); ++i) {
            if (mass[i] != 0) values[kept++] = values[i];
        }
        values.resize(kept);
    });
}

void Particles::rebase(const Vec3& newOrigin) {
    const Vec3 shift = origin - newOrigin;
    for (std::size_t i = 0; i < size(); ++i) {
        x[i] = static_cast<float>(x[i] + shift.x);
        y[i] = static_cast<float>(y[i] + shift.y);
        z[i] = static_cast<float>(z[i] + shift.z);
    }
    origin = newOrigin;
}

void Particles::hash(Hasher& hasher) const {
    hasher.add(origin);
    hasher.add(nextId);
    forEachArray(*this, [&](const auto& values) { hasher.add(values); });
}

}  // namespace berm
