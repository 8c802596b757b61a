#include "app/operator/driving/truck_driver.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/operator/driving/trip.hpp"
#include "app/operator/machine_sense.hpp"
#include "app/training/in_plan.hpp"
#include "physics/world/prop_shape.hpp"

namespace berm {
namespace {

constexpr double kSomeLoad = 0.02;              // of a full load
constexpr double kAtStand = 2;                  // m
constexpr double kEarshot = 25;                 // m
constexpr double kLoadingOver = 60;             // with no more soil for this long, s
constexpr double kToolReach = 1;                // beyond the bed's walls and half its own width, m
constexpr double kPullAway = 5;                 // from its heap, m
constexpr double kLongestTip = 45, kRetry = 2;  // s
constexpr double kPatience = 30;                // s
constexpr double kMostBoldness = 3;
constexpr double kStanding = 0.1;  // m/s
constexpr double kDown = radians(1);

// Ahead and to the left of a stand that is crowded, the nearest first, m.
const std::array<Vec2, 9> kShifts{
    {{0, 0}, {0, 0.6}, {0, -0.6}, {0.6, 0}, {-0.6, 0}, {0, 1.2}, {0, -1.2}, {1.2, 0}, {-1.2, 0}}};

Vec2 middleOf(const BedReading& bed, const BedShape& shape) {
    return {bed.pose.toParent({shape.size.x / 2, 0, 0})};
}

double tipOf(const MachineModel& model, const MachineReading& reading) {
    return std::abs(reading.angles[model.bed->body] - model.bodies[model.bed->body].startAngle);
}

// Soil, and the props that lie in the bed or on its load, kg.
double loadIn(const World& world, std::size_t bed) {
    const Readings& now = world.readings();
    const Vec3& size = world.model().bed(bed).size;
    double load = now.beds[bed].load;
    for (std::size_t k = 0; k < now.props.size(); ++k) {
        const PropShape& prop = *world.model().props[k].shape;
        const Vec3 at = now.beds[bed].pose.toLocal(now.props[k].pose.position);
        if (at.x > 0 && at.x < size.x && std::abs(at.y) < size.y / 2 && at.z > 0 && at.z < size.z + prop.girth)
            load += prop.mass;
    }
    return load;
}

class TruckDriver : public Operator {
public:
    TruckDriver(const Model& model, std::size_t machine, const Driving& driving, int tipLever, double patience)
        : model_(*model.machines[machine].model),
          machine_(machine),
          bed_(model.bedOf(machine).value_or(0)),
          job_(model.machines[machine].job.value_or(Job{})),
          full_(fullLoad(model, model.bed(bed_))),
          patience_(patience),
          tipLever_(tipLever),
          driving_(driving),
          room_(model_, driving.articulation(), machine) {}

    std::unique_ptr<Operator> copy() const {
        auto other = std::make_unique<TruckDriver>(*this);
        if (other->trip_) other->trip_->driveWith(other->driving_);
        return other;
    }

    void work(const World& world, Controls& controls) override {
        const MachineReading& reading = world.readings().machines[machine_];
        const Sight sight{world, reading, world.readings().beds[bed_], driving_.berth(reading), loadIn(world, bed_)};
        Levers& levers = controls.machines[machine_];
        Switches& switches = controls.switches[machine_];
        levers = {};
        switches = {.gear = switches.gear};
        if (hasOverturned(reading)) return begin(Task::lower);
        order_ = {0, sight.berth.bend};
        clock_ += kStep;
        switch (task_) {
            case Task::takeOver:
                takeOver(sight);
                break;
            case Task::lower:
                lower(sight, levers);
                break;
            case Task::fetch:
            case Task::haul:
                drive(sight);
                break;
            case Task::stand:
                stand(sight, controls);
                break;
            case Task::tip:
                tip(sight, levers);
                break;
        }
        if (order_.speed == 0 && levers[tipLever_] == 0 && task_ == Task::stand) switches.throttle = 0;
        driving_.steer(reading, order_.bend, levers);
        driving_.travel(reading, order_.speed, levers, switches);
    }

private:
    enum class Task { takeOver, lower, fetch, stand, haul, tip };

    struct Sight {
        const World& world;
        const MachineReading& truck;
        const BedReading& bed;
        Berth berth;
        double load;  // kg
    };

    void begin(Task task) {
        task_ = task;
        clock_ = clear_ = refused_ = 0;
        failures_ = holdUps_ = 0;
        called_ = false;
        trip_.reset();
        room_.shun({});
        room_.setBoldness(1);
    }

    const BedShape& bedShape(const Sight& sight) const { return sight.world.model().bed(bed_); }
    bool atStand(const Sight& sight) const {
        return glm::distance(middleOf(sight.bed, bedShape(sight)), job_.from) < kAtStand;
    }

