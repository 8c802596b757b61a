#include "physics/earthmoving/cutting.hpp"

#include <algorithm>
#include <cmath>

#include "physics/earthmoving/ripping.hpp"
#include "physics/earthmoving/shoving.hpp"

namespace berm {
namespace {

// Under a flatter plate than this, soil that was spread up to the edge would only be in the plate's way.
constexpr double kLeastSpreadingRake = radians(20);

class Cutter {
public:
    Cutter(Tool& tool, Terrain& terrain, LooseSoil& loose)
        : tool_(tool),
          stance_(tool.stance),
          zone_(tool.zone),
          terrain_(terrain),
          loose_(loose),
          cell_(terrain.cellSize()),
          planeSlope_(std::tan(tool.zone.wedges.angle)) {}

    void run() {
        const double swept = glm::distance(stance_.pose.position, tool_.before.pose.position) +
                             stance_.halfWidth * glm::distance(stance_.across, tool_.before.across);
        const double rear = std::max(swept, 1.5 * cell_);
        const double front = std::max(swept, zone_.active ? zone_.length + cell_ : 0.0);
        const CellRange range = cellsUnder(stance_, terrain_, -rear, front, stance_.halfWidth + cell_ / 2);
        for (int j = range.first.j; j <= range.last.j; ++j) {
            for (int i = range.first.i; i <= range.last.i; ++i) {
                const Vec2 plan = stance_.plan(terrain_.centre({i, j}));
                // A column that the tool's side runs through is cut in part, so that a cut is as wide as the tool.
                const double share = std::min((stance_.halfWidth - std::abs(plan.y)) / cell_ + 0.5, 1.0);
                if (share <= 0 || plan.x < -rear || plan.x > front) continue;
                sweep({i, j}, plan, share);
                if (plan.x > 0) {
                    if (zone_.active) failWedge({i, j}, plan, share);
                } else if (terrain_.standing(Cell{i, j}).surface > stance_.edgeHeight(plan.y) - cell_) {
                    // However steep the plate, a band of columns behind the edge keeps soil from sliding through it.
                    terrain_.hold({i, j}, zone_.active);
                }
            }
        }

        // All that was cut, and all resting soil that is new to the wedges, joins their aggregate from standstill.
        tool_.wedge.joiningMass += std::max(cutMass_ + restingMass_ - zone_.restingMass, 0.0);
        zone_.restingMass = restingMass_;
        zone_.takenMass = takenMass_;
    }

private:
    void sweep(Cell cell, const Vec2& plan, double share) {
        const Vec2 before = tool_.before.plan(terrain_.centre(cell));
        if ((before.x > 0) == (plan.x > 0)) return;
        const double passed = before.x / (before.x - plan.x);
        const double edge = glm::mix(tool_.before.edgeHeight(before.y), stance_.edgeHeight(plan.y), passed);
        const double gap = edge - terrain_.height(cell);
        if (gap < 0 && plan.x > 0) {
            // The edge backs over the column, so the soil goes ahead of the tool's back.
            Earth earth;
            terrain_.cut(cell, glm::mix(terrain_.height(cell), edge, share), earth);
            const Vec2 behind(stance_.toWorld(stance_.sole.rear - 2 * cell_, plan.y, 0));
            if (!earth.empty()) shoveAlong(terrain_, behind, -stance_.ahead, edge, earth);
        } else if (gap < 0) {
            loosen(cell, plan, glm::mix(terrain_.standing(cell).surface, edge, share));
        } else if (zone_.active && before.x > 0 && stance_.rake > kLeastSpreadingRake &&
                   gap < bridgedGap(loose_.sizes)) {
            spread(cell, share * gap * square(cell_));
        }
    }

    void failWedge(Cell cell, const Vec2& plan, double share) {
        const double plane = stance_.edgeHeight(plan.y) + plan.x * planeSlope_;
        const double standing = terrain_.standing(cell).surface;
        if (standing <= plane || plan.x > wedgeLength(plan.y) + cell_) return;
        terrain_.hold(cell, true);
        const double level = std::max(glm::mix(standing, plane, share), terrain_.site().rock);
        if (zone_.shearing) loosen(cell, plan, level);

        const Levels now = terrain_.levels(cell);
        takenMass_ += (standing - now.surface) * square(cell_) *
                      zone_.section.bank[terrain_.strata().kindAt(now.datum - now.bank)].density;
        if (now.surface <= level) return;
        const double mass = terrain_.massAbove(cell, level);
        restingMass_ += mass;
        tool_.wedge.soil.add(mass, Vec3(terrain_.centre(cell), (now.surface + level) / 2) - stance_.pose.position);
    }

