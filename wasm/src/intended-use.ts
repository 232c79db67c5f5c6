export const intendedUse =
  "For teaching, audit and research. gynrisk is not a certified medical device.";
