// Finds the velocities of one island's bodies.
#pragma once

#include <span>
#include <vector>

#include "physics/multibody/row.hpp"
#include "physics/multibody/sweeps.hpp"

namespace berm {

// The speed G v that a row asks for in this step, from the velocities before it.
double targetSpeed(const Row& row, std::span<const Body> bodies);

// Whether a row has neither bounds nor compliance.
bool isRigid(const Row& row);

// The island's core is solved directly. Where more bodies lie against it than that could afford, they are loose: the
// core is first solved under the impulses that they gave in the last step, and then all rows are swept together.
class IslandSolver {
public:
    // All of the step's. The impulses and holds, by row, are the guess going in and the answer coming out.
    struct Step {
        std::span<Body> bodies;
        std::span<const Row> rows;
        std::span<double> impulses;
        std::span<Hold> holds;
        std::span<const char> remembered;  // by row: whether there is a guess
        Vec3 gravity{0};
    };

    void solve(const Step& step, std::span<const int> members, std::span<const int> rows, Effort& effort);

private:
    // A body's part in its island's coordinates u, with v = u / sqrt(m) and w = toSpin u.
    struct Scaling {
        int start = -1;  // the core's come first
        double toVelocity = 0;
        Mat3 toSpin{1};
    };

    void chooseCore(const Step& step, std::span<const int> members, std::span<const int> rows);
    void addBody(BodyId id, const Body& body, const Vec3& gravity);
    ScaledRow scale(const Row& row, std::span<const Body> bodies) const;
    void addSoftRow(const Step& step, int index);
    bool solveCore(int mostPivots, Effort& effort);
    void writeAnswer(const Step& step, std::span<const int> members);

    FreeMotions motions_;
    Complementarity complementarity_;
    Sweeps sweeps_;

    std::vector<Scaling> scalings_;  // by body
    std::vector<double> claims_;     // by body: to a place in the core
    std::vector<int> softIndex_;     // by row: its place among the soft rows
    std::vector<int> order_;         // the members, with the core's first
    int coreBodies_ = 0;

    std::vector<double> coasting_, speeds_, amounts_;
    std::vector<int> softRows_;  // their indices among the step's
    std::vector<SoftRow> soft_;
    std::vector<ScaledRow> onCore_;
    std::vector<SplitRow> splits_;

    // The rows that touch nothing but the core.
    std::vector<SoftRow> inner_;
    std::vector<int> innerIndex_;  // by soft row
    std::vector<double> innerSpeeds_, pushed_;
};

}  // namespace berm
