/** Hands the user a file. Nothing is sent anywhere. */
export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  // Safari reads the blob only once the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
