#include "physics/multibody/complementarity.hpp"

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/core/math.hpp"

namespace berm {
namespace {

using Vector = Eigen::Map<Eigen::VectorXd>;
using ConstVector = Eigen::Map<const Eigen::VectorXd>;

constexpr int kBlockPivots = 6;
constexpr int kPathPivotsPerRow = 6;
constexpr double kStray = 1e-3;      // what trimming an impulse may be worth in its row's speed, m/s
constexpr double kRounding = 2e-14;  // of a row's speed, m/s

// All that is as large as the number of free motions. One is kept for each size met, so that nothing is reallocated.
struct System {
    explicit System(int size) : matrix(size, size), factors(size), right(size), change(size), push(size) {}

    Eigen::MatrixXd matrix;
    Eigen::PartialPivLU<Eigen::MatrixXd> factors;
    Eigen::VectorXd right, change, push;
};

// A row at one point of the search.
struct Trial {
    double wanted = 0;      // the impulse that would meet its target
    double wantedRate = 0;  // and the rates along the path
    double impulseRate = 0;
    double shortfall = 0;   // the true target less that at the path's start
    int nextFriction = -1;  // links a normal row to its friction rows
};

double sign(Hold hold) {
    return static_cast<double>(hold);
}

}  // namespace

struct Complementarity::Scratch {
    std::deque<System> systems;
    std::vector<Trial> trials;
    std::vector<SoftRow> guess;

    System& system(int size) {
        for (System& known : systems) {
            if (known.right.size() == size) return known;
        }
        return systems.emplace_back(size);
    }
};

class Complementarity::Search {
public:
    Search(std::span<SoftRow> rows, std::span<const double> speeds, std::span<double> amounts, Scratch& scratch,
           Effort& effort)
        : rows_(rows),
          count_(static_cast<int>(rows.size())),
          speeds_(speeds.data()),
          y_(amounts.data(), static_cast<Eigen::Index>(amounts.size())),
          system_(scratch.system(static_cast<int>(amounts.size()))),
          trials_(scratch.trials),
          effort_(effort) {
        trials_.assign(rows.size(), {});
        for (int i = 0; i < count_; ++i) {
            if (rows_[i].normal < 0) continue;
            trials_[i].nextFriction = std::exchange(trials_[rows_[i].normal].nextFriction, i);
        }
    }

    // Moves every row that is in the wrong place at once (Judice and Pires 1994). From the last step's answer this
    // mostly ends at the first or second try, but it can cycle.
    bool pivotBlocks() {
        y_.setZero();
        for (int pivot = 0; pivot < kBlockPivots; ++pivot) {
            assemble();
            factorise();
            settle();
            if (!y_.allFinite()) return false;
            if (!moveMisplaced()) return true;
        }
        return false;
    }

    // Lemke's method (1965) in parametric form: it makes up targets for which the guess is the answer, and follows the
    // answer, one pivot at a time, as they slide to the true ones. Friction can fold the path back, which shows as a
    // change in the determinant's sign (Chien and Kuh 1976).
    bool followPath() {
        startPath();
        assemble();
        double firstSign = 0;
        for (int pivot = 0; pivot < kPathPivotsPerRow * count_ + 10; ++pivot) {
            factorise();
            if (pivot == 0) firstSign = orientation();
            const double direction = orientation() * firstSign;
            correct();
            findRates(direction);
            const Event event = nextEvent(direction > 0 ? remaining_ : kInfinity);
            if (!std::isfinite(event.distance)) break;
            y_ += event.distance * system_.change;
            remaining_ -= direction * event.distance;
            if (event.row < 0) {
                settle();
                return y_.allFinite();
            }
            cross(event);
        }
        remaining_ = 0;
        return false;
    }

    // Rounding may have left an impulse just outside its range. False if one was far out, as a path can leave it.
    bool trim() {
        bool slight = true;
        for (int i = 0; i < count_; ++i) {
            SoftRow& row = rows_[i];
            const double inRange = std::min(std::max(row.impulse, lower(row)), upper(row));
            if (inRange != row.impulse)
                slight = slight && std::abs(inRange - row.impulse) * g(i).squaredNorm() < kStray;
            row.impulse = inRange;
        }
        return slight;
    }

private:
    struct Event {
        double distance;
        int row = -1;
        Hold hold = Hold::within;
    };

