// Each question of the catalogue gets a page, and a card on the home page, from its file alone.
import { resolve } from "node:path";
import { load } from "gynrisk";
import type { Plugin } from "vite";
import { escaped } from "../../web/components/shared/markup.ts";
import { type QuestionFile, questions } from "../lib/catalogue-files.ts";

const pathOf = ({ id }: QuestionFile) => resolve(`web/site/${id}.html`);

export const questionPages = questions.map(pathOf);

/** Worked out once here, so that a page can draw its form before its engine has arrived. */
async function blankForm({ id, sections }: QuestionFile) {
  const masses = sections.some(({ kind }) => kind === "mass") ? [{}] : [];
  const { sheets } = (await load()).assess({ question: id, masses });
  return sheets[0]?.fields.filter(({ asked, text }) => asked ?? text);
}

const pageOf = async (question: QuestionFile) => `<title>${escaped(question.title)}</title>
<meta name="description" content="${escaped(question.page.description)}">
<script type="module" src="../pages/clinic/page.ts"></script>
<main><gyn-risk page question="${question.id}" blank-form='${JSON.stringify(await blankForm(question)).replaceAll("'", "&#39;")}'><h1 slot="title">${escaped(question.title)}</h1></gyn-risk></main>`;

const cardOf = ({ id, title, page: { description, drawing } }: QuestionFile) =>
  `<li><a class="panel" href="${id}.html"><svg viewBox="0 0 48 36" aria-hidden="true"><path d="${drawing[0]}"/><path class="filled" d="${drawing[1]}"/></svg><h3>${escaped(title)}</h3><p>${escaped(description)}</p></a></li>`;

export const pagesOfQuestions = (): Plugin => ({
  name: "question-pages",
  enforce: "pre",
  resolveId: (path) => (questionPages.includes(path) ? path : null),
  load(path) {
    const question = questions.find((one) => pathOf(one) === path);
    return question && pageOf(question);
  },
  transformIndexHtml: {
    order: "pre",
    handler: (source) => source.replace("%questions%", () => questions.map(cardOf).join("")),
  },
});
