// A vector of floats that reads like one float, and its way to and from a solver's arrays.
// Included once for each instruction set, inside Highway's namespace for it, where the names of lane_records.hpp are
// known. It leaves BERM_INLINE defined.
//
// GCC 12 keeps a const struct of vectors in memory, and copies it in pieces. So hot code leaves such locals mutable.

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

#include "physics/core/triple.inl"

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

BERM_INLINE QuadLanes inLanes(const Quad& quad) {
    return {spread<Lanes>(quad.vector), Lanes(quad.scalar)};
}
BERM_INLINE Quad outOfLanes(const QuadLanes& q) {
    return {{hn::GetLane(q.vector.x.v), hn::GetLane(q.vector.y.v), hn::GetLane(q.vector.z.v)}, hn::GetLane(q.scalar.v)};
}
template <class At>
BERM_INLINE QuadLanes gather(const Quad* records, const At* at) {
    return inLanes(records[lanes::indexOf(*at)]);
}
template <class At>
BERM_INLINE void scatter(const QuadLanes& value, Quad* records, const At* at) {
    records[lanes::indexOf(*at)] = outOfLanes(value);
}
template <class At>
BERM_INLINE OctetLanes gather(const Octet* records, const At* at) {
    return {inLanes(records[lanes::indexOf(*at)].first), inLanes(records[lanes::indexOf(*at)].second)};
}
template <class At>
BERM_INLINE void scatter(const OctetLanes& value, Octet* records, const At* at) {
    records[lanes::indexOf(*at)] = {outOfLanes(value.first), outOfLanes(value.second)};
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

// Moves kFloats from each of the records at[0], at[kFloats], ... to or from a vector, where they lie side by side.
// The records are kStride floats apart.
template <std::size_t kFloats, std::size_t kStride, class D, class At>
BERM_INLINE hn::Vec<D> loadParts(D tag, const float* records, const At* at) {
    if constexpr (hn::MaxLanes(D()) == kFloats) {
        return hn::Load(tag, records + lanes::floatsBefore<kStride>(*at));
    } else {
        const hn::Half<D> half;
        return hn::Combine(tag, loadParts<kFloats, kStride>(half, records, at + hn::MaxLanes(half)),
                           loadParts<kFloats, kStride>(half, records, at));
    }
}
template <std::size_t kFloats, std::size_t kStride, class D, class At>
BERM_INLINE void storeParts(D tag, hn::Vec<D> parts, float* records, const At* at) {
    if constexpr (hn::MaxLanes(D()) == kFloats) {
        hn::Store(parts, tag, records + lanes::floatsBefore<kStride>(*at));
    } else {
        const hn::Half<D> half;
        storeParts<kFloats, kStride>(half, hn::LowerHalf(half, parts), records, at);
        storeParts<kFloats, kStride>(half, hn::UpperHalf(half, parts), records, at + hn::MaxLanes(half));
    }
}

// The same for four vectors, from at[0] to at[3], and transposed.
template <std::size_t kFloats, std::size_t kStride, class At>
BERM_INLINE QuadLanes loadTransposed(const Quad* records, const At* at) {
    const auto* floats = reinterpret_cast<const float*>(records);
    return transposed(
        loadParts<kFloats, kStride>(Tag(), floats, at), loadParts<kFloats, kStride>(Tag(), floats, at + 1),
        loadParts<kFloats, kStride>(Tag(), floats, at + 2), loadParts<kFloats, kStride>(Tag(), floats, at + 3));
}
template <std::size_t kFloats, std::size_t kStride, class At>
BERM_INLINE void storeTransposed(const QuadLanes& q, Quad* records, const At* at) {
    auto* floats = reinterpret_cast<float*>(records);
    QuadLanes rows = transposed(q.vector.x.v, q.vector.y.v, q.vector.z.v, q.scalar.v);
    storeParts<kFloats, kStride>(Tag(), rows.vector.x.v, floats, at);
    storeParts<kFloats, kStride>(Tag(), rows.vector.y.v, floats, at + 1);
    storeParts<kFloats, kStride>(Tag(), rows.vector.z.v, floats, at + 2);
    storeParts<kFloats, kStride>(Tag(), rows.scalar.v, floats, at + 3);
}

// Lane k gets, or gives, records[at[k]]. `At` is an Index or a Spot.
template <class At>
BERM_INLINE QuadLanes gather(const Quad* records, const At* at) {
    return loadTransposed<4, 4>(records, at);
}
template <class At>
BERM_INLINE void scatter(const QuadLanes& value, Quad* records, const At* at) {
    storeTransposed<4, 4>(value, records, at);
}

#if HWY_MAX_BYTES == 16

template <class At>
BERM_INLINE OctetLanes gather(const Octet* records, const At* at) {
    return {loadTransposed<4, 8>(&records->first, at), loadTransposed<4, 8>(&records->second, at)};
}
template <class At>
BERM_INLINE void scatter(const OctetLanes& value, Octet* records, const At* at) {
    storeTransposed<4, 8>(value.first, &records->first, at);
    storeTransposed<4, 8>(value.second, &records->second, at);
}

#else

// Moving whole Octets halves the loads and stores, but leaves a vector with 128 bits of first Quads, then 128 of
// second ones, and so on. Exchanging the odd blocks of one vector with the even blocks of another sorts that out.
BERM_INLINE void exchangeBlocks(Lanes& a, Lanes& b) {
#if HWY_MAX_BYTES == 32
    const Vector evens = hn::ConcatLowerLower(Tag(), b.v, a.v);
    b.v = hn::ConcatUpperUpper(Tag(), b.v, a.v);
#else
    const Vector evens = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(b.v), a.v);
    b.v = hn::OddEvenBlocks(b.v, hn::SwapAdjacentBlocks(a.v));
#endif
    a.v = evens;
}
BERM_INLINE OctetLanes exchangeBlocks(OctetLanes o) {
    exchangeBlocks(o.first.vector.x, o.second.vector.x);
    exchangeBlocks(o.first.vector.y, o.second.vector.y);
    exchangeBlocks(o.first.vector.z, o.second.vector.z);
    exchangeBlocks(o.first.scalar, o.second.scalar);
    return o;
}

template <class At>
BERM_INLINE OctetLanes gather(const Octet* records, const At* at) {
    return exchangeBlocks({loadTransposed<8, 8>(&records->first, at), loadTransposed<8, 8>(&records->first, at + 4)});
}
template <class At>
BERM_INLINE void scatter(const OctetLanes& value, Octet* records, const At* at) {
    OctetLanes mixed = exchangeBlocks(value);
    storeTransposed<8, 8>(mixed.first, &records->first, at);
    storeTransposed<8, 8>(mixed.second, &records->first, at + 4);
}

#endif
#endif

// first, first + 1, ... in the lanes, with `idle` in place of those from `end` on.
BERM_INLINE std::array<Index, kLanes> consecutive(Index first, Index end, Index idle) {
    std::array<Index, kLanes> at;
    const IndexTag tag;
    hn::StoreU(hn::IfThenElse(hn::FirstN(tag, end - first), hn::Iota(tag, first), hn::Set(tag, idle)), tag, at.data());
    return at;
}
