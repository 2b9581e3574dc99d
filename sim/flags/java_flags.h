#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/flags/catalog.h"
#include "sim/input_error.h"
#include "sim/jvm_setup.h"

namespace gcsmith {

// The JVM would not start. The message is the JVM's own.
class Refusal : public InputError {
 public:
  using InputError::InputError;
};

// The flags of one JVM. It remembers which ones were asked for, so the rest can be reported as not modelled.
class JavaFlags {
 public:
  explicit JavaFlags(int jdk) : jdk_(jdk) {}

  [[nodiscard]] int jdk() const { return jdk_; }
  [[nodiscard]] bool exists(std::string_view name) const;

  // Values are "true", "false" or plain numbers.
  void set(std::string_view name, std::string value);
  // A choice that the JVM made itself: it is listed with the flags, but does not count as given.
  void set_ergonomic(std::string_view name, std::string value);

  bool given(std::string_view name);
  // Given, or chosen by the JVM.
  bool is_set(std::string_view name) { return given(name) || settings_.contains(name); }
  // A flag that this JDK lacks is off, or zero.
  bool enabled(std::string_view name);
  bool enabled_or(std::string_view name, bool unless_given) {
    return given(name) ? enabled(name) : unless_given;
  }
  std::string_view text(std::string_view name);
  double real(std::string_view name);
  std::int64_t number(std::string_view name) { return size(name).count; }
  std::int64_t number_or(std::string_view name, std::int64_t unless_given) {
    return given(name) ? number(name) : unless_given;
  }
  Bytes size(std::string_view name) { return whole_bytes(real(name)); }
  double share(std::string_view percent_flag) { return real(percent_flag) / 100; }

  // The GC flags that were given a value of their own and that nothing has asked for.
  [[nodiscard]] std::vector<std::string> ignored() const;
  [[nodiscard]] const std::set<std::string, std::less<>>& consulted() const { return consulted_; }
  // Given and ergonomic flags, as -XX options in order of name.
  [[nodiscard]] std::vector<std::string> listing() const;
  // The given flags that bear on GC rather than on its log, likewise.
  [[nodiscard]] std::vector<std::string> gc_listing() const;

  // Options that are not -XX flags.
  std::vector<std::string> xlog;  // each -Xlog, -Xloggc and -verbose:gc, whole
  std::optional<std::string> log_file;
  std::optional<Bytes> min_heap;
  bool share_classes = true;

  std::vector<Notice> notices;

 private:
  struct Setting {
    std::string value;
    bool given = false;
  };

  static std::string option(const std::string& name, const std::string& value);

  int jdk_;
  std::map<std::string, Setting, std::less<>> settings_;
  std::set<std::string, std::less<>> consulted_;
};

}  // namespace gcsmith
