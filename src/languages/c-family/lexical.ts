// Patterns for the comments and strings that the languages descended from C share.

export const C_COMMENT = String.raw`//[^\r\n]*|/\*[^]*?\*/`;

const quoted = (quote: string) => String.raw`${quote}[^${quote}\\\n]*(?:\\\r?[^][^${quote}\\\n]*)*${quote}`;

export const C_STRING = `${quoted('"')}|${quoted("'")}`;
