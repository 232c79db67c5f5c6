/** An SVG file as a PNG, `scale` times as wide. Its text is set in this machine's fonts. */
export async function pngOf(svg: string, scale: number): Promise<Uint8Array<ArrayBuffer>> {
  const { renderAsync } = await import("@resvg/resvg-js");
  const image = await renderAsync(svg.replace("Arial,", "Arial, Liberation Sans, DejaVu Sans,"), {
    fitTo: { mode: "zoom", value: scale },
    logLevel: "off",
  });
  return new Uint8Array(image.asPng());
}
