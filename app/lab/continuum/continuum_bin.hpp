// A deposit of the continuum in an enclosure, as its experiments need it.
#pragma once

#include "app/lab/experiment.hpp"
#include "physics/sph/bed.hpp"

namespace berm::lab {

class ContinuumBin {
public:
    // Refuses, with an InputError that names `experiment`, this many bins at once of so many live particles if they
    // cannot fit in memory. Chooses their back end.
    static void check(const Request& request, const std::string& experiment, double particles, std::size_t trials);

    // `density` is the soil's in bulk, kg/m^3. No soil is made until run() or makeAll().
    ContinuumBin(const Request& request, sph::Settings settings, double density, sph::Deposit deposit,
                 dem::Enclosure around, Workers& workers);

    // For soil that is to be set moving, or is to fall once a wall has gone.
    void makeAll();

    // The active domain is renewed once, so ask for a sixtieth of a second or less. An unstable run is a
    // std::runtime_error with the time, the place and a remedy.
    void run(double duration, sph::Pliant* pliant = nullptr);

    double time() const { return time_; }
    double particleMass() const { return density_ * std::pow(bed_.solver().settings().spacing, 3); }
    double particleSteps() const { return particleSteps_; }  // so far, held particles included
    std::size_t mostLive() const { return mostLive_; }
    const sph::Bed& bed() const { return bed_; }

    dem::Grains particles;  // the live ones
    dem::Enclosure enclosure;

private:
    double density_;
    dem::GrainMaterial material_;
    sph::Bed bed_;
    std::shared_ptr<Placement> placement_;
    Workers& workers_;
    double time_ = 0, particleSteps_ = 0;
    std::size_t mostLive_ = 0;
};

}  // namespace berm::lab
