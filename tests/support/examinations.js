// Invented examinations: complete, and consistent by construction.

export function adnexalCase(random) {
  const { between, pick, chance } = random;
  const lesion_type = pick([
    "unilocular",
    "unilocular_solid",
    "multilocular",
    "multilocular_solid",
    "solid",
  ]);
  const solid = lesion_type.includes("solid");
  const lesion_diameter = pick([
    30,
    31,
    50,
    51,
    69,
    70,
    99,
    100,
    between(10, 99),
    between(10, 300),
  ]);
  const papillations = solid ? between(0, 4) : 0;
  const colour_score = between(1, 4);
  const postmenopausal = chance(0.5);
  const acoustic_shadows = chance(0.3);
  const unilocular = lesion_type.startsWith("uni");
  const locules = unilocular ? 1 : pick([lesion_type === "solid" ? 0 : 2, 2, 3, 4, 10, 11]);
  const irregular = (papillations > 0 && lesion_type !== "solid") || chance(0.3);
  const typical = [
    unilocular && !postmenopausal && lesion_diameter < 100 && "corpus_luteum",
    unilocular && "haemorrhagic",
    locules <= 3 && "dermoid",
    locules <= 3 && !irregular && "endometrioma",
    "paraovarian",
    "inclusion_cyst",
    "hydrosalpinx",
  ].filter(Boolean);
  return {
    age: postmenopausal ? between(48, 90) : between(18, 52),
    postmenopausal,
    ...(postmenopausal && { years_since_menopause: pick([2, 4.9, 5, 20]) }),
    hormonal_therapy: chance(0.2),
    ovarian_cancer_history: chance(0.1),
    oncology_centre: chance(0.5),
    assay: pick(["abbott", "roche", "fujirebio"]),
    lesion_type,
    lesion_diameter,
    locules,
    cyst_contents: pick(["anechoic", "anechoic", "ground_glass", "mixed", "other"]),
    incomplete_septum: chance(0.2),
    solid_diameter: solid ? pick([3, 6, 7, between(3, lesion_diameter)]) : 0,
    papillations,
    irregular,
    acoustic_shadows,
    broad_shadows: acoustic_shadows && chance(0.5),
    colour_score,
    papillary_flow: papillations > 0 && colour_score > 1 && chance(0.5),
    typical_lesion: solid || chance(0.5) ? "none" : pick(typical),
    internal_flow: colour_score > 1 && chance(0.2),
    pain: chance(0.2),
    bilateral: chance(0.2),
    ascites: chance(0.2),
    metastases: chance(0.1),
    peritoneal_nodules: chance(0.1),
    other_cause_of_ascites: chance(0.3),
    ca125: pick([between(3, 60), between(3, 600), between(3, 9000)]),
    he4: between(200, 2500) / 10,
  };
}

export const bleedingCase = ({ between, chance }) => ({
  postmenopausal: true,
  age: between(50, 90),
  recurrent_bleeding: chance(0.5),
  hypertension: chance(0.5),
  endometrial_thickness: between(20, 200) / 10,
  pretest_probability: between(2, 40),
});

export const pulCase = ({ between, chance, pick }) => ({
  red_flags: chance(0.1),
  hcg_0h: between(20, 4000),
  hcg_48h: between(10, 6000),
  hours_between: between(47, 57),
  progesterone_0h: between(1, 90),
  progesterone_48h: between(1, 120),
  progesterone_supplements: chance(0.1),
  gestation_days: between(28, 70),
  bleeding: chance(0.5),
  midline_echo: pick(["intact", "disrupted"]),
});

/** Most women are well and most masses mild, so that every action is common. */
function adnexalPatient(random, catalogue) {
  const ofMass = (id) => catalogue.findings.find((finding) => finding.id === id).of === "mass";
  const part = (all, wanted) =>
    Object.fromEntries(Object.entries(all).filter(([id]) => ofMass(id) === wanted));
  const drawn = (fits) => {
    for (;;) {
      const one = adnexalCase(random);
      if (fits(one)) return one;
    }
  };
  const well = random.chance(0.75);
  const woman = drawn(
    (one) => !(well && (one.ascites || one.metastases || one.peritoneal_nodules)),
  );
  if (well) woman.ca125 = random.pick([undefined, random.between(3, 34), random.between(3, 70)]);
  const mass = () => {
    const mild = random.chance(0.7);
    const fits = ({ postmenopausal, lesion_type }) =>
      postmenopausal === woman.postmenopausal && !(mild && lesion_type.includes("solid"));
    return part(drawn(fits), true);
  };
  return { findings: part(woman, false), masses: random.chance(0.5) ? [mass()] : [mass(), mass()] };
}

