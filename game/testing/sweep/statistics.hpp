#pragma once

#include <cstddef>
#include <limits>
#include <span>

namespace vigil::testing {

/// A mean, with its 95% confidence interval. One sample gives an interval with no ends.
struct estimate {
    double mean = 0;
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
};

/// By Student's t.
estimate mean_of(std::span<const double> samples);

/// By Wilson's score, which holds near 0 and 1 too.
estimate share_of(std::size_t successes, std::size_t trials);

/// How two settings differ on the same seeds.
struct difference {
    estimate change;
    bool is_within_noise = true;
};

/// By the paired t-test.
difference compare_means(std::span<const double> before, std::span<const double> after);

/// For samples of 0 and 1, by McNemar's exact test.
difference compare_shares(std::span<const double> before, std::span<const double> after);

} // namespace vigil::testing
