#include "physics/machine/pumps.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "physics/machine/engine.hpp"

namespace berm {
namespace {

constexpr double kValveLoss = 1e6;     // in the valve and hoses at full flow, Pa
constexpr double kPumpLag = 0.15;      // of the regulators, s
constexpr double kDrawLag = 0.05;      // s
constexpr double kSpill = 0.3;         // of a valve's full flow: what the pumps' cut-off lets over a relief valve
constexpr double kRunningAhead = 1e6;  // the load's pull at which a cylinder refills wholly from its other side, Pa
constexpr double kAtEnd = 0.01;        // of the valve's speed: what the cushion leaves at the end of the stroke
constexpr double kTrickle = 0.1;       // of a pump's flow: a valve that takes less sets only part of its pressure

using PumpSet = unsigned;  // a bit for each pump
using ByPump = std::array<double, kMostPumps>;

PumpSet pumpsOf(const Actuator& actuator) {
    PumpSet set = 0;
    for (const int pump : actuator.pumps) set |= 1U << static_cast<unsigned>(pump);
    return set;
}

double sumOver(PumpSet set, const ByPump& values) {
    double sum = 0;
    for (unsigned pump = 0; pump < values.size(); ++pump) sum += (set >> pump & 1U) != 0 ? values[pump] : 0;
    return sum;
}

ByPump fullFlows(const Powertrain& train, const EngineState& engine) {
    ByPump flows{};
    for (std::size_t k = 0; k < train.pumps.size(); ++k)
        flows[k] = train.pumps[k].flow * engine.speed / train.engine.rated;
    return flows;
}

// The oil that the valve would pass, m^3/s.
double valveFlow(const Actuator& actuator, const ActuatorState& now) {
    const double open = deadHeaded(actuator, now)
                            ? std::min(std::abs(now.opening), kSpill)
                            : std::abs(now.asked) / (now.range * actuator.speed.toward(now.asked));
    return open * actuator.flow.toward(now.opening);
}

double demand(const Actuator& actuator, const ActuatorState& now) {
    return now.draw * valveFlow(actuator, now);
}

// Takes a flow from an actuator's pumps in their order, and calls take(pump, flow) for each part of it.
template <class Take>
void drawOn(const Actuator& actuator, double flow, ByPump& left, const Take& take) {
    for (const int pump : actuator.pumps) {
        const double part = pump == actuator.pumps.back() ? flow : std::min(flow, left[pump]);
        left[pump] = std::max(0.0, left[pump] - part);
        flow -= part;
        take(pump, part);
    }
}

// Max-min fairness: the set of pumps that is shortest of oil cuts all that depend on it alike, and drops out.
void shareFlow(const MachineModel& model, bool priority, ByPump& left, PowerState& state) {
    PumpSet free = (1U << model.powertrain.pumps.size()) - 1;
    const auto forEachOn = [&](PumpSet set, const auto& visit) {
        for (std::size_t k = 0; k < model.actuators.size(); ++k) {
            const PumpSet own = pumpsOf(model.actuators[k]) & free;
            if (model.actuators[k].priority == priority && own != 0 && (own & ~set) == 0)
                visit(model.actuators[k], state.actuators[k]);
        }
    };
    while (free != 0) {
        PumpSet shortest = 0;
        double least = 1;
        for (PumpSet set = free; set != 0; set = (set - 1) & free) {
            double wanted = 0;
            forEachOn(set,
                      [&](const Actuator& actuator, const ActuatorState& now) { wanted += demand(actuator, now); });
            if (sumOver(set, left) < least * wanted) least = sumOver(set, left) / wanted, shortest = set;
        }
        if (shortest == 0) return;
        forEachOn(shortest, [&](const Actuator& /*actuator*/, ActuatorState& now) { now.share = least; });
        free &= ~shortest;
    }
}

// The oil that an actuator takes, and the pressure that its load sets against it.
struct Use {
    double flow = 0, load = 0;
};

struct Delivery {
    double power = 0;     // given to the oil, W
    double pressure = 0;  // the highest, Pa
};

// A pump works at the highest pressure of those that it feeds, and the other valves throttle the difference away.
template <class UseOf>
Delivery deliver(const MachineModel& model, const PowerState& state, const UseOf& useOf) {
    const ByPump full = fullFlows(model.powertrain, state.engine);
    ByPump left = full, flows{}, pressures{}, least{};
    Delivery result;
    for (std::size_t choices = 0; choices <= model.powertrain.pumps.size(); ++choices) {
        for (std::size_t k = 0; k < model.actuators.size(); ++k) {
            const Actuator& actuator = model.actuators[k];
            if (actuator.pumps.size() != choices) continue;
            const Use use = useOf(actuator, state.actuators[k]);
            if (use.flow <= 0) continue;
            const double loss = kValveLoss * square(use.flow / actuator.flow.toward(state.actuators[k].asked));
            const double pressure = std::min(std::max(use.load, 0.0) + (choices > 0 ? loss : 0), actuator.relief);
            result.pressure = std::max(result.pressure, pressure);
            if (choices == 0) result.power += pressure * use.flow;
            drawOn(actuator, use.flow, left, [&](int pump, double part) {
                flows[pump] += part;
                least[pump] += part * pressure;
                const double open = std::min(1.0, part / (kTrickle * model.powertrain.pumps[pump].flow));
                pressures[pump] = std::max(pressures[pump], open * pressure);
            });
        }
    }
    for (int pump = 0; pump < kMostPumps; ++pump) result.power += std::max(pressures[pump] * flows[pump], least[pump]);
    return result;
}

double loadPressure(const Actuator& actuator, const ActuatorState& now) {
    if (deadHeaded(actuator, now)) return actuator.relief;
    return now.strain * actuator.relief * (now.asked > 0 ? 1 : now.asked < 0 ? -1 : 0);
}

// The part of the oil on offer that the actuator took in the last step.
double drawOf(const Actuator& actuator, const ActuatorState& now) {
    if (now.floating != 0) return 0;
    const double offered = now.asked * now.share;
    if (offered == 0 || deadHeaded(actuator, now)) return 1;
    if (now.relieving != 0 && loadPressure(actuator, now) > 0) {
        const double spill = kSpill * now.range * actuator.speed.toward(now.asked) / std::abs(now.asked);
        return std::min(1.0, std::max(0.0, now.speed / offered) + spill);
    }
    if (actuator.kind == Actuator::Kind::motor) return 1;
    return std::clamp(1 + loadPressure(actuator, now) / kRunningAhead, 0.0, 1.0);
}

}  // namespace

bool deadHeaded(const Actuator& actuator, const ActuatorState& state) {
    return state.floating == 0 && std::abs(state.asked) < kAtEnd * std::abs(state.opening) * actuator.speed.forward;
}

void shareOil(const MachineModel& model, PowerState& state) {
    for (ActuatorState& now : state.actuators) now.share = 1;
    ByPump left = fullFlows(model.powertrain, state.engine);
    shareFlow(model, true, left, state);
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        const Actuator& actuator = model.actuators[k];
        if (actuator.priority)
            drawOn(actuator, state.actuators[k].share * demand(actuator, state.actuators[k]), left, [](int, double) {});
    }
    shareFlow(model, false, left, state);

