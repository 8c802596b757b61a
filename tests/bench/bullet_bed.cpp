// Bullet keeps its defaults, but for what the scene asks. Where there is a choice it gets the faster: the walls are
// boxes, since an infinite plane pairs with every sphere in the broad phase.
#include "tests/bench/bullet_bed.hpp"

#include <btBulletDynamicsCommon.h>
#include <fmt/format.h>

#include <cmath>

namespace berm {
namespace {

constexpr double kWallHalfThickness = 0.5;  // m

constexpr btScalar kStockMargin = 0.05F;  // m
constexpr btScalar kTunedMargin = 0.01F;  // the fastest of 0, 0.003, 0.01 and 0.05

btVector3 toBullet(const Vec3& v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

btTransform placedAt(const Vec3& position) {
    return btTransform(btQuaternion::getIdentity(), toBullet(position));
}

class BulletBed final : public BedEngine {
public:
    explicit BulletBed(const StirredBed& bed) {
        world_.setGravity(toBullet({0, 0, -kGravity}));
        world_.getSolverInfo().m_numIterations = StirredBed::kSweeps;
        addBox(bed);

        btRigidBody& plate = makeBody(std::make_unique<btBoxShape>(toBullet(bed.plateHalfSize)), bed.plateCentre(0), 0);
        plate.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        plate.setActivationState(DISABLE_DEACTIVATION);
        plateMotion_.setWorldTransform(plate.getWorldTransform());
        plate.setMotionState(&plateMotion_);
        world_.addRigidBody(&plate);
        plate_ = &plate;

        for (const BedSphere& sphere : bed.spheres) {
            btRigidBody& body = makeBody(std::make_unique<btSphereShape>(sphere.radius), sphere.centre, sphere.mass());
            body.setActivationState(DISABLE_DEACTIVATION);
            body.setFlags(0);  // a sphere has no gyroscopic torque to work out
            world_.addRigidBody(&body);
        }
    }

    // Bullet finds contacts before it moves anything, so the plate starts the step where Berm's does.
    void step(const Vec3& plateFrom, const Vec3& plateTo) override {
        plate_->setInterpolationWorldTransform(placedAt(plateFrom - (plateTo - plateFrom)));  // which sets its velocity
        plateMotion_.setWorldTransform(placedAt(plateFrom));
        world_.stepSimulation(static_cast<btScalar>(kStep), 0);
    }

    std::vector<BedSphere> spheres() const override {
        std::vector<BedSphere> spheres;
        for (const auto& body : bodies_) {
            if (body->isStaticOrKinematicObject()) continue;
            const btVector3& centre = body->getCenterOfMassPosition();
            const auto* shape = static_cast<const btSphereShape*>(body->getCollisionShape());
            spheres.push_back({{centre.x(), centre.y(), centre.z()}, shape->getRadius()});
        }
        return spheres;
    }

    std::size_t contacts() const override {
        std::size_t count = 0;
        for (int k = 0; k < dispatcher_.getNumManifolds(); ++k) {
            count += dispatcher_.getManifoldByIndexInternal(k)->getNumContacts();
        }
        return count;
    }

private:
    btRigidBody& makeBody(std::unique_ptr<btCollisionShape> shape, const Vec3& position, double mass) {
        btRigidBody::btRigidBodyConstructionInfo info(static_cast<btScalar>(mass), nullptr, shape.get());
        if (mass > 0) shape->calculateLocalInertia(info.m_mass, info.m_localInertia);
        info.m_startWorldTransform = placedAt(position);
        info.m_friction = static_cast<btScalar>(std::sqrt(StirredBed::kFriction));  // Bullet multiplies the two bodies'
        shapes_.push_back(std::move(shape));
        return *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
    }

    void addBox(const StirredBed& bed) {
        const double out = bed.side / 2 + kWallHalfThickness;
        const double up = StirredBed::kHeight / 2;
        const auto addSlab = [&](const Vec3& centre, const Vec3& halfSize) {
            world_.addRigidBody(&makeBody(std::make_unique<btBoxShape>(toBullet(halfSize)), centre, 0));
        };
        addSlab({0, 0, -kWallHalfThickness}, {out, out, kWallHalfThickness});
        for (const double sense : {-1, 1}) {
            addSlab({sense * out, 0, up}, {kWallHalfThickness, out, up});
            addSlab({0, sense * out, up}, {out, kWallHalfThickness, up});
        }
    }

    // The world comes last, since its destructor visits the bodies.
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
    btRigidBody* plate_ = nullptr;
    btDefaultMotionState plateMotion_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace

std::unique_ptr<BedEngine> makeBulletBed(const StirredBed& bed, BulletSetup setup) {
    gDbvtMargin = setup == BulletSetup::stock ? kStockMargin : kTunedMargin;
    return std::make_unique<BulletBed>(bed);
}

std::string bulletVersion() {
    return fmt::format("{}.{:02}", btGetVersion() / 100, btGetVersion() % 100);
}

}  // namespace berm
