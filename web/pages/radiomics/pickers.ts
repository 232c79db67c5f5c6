import type { NamedFile } from "gynrisk/workbench";
import { html } from "lit";

/** A button that picks several files, or a folder. */
export function filesButton(
  label: string,
  kind: "files" | "folder",
  open: (files: File[]) => unknown,
  primary = false,
) {
  const chosen = (event: Event) => {
    const input = event.target as HTMLInputElement;
    if (input.files?.length) open([...input.files]);
    input.value = "";
  };
  return html`<label class="button ${primary ? "primary" : ""}"
    >${label}<input
      class="unseen"
      type="file"
      multiple
      ?webkitdirectory=${kind === "folder"}
      @change=${chosen}
  /></label>`;
}

/** The buttons that open one scan. A zip stands in for a folder where none can be chosen. */
export const scanButtons = (open: (files: File[]) => unknown, primary = false) =>
  html`${filesButton("Open a DICOM folder", "folder", open, primary)}
  ${filesButton("Open image files or a zip", "files", open)}`;

export const zipHint = html`<p class="note">
  If this device cannot choose a folder, as iPads before iPadOS 18.4 cannot, compress the folder and
  open its zip.
</p>`;

async function under(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const content = await new Promise<File>((...ends) =>
      (entry as FileSystemFileEntry).file(...ends),
    );
    return [{ name: entry.fullPath.slice(1), content }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(under))));
  }
}

/** The files of a drop, with those in its folders. */
export async function dropped({ dataTransfer }: DragEvent): Promise<NamedFile[]> {
  const entries = [...(dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return (await Promise.all(entries.map(under))).flat();
}
