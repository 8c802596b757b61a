// Chooses the back end and the soil detail. docs/engineer/backends.md gives the rules and their reasons.
#pragma once

#include <memory>
#include <stdexcept>

#include "app/hardware/hardware.hpp"
#include "app/hardware/wishes.hpp"

namespace berm {

// The least Workload::count for which `auto` looks for a GPU, by Solved. They are reasoned, and not measured: a step on
// a GPU has some hundreds of barriers and launches however small the scene is, and the CPU's cores take about as long
// over this many.
inline constexpr std::array<double, 4> kWorthAGpu{10'000, 20'000, 4'000, 10'000};

// A back end that was asked for by name cannot be used. The input is not at fault.
struct BackendUnavailable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Why the back end cannot take the work; empty if it can. A device must pass its self-check.
std::string obstacleTo(Backend backend, const Workload& load, const Hardware& hardware = thisComputer());

// Throws BackendUnavailable. For a small scene, `auto` asks nothing of the hardware.
BackendChoice chooseBackend(BackendWish wish, const Workload& load, const Hardware& hardware = thisComputer());

// For a run that repeats or goes on from one on the back end of that name, which `auto` keeps to if it can. `earlier`
// is such as "the recording".
BackendChoice chooseBackendAgain(BackendWish wish, std::string_view name, std::string_view earlier,
                                 const Workload& load, const Hardware& hardware = thisComputer());

// What `auto` gives: the highest named detail that suits the GPU, or standard if none does or the wish rules it out.
double suitedDetail(const Model& model, BackendWish wish, const Hardware& hardware = thisComputer());

std::shared_ptr<const Model> withDetail(const Model& model, double detail);
std::shared_ptr<const Model> withBackend(const Model& model, Backend backend);

// For the user, once the CPU has taken over at this simulated time, s. It starts in lower case, and has no full stop.
std::string faultNotice(const Model& model, const std::string& fault, double time);

}  // namespace berm
