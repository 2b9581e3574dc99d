#include "app/privacy/jvm_words.h"

#include <algorithm>

#include "emitters/hotspot_names.h"
#include "emitters/records/wording_register.h"
#include "emitters/unified/channels.h"
#include "sim/flags/catalog.h"
#include "validators/read/shape.h"

namespace gcsmith {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// HotSpot fills these into its wordings: the names of phases, workers and safepoint operations.
constexpr std::string_view filled_in = R"(
AOT Accumulate Addresses And ArrayOfCards Basic BitMap Bitmap Blobs Blocks Bootstrap Bytes CLDG CM CMR CSL
CSR CTR CU CWL CWR CWRF Caches Calculate Candidates Card Chunks Claimed ClassLoaderData
ClassLoaderStatsOperation Classes CleanClassLoaderDataMetaspaces Cleaning Cleanup Coalesce Coalescing Coarse
Collect Collection Concatenate Copied Copy DCU DM DSM DU DWR Data Dead Degen Degenerated Deoptimize
DeoptimizeAll DeoptimizeFrame DeoptimizeTheWorld Derived DerivedPointerTable Determine Dictionary Dirty
Distribute Eager Eagerly Empty Evac Evacuate Exception Exit Expand Extra FM Fail Failure Fill Final FinalRef
Finalize Fine Finish Flush For ForceSafepoint Found Free GCLABs GetAllStackTraces GetThreadListStackTraces
Global Halt HandshakeAllThreads HandshakeFallback Hot Howl Humongous ICBufferFull Init Inline Interrupted
JFR JFRCheckpoint JFROldObject JNI JT JVMTI LAB Links List Loader Log Logged Logs Make Manage Marking Marks
Memory Merge Merged Mutator NMethod NMethods New Nm Nmethods Note Notify OLD ObjectSynchronizer Objects Old
OopStorage Par Parsable Pause Per PhantomRef PhantomReferences Pointers Post Pre Precleaning Prepare
Preserved PrintJNI Process Processing Propagate ProtectionDomainCacheTable Purge Queues Rebuild Reclaim
Reconsider RedefineClasses Reference References Refs Register Regular Remembered Rendezvous
RendezvousGCThreads Report Requests Reset Resize ResolvedMethodTable Retained Retire Roots SL Sample Samples
Scanned Scavenge Select Set Sets Skipped SoftRef SoftReferences Sparse Stale State States Stats StringDedup
StringTable Strong Survivor Swap System TCSL TCSWL TLABs TSL Table Tag Task Thread ThreadDump Tracking Trash
UR Undo Unlink Unlinked Unload Unloading Unregister WR WRP Waste Weak WeakRef WeakReferences Young
ZRendezvousGCThreads alive candidates classes cleanup cleanups coalesce code collect complete degenerated
early evacuating evacuation fill filling final finalizable finishing forwarded increment information init
list objects optional parallel phase preclean rebuilding reference references refs remembered remset reset
roots scanning strong stw uncommit unload unloading updating upgrading weak
)";

const WordSet& jvm_words() {
  static const WordSet known = [] {
    WordSet all;
    all.learn(filled_in);
    for (const Wording* wording : written_wordings()) all.learn(wording->text);
    for (const std::string_view file :
         {"legacy_fragments", "legacy_lines", "native_image_lines", "shenandoah_lines", "unified_lines"}) {
      for (const std::string_view shape : shapes_in(file)) all.learn(shape);
    }
    for (const std::string_view level : names_of<Level>) all.learn(level);
    for (const int jdk : catalogued_jdks) {
      for (const std::string_view tag : log_tags(jdk).tags) all.learn(tag);
    }
    return all;
  }();
  return known;
}

bool is_letter(char each) { return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z'); }

// As in 10.0.0.7, and in no figure.
bool has_dotted_numbers(std::string_view token) {
  for (std::size_t dot = token.find('.'); dot != npos; dot = token.find('.', dot + 1)) {
    const std::size_t next = token.find_first_not_of("0123456789", dot + 1);
    if (next != npos && next > dot + 1 && token[next] == '.' && next + 1 < token.size() &&
        is_digit(token[next + 1]))
      return true;
  }
  return false;
}

// A token has no blank in it.
bool is_of_a_jvm(std::string_view token, const WordSet& more) {
  const auto is_foreign = [](char each) { return each < '\t' || each > '~' || each == '@' || each == '\\'; };
  if (std::ranges::any_of(token, is_foreign) || has_dotted_numbers(token)) return false;
  // Letters and digits that alternate, as in a key, are not taken for units.
  constexpr int most_in_a_run = 2;
  int in_this_run = 0;
  for (std::size_t at = 0; at < token.size();) {
    if (token.substr(at).starts_with("0x")) {
      at = token.find_first_not_of("0123456789abcdef", at + 2);
    } else if (is_letter(token[at])) {
      const std::string_view word = token.substr(at, token.find_first_not_of(letters, at) - at);
      const bool is_in_a_path = at > 0 && token[at - 1] == '/' && (at == 1 || token.find('/') < at - 1);
      if (is_in_a_path || ++in_this_run > most_in_a_run) return false;
      if (word.size() > 1 && !jvm_words().has(word) && !more.has(word)) return false;
      at += word.size();
    } else if (!is_digit(token[at++])) {
      in_this_run = 0;
    }
  }
  return true;
}

}  // namespace

void WordSet::learn(std::string_view text) {
  for (std::size_t at = text.find_first_of(letters); at != npos; at = text.find_first_of(letters, at)) {
    at += words_.emplace(text.substr(at, text.find_first_not_of(letters, at) - at)).first->size();
  }
}

std::size_t jvm_text_length(std::string_view text, const WordSet& more) {
  if (cause_named(text) != Cause::other || is_other_cause(text) || operation_named(text) != Operation::other)
    return text.size();
  constexpr std::string_view blanks = " \t\r";
  for (std::size_t at = text.find_first_not_of(blanks); at != npos;) {
    const std::size_t end = text.find_first_of(blanks, at);
    if (!is_of_a_jvm(text.substr(at, end - at), more)) return at;
    at = text.find_first_not_of(blanks, end);
  }
  return text.size();
}

}  // namespace gcsmith
