// gynrisk's own schematic scans, on a grid of 400 x 300. Saved sets name them, so a name is for good.

const [fluid, wall, tissue] = ["#070707", "#cfcfcf", "#a8a8a8"];
const sector = "M170 8Q200 20 230 8L398 150Q380 294 200 294T2 150Z";

const filled = (path: string, fill: string) => `<path d="${path}" fill="${fill}"/>`;
const line = (path: string, width = 3, stroke = wall) =>
  `<path d="${path}" fill="none" stroke="${stroke}" stroke-width="${width}"/>`;
const oval = (x: number, y: number, across: number, down: number) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0Z`;
const cyst = (outline: string, fill = fluid) => filled(outline, fill) + line(outline, 4);
const shadow = (path: string) => `<path d="${path}" fill="url(#shadow)"/>`;

/** A Doppler box, with vessels that run towards the probe and away from it. */
const doppler = (towards = "", away = "") =>
  line("M126 50H274L372 196Q340 268 200 270T28 196Z", 0.7, "#59c98a") +
  line(towards, 3.5, "#f0503c") +
  line(away, 3.5, "#3c8cf0");

/** Callipers from one point to another, with their reading at the foot. */
function callipers([x1, y1, x2, y2]: number[], reading: string): string {
  const cross = (x = 0, y = 0) => `M${x - 4} ${y}h8M${x} ${y - 4}v8`;
  return `${line(cross(x1, y1) + cross(x2, y2), 1.5, "#ffe14d")}<text x="392" y="291" text-anchor="end" font-size="14" fill="#ffe14d">+ ${reading}</text>`;
}

const mass = oval(200, 150, 98, 78);
const uterus = cyst("M40 140Q60 78 190 80T345 150Q340 222 205 220T40 140Z", "#6c6c6c");

interface Drawing {
  label: string;
  /** What is seen, in words that are not the terms to be learned. */
  alt: string;
  echoes: string;
  /** Drawn sharply, over the speckle. */
  marks?: string;
}

export const drawings: Record<string, Drawing> = {
  "simple-cyst": {
    label: "Simple cyst",
    alt: "One round black space with a thin, even wall, and no colour on Doppler.",
    echoes: cyst(mass),
    marks: doppler(),
  },
  "ground-glass": {
    label: "Ground-glass cyst",
    alt: "One round space with an even wall, filled evenly with fine grey echoes. Nothing behind it is dark, and there is no colour on Doppler.",
    echoes: cyst(mass, "#363636"),
    marks: doppler(),
  },
  dermoid: {
    label: "Dermoid",
    alt: "One space with an even wall, holding bright lines, dots and a very bright ball with a dark band behind it. There is no colour on Doppler.",
    echoes:
      cyst(mass, "#202020") +
      line(
        "M215 105h22M245 122h20M222 138h28M258 150h18M228 166h16M250 182h20M190 96h12M222 196h14M205 120h1M272 134h1M240 152h1",
        2.5,
        "#eee",
      ) +
      filled(oval(162, 150, 36, 32), "#f4f4f4") +
      shadow("M127 156Q162 176 197 156L198 300H92Z"),
    marks: doppler(),
  },
  "many-locules": {
    label: "Cyst with many locules",
    alt: "A large cyst divided by thin, even lines into 12 black spaces. Doppler shows two small specks of colour.",
    echoes:
      cyst(oval(200, 155, 122, 92)) +
      line(
        "M148 72Q132 150 150 239M200 63Q212 160 198 247M254 73Q268 160 252 238M84 126Q200 112 316 128M85 186Q200 200 316 184",
        2.5,
      ),
    marks: doppler("M205 146l1 7", "M259 192l6-1"),
  },
  papillations: {
    label: "Cyst with two papillations",
    alt: "One black space with two grey lumps that rise from its wall; the larger measures 14 mm. Nothing behind them is dark. Doppler shows two small specks of colour in the wall.",
    echoes:
      cyst(mass) +
      filled("M150 216q-6-14 2-22q-2-14 12-14q10-6 16 6q12 4 8 18q4 12-2 24Z", tissue) +
      filled("M246 218q-12-6-9-17q4-12 16-9q12 2 14 14Z", tissue),
    marks: doppler("M112 186l4 6", "M286 114l4 7") + callipers([171, 179, 169, 225], "14 mm"),
  },
  "four-papillations": {
    label: "Cyst with many papillations",
    alt: "One black space with five grey lumps that rise from its wall.",
    echoes:
      cyst(mass) +
      filled(
        "M160 221q-12-20 0-30q0-18 18-16q14-10 26 2q20 0 18 18q12 12 4 30q-34 6-66-4Z",
        tissue,
      ) +
      filled(
        oval(122, 172, 17, 13) +
          oval(140, 102, 14, 15) +
          oval(276, 172, 18, 14) +
          oval(250, 97, 13, 15),
        tissue,
      ),
  },
  "solid-shadows": {
    label: "Smooth solid mass with shadows",
    alt: "An evenly rounded grey mass with no black spaces, measuring 55 mm. Dark stripes fan out behind it. Doppler shows two small specks of colour.",
    echoes:
      cyst(oval(200, 135, 84, 64), "#989898") +
      shadow(
        "M142 112h20L112 300H66ZM176 100h20L192 300H144ZM210 104h16L256 300H216ZM240 114h18L330 300H284Z",
      ),
    marks: doppler("M160 92l6-4", "M250 100l5 5") + callipers([116, 135, 284, 135], "55 mm"),
  },
  "vascular-solid": {
    label: "Cyst with a vascular solid part",
    alt: "A large mass with four black spaces and a ragged inner wall. A broad grey part that does not jut into them measures 80 mm. Nothing behind it is dark. Doppler shows colour all through it.",
    echoes:
      cyst(oval(200, 155, 120, 90), tissue) +
      filled("M92 140l8-24 16-8 8-16 24-10 6 18-4 16 6 18-14 6-12 12-20-4Z", fluid) +
      filled("M160 78l22-6 26 2 16-2 2 16-8 12 4 16-18 8-16-2-22 8-6-18 4-16Z", fluid) +
      filled("M234 76l26 8 16 16 18 12 10 24-16 8-18-6-16 2-14-14-10-12 4-18Z", fluid) +
      filled("M90 152l20 4 18 4 4 20 6 16-6 20-18-10-8-16-12-14Z", fluid),
    marks:
      doppler(
        "M200 238l4-26-14-22 6-26M204 212l30-14 10-26M234 198l34 6M156 170l14 22-8 26M262 160l22 6",
        "M222 234l22-14 22 2M180 232l-2-22M214 186l2-26 16-14M170 160l8-18M256 186l26-4M156 112l2 20",
      ) + callipers([134, 172, 316, 172], "80 mm"),
  },
  ascites: {
    label: "Cyst in ascites",
    alt: "A round cyst and loops of bowel, surrounded by black fluid.",
    echoes:
      filled("M40 140Q110 50 200 52T360 140Q350 250 200 258T40 140Z", fluid) +
      cyst(oval(215, 195, 62, 52)) +
      filled(oval(105, 140, 24, 18) + oval(122, 196, 22, 20) + oval(298, 138, 22, 18), tissue),
  },
  "thin-endometrium": {
    label: "Thin endometrium",
    alt: "The uterus from the side, with a thin bright line along its middle.",
    echoes: uterus + filled("M70 142Q200 138 290 152Q200 156 70 142Z", "#eee"),
  },
  "thick-endometrium": {
    label: "Thick endometrium",
    alt: "The uterus from the side, with a broad bright band along its middle and no sac.",
    echoes: uterus + filled("M70 142Q200 122 280 134Q304 152 280 170Q200 176 70 142Z", "#ddd"),
  },
};

/** One that a later release has added is blank. */
export function drawingSvg(name: string): string {
  const { echoes = "", marks = "" } = (Object.hasOwn(drawings, name) && drawings[name]) || {};
  return `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600" viewBox="0 0 400 300" font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round">
<filter id="speckle" color-interpolation-filters="sRGB"><feTurbulence type="fractalNoise" baseFrequency=".22 .6" numOctaves="2"/><feColorMatrix values="1.6 0 0 0 -.3 1.6 0 0 0 -.3 1.6 0 0 0 -.3 0 0 0 0 1" result="noise"/><feGaussianBlur in="SourceGraphic" stdDeviation="1.2 .7"/><feComposite in2="noise" operator="arithmetic" k1="1.1" k2=".45"/></filter>
<linearGradient id="shadow" x2="0" y2="1"><stop stop-opacity=".1"/><stop offset=".3" stop-opacity=".9"/></linearGradient>
<clipPath id="sector"><path d="${sector}"/></clipPath>
<path d="M0 0h400v300H0z"/><g clip-path="url(#sector)"><g filter="url(#speckle)">${filled("M0 0h400v300H0z", "#787878")}${echoes}</g></g>${marks}
<text x="8" y="20" font-size="12" fill="#bbb">Drawing, not a scan</text></svg>`;
}
