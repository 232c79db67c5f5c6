export interface Codecs {
  dicom: [script: string, wasm: string];
  licence: string;
}

/**
 * The codec's URLs, where scripts/image-codecs.ts puts them. Each is a literal so that a bundler
 * will copy the file.
 */
export const codecs = (): Codecs => ({
  // The licence is never read. It is listed so that a bundler copies it with the codec.
  licence: new URL("../../../engine/itk/itk-wasm-licence.txt", import.meta.url).href,
  dicom: [
    new URL("../../../engine/itk/gdcm-read.js", import.meta.url).href,
    new URL("../../../engine/itk/gdcm-read.wasm", import.meta.url).href,
  ],
});
