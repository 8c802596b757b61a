// A truck's own driver.
#pragma once

#include "app/operator/operator.hpp"
#include "app/training/full_load.hpp"

namespace berm {

// Stands with the middle of its bed at its job's `from` until it is loaded, tips at `to`, and comes back, for ever. It
// can take over anywhere. Null for a machine that is not an articulated truck with a job. The model must outlive it.
std::unique_ptr<Operator> makeTruckDriver(const Model& model, std::size_t machine);

// The same, but it leaves with a part load only after `patience` seconds with no more soil, and not after a minute.
std::unique_ptr<Operator> makeTruckDriver(const Model& model, std::size_t machine, double patience);

// Of one of those. It goes on exactly as the original does.
std::unique_ptr<Operator> copyTruckDriver(const Operator& driver);

// Whether the machine stands still with its bed down and room in it, and at its job's `from` if it has a job.
bool truckAwaitsLoad(const World& world, std::size_t machine);

}  // namespace berm