    ConstVector g(int i) const { return {speeds_ + i * y_.size(), y_.size()}; }
    double grip(const SoftRow& row) const { return row.normal < 0 ? 0 : row.friction * rows_[row.normal].impulse; }
    double lower(const SoftRow& row) const { return row.lower - grip(row); }
    double upper(const SoftRow& row) const { return row.upper + grip(row); }
    double bound(const SoftRow& row) const { return row.hold == Hold::atLower ? lower(row) : upper(row); }

    // A row with no range, such as the friction of an open contact: which bound it is at changes nothing.
    bool idle(const SoftRow& row) const {
        return (row.normal < 0 || rows_[row.normal].hold != Hold::within) && upper(row) <= lower(row);
    }

    void place(SoftRow& row, double wanted) const {
        row.hold = wanted <= lower(row) ? Hold::atLower : wanted >= upper(row) ? Hold::atUpper : Hold::within;
        row.impulse = row.hold == Hold::within ? wanted : bound(row);
    }

    // Adds a row's share of the matrix I + sum of (g_i + the sliding friction that it drags along) g_i^T / Sigma_i.
    void stamp(int i, double factor) {
        if (rows_[i].hold != Hold::within) return;
        system_.push = g(i);
        for (int k = rows_[i].normal < 0 ? trials_[i].nextFriction : -1; k >= 0; k = trials_[k].nextFriction) {
            system_.push += sign(rows_[k].hold) * rows_[k].friction * g(k);
        }
        addOuter(i, factor / rows_[i].softness);
    }

    void addOuter(int i, double factor) {
        for (Eigen::Index k = 0; k < y_.size(); ++k) {
            if (g(i)[k] != 0) system_.matrix.col(k) += (factor * g(i)[k]) * system_.push;
        }
    }

    void assemble() {
        system_.matrix.setIdentity();
        for (int i = 0; i < count_; ++i) stamp(i, 1);
    }

    void factorise() {
        ++effort_.pivots;
        system_.factors.compute(system_.matrix);
    }

    double orientation() const {
        const bool odd = (system_.factors.matrixLU().diagonal().array() < 0).count() % 2 == 1;
        return static_cast<double>(system_.factors.permutationP().determinant()) * (odd ? -1 : 1);
    }

    void evaluate() {
        for (int i = 0; i < count_; ++i) {
            SoftRow& row = rows_[i];
            trials_[i].wanted = (row.target - remaining_ * trials_[i].shortfall - g(i).dot(y_)) / row.softness;
            row.impulse = row.hold == Hold::within ? trials_[i].wanted : bound(row);
        }
    }

    // One Newton step, which is exact but for rounding.
    void correct() {
        evaluate();
        system_.right = -y_;
        for (int i = 0; i < count_; ++i) {
            if (rows_[i].impulse != 0) system_.right += rows_[i].impulse * g(i);
        }
        system_.change = system_.factors.solve(system_.right);
        y_ += system_.change;
    }

    // The matrix is stiff, so a second step is needed to clear the first one's rounding.
    void settle() {
        correct();
        correct();
        evaluate();
    }

    bool moveMisplaced() {
        bool moved = false;
        // Backward, so that a friction row is judged before its normal row has moved.
        for (int i = count_ - 1; i >= 0; --i) {
            SoftRow& row = rows_[i];
            const double wanted = trials_[i].wanted, slack = kRounding / row.softness;
            const Hold before = row.hold;
            if (idle(row)) {
                row.hold = wanted < lower(row) ? Hold::atLower : Hold::atUpper;
                continue;
            }
            if (before != Hold::within) {
                if (sign(before) * (wanted - bound(row)) < -slack) row.hold = Hold::within;
            } else if (wanted < lower(row) - slack || wanted > upper(row) + slack) {
                row.hold = 2 * wanted < std::max(lower(row), -1e300) + std::min(upper(row), 1e300) ? Hold::atLower
                                                                                                   : Hold::atUpper;
            }
            moved = moved || row.hold != before;
        }
        return moved;
    }

    void startPath() {
        y_.setZero();
        for (int i = 0; i < count_; ++i) {
            SoftRow& row = rows_[i];
            place(row, row.hold == Hold::within ? row.impulse : bound(row));
            y_ += row.impulse * g(i);
        }
        for (int i = 0; i < count_; ++i) {
            const SoftRow& row = rows_[i];
            // Unequal margins keep like rows from reaching their bounds at the same point of the path.
            const double margin = sign(row.hold) * 0.1 * (1 + scatter(i));
            trials_[i].shortfall = row.target - (g(i).dot(y_) + row.softness * row.impulse + margin);
        }
        remaining_ = 1;
    }

