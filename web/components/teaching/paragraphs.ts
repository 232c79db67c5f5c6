/** A teacher's plain text, a paragraph to a line. */
export const paragraphs = (text = "") => text.split(/[\r\n]+/).filter((line) => line.trim());
