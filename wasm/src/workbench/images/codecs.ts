export type CodecName = "dicom" | "nifti" | "nrrd" | "niftiWriter";
export type Codecs = Record<CodecName, [script: string, wasm: string]> & { licence: string };

/**
 * The codecs' URLs, where scripts/image-codecs.ts puts them. Each is a literal so that a bundler
 * will copy the file.
 */
export const codecs = (): Codecs => ({
  // The licence is never read. It is listed so that a bundler copies it with the codecs.
  licence: new URL("../../../engine/itk/itk-wasm-licence.txt", import.meta.url).href,
  dicom: [
    new URL("../../../engine/itk/gdcm-read.js", import.meta.url).href,
    new URL("../../../engine/itk/gdcm-read.wasm", import.meta.url).href,
  ],
  nifti: [
    new URL("../../../engine/itk/nifti-read.js", import.meta.url).href,
    new URL("../../../engine/itk/nifti-read.wasm", import.meta.url).href,
  ],
  nrrd: [
    new URL("../../../engine/itk/nrrd-read.js", import.meta.url).href,
    new URL("../../../engine/itk/nrrd-read.wasm", import.meta.url).href,
  ],
  niftiWriter: [
    new URL("../../../engine/itk/nifti-write.js", import.meta.url).href,
    new URL("../../../engine/itk/nifti-write.wasm", import.meta.url).href,
  ],
});
