// The motions that rigid joints leave to an island of bodies.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/multibody/reflection.hpp"

namespace berm {

// A row of G in coordinates scaled by the root of the mass, in which kinetic energy is half the squared length.
struct ScaledRow {
    std::array<int, 2> start{-1, -1};  // of each body's six coordinates; -1 for one that nothing moves
    std::array<std::array<double, 6>, 2> entries{};

    double dot(const double* coordinates) const;
    void addTo(double* coordinates, double factor) const;
    double squaredLength() const;
};

// An orthonormal basis of the null space of the rigid rows, built by one Householder reflection for each row (Golub and
// Van Loan 2013, 5.2). A body joins the basis when a row first touches it, so a chain keeps the basis narrow.
class FreeMotions {
public:
    // Starts from the scaled velocity that the bodies would have with no rows.
    void reset(std::span<const double> velocity);

    // Holds row . velocity = speed, by the least change in velocity. A row that repeats earlier ones is dropped, and
    // carries no force. `tag` comes back from findImpulses().
    void constrain(const ScaledRow& row, double speed, int tag);

    // Call after the last constrain().
    void close();

    int count() const { return count_; }
    const std::vector<double>& velocity() const { return velocity_; }

    // The row's speed for a unit of each free motion.
    void project(const ScaledRow& row, std::span<double> speeds) const;

    // Adds these amounts of the free motions to the velocity.
    void move(std::span<const double> amounts);

    // Writes to impulses[tag] what each rigid row gave, from `change`, their joint effect on the velocity, which is
    // used up.
    void findImpulses(std::span<double> change, std::span<double> impulses) const;

private:
    struct Taken {
        ScaledRow row;
        double speed;  // of the row, for a unit of the motion that it took away
        int tag;
    };

    void admit(int start);
    double* motion(int k) { return &motions_[static_cast<std::size_t>(k) * size_]; }
    const double* motion(int k) const { return &motions_[static_cast<std::size_t>(k) * size_]; }

    int size_ = 0, count_ = 0;
    int used_ = 0;                 // every motion is zero from this coordinate on
    std::vector<double> motions_;  // the free ones from the front, those taken away from the back
    std::vector<double> velocity_, speeds_;
    std::vector<WeightedRow> reflected_;
    std::vector<char> admitted_;
    std::vector<Taken> taken_;
};

}  // namespace berm
