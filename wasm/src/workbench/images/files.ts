import { filesAt } from "#disk";
import type { FilePlace, Files, NamedFile } from "../radiomics/types.ts";

export const isVolume = (name: string) => /\.(nii|nii\.gz|nrrd)$/i.test(name);
export const isZip = (name: string) => /\.zip$/i.test(name);
/** What operating systems leave in folders and archives. */
export const isClutter = (name: string) =>
  /(^|\/)(\.[^/]*|Thumbs\.db|desktop\.ini|)$|(^|\/)__MACOSX\//i.test(name);

export const baseName = (name: string) => name.slice(name.lastIndexOf("/") + 1);
export const withoutExtension = (name: string) =>
  name.replace(/\.(nii|nii\.gz|nrrd|zip|dcm)$/i, "");

const masks = "mask|seg|segmentation|label|roi";
const readers = "reader|rater|observer";
const maskName = new RegExp(
  `(^|[/_ .-])(${masks})[_ -]?((${readers}|r)[_ -]?)?[12]?\\.(nii|nrrd)[^/]*$`,
  "i",
);
const secondReader = new RegExp(
  `(^|[/_ .-])((${masks}|${readers}|r)[_ -]?2\\.[^/]*|(${readers})[_ -]?2(\\D[^/]*)?(/[^/]*)?)$`,
  "i",
);
const roleWord = new RegExp(`^((${masks}|${readers}|r)[12]?|ct|image|img|scan|tumou?r|lesion)$`);

/** Whether a name says that its file is a mask: `mask.nii.gz`, `CT_seg2.nrrd`. */
export const isMaskName = (name: string) => isVolume(name) && maskName.test(name);

/** The reader whose mask a file is, from 0: `mask2.nii`, `tumour_reader2.nii`, `reader2/RS.dcm`. */
export const readerOf = (name: string) => Number(secondReader.test(name));

/** What an image's name and its mask's have in common: `P1` of `P1_ct.nii` and `P1_mask.nii`. */
export const stemOf = (name: string) =>
  withoutExtension(baseName(name))
    .split(/[_ .-]+/)
    .filter((word) => !roleWord.test(word.toLowerCase()))
    .join("_");

/** Names in a message, of which only the first few. */
export function listed(names: string[]): string {
  const first = names.slice(0, 3).map((name) => `“${baseName(name)}”`);
  return [...first, ...(names.length > 3 ? ["…"] : [])].join(", ");
}

export async function named(files: Files): Promise<NamedFile[]> {
  const given = typeof files === "string" ? await filesAt(files) : [files].flat();
  return given
    .map((file) =>
      "content" in file ? file : { name: file.webkitRelativePath || file.name, content: file },
    )
    .filter(({ name }) => !isClutter(name));
}

/** The files that a worker has picked out of those that it was given. */
export const placed = (files: NamedFile[], places: FilePlace[] = []): NamedFile[] =>
  places.flatMap(({ file, name, within }) => {
    const content = files[file]?.content;
    return content === undefined ? [] : { name, content, within };
  });
