// The mathematics of one nonsmooth contact. `Real` is a float or a vector of lanes; see core/triple.inl, after which
// this is included, once for each instruction set and once for kernels. docs/contributor/grains.md has the equations.

// SPOOK's 1 / (1 + 4 tau / h), with a contact's damping time tau at two steps.
inline constexpr float kUpsilon = 1.0F / 9;
inline constexpr float kSpinGain = 2.5F;            // m r^2 / I of a solid sphere
inline constexpr float kSlideGain = 1 + kSpinGain;  // its rim's give to a push along it, over 1 / m

// Hertz's stiffness vanishes with the overlap, so a step takes it as at this much or more, in radii.
inline constexpr float kLeastOverlap = 1e-5F;

// Each update overshoots by this factor, which carries a load through a heap in fewer sweeps.
inline constexpr float kOverRelaxation = 1.3F;

// Far more than the rounding that spin brings into a speed of parting, m/s.
inline constexpr float kSpeedSlack = 1e-3F;

// A barrier is a sphere with no spin at its rim, whose inverses say how it gives way.
template <class Real>
struct Sphere {
    Triple<Real> velocity;
    Real inverseMass;
    Triple<Real> rim;  // spin * radius
    Real inverseRadius;

    BERM_INLINE Real inverseInertia() const { return Real(kSpinGain) * inverseMass * inverseRadius * inverseRadius; }
};

// See SurfaceMotion.
template <class Real>
BERM_INLINE Sphere<Real> surfaceAt(const Float3& velocity, const Float3& spin, const Float3& belt,
                                   const Triple<Real>& arm, const Triple<Real>& normal) {
    return {spread<Real>(velocity) + cross(spread<Real>(spin), arm) + cross(spread<Real>(belt), normal), Real(0.0F),
            spread<Real>({}), Real(0.0F)};
}

template <class Real>
struct Facing {
    Triple<Real> normal;
    Real gap;
};

// `apart` is from the centre of b to that of a.
template <class Real>
BERM_INLINE Facing<Real> facingOf(const Triple<Real>& apart, const Real& radiusA, const Real& radiusB) {
    const Real distance = squareRoot(dot(apart, apart) + Real(1e-30F));
    return {apart * (Real(1.0F) / distance), distance - radiusA - radiusB};
}

// A sweep asks for the normal impulse keep * push + bias - mass * (the speed of parting).
template <class Real>
struct Aim {
    Real mass, keep, bias;
    Real holdMass, holdBias;  // the same in tension, where a contact is rigid once its overlap is gone
    Real hold;                // the most in tension
};

template <class Real>
struct Impulses {
    Real push;
    Triple<Real> shear, twist;
};

// `parting` is the normal speed at the end of the last step, `give` the sum of the inverse masses, and `radius` the
// smaller one. `hold` is the most impulse in tension. The spring has Hertz's secant stiffness, at the overlap that the
// step is likely to reach.
template <class Real>
BERM_INLINE Aim<Real> aimOf(const Real& gap, const Real& parting, const Real& give, const Real& radius,
                            const Real& stiffness, const Real& hold, float step) {
    const Real zero(0.0F);
    const Real likely = greater(zero - gap, zero - gap - parting * Real(step));
    const Real spring = stiffness * squareRoot(greater(likely, radius * Real(kLeastOverlap)));
    const Real softness = Real(4 * kUpsilon / (step * step)) / spring;
    const Real mass = Real(kOverRelaxation) / (give + softness);
    const auto open = gap > zero;
    const Real closing = gap * Real(-1 / step);
    const Real least = select(open, closing, Real(kUpsilon) * (Real(4.0F) * closing + parting));
    const Real holdMass = Real(kOverRelaxation) / give;
    return {mass,     Real(1.0F) - mass * softness,           mass * least,
            holdMass, select(open, zero, holdMass * closing), select(gap < radius * Real(kCohesionRange), hold, zero)};
}

