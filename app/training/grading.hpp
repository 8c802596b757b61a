// The finished ground against the design.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/training/exercise.hpp"
#include "app/training/score.hpp"
#include "app/training/survey.hpp"

namespace berm {

// All that an exercise's `grade` steps are about, with no sample twice.
std::vector<GradePoints> gradedPoints(const Exercise& exercise, const Model& model);

struct Grading {
    GradeFigures figures;
    double mark = 0;  // 0 to 100
};

// Nothing if there are no points.
std::optional<Grading> gradeGround(const World& world, const std::vector<GradePoints>& graded, const Limits& limits);

// Over the design, or with none over the box that was worked.
CutFillMap mapGround(const World& world, const std::optional<std::array<Vec2, 2>>& worked);

}  // namespace berm
