#include "models/openj9/other_options.h"

#include <algorithm>
#include <array>

#include "sim/flags/catalog.h"
#include "sim/flags/option_kinds.h"
#include "sim/jdk.h"
#include "sim/vocabulary.h"

namespace gcsmith::openj9 {
namespace {

// Each list has the beginnings of names.
constexpr auto unrelated = words(
    "-Xss", "-Xiss", "-Xmso", "-Xmscl", "-Xmxcl", "-Xshare", "-Xsc", "-Xaggressive", "-Xdump", "-Xtrace",
    "-Xjit", "-Xnojit", "-Xaot", "-Xnoaot", "-Xint", "-Xcomp", "-Xmixed", "-Xbatch", "-Xprof", "-Xprod",
    "-Xquickstart", "-Xnoquickstart", "-Xcode", "-Xverify", "-Xcheck", "-Xrs", "-Xbootclasspath", "-Xdebug",
    "-Xrun", "-Xjcl", "-Xjni:", "-Xlockword", "-Xoptionsfile=", "-Xsyslog", "-Xfuture", "-Xnoagent", "-Xthr",
    "-Xhealthcenter", "-Xzero", "-Xlinenumbers", "-Xnolinenumbers", "-Xsig", "-Xnosig", "-Xdisablejavadump",
    "-Xargencoding", "-Xnoargsconversion", "-Xfastresolve", "-Xallowcontendedclassloads",
    "-Xservice=", "-Xj9", "-Xjvm:", "-Xdiag", "-XshowSettings", "-Xlp:codecache:");
constexpr auto unmodelled = words(
    "-Xgc:", "-Xgcmaxthreads", "-Xgcworkpackets", "-Xsoftmx", "-Xsoftrefthreshold", "-XSoftRefThreshold",
    "-Xmr", "-Xmc", "-Xmdx", "-Xmoi", "-Xlp", "-Xlo", "-Xnuma", "-Xtgc", "-Xconcurrent", "-Xconmeter",
    "-Xalwaysclassgc", "-Xpartialcompactgc", "-Xnopartialcompactgc", "-Xverbosegc", "-Xtune:", "-Xincgc",
    "-Xparroot", "-XtlhPrefetch", "-Xenablestringconstantgc", "-Xdisablestringconstantgc");

// OpenJ9 passes over any -XX that it does not know. Only those known not to be about GC go unmentioned.
bool is_unrelated_flag(std::string_view name) {
  const auto spec = [name](int jdk) { return find_flag(jdk, name); };
  constexpr std::array jdks{8, 11, 21, newest_jdk};
  if (name == "LegacyXlogOption") return true;
  return std::ranges::any_of(jdks, [&](int jdk) { return spec(jdk) && spec(jdk)->type != "removed"; }) &&
         std::ranges::all_of(jdks, [&](int jdk) { return spec(jdk).value_or(FlagSpec{}).topic.empty(); });
}

}  // namespace

OtherOption classify(std::string_view option) {
  const auto begins_it = [option](std::string_view stem) { return option.starts_with(stem); };
  if (option.starts_with("-XX"))
    return is_unrelated_flag(flag_name(option)) ? OtherOption::unrelated : OtherOption::unmodelled;
  if (std::ranges::any_of(unrelated, begins_it)) return OtherOption::unrelated;
  if (std::ranges::any_of(unmodelled, begins_it)) return OtherOption::unmodelled;
  const bool is_of_java = is_unrelated_to_gc(8, option) || is_unrelated_to_gc(newest_jdk, option);
  return is_of_java && !option.starts_with("-X") ? OtherOption::unrelated : OtherOption::refused;
}

}  // namespace gcsmith::openj9
