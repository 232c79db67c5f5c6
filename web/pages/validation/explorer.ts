import {
  type Accuracy,
  accuracyAt,
  accuracyTable,
  exportCutOffs,
  frameOf,
  type Plot,
  plotSvg,
  type Predictor,
  rocPlot,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { download } from "../../components/shared/download.ts";
import { drawing, grid, saveButtons } from "../../components/workbench/blocks.ts";
import { choose, numberField } from "../../components/workbench/controls.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";
import type { Run } from "./run.ts";

/** A cut-off that is dragged along one predictor's curve, or slid, or typed. */
export class Explorer {
  readonly #source: TableSource;
  readonly #run: Run;
  readonly #keep: (name: string, cutOff: number) => void;
  #predictor?: Predictor;
  #shown?: Accuracy;
  #wanted?: number;

  constructor(source: TableSource, run: Run, keep: (name: string, cutOff: number) => void) {
    this.#source = source;
    this.#run = run;
    this.#keep = keep;
    this.#show(run.result.predictors.find(({ roc }) => roc));
  }

  view() {
    const [predictor, shown] = [this.#predictor, this.#shown];
    if (!predictor?.roc || !shown) return nothing;
    const { roc, name, label, is_risk } = predictor;
    const { predictors } = this.#run.result;
    const here = [1 - (shown.specificity?.value ?? 0), shown.sensitivity?.value ?? 0] as const;
    const plot = rocPlot([predictor], `Cut-off of ${label}`);
    plot.series.push({ dots: [[...here]] });
    const slide = (event: Event) =>
      void this.#move(roc[(event.target as HTMLInputElement).valueAsNumber]?.cut_off);
    const drag = (event: PointerEvent) => this.#drag(event, plot);
    const offered = predictors.flatMap((one, at): [string, string][] =>
      one.roc ? [[String(at), one.label]] : [],
    );
    return html`<h4>Try a cut-off</h4>
      <div class="explorer">
        <figure>
          <figcaption>
            <b>Drag along the curve</b>${saveButtons({ title: plot.title, svg: plotSvg(plot) })}
          </figcaption>
          <div class="draggable" @pointerdown=${drag} @pointermove=${drag}>${drawing(plot)}</div>
          <input
            type="range"
            aria-label="Cut-off along the curve"
            aria-valuetext=${String(shown.cut_off)}
            max=${roc.length - 1}
            .value=${String(this.#nearest(...here))}
            @input=${slide}
          />
        </figure>
        <div>
          <div class="fields">
            ${choose("Predictor", offered, String(predictors.indexOf(predictor)), (at) => this.#show(predictors[Number(at)]))}
            ${numberField(is_risk ? "Your cut-off, %" : "Your cut-off", shown.cut_off, (value) => void this.#move(value), is_risk ? 100 : 1)}
          </div>
          ${grid({ ...accuracyTable(predictor, [shown]), note: "A cut-off chosen by looking at these rows is apparent too." })}
          <div class="buttons">
            ${this.#run.recipe.validate?.protocol ? nothing : html`<button @click=${() => this.#keep(name, shown.cut_off ?? 0)}>Put this cut-off in the report</button>`}
            <button @click=${() => this.#saveAll(predictor)}>Save the table of all cut-offs</button>
          </div>
        </div>
      </div>`;
  }

  #show(predictor?: Predictor): void {
    this.#predictor = predictor;
    this.#shown = predictor?.accuracy?.find(({ cut_off }) => cut_off !== undefined);
    this.#source.page.requestUpdate();
  }

  #nearest(x: number, y: number): number {
    const distances =
      this.#predictor?.roc?.map((point) =>
        Math.hypot(1 - point.specificity - x, point.sensitivity - y),
      ) ?? [];
    return distances.indexOf(Math.min(...distances));
  }

  #drag(event: PointerEvent, plot: Plot): void {
    const area = event.currentTarget as HTMLElement;
    const toPlot = area.querySelector("svg")?.getScreenCTM()?.inverse();
    if (event.buttons !== 1 || !toPlot) return;
    area.setPointerCapture(event.pointerId);
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
    const frame = frameOf(plot);
    void this.#move(
      this.#predictor?.roc?.[this.#nearest(frame.x.invert(x), frame.y.invert(y))]?.cut_off,
    );
  }

  async #move(cutOff?: number): Promise<void> {
    const predictor = this.#predictor;
    if (!predictor || cutOff === undefined) return;
    this.#wanted = cutOff;
    await this.#source.page.run("Moving the cut-off", async () => {
      const found = await accuracyAt(this.#run.table, this.#run.recipe, predictor.name, cutOff);
      if (predictor === this.#predictor && cutOff === this.#wanted) this.#shown = found;
    });
  }

  #saveAll({ name }: Predictor) {
    return this.#source.page.run("Working out every cut-off", async (control) => {
      const file = await exportCutOffs(this.#run.table, this.#run.recipe, name, "csv", control);
      download(this.#source.named("cut-offs.csv"), file, "text/csv");
    });
  }
}
