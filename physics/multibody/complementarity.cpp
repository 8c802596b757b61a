#include "physics/multibody/complementarity.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "physics/core/hash.hpp"
#include "physics/core/math.hpp"
#include "physics/multibody/dense.hpp"

namespace berm {
namespace {

constexpr int kBlockPivots = 10;
constexpr int kLeapingPivots = 2;  // the first of those, in which a row may go from one bound to the other
constexpr int kPathPivotsPerRow = 6;
constexpr double kStray = 1e-3;      // what trimming an impulse may be worth in its row's speed, m/s
constexpr double kRounding = 2e-14;  // of a row's speed, m/s

// All that is as large as the number of free motions.
struct System {
    std::vector<double> matrix, change, push;
    LuFactors factors;
};

// A row at one point of the search.
struct Trial {
    double wanted = 0;      // the impulse that would meet its target
    double wantedRate = 0;  // and the rates along the path
    double impulseRate = 0;
    double shortfall = 0;       // the true target less that at the path's start
    int nextFriction = -1;      // links a normal row to its friction rows
    int first = 0, length = 0;  // outside these, its g is zero
};

double sign(Hold hold) {
    return static_cast<double>(hold);
}

}  // namespace

struct Complementarity::Scratch {
    System system;
    std::vector<Trial> trials;
    std::vector<SoftRow> guess;
};

class Complementarity::Search {
public:
    Search(std::span<SoftRow> rows, std::span<const double> speeds, std::span<double> amounts, Scratch& scratch,
           Effort& effort)
        : rows_(rows),
          count_(static_cast<int>(rows.size())),
          speeds_(speeds.data()),
          size_(static_cast<int>(amounts.size())),
          y_(amounts),
          system_(scratch.system),
          trials_(scratch.trials),
          effort_(effort) {
        trials_.assign(rows.size(), {});
        system_.change.resize(size_);
        system_.push.resize(size_);
        for (int i = 0; i < count_; ++i) {
            int first = 0, end = size_;
            while (first < end && g(i)[first] == 0) ++first;
            while (first < end && g(i)[end - 1] == 0) --end;
            trials_[i].first = first;
            trials_[i].length = end - first;
            if (rows_[i].normal < 0) continue;
            trials_[i].nextFriction = std::exchange(trials_[rows_[i].normal].nextFriction, i);
        }
    }

    // Moves every row that is in the wrong place at once (Judice and Pires 1994). From the last step's answer this
    // mostly ends at the first or second try, but it can cycle.
    bool pivotBlocks() {
        clear(y_);
        for (int pivot = 0; pivot < kBlockPivots; ++pivot) {
            assemble();
            factorise();
            settle();
            if (!finite()) return false;
            if (!moveMisplaced(pivot < kLeapingPivots)) return true;
        }
        return false;
    }

    // Lemke's method (1965) in parametric form: it makes up targets for which the guess is the answer, and follows the
    // answer, one pivot at a time, as they slide to the true ones. Friction can fold the path back, which shows as a
    // change in the determinant's sign (Chien and Kuh 1976).
    bool followPath(int mostPivots) {
        startPath();
        assemble();
        double firstSign = 0;
        for (int pivot = 0; pivot < kPathPivotsPerRow * count_ + 10 && pivots_ < mostPivots; ++pivot) {
            factorise();
            if (pivot == 0) firstSign = system_.factors.determinantSign();
            const double direction = system_.factors.determinantSign() * firstSign;
            correct();
            findRates(direction);
            const Event event = nextEvent(direction > 0 ? remaining_ : kInfinity);
            if (!std::isfinite(event.distance)) break;
            addScaled(y_.data(), system_.change.data(), event.distance, size_);
            remaining_ -= direction * event.distance;
            if (event.row < 0) {
                settle();
                return finite();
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
                slight = slight && std::abs(inRange - row.impulse) * dotProduct(g(i), g(i), size_) < kStray;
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

    const double* g(int i) const { return speeds_ + i * size_; }
    double along(int i, std::span<const double> amounts) const {
        const Trial& trial = trials_[i];
        return dotProduct(g(i) + trial.first, amounts.data() + trial.first, trial.length);
    }
    void add(int i, double factor, std::span<double> amounts) const {
        const Trial& trial = trials_[i];
        if (factor != 0) addScaled(amounts.data() + trial.first, g(i) + trial.first, factor, trial.length);
    }
    static void clear(std::span<double> amounts) { std::fill(amounts.begin(), amounts.end(), 0.0); }
    bool finite() const { return std::isfinite(dotProduct(y_.data(), y_.data(), size_)); }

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
        factor /= rows_[i].softness;
        const Trial& trial = trials_[i];
        clear(system_.push);
        add(i, factor, system_.push);
        for (int k = rows_[i].normal < 0 ? trial.nextFriction : -1; k >= 0; k = trials_[k].nextFriction) {
            add(k, factor * sign(rows_[k].hold) * rows_[k].friction, system_.push);
        }
        for (int k = 0; k < size_; ++k) add(i, system_.push[k], {&system_.matrix[k * size_], y_.size()});
    }

    void assemble() {
        system_.matrix.assign(y_.size() * y_.size(), 0);
        for (int k = 0; k < size_; ++k) system_.matrix[k * size_ + k] = 1;
        for (int i = 0; i < count_; ++i) stamp(i, 1);
    }

    void factorise() {
        ++pivots_;
        ++effort_.pivots;
        system_.factors.compute(system_.matrix, size_);
    }

    // Rows at a bound have their wanted impulses found only if `all`.
    void evaluate(bool all = true) {
        for (int i = 0; i < count_; ++i) {
            SoftRow& row = rows_[i];
            if (all || row.hold == Hold::within)
                trials_[i].wanted = (row.target - remaining_ * trials_[i].shortfall - along(i, y_)) / row.softness;
            row.impulse = row.hold == Hold::within ? trials_[i].wanted : bound(row);
        }
    }

    // One Newton step, which is exact but for rounding.
    void correct() {
        evaluate(false);
        for (int k = 0; k < size_; ++k) system_.push[k] = -y_[k];
        for (int i = 0; i < count_; ++i) add(i, rows_[i].impulse, system_.push);
        system_.factors.solve(system_.push.data());
        addScaled(y_.data(), system_.push.data(), 1, size_);
    }

    // The matrix is stiff, so a second step is needed to clear the first one's rounding.
    void settle() {
        correct();
        correct();
        evaluate();
    }

    // Where a row would come to if it alone were let off its bound. If others hold its bodies fast, as on a track that
    // slips at one end, it goes straight to its other bound: freed, it would fight them with a huge force.
    Hold released(int i) {
        const SoftRow& row = rows_[i];
        if (!std::isfinite(upper(row) - lower(row))) return Hold::within;
        std::copy_n(g(i), size_, system_.push.begin());
        system_.factors.solve(system_.push.data());
        const double give = row.softness + std::max(along(i, system_.push), 0.0);
        if (std::abs(trials_[i].wanted - bound(row)) * row.softness <= give * (upper(row) - lower(row)))
            return Hold::within;
        return row.hold == Hold::atLower ? Hold::atUpper : Hold::atLower;
    }

    bool moveMisplaced(bool mayLeap) {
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
                if (sign(before) * (wanted - bound(row)) < -slack) row.hold = mayLeap ? released(i) : Hold::within;
            } else if (wanted < lower(row) - slack || wanted > upper(row) + slack) {
                row.hold = 2 * wanted < std::max(lower(row), -1e300) + std::min(upper(row), 1e300) ? Hold::atLower
                                                                                                   : Hold::atUpper;
            }
            moved = moved || row.hold != before;
        }
        return moved;
    }