    // The power limit cuts the flows alike, and those with priority only when they alone are too much.
    const double allowed = kPumpEfficiency * pumpAllowance(model.powertrain.engine, state.engine);
    const auto powerOf = [&](bool all) {
        return deliver(model, state,
                       [&](const Actuator& actuator, const ActuatorState& now) {
                           return Use{all || actuator.priority ? now.share * demand(actuator, now) : 0, now.load};
                       })
            .power;
    };
    const double wanted = powerOf(true);
    if (wanted < allowed) return;
    const double first = powerOf(false);
    const double cutFirst = first < allowed ? 1 : allowed / std::max(first, 1.0);
    const double cut = first < allowed ? (allowed - first) / (wanted - first) : 0;
    for (std::size_t k = 0; k < model.actuators.size(); ++k)
        state.actuators[k].share *= model.actuators[k].priority ? cutFirst : cut;
}

double finishPumps(const MachineModel& model, PowerState& state) {
    const Delivery delivery = deliver(model, state, [](const Actuator& actuator, const ActuatorState& now) {
        return Use{drawOf(actuator, now) * now.share * valveFlow(actuator, now), loadPressure(actuator, now)};
    });
    for (std::size_t k = 0; k < model.actuators.size(); ++k) {
        ActuatorState& now = state.actuators[k];
        now.load += (loadPressure(model.actuators[k], now) - now.load) * kStep / kPumpLag;
        if (std::abs(now.load) < 1) now.load = 0;
        now.draw += (drawOf(model.actuators[k], now) - now.draw) * kStep / kDrawLag;
        if (now.draw < 1e-6) now.draw = 0;
    }
    state.pressure = delivery.pressure;
    return delivery.power / kPumpEfficiency;
}

}  // namespace berm
