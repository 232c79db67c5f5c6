// The part of saxen that is used here. The package has no types.
declare module "saxen" {
  export class Parser {
    on(
      event: "openTag",
      listener: (name: string, attributes: () => Partial<Record<string, string>>) => void,
    ): this;
    on(event: "closeTag" | "text" | "cdata", listener: (text: string) => void): this;
    write(xml: string): this;
    end(): void;
  }
  export function decode(text: string): string;
}
