// The force at a contact: Hertz or JKR along the normal, Mindlin and Coulomb across it.
// docs/contributor/grains.md has the equations.
// Included after mask_math.inl for each instruction set, and by device/one_lane.hpp.

// Where two atoms meet.
struct Touch {
    Lanes3 apart;   // from b's centre to a's
    Lanes3 normal;  // from b to a
    Lanes3 onCore;  // from a's centre to its core's closest point
    Lanes overlap;
};

// Passing over a vector with none of these changes no bit, so the result is the same for every width.
BERM_INLINE bool anyAlive(const Lanes& overlap, const Contacts& batch, Index lane) {
    const Lanes zero(0.0F);
    return !none(either(overlap > zero, load(batch.held, lane) > zero));
}

// The greater root u of u^4 - u = overlap, which is in necks. With t measured from the fold at u = f, that is
// t^2 (t^2 + 4 f t + 6 f^2) = overlap + kBreakingGap. The first guess is within 6 %, and Newton's method does the rest.
BERM_INLINE Lanes jkrRoot(const Lanes& overlap) {
    constexpr float kFold = 0.62996052F;
    const Lanes past = greater(overlap + Lanes(kBreakingGap), Lanes(1e-12F)), root = squareRoot(past);
    Lanes t = root / (Lanes(0.75F) + squareRoot(Lanes(0.5625F) + root));
    for (int k = 0; k < 2; ++k) {
        const Lanes value = t * t * (t * (t + Lanes(4 * kFold)) + Lanes(6 * kFold * kFold)) - past;
        t = t - value / (Lanes(4.0F) * t * (t * (t + Lanes(3 * kFold)) + Lanes(3 * kFold * kFold)));
    }
    return t + Lanes(kFold);
}

struct Pressed {
    Mask touching;
    Lanes root;           // the radius of the contact's circle over sqrt(R)
    Lanes pull, pullOff;  // adhesion's part in the force, and the most tension that the contact can bear, N
};

// A contact with adhesion forms when the surfaces meet, and holds until the fold.
BERM_INLINE Pressed pressed(const Lanes& overlap, bool sticky, const Contacts& batch, Index lane) {
    const Lanes zero(0.0F);
    const Pressed hertz{overlap > zero, squareRoot(greater(overlap, zero)), zero, zero};
    if (!sticky) return hertz;
    const Lanes neck = load(batch.neck, lane), rootNeck = squareRoot(neck);
    const Lanes necks = overlap / select(neck > zero, neck, Lanes(1.0F)), u = jkrRoot(necks);
    const Mask stretched = both(load(batch.held, lane) > zero, necks > Lanes(-kBreakingGap));
    const Mask sticks = both(neck > zero, either(hertz.touching, stretched));
    const Lanes scale = select(sticks, load(batch.stiffness, lane) * neck * rootNeck, zero);
    return {either(hertz.touching, sticks), select(sticks, rootNeck * u * u, hertz.root),
            Lanes(1.5F) * scale * u * u * u, Lanes(0.5625F) * scale};
}

// On a, whose point moves past b's at `velocity`. Brings the contact's history up to date, and counts it if it holds.
BERM_INLINE Lanes3 contactForce(const Work& work, const Touch& touch, const Lanes3& velocity, Contacts& batch,
                                Index lane, std::size_t& bearing) {
    const Lanes zero(0.0F);
    const Lanes3& normal = touch.normal;
    const Pressed at = pressed(touch.overlap, work.sticky, batch, lane);
    const Lanes parting = dot(velocity, normal), drag = load(batch.damping, lane) * squareRoot(at.root);
    const Lanes elastic = load(batch.stiffness, lane) * at.root * at.root * at.root - at.pull;
    const Lanes push = greater(elastic - drag * parting, zero - at.pullOff);

    const Lanes3 slip = velocity - normal * parting, last = load(batch.shear, lane);
    const Lanes3 shear = last - normal * dot(last, normal) + slip * Lanes(work.step);
    const Lanes3 grip = shear * (load(batch.shearStiffness, lane) * at.root) + slip * (Lanes(kShearDamping) * drag);
    const Lanes limit = load(batch.friction, lane) * (push + at.pullOff + at.pullOff);
    const Lanes kept = lesser(limit / squareRoot(dot(grip, grip) + Lanes(1e-36F)), Lanes(1.0F));

    store(select(at.touching, shear * kept, {zero, zero, zero}), batch.shear, lane);
    store(select(at.touching, Lanes(1.0F), zero), batch.held, lane);
    bearing += countOf(at.touching);
    return normal * push - grip * kept;
}
