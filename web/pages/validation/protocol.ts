// Following a multicentre protocol: what it asks for, and where this table has it.
import {
  checkProtocol,
  type CheckedProtocol,
  format,
  type Protocol,
  protocolTable,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { grid } from "../../components/workbench/blocks.ts";
import { choose, fileButton, unset, withEntry } from "../../components/workbench/controls.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";

export class FollowedProtocol {
  readonly #source: TableSource;
  #asked?: Protocol;
  #checked?: CheckedProtocol;

  constructor(source: TableSource) {
    this.#source = source;
  }

  /** The recipe's protocol with its labels; nothing until they have been fetched. */
  get checked(): CheckedProtocol | undefined {
    const { protocol } = this.#source.recipe.validate ?? {};
    if (protocol === this.#asked) return this.#checked;
    [this.#asked, this.#checked] = [protocol, undefined];
    // A protocol that is refused is reported when a job follows it.
    if (protocol) this.#check(protocol).catch(() => undefined);
    return undefined;
  }

  async #check(protocol: Protocol) {
    const checked = await checkProtocol(await this.#source.page.workbench(), protocol);
    if (protocol === this.#asked) this.#checked = checked;
    this.#source.page.requestUpdate();
  }

  /** The findings that it needs and the table lacks so far. */
  get unmatched(): string[] {
    const { predictors = [], subgroups = [] } = this.checked ?? {};
    const { models = [], sources = [] } = this.#source.inspection ?? {};
    return [...predictors, ...subgroups]
      .flatMap(({ name, is_finding }) =>
        is_finding ? [name] : (models.find(({ id }) => id === name)?.needs ?? []),
      )
      .filter((id) => !sources.some(({ finding }) => finding === id));
  }

  view() {
    const { checked } = this;
    const source = this.#source;
    const { validate } = source.recipe;
    if (!validate?.protocol) return nothing;
    const leave = () =>
      source.change({
        validate: { ...validate, protocol: undefined, protocol_columns: undefined },
      });
    const labels = (source.inspection?.findings ?? [])
      .filter(({ id }) => this.unmatched.includes(id))
      .map(({ label }) => label);
    return html`${checked ? [grid(protocolTable(checked)), this.#columnsView(checked)] : nothing}
      ${labels.length > 0 ? html`<p class="message" data-level="intermediate">No column is matched yet to ${format.listed(labels)}. Match what you record in step 2. Whatever needs the rest will have no result.</p>` : nothing}
      <p class="buttons">
        ${validate.protocol.models?.length ? fileButton("Add your own copy of its model", (file) => source.openJson(file)) : nothing}
        <button class="quiet" @click=${leave}>Do without the protocol</button>
      </p>`;
  }

  /** A name that is no finding is matched here. */
  #columnsView({ protocol, predictors, subgroups }: CheckedProtocol) {
    const source = this.#source;
    const { validate } = source.recipe;
    const headers = source.open?.table.layout.columns;
    if (!headers) return nothing;
    const names = [
      ...predictors.filter((_, at) => !("model" in (protocol.predictors[at] ?? {}))),
      ...subgroups,
    ];
    const match = (name: string, header: string) =>
      source.change({
        validate: {
          ...validate,
          protocol_columns: withEntry(
            validate?.protocol_columns,
            name,
            header === unset ? undefined : header,
          ),
        },
      });
    return html`<div class="fields">
      ${names
        .filter(({ is_finding }) => !is_finding)
        .map(({ name }) =>
          choose(
            `“${name}” is in`,
            [[unset, "The column of that name"], ["", "Not recorded"], ...headers],
            validate?.protocol_columns?.[name] ?? unset,
            (header) => match(name, header),
          ),
        )}
    </div>`;
  }
}
