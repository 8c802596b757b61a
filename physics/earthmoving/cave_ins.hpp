// Cohesive walls that crack and fall. Only walls near ground or loads that have changed are looked at.
#pragma once

#include <span>
#include <vector>

#include "physics/earthmoving/wall_fall.hpp"
#include "physics/earthmoving/wall_survey.hpp"

namespace berm {

class CaveIns {
public:
    // After the slopes have relaxed.
    void step(Terrain& terrain, Slopes& slopes, LooseSoil& loose, std::span<const Footprint> footprints,
              double gravity);

    // After a soil has changed, and the slopes have been reviewed: has every wall checked again.
    void review(Terrain& terrain, Slopes& slopes);

    // Has the highest wall within `radius` of a point crack and fall, however strong it is. Returns its crest.
    std::optional<Vec3> bringDown(const Terrain& terrain, const Slopes& slopes, const Vec2& near, double radius,
                                  double gravity);

    void hash(Hasher& hasher) const;

private:
    // The ground is watched in squares about half a metre across.
    struct Patch {
        int y = 0, x = 0;
        bool operator==(const Patch&) const = default;
        bool operator<(const Patch& other) const { return y != other.y ? y < other.y : x < other.x; }
    };

    // A patch that holds some of a face. A change within `reach` patches of it may bear on its wedge.
    struct WallPatch {
        Patch patch;
        int reach = 0;
        bool operator<(const Patch& other) const { return patch < other; }
    };

    // A wedge that is past its limit.
    struct Failure {
        WallSpot spot;
        WallWedge wedge;
        double age = 0;     // s
        double fallen = 0;  // how much of its length has gone, m
    };

    struct Scene;

    void noteChanges(std::span<const Cell> cells, std::vector<Patch>& patches) const;
    void noteLoads(const Scene& scene);
    void noteLoad(const Terrain& terrain, const Footprint& footprint);
    void beginRound();
    void check(const Scene& scene, Patch patch);
    const WallWedge& survey(const Scene& scene, const WallSpot& spot);
    void advanceFailures(const Scene& scene, LooseSoil& loose);

    int patchCells_ = 0;  // cells along a patch's side; 0 before the first step
    int farthestReach_ = 0;
    int credit_ = 0;  // the work that may still be done
    int stepsToRound_ = 0;

    std::vector<Patch> changed_;       // since this round began, sorted
    std::vector<Patch> round_;         // still to check in this round
    std::vector<Patch> unseen_;        // of the starting ground, checked when there is nothing else to do
    std::vector<WallPatch> walls_;     // sorted
    std::vector<WallWedge> surveyed_;  // lately, in this round
    std::vector<Footprint> loads_;     // as they were when last noted
    std::vector<Failure> failures_;

    WallSurvey survey_;
    WallFall fall_;
};

}  // namespace berm
