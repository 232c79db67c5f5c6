import { html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";

// Schematic drawings on a 48 x 36 grid: lines, solid tissue, faint echoes or fluid, and blood flow.
type Drawing = [lines: string, solid?: string, faint?: string, flow?: string];

const cyst = "M6 18a18 14 0 1 0 36 0a18 14 0 1 0-36 0";
const septa = "M19 4.6Q25 18 17 30.9M21.5 17Q32 20 41 13.5";
const nodule = "M27 31.8Q25 22 33 23Q38 22 39.3 25.4Q35 31 27 31.8";
const papilla = "M19 31.4Q17 17 24 17Q31 17 29 31.4z";
const dots = (points: number[], size = 0.9) =>
  points
    .map((x, at) =>
      at % 2 ? "" : `M${x} ${points[at + 1] ?? 0}m-${size} 0a${size} ${size} 0 1 0 0-.01`,
    )
    .join("");
const echoes = dots([
  14, 13, 21, 10, 28, 10, 35, 13, 11, 19, 18, 17, 25, 16, 31, 18, 37, 20, 15, 24, 22, 23, 28, 25,
  34, 25, 22, 28,
]);
const uterus = "M4 18Q6 5 24 7T45 18Q42 27 24 29T4 18";
const bowl = "M4 4Q4 33 24 33T44 4";
const shadow = (from: number, width: number) => `M${from} 15h${width}l2 21h-${width + 4}z`;
const mass = "M10 13a14 11 0 1 0 28 0a14 11 0 1 0-28 0";

const drawings: Record<string, Drawing> = {
  "lesion_type.unilocular": [cyst],
  "lesion_type.unilocular_solid": [cyst, nodule],
  "lesion_type.multilocular": [cyst + septa],
  "lesion_type.multilocular_solid": [cyst + septa, nodule],
  "lesion_type.solid": [cyst, cyst],
  "cyst_contents.anechoic": [cyst],
  "cyst_contents.ground_glass": [cyst, echoes, cyst],
  "cyst_contents.mixed": [`${cyst}M25 11h8M29 16h8M27 21h6`, dots([16, 21], 5)],
  "cyst_contents.other": [`${cyst}M12 14l9 5 6-8 8 6M14 25l7-6 8 6 6-8`],
  "colour_score.1": [cyst],
  "colour_score.2": [cyst, "", "", "M30 27l5-4"],
  "colour_score.3": [cyst, "", "", "M30 27l5-4M13 15l5 3 3-6M22 24l4-6"],
  "colour_score.4": [cyst, "", "", "M28 28l9-6M11 16l7 2 3-8M15 26l8-3 3-7 9-3M28 9l1 5M30 19l7-1"],
  lesion_diameter: [`${cyst}M9 18h30M12 15l-3 3 3 3M36 15l3 3-3 3`],
  locules: [cyst + septa],
  incomplete_septum: [`${cyst}M22 4.2Q27 12 24 21`],
  solid_diameter: [`${cyst}M17 12h14M17 9.5v5M31 9.5v5`, papilla],
  papillations: [cyst, `${papilla}M35 7Q28 13 33 16Q37 17 41 13.5z`],
  irregular: [cyst, "M9 25.7l4-3 1 3 4-1 1 3 4-2 2 3 4-3 2 2 3-4 4 2Q33 32 24 32T9 25.7"],
  acoustic_shadows: [mass, "M19 11h10v4H19z", shadow(19, 10)],
  broad_shadows: [mass, mass, shadow(11, 26)],
  papillary_flow: [cyst, "", papilla, "M24 31v-7l-2-3m2 4 2-3"],
  internal_flow: [cyst, "", cyst, "M18 21l5-2 2-5m-2 5 6 2"],
  bilateral: [`M19 9Q24 5 29 9L26 28h-4zM19 10l-5 3M29 10l5 3${dots([9, 19, 39, 19], 7)}`],
  ascites: [bowl + dots([24, 24], 6), "", "M5 13H43Q40 33 24 33T5 13"],
  metastases: [bowl, "M12 10q4-5 9-2t9-1 6 5-8 4-9 0-7-6"],
  peritoneal_nodules: [bowl, dots([9, 18, 17, 28, 36, 24], 3)],
  endometrial_thickness: [
    `${uterus}M20 13v10M17 13h6M17 23h6`,
    "",
    "M10 18Q20 8 41 18Q20 28 10 18",
  ],
  midline_echo: [`${uterus}M10 18h30`, "", "M10 18Q20 8 41 18Q20 28 10 18"],
  free_fluid: [`${bowl}M14 8Q22 2 28 10T26 22 14 8`, "", "M11 27H37Q32 33 24 33T11 27"],
};

/** A finding's drawing, or with `finding.option` an option's. The words beside it say the same. */
export const drawing = (key: string) => guard([key], () => picture(key));

function picture(key: string) {
  const parts = Object.hasOwn(drawings, key) ? drawings[key] : undefined;
  if (!parts) return nothing;
  const [lines, solid, faint, flow] = parts;
  const paths = Object.entries({ faint, solid, lines, flow }).map(([kind, path]) =>
    path ? svg`<path class=${kind} d=${path}/>` : nothing,
  );
  return html`<svg class="drawing" viewBox="0 0 48 36" aria-hidden="true">${paths}</svg>`;
}
