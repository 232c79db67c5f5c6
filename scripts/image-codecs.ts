// Copies ITK's build of GDCM, which decodes compressed DICOM, into the package. It is unpacked
// here, so that a page needs no decompressor and no wider Content-Security-Policy.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { ZSTDDecoder } from "@thewtex/zstddec";

const from = "node_modules/@itk-wasm/image-io";
const to = "dist/package/engine/itk";
const zstd = new ZSTDDecoder();
await zstd.init();

mkdirSync(to, { recursive: true });
copyFileSync(`${from}/LICENSE`, `${to}/itk-wasm-licence.txt`);
const source = `${from}/dist/pipelines/gdcm-read-image`;
copyFileSync(`${source}.js`, `${to}/gdcm-read.js`);
writeFileSync(`${to}/gdcm-read.wasm`, zstd.decode(readFileSync(`${source}.wasm.zst`)));
