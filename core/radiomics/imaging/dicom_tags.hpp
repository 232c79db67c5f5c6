#pragma once

#include <optional>
#include <string>

// What DICOM's descriptive tags mean for a measurement.
namespace gynrisk::radiomics {

/// The Contrast/Bolus tags. `agent` is absent if its tag is, which differs from an empty one.
struct ContrastTags {
  std::optional<std::string> agent;
  std::string route;
  std::string ingredient;
  double volume = 0;
};

/// Whether contrast was given by vein; empty if the tags do not say. DICOM requires the agent's tag
/// of a CT with contrast, so a scan with none of the tags had none. An empty agent, or one that an
/// anonymiser wrote, says nothing. Contrast by mouth or rectum does not enhance a lesion.
std::optional<bool> had_contrast(const ContrastTags& tags);

struct ValueTags {
  std::string modality;
  /// Image Type, with its backslashes.
  std::string image_type;
  bool has_rescale = false;
  std::string rescale_type;
};

bool is_localiser(const ValueTags& tags);

/// Throws Error `not_hounsfield` for a CT whose values are not Hounsfield units. For another
/// modality, or a CT that leaves its unit open, it gives a note.
std::optional<std::string> check_hounsfield(const ValueTags& tags);

}  // namespace gynrisk::radiomics
