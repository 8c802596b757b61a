// Two vectors that are worked as one. A contact's update is a long chain in which each operation waits for the last,
// and a processor overlaps two such chains only if they come side by side. Included after lanes.inl.

struct Twins {
    Twins() = default;
    HWY_INLINE explicit Twins(float value) : first(value), second(value) {}
    HWY_INLINE Twins(const Lanes& a, const Lanes& b) : first(a), second(b) {}
    Lanes first, second;
};

struct TwinMasks {
    Mask first, second;
};

HWY_INLINE Twins operator+(const Twins& a, const Twins& b) {
    return {a.first + b.first, a.second + b.second};
}
HWY_INLINE Twins operator-(const Twins& a, const Twins& b) {
    return {a.first - b.first, a.second - b.second};
}
HWY_INLINE Twins operator*(const Twins& a, const Twins& b) {
    return {a.first * b.first, a.second * b.second};
}
HWY_INLINE Twins operator/(const Twins& a, const Twins& b) {
    return {a.first / b.first, a.second / b.second};
}
HWY_INLINE TwinMasks operator<(const Twins& a, const Twins& b) {
    return {a.first < b.first, a.second < b.second};
}
HWY_INLINE TwinMasks operator>(const Twins& a, const Twins& b) {
    return {a.first > b.first, a.second > b.second};
}
HWY_INLINE Twins select(const TwinMasks& condition, const Twins& yes, const Twins& no) {
    return {select(condition.first, yes.first, no.first), select(condition.second, yes.second, no.second)};
}
HWY_INLINE Twins squareRoot(const Twins& a) {
    return {squareRoot(a.first), squareRoot(a.second)};
}

// How a sweep moves a `Real` to and from a batch, of which it covers kWidth lanes.
template <class Real>
struct Part;

template <>
struct Part<Lanes> {
    static constexpr Index kWidth = kLanes;

    static HWY_INLINE Lanes read(const Row& row, Index lane) { return load(row, lane); }
    static HWY_INLINE void write(const Lanes& value, Row& row, Index lane) { store(value, row, lane); }
    static HWY_INLINE Body<Lanes> bodies(const Octet* all, const Spot* at) { return gatherBodies(all, at); }
    static HWY_INLINE void put(const Body<Lanes>& body, Octet* all, const Spot* at) { scatterBodies(body, all, at); }
};

template <>
struct Part<Twins> {
    static constexpr Index kWidth = 2 * kLanes;

    static HWY_INLINE Twins read(const Row& row, Index lane) { return {load(row, lane), load(row, lane + kLanes)}; }
    static HWY_INLINE void write(const Twins& value, Row& row, Index lane) {
        store(value.first, row, lane);
        store(value.second, row, lane + kLanes);
    }
    static HWY_INLINE Body<Twins> bodies(const Octet* all, const Spot* at) {
        Body<Lanes> a = gatherBodies(all, at), b = gatherBodies(all, at + kLanes);
        return {both(a.velocity, b.velocity),
                {a.inverseMass, b.inverseMass},
                both(a.rim, b.rim),
                {a.inverseRadius, b.inverseRadius}};
    }
    static HWY_INLINE void put(const Body<Twins>& body, Octet* all, const Spot* at) {
        scatterBodies(one<&Twins::first>(body), all, at);
        scatterBodies(one<&Twins::second>(body), all, at + kLanes);
    }

private:
    static HWY_INLINE Triple<Twins> both(const Lanes3& a, const Lanes3& b) {
        return {{a.x, b.x}, {a.y, b.y}, {a.z, b.z}};
    }

    template <Lanes Twins::*kOne>
    static HWY_INLINE Body<Lanes> one(const Body<Twins>& body) {
        const Triple<Twins>&v = body.velocity, &s = body.rim;
        return {{v.x.*kOne, v.y.*kOne, v.z.*kOne},
                body.inverseMass.*kOne,
                {s.x.*kOne, s.y.*kOne, s.z.*kOne},
                body.inverseRadius.*kOne};
    }
};

// Twins must lie in one batch, since the next may share particles with it.
using Widest = std::conditional_t<(kLanes < kBatch), Twins, Lanes>;