// Whether a sweep is sure to give no impulse to a contact that bears none.
template <class Real>
BERM_INLINE auto staysOpen(const Real& bias, const Real& mass, const Real& parting) {
    return bias < mass * (parting - Real(kSpeedSlack));
}

template <class Real>
BERM_INLINE void giveImpulses(const Impulses<Real>& p, const Triple<Real>& normal, Sphere<Real>& a, Sphere<Real>& b) {
    const Triple<Real> linear = normal * p.push + p.shear, turning = cross(p.shear, normal);
    a.velocity = a.velocity + linear * a.inverseMass;
    b.velocity = b.velocity - linear * b.inverseMass;
    a.rim = a.rim + (turning + p.twist * a.inverseRadius) * (Real(kSpinGain) * a.inverseMass);
    b.rim = b.rim + (turning - p.twist * b.inverseRadius) * (Real(kSpinGain) * b.inverseMass);
}

// The last step's impulses, turned with the contact. One that has come apart has none.
template <class Real>
BERM_INLINE Impulses<Real> carried(const Impulses<Real>& p, const Triple<Real>& normal, const Real& hold) {
    const Real push = greater(p.push, Real(0.0F) - hold);
    const Real bears = select(push + hold > Real(0.0F), Real(1.0F), Real(0.0F));
    return {push, (p.shear - normal * dot(p.shear, normal)) * bears, p.twist * bears};
}

template <class Real>
struct Grip {
    Real friction, rollingArm;
    Real slideGive, rollGive;  // the change of the speed of sliding, and of rolling, for a unit impulse
};

// One Gauss-Seidel update. `spinOfB` is added to what b's rim says. Returns the square of the change of impulse.
template <class Real>
BERM_INLINE Real solveContact(const Aim<Real>& aim, const Grip<Real>& grip, const Triple<Real>& normal,
                              const Triple<Real>& spinOfB, Impulses<Real>& p, Sphere<Real>& a, Sphere<Real>& b) {
    const Real zero(0.0F);
    const Triple<Real> speed = a.velocity - b.velocity - cross(a.rim + b.rim, normal);
    const Real parting = dot(speed, normal);

    // Each branch overshoots only from its own side of zero, or a pull could overshoot into a push.
    const Real overshoot(kOverRelaxation - 1);
    const Real wanted = aim.keep * p.push + aim.bias - aim.mass * parting + overshoot * lesser(p.push, zero);
    const Real holding = p.push + aim.holdBias - aim.holdMass * parting + overshoot * greater(p.push, zero);
    const Real pull = greater(lesser(holding, zero), zero - aim.hold);
    const Real push = select(wanted > zero, wanted, pull);
    const Real pressed = push + aim.hold;

    const Real scale = Real(1.0F) / (grip.slideGive * grip.rollGive);
    const Triple<Real> sliding = speed - normal * parting;
    const Triple<Real> shear =
        capped(p.shear - sliding * (Real(kOverRelaxation) * grip.rollGive * scale), grip.friction * pressed);
    const Real pushed = push - p.push;
    const Triple<Real> sheared = shear - p.shear, linear = normal * pushed + sheared, turning = cross(sheared, normal);
    const Real spinA = Real(kSpinGain) * a.inverseMass, spinB = Real(kSpinGain) * b.inverseMass;
    a.velocity = a.velocity + linear * a.inverseMass;
    b.velocity = b.velocity - linear * b.inverseMass;
    a.rim = a.rim + turning * spinA;
    b.rim = b.rim + turning * spinB;

    const Triple<Real> rolling = a.rim * a.inverseRadius - b.rim * b.inverseRadius - spinOfB;
    const Triple<Real> twist = capped(p.twist - rolling * (grip.slideGive * scale), grip.rollingArm * pressed);
    a.rim = a.rim + (twist - p.twist) * (spinA * a.inverseRadius);
    b.rim = b.rim - (twist - p.twist) * (spinB * b.inverseRadius);
    p = {push, shear, twist};
    return dot(linear, linear);
}
