// The particles' way into the solver's arrays, and out again.
#include <algorithm>

#include "physics/particles/clods.hpp"
#include "physics/particles/guard.hpp"
#include "physics/particles/stages.hpp"
#include "physics/particles/tuning.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/particles/transfer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After highway.h, which picks the instruction set.
#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace berm::meso::HWY_NAMESPACE {
namespace {

#include "physics/particles/lanes.inl"

constexpr float kFar = 1e6F;  // m

// A negative radius puts it far from everything, itself included, so its contacts carry no impulse.
void makeIdle(Workspace& work, Index idle) {
    work.spheres[idle] = {{}, -kFar};
    work.floor[idle] = {{0, 0, 1}, kFar};
    work.bodies[idle] = {{{}, 1}, {{}, 1}};
    work.moves[idle] = {{}, 1};
}

// Stores the lanes that come before `end`.
HWY_INLINE void storeUpTo(const Lanes& value, std::vector<float>& array, Index first, Index end) {
    if (first + kLanes <= end) return hn::StoreU(value.v, Tag(), &array[first]);
    Row lanes;
    store(value, lanes, 0);
    std::copy_n(lanes.begin(), end - first, &array[first]);
}

void loadGrains(Workspace& work, const Block& block, const Particles& p) {
    work.grains[block.idle] = {};
    for (Index i = block.begin; i < block.end; ++i) {
        const GrainLaw& law = work.lawOf(i);
        const Index from = work.cells.order[i];
        work.clod[i] = p.age[from] == 0 && law.cohesion > 0 ? clodAt(p.position(from), work.clodSize) : p.clod[from];
        work.grains[i] = {{{law.friction, law.rollingResistance, law.cohesion}, law.looseCohesion},
                          {{law.floorFriction, law.floorRollingResistance, static_cast<float>(work.clod[i])},
                           work.age[i] <= work.bondingSteps ? 1.0F : 0.0F}};
    }
}

void loadBlock(Workspace& work, Block& block, const Particles& p) {
    makeIdle(work, block.idle);
    const Index begin = block.begin;
    const Index end = block.end;
    for (Index i = begin; i < end; ++i) {
        const Index from = work.cells.order[i];
        work.spheres[i] = {{p.x[from], p.y[from], p.z[from]}, p.radius[from]};
        const auto micrograms = static_cast<float>(std::max<Mass>(p.mass[from], 1));
        work.bodies[i] = {{{p.vx[from], p.vy[from], p.vz[from]}, micrograms},
                          {{p.wx[from], p.wy[from], p.wz[from]}, 0}};
        work.mass[i] = p.mass[from];
        work.kind[i] = p.kind[from];
        work.age[i] = p.age[from] + 1;
        work.tag[i] = p.tag[from];
        work.next.id[i] = p.id[from];
        work.former[i] = work.unsortedFormer[from];
    }
    for (Index i = begin; work.hasFloor && i < end; ++i) {
        const FloorContact& floor = work.unsortedFloor[work.cells.order[i]];
        work.floor[i] = {{floor.nx, floor.ny, floor.nz}, std::min(kFar, floor.gap)};
    }
    if (work.bonds) loadGrains(work, block, p);

    Lanes liveliest(0.0F);
    for (Index i = begin; i < end; i += kLanes) {
        const auto at = consecutive(i, end, end - 1);  // spare lanes repeat the last particle
        QuadLanes sphere = gather(work.spheres.data(), at.data());
        OctetLanes raw = gather(work.bodies.data(), at.data());
        Body<Lanes> body{raw.first.vector + spread<Lanes>(work.fall), Lanes(1e9F) / raw.first.scalar,
                         raw.second.vector * sphere.scalar, Lanes(1.0F) / sphere.scalar};
        scatterBodies(body, work.bodies.data(), at.data());
        liveliest = greater(liveliness(body), liveliest);
        Lanes3 ahead = sphere.vector + body.velocity * Lanes(kH);
        storeUpTo(sphere.vector.x, work.x, i, end);
        storeUpTo(sphere.vector.y, work.y, i, end);
        storeUpTo(sphere.vector.z, work.z, i, end);
        storeUpTo(sphere.scalar, work.radius, i, end);
        storeUpTo(ahead.x, work.endX, i, end);
        storeUpTo(ahead.y, work.endY, i, end);
        storeUpTo(ahead.z, work.endZ, i, end);
    }
    block.liveliest = hn::GetLane(hn::MaxOfLanes(Tag(), liveliest.v));
}

// Passes wherever keepFromCrossing() would act, and in few other places.
HWY_INLINE Mask mayCross(const PlateSurface& plate, const Lanes3& start, const Lanes3& end, const Lanes& radius) {
    Lanes3 from = toLocal(plate.start, start);
    Lanes3 to = toLocal(plate.end, end);
    const Lanes after = select(from.z < Lanes(0.0F), Lanes(0.0F) - to.z, to.z);
    Lanes3 outside = outsideBox(plate, to);
    Lanes3 travel = to - from;
    return both(after < radius * Lanes(kGuardDepth),
                dot(outside, outside) < (dot(travel, travel) + radius * radius) * Lanes(2.0F));
}

void guard(const Workspace& work, Index i, Particles& p) {
    Float3 end{p.x[i], p.y[i], p.z[i]};
    Float3 velocity{p.vx[i], p.vy[i], p.vz[i]};
    keepFromCrossing(work.plates, work.spheres[i].vector, p.radius[i], end, velocity);
    p.x[i] = end[0];
    p.y[i] = end[1];
    p.z[i] = end[2];
    p.vx[i] = velocity[0];
    p.vy[i] = velocity[1];
    p.vz[i] = velocity[2];
}

void storeBlock(const Workspace& work, const Block& block, Particles& p) {
    const Index begin = block.begin;
    const Index end = block.end;
    std::copy_n(&work.mass[begin], end - begin, &p.mass[begin]);
    std::copy_n(&work.kind[begin], end - begin, &p.kind[begin]);
    std::copy_n(&work.age[begin], end - begin, &p.age[begin]);
    if (work.bonds) std::copy_n(&work.clod[begin], end - begin, &p.clod[begin]);
    std::copy_n(&work.tag[begin], end - begin, &p.tag[begin]);
    std::copy_n(&work.next.id[begin], end - begin, &p.id[begin]);
    std::copy_n(&work.radius[begin], end - begin, &p.radius[begin]);
    for (Index i = begin; i < end; i += kLanes) {
        const auto at = consecutive(i, end, end - 1);
        QuadLanes sphere = gather(work.spheres.data(), at.data());
        QuadLanes move = gather(work.moves.data(), at.data());
        Body<Lanes> body = gatherBodies(work.bodies.data(), at.data());
        Lanes3 centre = sphere.vector + finalMove(body, {move.vector, move.scalar}, work.maxSeparation);
        storeUpTo(centre.x, p.x, i, end);
        storeUpTo(centre.y, p.y, i, end);
        storeUpTo(centre.z, p.z, i, end);
        storeUpTo(body.velocity.x, p.vx, i, end);
        storeUpTo(body.velocity.y, p.vy, i, end);
        storeUpTo(body.velocity.z, p.vz, i, end);
        storeUpTo(body.rim.x / sphere.scalar, p.wx, i, end);
        storeUpTo(body.rim.y / sphere.scalar, p.wy, i, end);
        storeUpTo(body.rim.z / sphere.scalar, p.wz, i, end);

        Mask doubtful = hn::FirstN(Tag(), 0);
        for (const PlateSurface& plate : work.plates) {
            if (plate.facets.empty())
                doubtful = hn::Or(doubtful, mayCross(plate, sphere.vector, centre, sphere.scalar));
        }
        if (hn::AllFalse(Tag(), doubtful)) continue;
        Row flags;
        store(select(doubtful, Lanes(1.0F), Lanes(0.0F)), flags, 0);
        for (Index lane = 0; lane < std::min(kLanes, end - i); ++lane) {
            if (flags[lane] != 0) guard(work, i + lane, p);
        }
    }
}

}  // namespace
}  // namespace berm::meso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace berm::meso {

HWY_EXPORT(loadBlock);
HWY_EXPORT(storeBlock);

void loadParticles(Workspace& work, Block& block, const Particles& particles) {
    HWY_DYNAMIC_DISPATCH(loadBlock)(work, block, particles);
}

void storeParticles(const Workspace& work, const Block& block, Particles& particles) {
    HWY_DYNAMIC_DISPATCH(storeBlock)(work, block, particles);
}

}  // namespace berm::meso
#endif
