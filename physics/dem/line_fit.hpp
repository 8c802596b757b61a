#pragma once

namespace berm::dem {

// The weighted least-squares line y = intercept + slope x.
class LineFit {
public:
    void add(double x, double y, double weight) {
        w_ += weight;
        x_ += weight * x;
        y_ += weight * y;
        xx_ += weight * x * x;
        xy_ += weight * x * y;
    }

    double mean() const { return y_ / w_; }
    double slope() const { return (w_ * xy_ - x_ * y_) / (w_ * xx_ - x_ * x_); }
    double intercept() const { return (y_ - slope() * x_) / w_; }
    double slopeFromOrigin() const { return xy_ / xx_; }

private:
    double w_ = 0, x_ = 0, y_ = 0, xx_ = 0, xy_ = 0;
};

}  // namespace berm::dem