    // A truck that is set down at its stand comes back facing the same way. Any other faces the tip.
    void takeOver(const Sight& sight) {
        const Vec2 haul = job_.to - job_.from;
        standHeading_ = atStand(sight) ? sight.berth.heading : std::atan2(haul.y, haul.x);
        begin(Task::lower);
    }

    void lower(const Sight& sight, Levers& levers) {
        const double tip = tipOf(model_, sight.truck);
        levers[tipLever_] = tip > radians(5) ? -1 : -0.6;
        if (tip > kDown / 4 && clock_ < kLongestTip) return;
        overhang_ = glm::dot(sight.berth.axle - Vec2(sight.bed.pose.position), facing(sight.berth.heading));
        begin(atStand(sight) ? Task::stand : sight.load > full_ / 4 ? Task::haul : Task::fetch);
    }

    bool toolOverhead(const Sight& sight) const {
        const Vec3& size = bedShape(sight).size;
        const std::vector<ToolReading>& tools = sight.world.readings().tools;
        for (std::size_t k = 0; k < tools.size(); ++k) {
            const Vec3 edge = sight.bed.pose.toLocal(tools[k].pose.position);
            const double reach = kToolReach + sight.world.model().tool(k).width / 2;
            if (edge.z > 0 && std::abs(edge.x - size.x / 2) < size.x / 2 + reach &&
                std::abs(edge.y) < size.y / 2 + reach)
                return true;
        }
        return false;
    }

    bool hornSounds(const Sight& sight, const Controls& controls) const {
        const std::vector<MachineReading>& machines = sight.world.readings().machines;
        for (std::size_t k = 0; k < std::min(machines.size(), controls.switches.size()); ++k) {
            if (k != machine_ && controls.switches[k].horn &&
                glm::distance(machines[k].position, sight.truck.position) < kEarshot)
                return true;
        }
        return false;
    }

    // Here the clock runs from the last change in the load.
    void stand(const Sight& sight, const Controls& controls) {
        if (std::abs(sight.load - load_) > kSomeLoad * full_ / 4) load_ = sight.load, clock_ = 0;
        const bool some = sight.load > kSomeLoad * full_;
        called_ = some && (called_ || hornSounds(sight, controls));
        clear_ = toolOverhead(sight) ? 0 : clear_ + kStep;
        const bool done = sight.load >= full_ || called_ || (some && clock_ > patience_);
        if (done && std::min(clear_, clock_) > 1) begin(Task::haul);
    }

    // With the point of the bed that is `along` m from its rear edge over `place`.
    Berth berthFor(const Vec2& place, double heading, double along) const {
        return {place + (overhang_ - along) * facing(heading), heading};
    }

    // The best first, and only those with room.
    std::vector<Berth> stands(const Sight& sight) const {
        std::vector<Berth> berths;
        for (const double turn : {0, 180, 45, -45, 90, -90, 135, -135}) {
            const double heading = standHeading_ + radians(turn);
            const Vec2 ahead = facing(heading), left(-ahead.y, ahead.x);
            for (const Vec2& shift : kShifts) {
                const Vec2 place = job_.from + shift.x * ahead + shift.y * left;
                const Berth berth = berthFor(place, heading, bedShape(sight).size.x / 2);
                if (room_.intrusion(sight.world, berth) >= DrivingRoom::kTolerated) continue;
                berths.push_back(berth);
                break;
            }

            // What is in the way may soon move.
            if (turn == 0 && refused_ < kPatience && failures_ < 4) break;
        }
        return berths;
    }

    // As near `to` as the heaps allow, with `run` m of room ahead, and facing home if it can.
    std::vector<Berth> tips(const Sight& sight, double run) const {
        constexpr int kRings = 12, kWanted = 6;
        constexpr double kRingSpacing = 1.5;  // m
        const Vec2 home = job_.from - job_.to;
        const double homeward = std::atan2(home.y, home.x), spared = std::min(glm::length(home), 10.0) - 0.1;
        std::vector<Berth> berths;
        for (int ring = 0; ring < kRings && berths.size() < kWanted; ++ring) {
            for (const double turn : {0, 90, -90, 180}) {
                for (int k = 0; k < std::max(1, 4 * ring); ++k) {
                    const double bearing = homeward + kPi + 2 * kPi * k / std::max(1, 4 * ring);
                    const Vec2 place = job_.to + ring * kRingSpacing * facing(bearing);
                    const Berth berth = berthFor(place, homeward + radians(turn), 0);
                    const Berth away = driving_.articulation().rolled(berth, run, 0);
                    if (glm::distance(place, job_.from) < spared || room_.intrusion(sight.world, berth) > 0.05 ||
                        room_.intrusion(sight.world, away) > 0.05)
                        continue;
                    berths.push_back(berth);
                    break;
                }
            }
        }
        return berths;
    }

