#include <vigil/maths.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

// Each function brings its argument near zero, and sums a Taylor series there.
namespace vigil::maths {
namespace {

using std::numbers::pi;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// `1/first!`, then that of every `stride`th number.
template <std::size_t Terms>
constexpr std::array<double, Terms> inverse_factorials(int first, int stride) {
    std::array<double, Terms> terms{};
    double factorial = 1;
    int reached = 0;
    for (std::size_t term = 0; term < Terms; ++term) {
        while (reached < first + stride * static_cast<int>(term)) {
            factorial *= ++reached;
        }
        terms[term] = 1 / factorial;
    }
    return terms;
}

constexpr auto exp_terms = inverse_factorials<14>(0, 1);
constexpr auto sin_terms = inverse_factorials<8>(1, 2);
constexpr auto cos_terms = inverse_factorials<9>(0, 2);
constexpr std::array<double, 11> inverse_odds{1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9, 1.0 / 11,
                                              1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};

template <std::size_t Terms>
double polynomial(const std::array<double, Terms>& terms, double x) {
    double sum = terms.back();
    for (std::size_t term = Terms - 1; term-- > 0;) {
        sum = sum * x + terms[term];
    }
    return sum;
}

double sine_after(double radians, int quarter_turns) {
    if (!std::isfinite(radians)) {
        return not_a_number;
    }
    const double within_turn = std::abs(radians) <= 2 * pi ? radians : std::fmod(radians, 2 * pi);
    const int quarters = static_cast<int>(within_turn * (2 / pi) + (within_turn < 0 ? -0.5 : 0.5));
    const double rest = within_turn - quarters * (pi / 2);
    const int quadrant = (quarters + quarter_turns) & 3;
    const double size =
        quadrant % 2 == 0 ? rest * polynomial(sin_terms, -rest * rest) : polynomial(cos_terms, -rest * rest);
    return quadrant < 2 ? size : 0 - size;
}

/// For a slope from 0 to 1.
double arc_tangent(double slope) {
    constexpr double eighth_slope = std::numbers::sqrt2 - 1;
    constexpr double sixteenth_slope = 0.2;
    constexpr double three_sixteenths_slope = 0.67;
    const auto near_zero = [](double small) { return small * polynomial(inverse_odds, -small * small); };
    if (slope < sixteenth_slope) {
        return near_zero(slope);
    }
    return slope < three_sixteenths_slope
               ? pi / 8 + near_zero((slope - eighth_slope) / (1 + slope * eighth_slope))
               : pi / 4 + near_zero((slope - 1) / (1 + slope));
}

/// By squaring, so that a result that a double can hold, such as 3 to the 4th, is exact.
double whole_power(double base, std::uint32_t power) {
    double result = 1;
    for (; power > 0; power /= 2, base *= base) {
        result *= power % 2 == 1 ? base : 1;
    }
    return result;
}

} // namespace

double sin(double radians) {
    return sine_after(radians, 0);
}

double cos(double radians) {
    return sine_after(radians, 1);
}

double tan(double radians) {
    return sin(radians) / cos(radians);
}

double atan2(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    const double first_quadrant = up == across  ? (up == 0 ? 0 : pi / 4)
                                  : up < across ? arc_tangent(up / across)
                                                : pi / 2 - arc_tangent(across / up);
    return std::copysign(std::signbit(x) ? pi - first_quadrant : first_quadrant, y);
}

double exp2(double power) {
    constexpr double beyond_doubles = 1100;
    if (!(std::abs(power) < beyond_doubles)) {
        return std::isnan(power) ? not_a_number : power > 0 ? infinity : 0;
    }
    const double whole = std::floor(power + 0.5);
    return std::ldexp(polynomial(exp_terms, (power - whole) * std::numbers::ln2), static_cast<int>(whole));
}

double exp(double power) {
    return exp2(power * std::numbers::log2e);
}

double log(double number) {
    if (!(number > 0 && number < infinity)) {
        return number == 0 ? -infinity : number > 0 ? infinity : not_a_number;
    }
    int twos = 0;
    double rest = std::frexp(number, &twos);
    if (rest < std::numbers::sqrt2 / 2) {
        rest *= 2;
        --twos;
    }
    const double ratio = (rest - 1) / (rest + 1);
    return twos * std::numbers::ln2 + 2 * ratio * polynomial(inverse_odds, ratio * ratio);
}

double pow(double base, double power) {
    constexpr double most_squarings = 1024;
    const double twice = std::abs(2 * power);
    if (twice <= most_squarings && twice == std::floor(twice)) {
        const auto halves = static_cast<std::uint32_t>(twice);
        const double size = whole_power(base, halves / 2) * (halves % 2 == 1 ? std::sqrt(base) : 1);
        return power < 0 ? 1 / size : size;
    }
    if (base < 0 && power == std::floor(power)) {
        return std::fmod(power, 2) == 0 ? pow(-base, power) : -pow(-base, power);
    }
    return base == 1 ? 1 : exp(power * log(base));
}

} // namespace vigil::maths
