/** Only Safari has `standalone`, and it is false until the site is opened from the Home Screen. */
const isInSafari = (navigator as { standalone?: boolean }).standalone === false;

/** What someone who has not installed the site must know before relying on it; or nothing. */
export const installAdvice = isInSafari
  ? "Safari erases all that this site has stored after a week without a visit. To keep it, choose Share and Add to Home Screen, and open gynrisk from there. The installed app starts empty."
  : "";
