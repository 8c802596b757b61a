// People who walk about a site. Nothing pushes them, and they stop no machine.
#pragma once

#include "physics/core/hash.hpp"
#include "physics/worksite/plant.hpp"

namespace berm {

// One of the site's own, on their route.
struct Rounds {
    std::size_t next = 1;  // point of the route
    double wait = 0;       // still to pass before they go on, s

    static PersonReading begin(const Person& who, const Ground& ground);
    void step(const Person& who, std::span<const Plant> machines, const Ground& ground, PersonReading& person);
};

// Somebody who walks up to a machine, lingers in its reach, and leaves.
class Visit {
public:
    static constexpr double kSpeed = 1;   // m/s
    static constexpr double kBerth = 4;   // how far outside the machine's reach they start, m
    static constexpr double kLinger = 6;  // s

    Visit(std::size_t machine, std::span<const Plant> machines, const Ground& ground, PersonReading& person);

    void step(std::span<const Plant> machines, const Ground& ground, PersonReading& person);
    void hash(Hasher& hasher) const;

private:
    enum class Stage { coming, lingering, leaving };

    std::size_t machine_;
    Vec2 home_{0}, goal_{0};
    Stage stage_ = Stage::coming;
    double time_ = 0;  // in this stage, s
};

}  // namespace berm
