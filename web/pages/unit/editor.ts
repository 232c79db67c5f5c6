import type { Engine, ModelFile, Profile } from "../../../wasm/src/index.ts";

/** What each part of the unit's page works with. */
export interface Editor {
  engine: Engine;
  profile: Profile;
  /** The kept model files that open. */
  kept: ModelFile[];
  /** By field, an entry that was refused, and why. The profile keeps what it had. */
  refused: Map<string, { text: string; message: string }>;
  /** Stores the change, unless there is a `refusal` of the `text` that was entered in `field`. */
  change(
    edit: (profile: Profile) => void,
    entry?: { field: string; text: string; refusal?: string },
  ): void;
}