    double gripRate(const SoftRow& row) const {
        return row.normal < 0 ? 0 : row.friction * trials_[row.normal].impulseRate;
    }

    void setRates(double direction) {
        for (int i = 0; i < count_; ++i) {
            const SoftRow& row = rows_[i];
            Trial& trial = trials_[i];
            trial.wantedRate = (direction * trial.shortfall - g(i).dot(system_.change)) / row.softness;
            trial.impulseRate = row.hold == Hold::within ? trial.wantedRate : sign(row.hold) * gripRate(row);
        }
    }

    // Leaves the path's tangent in system_.change, by two Newton steps as in settle().
    void findRates(double direction) {
        evaluate();
        system_.change.setZero();
        for (int pass = 0; pass < 2; ++pass) {
            setRates(direction);
            system_.right = -system_.change;
            for (int i = 0; i < count_; ++i) {
                if (trials_[i].impulseRate != 0) system_.right += trials_[i].impulseRate * g(i);
            }
            system_.push = system_.factors.solve(system_.right);
            system_.change += system_.push;
        }
        setRates(direction);
    }

    Event nextEvent(double farthest) const {
        Event first{farthest};
        for (int i = 0; i < count_; ++i) {
            const SoftRow& row = rows_[i];
            if (idle(row)) continue;
            const auto consider = [&](double room, double rate, Hold next) {
                if (rate < 0 && std::max(room, 0.0) < -rate * first.distance)
                    first = {std::max(room, 0.0) / -rate, i, next};
            };
            const double overLower = trials_[i].wanted - lower(row), overRate = trials_[i].wantedRate + gripRate(row);
            const double underUpper = upper(row) - trials_[i].wanted, underRate = gripRate(row) - trials_[i].wantedRate;
            if (row.hold == Hold::within) {
                consider(overLower, overRate, Hold::atLower);
                consider(underUpper, underRate, Hold::atUpper);
            } else if (row.hold == Hold::atLower) {
                consider(-overLower, -overRate, Hold::within);
            } else {
                consider(-underUpper, -underRate, Hold::within);
            }
        }
        return first;
    }

    void cross(const Event& event) {
        SoftRow& row = rows_[event.row];
        for (int k = row.normal < 0 ? trials_[event.row].nextFriction : -1; k >= 0; k = trials_[k].nextFriction) {
            if (!idle(rows_[k])) continue;
            // A contact that closes starts by sliding the way that it was moving.
            stamp(k, -1);
            const double wanted = trials_[k].wanted + event.distance * trials_[k].wantedRate;
            rows_[k].hold = wanted < 0 ? Hold::atLower : Hold::atUpper;
        }
        const auto restamp = [&](double factor) {
            stamp(event.row, factor);
            if (row.normal >= 0) stamp(row.normal, factor);
        };
        restamp(-1);
        row.hold = event.hold;
        restamp(1);
    }

    std::span<SoftRow> rows_;
    int count_;
    const double* speeds_;
    Vector y_;
    System& system_;
    std::vector<Trial>& trials_;
    Effort& effort_;
    double remaining_ = 0;  // of the path: 1 at its start, 0 at the true targets
};

Complementarity::Complementarity() : scratch_(std::make_unique<Scratch>()) {}
Complementarity::~Complementarity() = default;

bool Complementarity::solve(std::span<SoftRow> rows, std::span<const double> speeds, std::span<double> amounts,
                            Effort& effort) {
    scratch_->guess.assign(rows.begin(), rows.end());
    Search search(rows, speeds, amounts, *scratch_, effort);
    const auto fromGuess = [&] {
        std::copy(scratch_->guess.begin(), scratch_->guess.end(), rows.begin());
        return search.followPath();
    };
    const auto fromRest = [&] {
        for (SoftRow& row : rows) {
            row.impulse = 0;
            row.hold = Hold::within;
        }
        return search.followPath();
    };
    if ((search.pivotBlocks() && search.trim()) || (fromGuess() && search.trim()) || (fromRest() && search.trim())) {
        return true;
    }
    std::copy(scratch_->guess.begin(), scratch_->guess.end(), rows.begin());
    return false;
}

}  // namespace berm
