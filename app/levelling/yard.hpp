// A pile on a patch of 10 by 4 m in a level site, with a dozer that works it from each end in turn.
#pragma once

#include <optional>

#include "app/levelling/strip.hpp"
#include "app/operator/dozer/hands.hpp"

namespace berm::levelling {

inline constexpr Vec2 kPatch{10, 4};   // m
inline constexpr int kMostPasses = 3;  // over one pile

// A Gaussian heap of the ground's own soil.
struct Pile {
    Soil soil;
    double height = 0.3;  // m
    Vec2 spread{0.5};     // its standard deviation along the patch and across it, m
    Vec2 at{0};           // from the middle of the patch, m

    double volume() const { return 2 * kPi * height * spread.x * spread.y; }  // m^3
};

// Its design is the target: a level layer on the patch that holds the pile's volume, and the starting ground round it.
std::shared_ptr<const Model> yardModel(const Pile& pile, std::shared_ptr<const MachineModel> dozer);

// Against the target, at each of the site's samples that counts, m. Those are the ones under the pile, and all whose
// height has changed, on the patch or off it.
struct Misfit {
    double rms = 0, worst = 0;
    double rmsAtStart = 0;                     // of the same samples
    double patchRms = 0, patchRmsAtStart = 0;  // with the rest of the patch as well
    double lost = 0;                           // soil that lies off the patch, m^3
};

class Yard {
public:
    Yard(std::shared_ptr<const Model> model, int threads);

    const World& world() const { return world_; }
    double layer() const;  // the target's height on the patch, m

    // These are of the next pass's strip, as that pass sees it.
    Lane lane() const;
    void shiftLane(double left) { shift_ = left; }  // from the patch's axis, for that pass alone, m
    Terrain survey() const;
    Relief target() const;

    // Each first drives out and turns round, if a pass has been made. Every move goes through the levers. They return
    // false if the dozer stuck, and then leave it there.
    bool pass(const BladePath& path);
    bool passOnAutomatic();  // it lifts out at the patch's end, so that the next can fetch the heap back

    Misfit misfit() const;
    double loadCarriedOff() const { return carriedOff_; }  // on the blade at the end of the last pass, kg

    std::function<void()> afterEachStep;

private:
    bool work(const std::function<void(double station)>& blade, bool automatic);
    bool turnRound();
    bool until(double patience, const std::function<bool()>& done);

    World world_;
    std::optional<DozerHands> hands_;
    Controls controls_{.machines = {{}}, .switches = {{}}};
    int passes_ = 0;
    double shift_ = 0, carriedOff_ = 0;
};

}  // namespace berm::levelling