    void drive(const Sight& sight) {
        room_.look(sight.world);
        if (!trip_) {
            pause_ -= kStep;
            if (pause_ > 0 || std::abs(sight.truck.speed) > kStanding) return;
            std::vector<Berth> goals = task_ == Task::fetch ? stands(sight) : tips(sight, 2 * kPullAway);
            if (goals.empty() && task_ == Task::haul) goals = tips(sight, kPullAway);
            pause_ = goals.empty() ? kRetry : 0;
            refused_ += pause_;
            if (goals.empty()) return;
            trip_.emplace(driving_, sight.berth, goals[failures_ % goals.size()]);
        }
        if (std::abs(sight.truck.speed) < kStanding && atStand(sight) && task_ == Task::haul && toolOverhead(sight))
            return;
        const Trip::Status status = trip_->work(sight.world, sight.truck, room_, order_);
        if (status == Trip::Status::failed) {
            // Trucks wait for different times, so that two which meet do not both give way.
            pause_ = kRetry * static_cast<double>(machine_ % 4);
            if (trip_->hadRoute() && ++holdUps_ % 3 != 0) return trip_.reset();
            room_.setBoldness(std::min(1 + 0.5 * static_cast<double>(++failures_), kMostBoldness));
            trip_.reset();
        } else if (status == Trip::Status::arrived) {
            tipStart_ = sight.berth.axle;
            load_ = sight.load;
            begin(task_ == Task::fetch ? Task::stand : Task::tip);
        }
    }

    // It draws ahead as the load runs out, so that the heap stays clear of its wheels and its bed.
    void tip(const Sight& sight, Levers& levers) {
        room_.look(sight.world);
        const bool empty = sight.load < 1 || clock_ > kLongestTip;
        const double gone = empty ? 1 : std::max(0.0, 1 - sight.load / std::max(load_, 1.0));
        const double left = kPullAway * gone - glm::distance(sight.berth.axle, tipStart_);
        const auto roomAt = [&](double ahead) {
            return room_.crowding(driving_.articulation().rolled(sight.berth, ahead, 0)) < DrivingRoom::kTolerated;
        };

        // A boulder that it has just tipped crowds its tail, but not if it draws ahead.
        const bool free = roomAt(1) || roomAt(4);
        const bool pulling = left > 0.2 && free && clock_ < 1.5 * kLongestTip;
        levers[tipLever_] = empty ? 0 : 1;
        order_ = {pulling ? std::min(stoppingSpeed(left), 1.0) : 0, 0};
        if (empty && !pulling) begin(Task::lower);
    }

    const MachineModel& model_;
    std::size_t machine_, bed_;
    Job job_;
    double full_;      // kg
    double patience_;  // with a part load, s
    int tipLever_;
    Driving driving_;
    DrivingRoom room_;
    double standHeading_ = 0;  // rad
    double overhang_ = 0;      // of the bed behind the bogie, m

    Task task_ = Task::takeOver;
    double clock_ = 0;    // since the task began, s
    double clear_ = 0;    // since a tool was over the bed, s
    double pause_ = 0;    // before it next looks for a berth, s
    double refused_ = 0;  // for how long it has found none, s
    double load_ = 0;     // when it was last noted, kg
    bool called_ = false;
    std::size_t failures_ = 0, holdUps_ = 0;
    Vec2 tipStart_{0};
    std::optional<Trip> trip_;
    Trip::Order order_;
};

}  // namespace

std::unique_ptr<Operator> copyTruckDriver(const Operator& driver) {
    return dynamic_cast<const TruckDriver&>(driver).copy();
}

std::unique_ptr<Operator> makeTruckDriver(const Model& model, std::size_t machine) {
    return makeTruckDriver(model, machine, kLoadingOver);
}

std::unique_ptr<Operator> makeTruckDriver(const Model& model, std::size_t machine, double patience) {
    const PlacedMachine& placed = model.machines[machine];
    const int tip = leverNamed(*placed.model, "tip");
    if (!placed.job || !placed.model->bed || tip < 0) return nullptr;
    const std::optional<Driving> driving = Driving::of(*placed.model);
    if (!driving) return nullptr;
    return std::make_unique<TruckDriver>(model, machine, *driving, tip, patience);
}

bool truckAwaitsLoad(const World& world, std::size_t machine) {
    const Model& model = world.model();
    const std::optional<std::size_t> number = model.bedOf(machine);
    if (!number) return false;
    const PlacedMachine& placed = model.machines[machine];
    const MachineReading& truck = world.readings().machines[machine];
    const BedReading& bed = world.readings().beds[*number];
    const BedShape& shape = model.bed(*number);
    return std::abs(truck.speed) < kStanding && tipOf(*placed.model, truck) < kDown &&
           loadIn(world, *number) < fullLoad(model, shape) &&
           (!placed.job || glm::distance(middleOf(bed, shape), placed.job->from) < kAtStand);
}

}  // namespace berm
