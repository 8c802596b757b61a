// What a loader's operator makes of the ground: where the pile is, and where to bite into it next.
#pragma once

#include <optional>

#include "app/operator/loader_route.hpp"
#include "physics/world/world.hpp"

namespace berm {

// From the nearest high ground ahead, to open ground on one side of the way there. `floor` is the height worked on.
std::optional<Job> findLoaderJob(const World& world, const Course& course, double floor);

// A high part of the pile that is near the machine. Nothing when the pile is used up.
std::optional<Vec2> nextBite(const World& world, const Job& job, const Vec2& machine, double floor);

// Where the way from the machine to the bite meets the pile's foot, across a bucket's width.
Vec2 toeOfPile(const World& world, const Vec2& machine, const Vec2& bite, double width, double floor);

// The highest ground within about `reach` of a point.
double highestNear(const World& world, const Vec2& point, double reach);

bool withinRim(const World& world, const Vec2& point, double margin);

}  // namespace berm
