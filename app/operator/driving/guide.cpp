#include "app/operator/driving/guide.hpp"
#include "app/training/in_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace berm {
namespace {

constexpr double kLookAhead = 2.5;  // m
constexpr double kEasing = 0.4;     // bending turns the leading axle at once, so the whole correction would overshoot
constexpr double kRunIn = 2.5;      // straight, before a last gate that has a heading, m
constexpr double kRunOut = 8;       // of the curve beyond the last gate, m
constexpr double kLongestTangent = 14;  // m
constexpr double kBendPerPoint = radians(7), kUsedBend = 0.87;
constexpr double kGateShare = 0.6;            // of a gate's room that a plan may use
constexpr double kNudge = 0.35, kSwerve = 5;  // a move of the curve aside, and the length over which it dies out, m
constexpr int kMostNudges = 12;
constexpr std::array kShuntPoints{6, 9, 12, 15, 18, 24};

// Costs, in metres of driving straight.
constexpr double kSteering = 3;                    // for each radian
constexpr double kIntruding = 20, kMissing = 200;  // for each metre; the first also for each metre driven
constexpr double kShunt = 8;

using Curve = std::vector<Vec2>;

Vec2 unit(const Vec2& line) {
    return line / std::max(glm::length(line), 1e-9);
}

// A cubic Hermite spline, with Catmull and Rom's directions where no heading is given.
Curve curveThrough(const Vec2& from, const Vec2& along, std::vector<Gate> gates, Way way) {
    gates.insert(gates.begin(), Gate{from});
    const Vec2 end = gates.back().at;
    if (const std::optional<double> heading = gates.back().heading) {
        const double run = std::min(kRunIn, glm::distance(end, gates[gates.size() - 2].at) / 4);
        gates.back().at -= signOf(way) * run * facing(*heading);
    }
    const std::size_t last = gates.size() - 1;
    const auto direction = [&](std::size_t k) {
        if (k == 0) return along;
        if (const std::optional<double> heading = gates[k].heading) return signOf(way) * facing(*heading);
        return unit(gates[std::min(k + 1, last)].at - gates[k - 1].at);
    };
    Curve curve;
    for (std::size_t k = 0; k < last; ++k) {
        const Vec2 &a = gates[k].at, &b = gates[k + 1].at;
        const double chord = glm::distance(a, b);
        const double turn = std::acos(std::clamp(glm::dot(direction(k), direction(k + 1)), -1.0, 1.0));
        const double pull = std::min(chord, kLongestTangent) / square(std::cos(turn / 4));
        const int count = 1 + static_cast<int>(chord / kRouteSpacing);
        for (int n = 0; n < count; ++n) {
            const double t = static_cast<double>(n) / count;
            curve.push_back(glm::mix(a, b, t * t * (3 - 2 * t)) +
                            pull * t * (1 - t) * ((1 - t) * direction(k) - t * direction(k + 1)));
        }
    }
    for (int n = 0; n * kRouteSpacing < kRunOut + kRunIn; ++n)
        curve.push_back(gates[last].at + n * kRouteSpacing * direction(last));
    return curve;
}

struct Trial {
    Route route;
    double cost = kInfinity;
    bool sound = false;
    std::size_t tightest = 0;  // the point of the curve that was beside the machine where it crowded something most
    double crowding = 0;
};

class Guide {
public:
    Guide(const World& world, const DrivingRoom& room, const Articulation& joint, const Berth& start,
          const std::vector<Gate>& gates, Way way)
        : world_(world),
          room_(room),
          joint_(joint),
          start_(start),
          gates_(gates),
          way_(way),
          tolerated_(std::max(DrivingRoom::kTolerated, room.intrusion(world, start) + 0.1)) {
        joint_.mostBend *= kUsedBend;
    }

    // An arc the other way, at the end of which the machine may come straight. Empty if it has no room.
    Route shunt(double share, int points, bool straightening) const {
        const Way other = way_ == Way::ahead ? Way::back : Way::ahead;
        Route route{{start_, other}};
        for (int k = 0; k < points; ++k) {
            const Berth last = route.back().berth;
            const bool ending = straightening && std::abs(last.bend) > (points - k - 1) * kBendPerPoint;
            route.push_back({steered(last, other, kRouteSpacing, ending ? 0 : share * joint_.mostBend), other});
            if (room_.intrusion(world_, route.back().berth) > tolerated_) return {};
        }
        return route;
    }

    Trial tryAfter(const Route& lead, int nudges) const {
        const Berth& from = lead.empty() ? start_ : lead.back().berth;
        Curve curve =
            curveThrough(joint_.hitch(from), signOf(way_) * facing(from.heading + from.bend / 2), gates_, way_);
        Trial best = follow(curve, lead);
        for (int k = 0; k < nudges && best.crowding > 0; ++k) {
            const Curve left = nudged(curve, best.tightest, kNudge), right = nudged(curve, best.tightest, -kNudge);
            const Trial onLeft = follow(left, lead), onRight = follow(right, lead);
            if (std::min(onLeft.cost, onRight.cost) >= best.cost) break;
            curve = onLeft.cost < onRight.cost ? left : right;
            best = onLeft.cost < onRight.cost ? onLeft : onRight;
        }
        return best;
    }

private:
    Berth steered(const Berth& berth, Way way, double length, double bend) const {
        return joint_.rolled(berth, signOf(way) * length,
                             berth.bend + std::clamp(bend - berth.bend, -kBendPerPoint, kBendPerPoint));
    }

