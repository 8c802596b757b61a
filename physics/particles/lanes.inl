// A vector of floats that reads like one float, and its way to and from the solver's arrays.
// Included once for each instruction set, inside Highway's namespace for it.

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, kBatch>;
using IndexTag = hn::RebindToUnsigned<Tag>;
using Vector = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr Index kLanes = hn::MaxLanes(Tag());

#define BERM_INLINE HWY_INLINE

struct Lanes {
    Lanes() = default;
    BERM_INLINE explicit Lanes(float value) : v(hn::Set(Tag(), value)) {}
    BERM_INLINE explicit Lanes(Vector vector) : v(vector) {}
    Vector v;
};

BERM_INLINE Lanes operator+(const Lanes& a, const Lanes& b) {
    return Lanes(hn::Add(a.v, b.v));
}
BERM_INLINE Lanes operator-(const Lanes& a, const Lanes& b) {
    return Lanes(hn::Sub(a.v, b.v));
}
BERM_INLINE Lanes operator*(const Lanes& a, const Lanes& b) {
    return Lanes(hn::Mul(a.v, b.v));
}
BERM_INLINE Lanes operator/(const Lanes& a, const Lanes& b) {
    return Lanes(hn::Div(a.v, b.v));
}
BERM_INLINE Mask operator<(const Lanes& a, const Lanes& b) {
    return hn::Lt(a.v, b.v);
}
BERM_INLINE Mask operator>(const Lanes& a, const Lanes& b) {
    return hn::Gt(a.v, b.v);
}
BERM_INLINE Lanes select(Mask condition, const Lanes& yes, const Lanes& no) {
    return Lanes(hn::IfThenElse(condition, yes.v, no.v));
}
BERM_INLINE Lanes squareRoot(const Lanes& a) {
    return Lanes(hn::Sqrt(a.v));
}
BERM_INLINE Mask both(Mask a, Mask b) {
    return hn::And(a, b);
}

#include "physics/particles/contact_math.inl"

using Lanes3 = Triple<Lanes>;

BERM_INLINE Lanes load(const float* from) {
    return Lanes(hn::LoadU(Tag(), from));
}
BERM_INLINE Lanes load(const Row& row, Index lane) {
    return load(&row[lane]);
}
BERM_INLINE Lanes3 load(const Rows& rows, Index lane) {
    return {load(rows[0], lane), load(rows[1], lane), load(rows[2], lane)};
}
BERM_INLINE void store(const Lanes& value, Row& row, Index lane) {
    hn::StoreU(value.v, Tag(), &row[lane]);
}
BERM_INLINE void store(const Lanes3& value, Rows& rows, Index lane) {
    store(value.x, rows[0], lane);
    store(value.y, rows[1], lane);
    store(value.z, rows[2], lane);
}

// A Quad in each lane, and an Octet.
struct QuadLanes {
    Lanes3 vector;
    Lanes scalar;
};
struct OctetLanes {
    QuadLanes first, second;
};

#if HWY_TARGET == HWY_SCALAR

BERM_INLINE QuadLanes gather(const Quad* records, const Index* at) {
    return {spread<Lanes>(records[*at].vector), Lanes(records[*at].scalar)};
}
BERM_INLINE void scatter(const QuadLanes& value, Quad* records, const Index* at) {
    records[*at] = {{hn::GetLane(value.vector.x.v), hn::GetLane(value.vector.y.v), hn::GetLane(value.vector.z.v)},
                    hn::GetLane(value.scalar.v)};
}

#else

// Transposes the 4 x 4 floats in each 128 bits of four vectors.
BERM_INLINE QuadLanes transposed(Vector a, Vector b, Vector c, Vector d) {
    const Tag tag;
    const Vector low0 = hn::InterleaveLower(tag, a, c), high0 = hn::InterleaveUpper(tag, a, c);
    const Vector low1 = hn::InterleaveLower(tag, b, d), high1 = hn::InterleaveUpper(tag, b, d);
    return {{Lanes(hn::InterleaveLower(tag, low0, low1)), Lanes(hn::InterleaveUpper(tag, low0, low1)),
             Lanes(hn::InterleaveLower(tag, high0, high1))},
            Lanes(hn::InterleaveUpper(tag, high0, high1))};
}
BERM_INLINE QuadLanes transposed(const QuadLanes& q) {
    return transposed(q.vector.x.v, q.vector.y.v, q.vector.z.v, q.scalar.v);
}