    // The longer of the two wedges nearest a column.
    double wedgeLength(double side) const {
        const Section& section = zone_.section;
        const double place = (side + stance_.halfWidth) / section.stripWidth - 0.5;
        const int right = std::clamp(static_cast<int>(std::floor(place)), 0, section.strips - 1);
        return std::max(zone_.wedges.length[right], zone_.wedges.length[std::min(right + 1, section.strips - 1)]);
    }

    // Turns a column above `level` into fluidized mass, in pieces about the size of a particle.
    void loosen(Cell cell, const Vec2& plan, double level) {
        const double top = terrain_.height(cell);
        const double bottom = std::max(level, terrain_.site().rock);
        if (bottom >= top) return;
        const double size = loose_.sizes.diameter();
        const int layers = static_cast<int>(std::ceil((top - bottom) / size));
        const int across = std::clamp(static_cast<int>(std::lround(cell_ / size)), 1, 16);
        const double inside = std::max(stance_.halfWidth - loose_.sizes.leastRadius(), 0.0);
        for (int layer = layers - 1; layer >= 0; --layer) {
            Earth earth;
            terrain_.cut(cell, glm::mix(bottom, top, static_cast<double>(layer) / layers), earth);
            cutMass_ += kilograms(earth.total());
            for (int piece = across * across - 1; piece >= 0; --piece) {
                const int row = piece / across;
                const Vec2 offset = (Vec2(piece % across, row) + 0.5) / static_cast<double>(across) - 0.5;
                Vec3 position = stance_.toWorld(plan.x + offset.x * cell_,
                                                std::clamp(plan.y + offset.y * cell_, -inside, inside), 0);
                position.z = glm::mix(bottom, top, (layer + 0.5) / layers);
                loose_.fluidize(position, Tag::of(tool_.number, Tag::kInWedge), earth, 1.0 / (piece + 1));
            }
        }
    }

    // Raises a column under the edge by `volume` m^3, with the zone's soil from just ahead of it.
    void spread(Cell cell, double volume) {
        constexpr double kCrumb = 1e-9;  // m^3
        const Vec3 place(terrain_.centre(cell), terrain_.height(cell));
        const double reach = std::max(2.5 * loose_.sizes.diameter(), cell_);
        Earth gathered;
        const auto take = [&](Mass& mass, std::uint32_t kind, std::uint32_t tag, const Vec3& position) {
            if ((tag & Tag::kRole) != Tag::of(tool_.number, Tag::kInWedge)) return false;
            if (mass == 0 || glm::dot(position - place, position - place) > square(reach)) return false;
            const double density = terrain_.strata().loose(static_cast<int>(kind)).density;
            volume -= kilograms(transfer(mass, gathered.of[kind], massOf(volume * density))) / density;
            return true;
        };

        for (Parcel& parcel : loose_.parcels) {
            if (volume > kCrumb) take(parcel.mass, parcel.kind, parcel.tag, parcel.position);
        }
        Particles& particles = loose_.particles;
        for (std::size_t k = 0; k < particles.size() && volume > kCrumb; ++k) {
            if (!take(particles.mass[k], particles.kind[k], particles.tag[k], particles.position(k))) continue;
            loose_.resize(k);
            if (particles.radius[k] < loose_.sizes.leastRadius()) loose_.dissolve(k);
        }
        terrain_.fill(cell, gathered);
    }

    Tool& tool_;
    const ToolStance& stance_;
    ActiveZone& zone_;
    Terrain& terrain_;
    LooseSoil& loose_;
    double cell_, planeSlope_;
    double cutMass_ = 0, restingMass_ = 0, takenMass_ = 0;  // kg
};

}  // namespace

CellRange cellsUnder(const ToolStance& stance, const Terrain& terrain, double rear, double front, double side) {
    const Vec2 middle = Vec2(stance.pose.position) + stance.ahead * (rear + front) / 2.0;
    const Vec2 half = glm::abs(stance.ahead) * (front - rear) / 2.0 + glm::abs(stance.across) * side;
    return terrain.cellsWithin(middle - half, middle + half);
}

void cutSoil(Tool& tool, Terrain& terrain, LooseSoil& loose) {
    if (tool.stance.onItsSide || tool.before.onItsSide) return;
    if (tool.geometry->shape().shanks > 0) return ripSoil(tool, terrain);
    Cutter(tool, terrain, loose).run();
}

}  // namespace berm
