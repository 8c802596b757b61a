// Ripping an area in straight passes: side by side, and then between the furrows.
#include <algorithm>
#include <cmath>

#include "app/operator/dozer/work.hpp"
#include "app/training/survey.hpp"

namespace berm {
namespace {

constexpr double kEntry = 0.9;       // in which the shanks go down, m
constexpr double kBeyond = 0.25;     // the depth asked for, so that the ground breaks between the shanks too, m
constexpr double kEasing = 0.25;     // how fast a labouring dozer raises its shanks, m/s
constexpr double kSinking = 0.08;    // and lowers them again, m/s
constexpr double kRipped = 0.8;      // of a furrow that needs no other pass
constexpr double kMostSteer = 0.25;  // of the lever, with the shanks down
constexpr double kMostSlip = 0.18;
constexpr int kRounds = 3;

class Ripping : public LaneWork {
public:
    using LaneWork::LaneWork;

private:
    // From the shanks to the blade's edge, m.
    double trail() const { return glm::dot(hands_.edge() - Vec2(hands_.ripper().pose.position), hands_.facing()); }

    void layOut() {
        const Step& step = task_.step();
        const ToolShape& shape = hands_.ripperShape();
        field_ = fieldOf(step.area, wayOf(step, step.area), hands_.position());
        const double spacing = shape.shanks > 1 ? shape.shankSpacing() : 1, swath = shape.shanks * spacing;
        const int passes = std::max(static_cast<int>(std::ceil(field_.width / swath - 0.15)), 1);
        const double pitch = std::min(field_.width / passes, swath);
        bool leftward = field_.lane.place(hands_.position()).y < field_.width / 2;
        for (int round = 0; round < 2 * kRounds; ++round, leftward = !leftward) {
            const double shift = (round % 2 == 0 ? -0.25 : 0.25) * spacing;
            for (int k = 0; k < passes; ++k)
                offsets_.push_back(field_.width / 2 + (leftward ? 1 : -1) * (k - (passes - 1) / 2.0) * pitch + shift);
        }
    }

    // The stations between which a lane is over the area.
    Vec2 spanOf(const Lane& lane) const {
        Vec2 span(kInfinity, -kInfinity);
        const ToolShape& shape = hands_.ripperShape();
        for (int k = 0; k * 0.1 <= lane.length; ++k) {
            for (int shank = 0; shank < shape.shanks; ++shank) {
                if (distanceOutside(task_.step().area, lane.at(k * 0.1, shape.shankSide(shank))) > 0.2) continue;
                span = {std::min(span.x, k * 0.1), std::max(span.y, k * 0.1)};
            }
        }
        return span;
    }

    double shareRipped(const World& world, const Lane& lane, const Vec2& span) const {
        const ToolShape& shape = hands_.ripperShape();
        const double half = std::max(0.12, task_.model.site->cell);
        double share = 0;
        for (int shank = 0; shank < shape.shanks; ++shank) {
            const Lane line = lane.shifted(shape.shankSide(shank));
            const std::vector<Vec2> strip{line.at(span.x, -half), line.at(span.y, -half), line.at(span.y, half),
                                          line.at(span.x, half)};
            share += shareLoosened(world, strip, task_.step().depth) / shape.shanks;
        }
        return share;
    }

    std::optional<Lane> nextLane(const World& world) override {
        if (offsets_.empty()) layOut();
        while (next_ < offsets_.size()) {
            const Lane line = field_.lane.shifted(offsets_[next_++]);
            const Vec2 span = spanOf(line);
            if (span.y <= span.x || shareRipped(world, line, span) > kRipped) continue;
            const Lane lane = clearOfRim({line.at(span.x - kEntry + trail()), line.along, span.y - span.x + kEntry});
            if (lane.length > 0) return lane;
        }
        return std::nullopt;
    }

    void beginPass(const World& /*world*/) override { eased_ = 0; }

    // The shanks go in and come out on the move, and only while it goes straight.
    bool pass(const World& /*world*/) override {
        const double here = lane_.place(hands_.edge()).x, deepest = task_.step().depth + kBeyond;
        const bool labouring = hands_.labouring(headway_.underWay()) || hands_.machine().slip > kMostSlip;
        eased_ = std::clamp(eased_ + (labouring ? kEasing : -kSinking) * kStep, 0.0, deepest);
        hands_.stow();
        hands_.follow(lane_, 1);
        hands_.steerAtMost(kMostSteer);
        if (here > lane_.length) return hands_.overGround(hands_.ripper()) > 0;
        const Vec3 points = hands_.ripper().pose.position;
        const double heave =
            points.z - hands_.overGround(hands_.ripper()) - startingHeight(*task_.model.site, Vec2(points));
        hands_.holdRipper(here < -0.2 ? -0.1 : deepest + std::max(heave, 0.0) - eased_);
        return false;
    }

    Field field_;
    std::vector<double> offsets_;  // of each pass, from the field's right side, m
    std::size_t next_ = 0;
    double eased_ = 0;  // m
};

}  // namespace

std::unique_ptr<Skill> makeRipping(const Assignment& task, const DozerHands& hands) {
    return task.step().area.size() < 3 ? nullptr : std::make_unique<Ripping>(task, hands);
}

}  // namespace berm
