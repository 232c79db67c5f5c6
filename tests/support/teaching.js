import { button } from "./browser.js";

/** Answers a lesson with a risk such as "0.3%", or with the start of a choice's label. */
export async function commit(scope, answer) {
  if (answer.endsWith("%")) {
    await scope.locator(".estimate [type=range]:visible").evaluate(async (slider, wanted) => {
      for (let stop = 0; slider.getAttribute("aria-valuetext") !== wanted; ++stop) {
        if (stop > Number(slider.max)) throw new Error(`The slider has no stop at ${wanted}.`);
        slider.value = stop;
        slider.dispatchEvent(new Event("input"));
        await slider.getRootNode().host.updateComplete;
      }
    }, answer);
  } else await scope.getByRole("radio", { name: answer }).check();
  await button(scope, "Commit and see the result").click();
}

/** What an open Embed or Share dialog offers, by its label in lower case. */
export async function snippetsIn(page) {
  const snippets = page.locator(".snippet label");
  await snippets.first().waitFor();
  return Object.fromEntries(
    await snippets.evaluateAll((all) =>
      all.map((label) => [/\w+/.exec(label.innerText)[0].toLowerCase(), label.control.value]),
    ),
  );
}
