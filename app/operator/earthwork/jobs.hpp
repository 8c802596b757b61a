// What an excavator does next, to meet a step that moves soil.
#pragma once

#include <memory>
#include <variant>

#include "app/operator/earthwork/lane.hpp"
#include "app/operator/excavator/crawler.hpp"

namespace berm {

struct BiteOrder {
    BucketLane lane;
    Stroke stroke;
    double enough = 1;  // the share of a bucketful at which it leaves the cut
};
struct TipOrder {
    Vec2 at{0};
    bool fills = false;  // a hollow of the design, so it is aimed with care
};
struct HoldOrder {};  // there is nothing left that it can do

using EarthworkOrder = std::variant<HoldOrder, BiteOrder, TipOrder, CrawlerCourse>;

class EarthworkJob {
public:
    virtual ~EarthworkJob() = default;

    // Each time that the last order has been carried out, or given up.
    virtual EarthworkOrder next() = 0;
};

// For the step of the hands' assignment. They must have looked at the world, and must outlive the job.
std::unique_ptr<EarthworkJob> makeEarthworkJob(const EarthworkHands& hands);

}  // namespace berm
