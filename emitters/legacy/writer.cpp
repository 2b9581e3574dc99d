#include "emitters/legacy/writer.h"

#include "emitters/legacy/legacy_writer.h"

namespace gcsmith {

std::unique_ptr<LogWriter> make_legacy_writer(LegacyOptions options, ByteSink& sink) {
  return options.collector == CollectorKind::g1 ? make_legacy_g1_writer(std::move(options), sink)
                                                : make_legacy_generations_writer(std::move(options), sink);
}

}  // namespace gcsmith