function bleedingPatient(random) {
  const { between, chance, pick } = random;
  const duration = () => pick(["no", "no", "no", "no", "no", "no", "short", "short", "long"]);
  const hrt = chance(0.5);
  const scanned = !hrt || chance(0.7);
  const endometrium_visible = scanned ? chance(0.9) : undefined;
  const onHrt = {
    scanned,
    hrt_regimen: pick(["continuous", "sequential", "other"]),
    hrt_bleeding: pick(["early", "late", "persistent"]),
    heavy_bleeding: chance(0.3),
    bmi: pick([22, 25, 29.9, 30, 39.9, 40]),
    diabetes: chance(0.3),
    anovulation: chance(0.2),
    unopposed_oestrogen: duration(),
    quarterly_progestogen: duration(),
    few_progestogen_days: duration(),
    long_sequential_hrt: chance(0.1),
    low_progestogen_dose: chance(0.2),
  };
  const findings = {
    ...bleedingCase(random),
    postmenopausal: chance(0.95),
    age: between(45, 59),
    recurrent_bleeding: chance(0.2),
    tamoxifen: chance(0.05),
    lynch_or_cowden: chance(0.05),
    hrt,
    ...(hrt && onHrt),
    endometrium_visible,
    focal_lesion: endometrium_visible ? chance(0.1) : undefined,
    endometrial_thickness: endometrium_visible ? pick([2, 3, 3.9, 4, 4.1, 7, 7.1, 11]) : undefined,
  };
  return { findings };
}

function pulPatient(random) {
  const { between, chance, pick } = random;
  const hcg_0h = pick([between(20, 700), between(20, 700), 1500, 3500, between(700, 9000)]);
  const ratio = pick([0.3, 0.5, 0.9, 1.63, 2, 2.2]);
  const hcg_48h = chance(0.2) ? undefined : Math.round(hcg_0h * ratio);
  return { findings: { ...pulCase(random), hcg_0h, hcg_48h } };
}

/** A whole case for a question, as `assess` takes it. */
export const patientFor = (question, random, { catalogue }) => ({
  question,
  ...{ adnexal: adnexalPatient, bleeding: bleedingPatient, pul: pulPatient }[question](
    random,
    catalogue,
  ),
});

export const without = (findings, ...ids) =>
  Object.fromEntries(Object.entries(findings).filter(([id]) => !ids.includes(id)));

/** Requests for every page, each with some findings left out. */
export const assessments = (random, count) =>
  Array.from({ length: count }, () => {
    const [question, make] = random.pick([
      ["adnexal", adnexalCase],
      ["adnexal", adnexalCase],
      ["bleeding", bleedingCase],
      ["pul", pulCase],
    ]);
    const findings = make(random);
    const share = random.pick([0, 0.1, 0.3]);
    return {
      question,
      findings: without(findings, ...Object.keys(findings).filter(() => random.chance(share))),
    };
  });

/** ADNEX's first published example without its CA-125, as it is entered on the page. */
export const adnexExample = {
  oncology_centre: "yes",
  age: 55,
  lesion_type: "multilocular_solid",
  lesion_diameter: 120,
  locules: 11,
  solid_diameter: 20,
  papillations: "0",
  acoustic_shadows: "no",
  ascites: "yes",
};

/** These are written as a form takes them, so that a browser test can enter them too. */
export const wellWoman = {
  oncology_centre: "no",
  age: 34,
  postmenopausal: "no",
  ascites: "no",
  metastases: "no",
  peritoneal_nodules: "no",
};

const smoothCyst = (lesion_diameter) => ({
  lesion_type: "unilocular",
  lesion_diameter,
  irregular: "no",
  acoustic_shadows: "no",
  colour_score: "1",
});

export const simpleCyst = (diameter) => ({
  ...smoothCyst(diameter),
  cyst_contents: "anechoic",
  incomplete_septum: "no",
  typical_lesion: "none",
});

export const endometrioma = (diameter) => ({
  ...smoothCyst(diameter),
  cyst_contents: "ground_glass",
  typical_lesion: "endometrioma",
});

export const thinEndometrium = {
  postmenopausal: "yes",
  hrt: "no",
  tamoxifen: "no",
  lynch_or_cowden: "no",
  recurrent_bleeding: "no",
  endometrium_visible: "yes",
  endometrial_thickness: 3,
  focal_lesion: "no",
};
