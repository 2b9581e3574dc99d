#include "sim/special_functions.h"

#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <numbers>

namespace gcsmith {
namespace {

namespace policies = boost::math::policies;
using InDoubles =
    policies::policy<policies::promote_double<false>, policies::overflow_error<policies::ignore_error>>;

}  // namespace

double normal_quantile(double p) { return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * p, InDoubles{}); }

double normal_tail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

double gamma_tail(double a, double x) { return boost::math::gamma_q(a, x, InDoubles{}); }

}  // namespace gcsmith
