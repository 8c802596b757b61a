// Vectors of three `Real`s, each a float or a vector of lanes. `Real` has + - * / < > and select() and squareRoot().
// It has no guard: it is included inside a namespace for each instruction set, with BERM_INLINE defined.

template <class Real>
struct Triple {
    Real x, y, z;
};

template <class Real>
BERM_INLINE Triple<Real> operator+(const Triple<Real>& a, const Triple<Real>& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <class Real>
BERM_INLINE Triple<Real> operator-(const Triple<Real>& a, const Triple<Real>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <class Real>
BERM_INLINE Triple<Real> operator*(const Triple<Real>& a, const Real& scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}
template <class Real>
BERM_INLINE Real dot(const Triple<Real>& a, const Triple<Real>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class Real>
BERM_INLINE Triple<Real> cross(const Triple<Real>& a, const Triple<Real>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class Real>
BERM_INLINE Triple<Real> spread(const Float3& a) {
    return {Real(a[0]), Real(a[1]), Real(a[2])};
}

// Processors disagree on min(0, -0), so these are spelled out.
template <class Real>
BERM_INLINE Real lesser(const Real& a, const Real& b) {
    return select(a < b, a, b);
}
template <class Real>
BERM_INLINE Real greater(const Real& a, const Real& b) {
    return select(a > b, a, b);
}
template <class Real>
BERM_INLINE Real between(const Real& a, float low, float high) {
    return lesser(greater(a, Real(low)), Real(high));
}

// `a`, shortened to `limit` if it is longer.
template <class Real>
BERM_INLINE Triple<Real> capped(const Triple<Real>& a, const Real& limit) {
    return a * lesser(limit / squareRoot(dot(a, a) + Real(1e-30F)), Real(1));
}
