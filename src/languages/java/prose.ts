import type { Span } from '../../core/span.js';
import { C_COMMENT, C_STRING } from '../c-family/lexical.js';

const TEXT_BLOCK = String.raw`"""[^"\\]*(?:(?:\\[^]|"(?!""))[^"\\]*)*"""`;
const TOKEN = new RegExp(`(${C_COMMENT})|${TEXT_BLOCK}|${C_STRING}`, 'g');

export function prose(source: string): Span[] {
  const spans: Span[] = [];
  for (const { 1: comment, index } of source.matchAll(TOKEN)) {
    if (comment) spans.push({ start: index, end: index + comment.length });
  }
  return spans;
}
