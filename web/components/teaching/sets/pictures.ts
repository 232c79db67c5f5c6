import { html } from "lit";
import { jpegPrefix, type Picture } from "./case-set.ts";
import { drawingSvg } from "./drawings.ts";

/** By content, and for as long as the page lasts. The site's policy allows no `data:` picture. */
const addresses = new Map<string, string>();

function addressOf({ image, drawing = "" }: Picture): string {
  const key = image ?? drawing;
  let address = addresses.get(key);
  if (!address) {
    const blob = image
      ? new Blob(
          [Uint8Array.from(atob(image.slice(jpegPrefix.length)), (one) => one.charCodeAt(0))],
          {
            type: "image/jpeg",
          },
        )
      : new Blob([drawingSvg(drawing)], { type: "image/svg+xml" });
    addresses.set(key, (address = URL.createObjectURL(blob)));
  }
  return address;
}

export const pictureView = (picture: Picture) =>
  html`<img
    slot="picture"
    src=${addressOf(picture)}
    alt=${picture.alt?.trim() ? picture.alt : "The picture for this case"}
  />`;
