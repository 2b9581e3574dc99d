#include "emitters/openj9/initialized.h"

#include <fmt/format.h>

#include <boost/property_tree/detail/xml_parser_utils.hpp>

#include "emitters/openj9/patterns.h"

namespace gcsmith::openj9 {
namespace {

template <class Value>
void print_attribute(TextBuffer& out, std::size_t depth, std::string_view name, const Value& value) {
  out.line(xml::attribute, 2 * depth, name, fmt::to_string(value));
}

std::string hex(Bytes size) { return fmt::format("{:#x}", size.count); }

void print_heap(TextBuffer& out, const JvmSetup& setup) {
  const auto print = [&](std::string_view name, const auto& value) { print_attribute(out, 1, name, value); };
  const bool is_compressed = setup.oops != OopsMode::uncompressed;
  const bool has_nursery = setup.collector == CollectorKind::gencon;
  print("gcPolicy", fmt::format("-Xgcpolicy:{}", name_of(setup.collector)));
  if (setup.openj9.scavenges_concurrently) print("concurrentScavenger", "enabled");
  print("maxHeapSize", hex(setup.max_heap));
  print("initialHeapSize", hex(setup.initial_heap));
  print("compressedRefs", is_compressed);
  if (is_compressed) {
    print("compressedRefsDisplacement", "0x0");
    print("compressedRefsShift", setup.max_heap > gibibytes(28)  ? "0x4"
                                 : setup.max_heap > gibibytes(3) ? "0x3"
                                                                 : "0x0");
  }
  print("pageSize", "0x1000");
  print("pageType", "not used");
  print("requestedPageSize", "0x1000");
  print("requestedPageType", "not used");
  print("gcthreads", setup.gc_threads);
  if (setup.openj9.scavenges_concurrently)
    print("gcthreads Concurrent Scavenger", std::max<std::int64_t>((setup.gc_threads + 1) / 4, 1));
  if (has_nursery && setup.concurrent_threads > 0)
    print("gcthreads Concurrent Mark", setup.concurrent_threads);
  const std::int64_t lists = (setup.gc_threads - 1) / 8 + 1;
  print("packetListSplit", lists);
  print("cacheListSplit", lists);
  print("splitFreeListSplitAmount", has_nursery ? lists : (setup.available_cpus - 1) / 8 + 1);
  print("numaNodes", 0);
}

void print_system(TextBuffer& out, const JvmSetup& setup, bool has_memory_limit) {
  const auto print = [&](std::string_view name, const auto& value) { print_attribute(out, 2, name, value); };
  const bool is_recent = !setup.openj9.is_of_2019;
  out.line(xml::opening, 2U, "system");
  print("physicalMemory", setup.host.memory.count);
  if (is_recent) print("addressablePhysicalMemory", setup.host.memory.count);
  if (is_recent) print("container memory limit set", has_memory_limit);
  print("numCPUs", setup.host.cpus);
  if (is_recent) print("numCPUs active", setup.available_cpus);
  print("architecture", "amd64");
  print("os", "Linux");
  print("osVersion", is_recent ? "6.1.0-28-amd64" : "4.19.0-6-amd64");
  out.line(xml::closing, 2U, "system");
}

// XML cannot hold control characters, or bytes that are not UTF-8.
std::string as_xml_text(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return boost::property_tree::xml_parser::encode_char_entities(text);
}

// The launcher puts its own around the user's. The paths are those of the JDK's container image.
void print_arguments(TextBuffer& out, const JvmSetup& setup) {
  const auto print = [&out](const std::string& argument) {
    out.append(fmt::format("    <vmarg name=\"{}\" />", as_xml_text(argument)));
    out.end_line();
  };
  constexpr std::string_view home = "/opt/java/openjdk";
  const bool has_own_folder = setup.openj9.is_of_2019 && setup.oops != OopsMode::uncompressed;
  const std::string libraries =
      fmt::format("{0}/lib/{1}:{0}/lib", home, has_own_folder ? "compressedrefs" : "default");
  out.line(xml::opening, 2U, "vmargs");
  print(fmt::format("-Xoptionsfile={}/lib/options.default", home));
  print(
      "-Xlockword:mode=default,noLockword=java/lang/String,noLockword=java/util/MapEntry,noLockword=java/"
      "util/HashMap$Entry,noLockword...");
  if (!setup.openj9.is_of_2019) print("-XX:+EnsureHashed:java/lang/Class,java/lang/Thread");
  print("-Xjcl:jclse29");
  print("-Dcom.ibm.oti.vm.bootstrap.library.path=" + libraries);
  print("-Dsun.boot.library.path=" + libraries);
  print("-Djava.library.path=" + libraries + ":/usr/lib64:/usr/lib");
  print(fmt::format("-Djava.home={}", home));
  print("-Duser.dir=/");
  for (const std::string& argument : setup.openj9.arguments) print(argument);
  print("-Dsun.java.launcher=SUN_STANDARD");
  out.line(xml::closing, 2U, "vmargs");
}

}  // namespace

void print_head(TextBuffer& out, const JvmSetup& setup, bool has_memory_limit, std::int64_t id,
                const Moment& at) {
  out.line(xml::declaration);
  out.break_line();
  const std::string_view build = setup.openj9.is_of_2019 ? "77c1cf708" : "266a8c6f5";
  out.line(xml::root, fmt::format("{}{}", build, setup.oops != OopsMode::uncompressed ? "_CMPRSS" : ""));
  out.break_line();
  out.line(xml::stanza, "initialized", id, at.date());
  print_heap(out, setup);
  print_system(out, setup, has_memory_limit);
  print_arguments(out, setup);
  out.line(xml::closing, 0U, "initialized");
  out.break_line();
}

}  // namespace gcsmith::openj9
