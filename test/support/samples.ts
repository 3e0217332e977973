import type { Program, SourceFile } from '../../src/index.js';

export const WORD_COUNTER: SourceFile = {
  path: 'words.py',
  text: `def count_words(text):
    counts = {}
    for word in text.lower().split():
        counts[word] = counts.get(word, 0) + 1
    return counts
`,
};

/** Models are very sure of a constructor's name, which one rename hardly moves. */
export const CONSTRUCTOR: SourceFile = {
  path: 'point.py',
  text: `class Point(Shape):
    def __init__(self, x, y, *rest):
        super().__init__(*rest)
        self.x = x
        self.y = y
`,
};

export const WORD_COUNTER_PROGRAM: Program = {
  language: 'python',
  name: 'count_words',
  source: WORD_COUNTER.text,
};
