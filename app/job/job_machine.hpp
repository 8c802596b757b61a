// The machine for a job, and how fast it works.
#pragma once

#include <string>

namespace berm {

struct JobMachine {
    enum class Kind { excavator, dozer, loader };

    std::string model;  // as a scenario names it
    std::string name;
    Kind kind = Kind::excavator;
    double scale = 1;  // of its lengths, against a machine of 21 t

    double perVolume = 0;  // to move soil, s/m^3
    double perArea = 0;    // to finish the surface, s/m^2
    double fuel = 0;       // L/s

    // Fill that is pushed in from outside has twice as far to go.
    double timeFor(double cut, double fill, double area) const {
        const double brought = fill > cut ? fill - cut : 0;
        return perVolume * (cut + (kind == Kind::dozer ? 2 : 1) * brought) + perArea * area;
    }
};

// A shipped machine's name, or a file. Throws an InputError, also for one that has no bucket or blade if it `digs`.
JobMachine jobMachine(const std::string& nameOrFile, bool digs = true);

}  // namespace berm
