// For each language, an ordinary function in which every kind of edit has a site.
import type { SourceFile } from '../../src/core/source.js';

const script = (types: boolean) => `class Tally {
  #calls = 0;

  count(limit${types ? ': number' : ''})${types ? ': string' : ''} {
    this.#calls += 1;
    let odd = 0;
    const strict${types ? ': boolean' : ''} = true;
    for (let i = 0; i < limit; i++) {
      if (i % 2 === 1 && strict) {
        odd += i;
      } else {
        odd -= 1;
      }
    }
    return \`\${odd} \${this.#calls}\`;
  }
}
console.log(new Tally().count(6));
`;

export const SAMPLES: Record<string, SourceFile> = {
  python: {
    path: 'tally.py',
    text: `class Tally:
    calls = 0

    def count(self, limit, /):
        self.calls += 1
        odd = 0
        strict = True
        for i in list(range(limit)):
            if i % 2 == 1 and strict:
                odd += i
            else:
                odd -= 1
        return f"{odd} {self.calls}"


print(Tally().count(6))
`,
  },
  java: {
    path: 'Tally.java',
    text: `public class Tally {
    private int calls;

    String count(int limit) {
        calls += 1;
        int odd = 0;
        boolean strict = true;
        for (int i = 0; i < limit; i++) {
            if (i % 2 == 1 && strict) {
                odd += i;
            } else {
                odd -= 1;
            }
        }
        return odd + " " + this.calls;
    }

    public static void main(String[] args) {
        System.out.println(new Tally().count(6));
    }
}
`,
  },
  javascript: { path: 'tally.mjs', text: script(false) },
  typescript: { path: 'tally.ts', text: script(true) },
};

export const SAMPLE_OUTPUT = '6 1\n';