    static Curve nudged(Curve curve, std::size_t at, double aside) {
        const Vec2 along = unit(curve[std::min(at + 1, curve.size() - 1)] - curve[at == 0 ? 0 : at - 1]);
        for (std::size_t k = 0; k < curve.size(); ++k) {
            const double apart = (static_cast<double>(k) - static_cast<double>(at)) * kRouteSpacing / kSwerve;
            curve[k] += aside * std::exp(-square(apart)) * Vec2(-along.y, along.x);
        }
        return curve;
    }

    // The leading axle pursues the curve until the hitch is abreast of the last gate.
    Trial follow(const Curve& curve, const Route& lead) const {
        Trial trial{.route = lead};
        Berth berth = lead.empty() ? start_ : lead.back().berth;
        trial.route.push_back({berth, way_});
        const Vec2 finish = unit(curve.back() - curve[curve.size() - 2]);
        const auto lastStretch = static_cast<std::size_t>((kRunOut + kRunIn) / kRouteSpacing);
        double cost = lead.empty() ? 0 : kShunt + kRouteSpacing * static_cast<double>(lead.size()), worst = 0;
        for (std::size_t k = 1; k < lead.size(); ++k)
            cost += kSteering * std::abs(lead[k].berth.bend - lead[k - 1].berth.bend);
        std::size_t aim = 0, beside = 0;
        for (;;) {
            const double left = glm::dot(gates_.back().at - joint_.hitch(berth), finish);
            const bool ending = aim + lastStretch >= curve.size();
            if (ending && left < 0.05) break;
            if (trial.route.size() > lead.size() + 2 * curve.size()) return {};
            const Vec2 axle = joint_.leadingAxle(berth, way_), hitch = joint_.hitch(berth);
            while (beside + 1 < curve.size() &&
                   glm::distance(curve[beside + 1], hitch) < glm::distance(curve[beside], hitch))
                ++beside;
            aim = std::min(std::max(aim, beside + 4), curve.size() - 1);
            while (aim + 1 < curve.size() && glm::distance(curve[aim], axle) < kLookAhead) ++aim;
            const Berth next = steered(berth, way_, ending ? std::min(left, kRouteSpacing) : kRouteSpacing,
                                       std::lerp(berth.bend, joint_.bendToward(berth, curve[aim], way_), kEasing));
            const double intrusion = room_.intrusion(world_, next);
            cost += kRouteSpacing * (1 + kIntruding * intrusion) + kSteering * std::abs(next.bend - berth.bend);
            worst = std::max(worst, intrusion);
            if (intrusion > trial.crowding) trial.tightest = beside;
            trial.crowding = worst;
            trial.route.push_back({berth = next, way_});
        }
        const double missed = missedBy(trial.route, lead.size());
        trial.cost = cost + kMissing * (missed + std::max(worst - tolerated_, 0.0));
        trial.sound = missed == 0 && worst <= tolerated_;
        return trial;
    }

    // In sum over the gates, m. A radian counts as two.
    double missedBy(const Route& route, std::size_t first) const {
        double sum = 0;
        for (const Gate& gate : gates_) {
            double least = kInfinity;
            for (std::size_t k = &gate == &gates_.back() ? route.size() - 1 : first; k < route.size(); ++k) {
                const Berth& berth = route[k].berth;
                const double askew = std::remainder(berth.heading - gate.heading.value_or(berth.heading), 2 * kPi);
                least =
                    std::min(least, std::max({glm::distance(joint_.hitch(berth), gate.at) - kGateShare * gate.within,
                                              2 * (std::abs(askew) - kGateShare * gate.headingWithin), 0.0}));
            }
            sum += least;
        }
        return sum;
    }

    const World& world_;
    const DrivingRoom& room_;
    Articulation joint_;
    Berth start_;
    const std::vector<Gate>& gates_;
    Way way_;
    double tolerated_;
};

}  // namespace

Route guidedRoute(const World& world, const DrivingRoom& room, const Articulation& joint, const Berth& start,
                  const std::vector<Gate>& gates, Way way, bool shunt) {
    const Guide guide(world, room, joint, start, gates, way);
    Trial best = guide.tryAfter({}, kMostNudges);
    const Vec2 toFirst = unit(gates.front().at - joint.hitch(start));
    if (!shunt || (best.sound && signOf(way) * glm::dot(toFirst, facing(start.heading)) > 0))
        return best.sound ? best.route : Route();

    Route bestLead;
    double least = kInfinity;
    for (const double share : {0.0, -0.33, 0.33, -0.67, 0.67, -1.0, 1.0}) {
        for (int k = 0; k < 2 * std::ssize(kShuntPoints); ++k) {
            const Route lead = guide.shunt(share, kShuntPoints[k / 2], k % 2 == 1);
            if (lead.empty()) continue;
            const double cost = guide.tryAfter(lead, 0).cost;
            if (cost < least) bestLead = lead;
            least = std::min(least, cost);
        }
    }
    const Trial shunted = guide.tryAfter(bestLead, kMostNudges);
    if (shunted.sound && (!best.sound || shunted.cost < best.cost)) best = shunted;
    return best.sound ? best.route : Route();
}

}  // namespace berm
