// What a loader's operator makes of the ground: where the pile is, and where to bite into it next.
#pragma once

#include <optional>

#include "app/operator/loader/route.hpp"
#include "physics/world/world.hpp"

namespace berm {

// The plane that is worked on.
struct WorkFloor {
    Vec3 through{0};
    Vec2 gradient{0};

    double at(const Vec2& point) const { return through.z + glm::dot(gradient, point - Vec2(through)); }
    double rise(const World& world, const Vec2& point) const { return world.groundHeight(point) - at(point); }
};

// Round a machine that stands here. Ruts and spilt soil do not tilt it.
WorkFloor floorUnder(const World& world, const LoaderCourse& course);

// Whether the ground all round the machine is now above that floor, or all below it.
bool hasLeftFloor(const World& world, const LoaderCourse& course, const WorkFloor& floor);

// From the nearest high ground ahead, to open ground on one side of the way there.
std::optional<Job> findLoaderJob(const World& world, const LoaderCourse& course, const WorkFloor& floor);

// A high part of the pile that is near the machine. Nothing when the pile is used up.
std::optional<Vec2> nextBite(const World& world, const Job& job, const Vec2& machine, const WorkFloor& floor);

// Where the way from the machine to the bite meets the pile's foot, across a bucket's width.
Vec2 toeOfPile(const World& world, const Vec2& machine, const Vec2& bite, double width, const WorkFloor& floor);

// The highest ground within about `reach` of a point.
double highestNear(const World& world, const Vec2& point, double reach);

bool withinRim(const World& world, const Vec2& point, double margin);

}  // namespace berm
