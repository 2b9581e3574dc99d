#pragma once

// Boost.Math behind plain functions, since it is slow to compile.

namespace gcsmith {

// The standard normal value that a share `p` of draws stays below.
double normal_quantile(double p);
// The share of standard normal draws above `z`.
double normal_tail(double z);
// The regularised upper incomplete gamma function Q(a, x).
double gamma_tail(double a, double x);

}  // namespace gcsmith