// The Quads at[0], at[4], ... side by side, where Quad k lies at records[k * kStride].
template <std::size_t kStride, class D>
BERM_INLINE hn::Vec<D> loadQuads(D tag, const Quad* records, const Index* at) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        return hn::Load(tag, reinterpret_cast<const float*>(records + *at * kStride));
    } else {
        const hn::Half<D> half;
        return hn::Combine(tag, loadQuads<kStride>(half, records, at + hn::MaxLanes(half)),
                           loadQuads<kStride>(half, records, at));
    }
}

template <std::size_t kStride, class D>
BERM_INLINE void storeQuads(D tag, hn::Vec<D> quads, Quad* records, const Index* at) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        hn::Store(quads, tag, reinterpret_cast<float*>(records + *at * kStride));
    } else {
        const hn::Half<D> half;
        storeQuads<kStride>(half, hn::LowerHalf(half, quads), records, at);
        storeQuads<kStride>(half, hn::UpperHalf(half, quads), records, at + hn::MaxLanes(half));
    }
}

// Lane k gets records[at[k]].
template <std::size_t kStride = 1>
BERM_INLINE QuadLanes gather(const Quad* records, const Index* at) {
    return transposed(loadQuads<kStride>(Tag(), records, at), loadQuads<kStride>(Tag(), records, at + 1),
                      loadQuads<kStride>(Tag(), records, at + 2), loadQuads<kStride>(Tag(), records, at + 3));
}

template <std::size_t kStride = 1>
BERM_INLINE void scatter(const QuadLanes& value, Quad* records, const Index* at) {
    const QuadLanes rows = transposed(value);
    storeQuads<kStride>(Tag(), rows.vector.x.v, records, at);
    storeQuads<kStride>(Tag(), rows.vector.y.v, records, at + 1);
    storeQuads<kStride>(Tag(), rows.vector.z.v, records, at + 2);
    storeQuads<kStride>(Tag(), rows.scalar.v, records, at + 3);
}

#endif

#if HWY_TARGET == HWY_SCALAR

BERM_INLINE OctetLanes gather(const Octet* records, const Index* at) {
    const Index zero = 0;
    return {gather(&records[*at].first, &zero), gather(&records[*at].second, &zero)};
}
BERM_INLINE void scatter(const OctetLanes& value, Octet* records, const Index* at) {
    const Index zero = 0;
    scatter(value.first, &records[*at].first, &zero);
    scatter(value.second, &records[*at].second, &zero);
}

#else

BERM_INLINE OctetLanes gather(const Octet* records, const Index* at) {
    return {gather<2>(&records->first, at), gather<2>(&records->second, at)};
}
BERM_INLINE void scatter(const OctetLanes& value, Octet* records, const Index* at) {
    scatter<2>(value.first, &records->first, at);
    scatter<2>(value.second, &records->second, at);
}

#endif

BERM_INLINE Body<Lanes> gatherBodies(const Octet* bodies, const Index* at) {
    const OctetLanes body = gather(bodies, at);
    return {body.first.vector, body.first.scalar, body.second.vector, body.second.scalar};
}
BERM_INLINE void scatterBodies(const Body<Lanes>& body, Octet* bodies, const Index* at) {
    scatter(OctetLanes{{body.velocity, body.inverseMass}, {body.rim, body.inverseRadius}}, bodies, at);
}

// A surface that moves at `velocity`.
BERM_INLINE Body<Lanes> surfaceBody(const Lanes3& velocity) {
    return {velocity, Lanes(0.0F), spread<Lanes>({}), Lanes(0.0F)};
}

// first, first + 1, ... in the lanes, with `idle` in place of those from `end` on.
BERM_INLINE std::array<Index, kLanes> consecutive(Index first, Index end, Index idle) {
    std::array<Index, kLanes> at;
    const IndexTag tag;
    hn::StoreU(hn::IfThenElse(hn::FirstN(tag, end - first), hn::Iota(tag, first), hn::Set(tag, idle)), tag, at.data());
    return at;
}

#undef BERM_INLINE