    void startPath() {
        clear(y_);
        for (int i = 0; i < count_; ++i) {
            SoftRow& row = rows_[i];
            place(row, row.hold == Hold::within ? row.impulse : bound(row));
            add(i, row.impulse, y_);
        }
        for (int i = 0; i < count_; ++i) {
            const SoftRow& row = rows_[i];
            // Unequal margins keep like rows from reaching their bounds at the same point of the path.
            const double margin = sign(row.hold) * 0.1 * (1 + scatter(i));
            trials_[i].shortfall = row.target - (along(i, y_) + row.softness * row.impulse + margin);
        }
        remaining_ = 1;
    }

    double gripRate(const SoftRow& row) const {
        return row.normal < 0 ? 0 : row.friction * trials_[row.normal].impulseRate;
    }

    void setRates(double direction, bool all) {
        for (int i = 0; i < count_; ++i) {
            const SoftRow& row = rows_[i];
            Trial& trial = trials_[i];
            if (all || row.hold == Hold::within)
                trial.wantedRate = (direction * trial.shortfall - along(i, system_.change)) / row.softness;
            trial.impulseRate = row.hold == Hold::within ? trial.wantedRate : sign(row.hold) * gripRate(row);
        }
    }

    // Leaves the path's tangent in system_.change, by two Newton steps as in settle().
    void findRates(double direction) {
        evaluate();
        clear(system_.change);
        for (int pass = 0; pass < 2; ++pass) {
            setRates(direction, false);
            for (int k = 0; k < size_; ++k) system_.push[k] = -system_.change[k];
            for (int i = 0; i < count_; ++i) add(i, trials_[i].impulseRate, system_.push);
            system_.factors.solve(system_.push.data());
            addScaled(system_.change.data(), system_.push.data(), 1, size_);
        }
        setRates(direction, true);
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
    int size_;
    std::span<double> y_;
    System& system_;
    std::vector<Trial>& trials_;
    Effort& effort_;
    int pivots_ = 0;
    double remaining_ = 0;  // of the path: 1 at its start, 0 at the true targets
};

Complementarity::Complementarity() : scratch_(std::make_unique<Scratch>()) {}
Complementarity::~Complementarity() = default;

bool Complementarity::solve(std::span<SoftRow> rows, std::span<const double> speeds, std::span<double> amounts,
                            Effort& effort, int mostPivots) {
    scratch_->guess.assign(rows.begin(), rows.end());
    Search search(rows, speeds, amounts, *scratch_, effort);
    const auto fromGuess = [&] {
        std::copy(scratch_->guess.begin(), scratch_->guess.end(), rows.begin());
        return search.followPath(mostPivots);
    };
    const auto fromRest = [&] {
        for (SoftRow& row : rows) {
            row.impulse = 0;
            row.hold = Hold::within;
        }
        return search.followPath(mostPivots);
    };
    if ((search.pivotBlocks() && search.trim()) || (fromGuess() && search.trim()) || (fromRest() && search.trim())) {
        return true;
    }
    std::copy(scratch_->guess.begin(), scratch_->guess.end(), rows.begin());
    return false;
}

}  // namespace berm
